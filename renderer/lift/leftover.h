/* Plays a lifted spec beside the footage, and records whatever is more than a pixel off. */
#pragma once

#include "renderer/lift/footage.h"
#include "renderer/motion/pose.h"
#include "support/bytes.h"

/* What has to be added to some items on some frames. */
typedef struct {
    const ScrollTable *table;
    uint32_t first, count; /* items */
    uint32_t from, until;  /* frames */
    /* Big-endian, frame after frame. Unless it has all frames, one of zeros comes before and after.
     */
    Span words;
} Recording;

/* For one table: runs of frames, and in each, runs of items. */
enum {
    RECORDED_TIMES = 6,
    RECORDED_PLACES = 3,
    MOST_RECORDINGS = RECORDED_TIMES * RECORDED_PLACES
};

typedef struct {
    LIST_OF(Recording) recordings;
    uint64_t words, exact_words; /* in the footage, and those that spec and recordings give */
    uint64_t recorded_words;
} Leftover;

bool leftover_find(const Footage *footage, const Spec *spec, Leftover *leftover, Arena *arena,
                   Job *job);

/* A pose's values on a line: along y by columns, one for each column, and otherwise just one. */
const int32_t *pose_on_line(const Pose *pose, ScrollPlane plane, Axis axis, int32_t line);
