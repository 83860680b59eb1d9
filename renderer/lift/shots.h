/* Cuts a table in time where that makes it simpler, and explains each part. */
#pragma once

#include "renderer/lift/band.h"
#include "renderer/lift/footage.h"

/* A run of frames over which the bands stay the same. */
typedef struct {
    uint32_t from, until; /* `until` is past it */
    /* The bands' time is the frame less floor(lag), where the ROM misses frames. */
    Driver lag;
    int32_t modulo; /* where not 0, values start again from 0 on reaching it */
    Bands bands;
    bool has_edge; /* there are two bands, and the lower begins on the line `edge` */
    Driver edge;
} Shot;

enum { MOST_CUTS = 12 };

typedef struct {
    const ScrollTable *table;
    uint32_t grain; /* lines to an item, where they move in groups */
    Shot items[MOST_CUTS + 1];
    uint32_t count;
    double cost;
} Shots;

/* `camera` has the camera's term on each frame, or is NULL. */
Shots shots_find(Fitter *fitter, const ScrollTable *table, uint32_t frames, const double *camera);

/* A shot's values on all of its frames, unwrapped. Free `middle` with memory_free. */
Samples shot_samples(const Shots *shots, const Shot *shot);
