/* What a fit must pass through: for each frame and each line or column, a corridor of values. */
#pragma once

#include "support/job.h"

#include <string.h>

enum { DRIVES = 2, MOST_ITEMS = 512 };

typedef struct {
    uint32_t rows, items; /* frames, and lines or columns */
    const double *middle; /* an item's rows lie together */
    const double *reach;  /* of each row, to either side of the middle; NULL: WORD_REACH */
    const double *time;   /* of each row, whole and rising */
    /* What else the values may follow, by row: the camera, or some line's own motion. */
    const double *drives[DRIVES];
    double origin, pitch; /* item i lies at the pixel origin + pitch * i */
    double pixel;         /* how much of a value moves the picture by one */
} Samples;

/* The values that whole_pixels() turns into the word w lie this near to w + WORD_MIDDLE. */
#define WORD_MIDDLE (0.5 - 1.25e-6)
#define WORD_REACH (0.5 - 0.75e-6)

/* A fit's miss is how much wider the corridors would have to be. Up to 0 it is exact. */
#define MISS_SLIGHT 0.35
#define MISS_MOST 1.98 /* within a pixel, either way */

static inline const double *samples_of(const Samples *samples, uint32_t item) {
    return samples->middle + (size_t)item * samples->rows;
}

static inline double samples_reach(const Samples *samples, uint32_t row) {
    return samples->reach ? samples->reach[row] : WORD_REACH;
}

static inline bool samples_agree(const Samples *samples, uint32_t a, uint32_t b) {
    return memcmp(samples_of(samples, a), samples_of(samples, b), samples->rows * sizeof(double)) ==
           0;
}

static inline Samples samples_part(const Samples *samples, uint32_t first, uint32_t count) {
    Samples part = *samples;
    part.middle = samples_of(samples, first);
    part.items = count;
    part.origin += first * samples->pitch;
    return part;
}

typedef struct {
    double low, high;
} Interval;

/* What all fitting needs. Once the job has expired, fits give up early and mean nothing. */
typedef struct {
    Job *job;
    Arena *arena; /* owns the results */
    struct Regression *regression;
} Fitter;
