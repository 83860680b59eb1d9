/* Finds the known name that a mistyped one was meant to be. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *name; /* the nearest so far; NULL while none is near */
    size_t distance;
} Nearest;

void nearest_consider(Nearest *nearest, const char *candidate);

/* `names` ends with NULL. */
Nearest nearest_among(const char *typed, const char *const *names);

typedef struct {
    char text[160];
} Suggestion;

/* " Did you mean NAME?", with `before` and `after` around the name; empty where none is near. */
Suggestion suggest(Nearest nearest, const char *before, const char *after);
