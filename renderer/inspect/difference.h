/* One frame of two APNGs, and where they differ. */
#pragma once

#include "support/bytes.h"
#include "support/job.h"

typedef struct {
    Buffer expected, got, difference; /* each a PNG */
    uint32_t pixels;                  /* that differ, within these bounds: */
    uint32_t left, right, top, bottom;
} Difference;

/* The APNGs are as encode_apng makes them. `frame` counts from their first. */
bool difference_find(Span expected, Span got, uint32_t frame, Difference *difference, Job *job);
void difference_free(Difference *difference);
