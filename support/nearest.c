#include "support/nearest.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum { LONGEST_COMPARED = 40, LETTERS_PER_SLIP = 3, SHORTEST_STEM = 3 };

/* Edit distance, ignoring case, where swapping two neighbours is one edit. */
static size_t distance_between(const char *a, const char *b) {
    const size_t rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t differs = tolower((unsigned char)a[i - 1]) != tolower(b[j - 1]);
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1, cost[i - 1][j - 1] + differs);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

/* As "amp" and "amplitude" do, or "art/sky.png" and "sky.png". */
static bool begins_or_ends(const char *whole, const char *stem) {
    const size_t length = strlen(whole), stem_length = strlen(stem);
    if (stem_length < SHORTEST_STEM || stem_length > length) return false;
    const char *tail = whole + length - stem_length;
    return strncasecmp(whole, stem, stem_length) == 0 ||
           (strcasecmp(tail, stem) == 0 && !isalnum((unsigned char)tail[-1]));
}

void nearest_consider(Nearest *nearest, const char *candidate) {
    const char *typed = nearest->typed;
    const size_t distance = distance_between(typed, candidate);
    if (nearest->name && distance >= nearest->distance) return;
    /* A suffix such as ".png" makes no two names alike. */
    const size_t letters = MAX(strcspn(typed, "."), strcspn(candidate, "."));
    if (distance > letters / LETTERS_PER_SLIP && !begins_or_ends(typed, candidate) &&
        !begins_or_ends(candidate, typed))
        return;
    nearest->name = candidate;
    nearest->distance = distance;
}

Nearest nearest_among(const char *typed, const char *const *names) {
    Nearest nearest = {.typed = typed};
    for (; *names; names++) nearest_consider(&nearest, *names);
    return nearest;
}

Suggestion suggest(Nearest nearest, const char *before, const char *after) {
    Suggestion suggestion = {""};
    if (nearest.name)
        snprintf(suggestion.text, sizeof suggestion.text, " Did you mean %s%.120s%s?", before,
                 nearest.name, after);
    return suggestion;
}
