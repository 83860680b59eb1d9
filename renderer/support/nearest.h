/* Finds the known name that a mistyped one was meant to be. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *name; /* the nearest so far; NULL before the first candidate */
    size_t distance;
} Nearest;

void nearest_consider(Nearest *nearest, const char *candidate);

/* `names` ends with NULL. */
const char *nearest_name(const char *typed, const char *const *names);
