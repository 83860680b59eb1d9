#include "renderer/support/nearest.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

enum { LONGEST_COMPARED = 40 };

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

void nearest_consider(Nearest *nearest, const char *candidate) {
    const size_t distance = distance_between(nearest->typed, candidate);
    if (nearest->name && distance >= nearest->distance) return;
    nearest->name = candidate;
    nearest->distance = distance;
}

const char *nearest_name(const char *typed, const char *const *names) {
    Nearest nearest = {.typed = typed};
    for (; *names; names++) nearest_consider(&nearest, *names);
    return nearest.name;
}
