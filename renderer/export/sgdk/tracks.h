/* A plane's scroll values on one axis, split into the parts that a person would write. */
#pragma once

#include "renderer/analysis/recorder.h"

enum { TRACKS = AXES * SCROLL_PLANES, MAX_SEGMENTS = 32, NUMBER_DECIMALS = 8 };

/* In pixels, between -512 and 512, and exactly what they read back as when printed. */
typedef struct {
    double start, speed;
} Steady;

typedef enum {
    SEGMENT_BAND,  /* each row's start and speed are `step` more than the row above's */
    SEGMENT_DRIFT, /* each row has a constant speed of its own */
    SEGMENT_LEVEL, /* its rows share each frame's value, which a table has */
    SEGMENT_TABLE, /* anything else */
} SegmentKind;

typedef struct {
    SegmentKind kind;
    unsigned first, count;
    Steady step;
    uint32_t period; /* the frames in its table, if it has one */
} Segment;

/* A row is what the mode scrolls as one: a line, a row of tiles, a column or the plane. Vscroll by
 * line has one row, the first line. */
typedef struct {
    Axis axis;
    ScrollPlane plane;
    int mode;
    unsigned rows;
    uint32_t frames;
    uint16_t *values; /* by frame, then by row */
    bool interrupted; /* it changes between lines, so each frame must set it again */

    bool idle; /* always 0, which needs no code */
    Steady steady[SCREEN_MAX_HEIGHT];
    Segment segments[MAX_SEGMENTS];
    size_t segment_count;
} ScrollTrack;

static inline unsigned track_row_lines(const ScrollTrack *track) {
    return track->axis == AXIS_X && track->mode == HSCROLL_TILE ? 8 : 1;
}

bool track_start(ScrollTrack *track, const SceneFacts *facts, Axis axis, ScrollPlane plane,
                 Job *job);
void track_add_frame(ScrollTrack *track, const SceneFacts *facts, const LoopFrame *frame);
/* Once it has every frame. `estimates` has what the spec's formulas suggest for each row; one is
 * used only where main.c's arithmetic then gives the row's value in every frame. */
bool track_split(ScrollTrack *track, const Steady *estimates, Job *job);
void track_free(ScrollTrack *track);

/* The words of one frame in its table. */
static inline unsigned segment_width(const Segment *segment) {
    return segment->kind == SEGMENT_LEVEL ? 1 : segment->count;
}

/* Whether its rows are always 0. */
static inline bool segment_is_idle(const ScrollTrack *track, const Segment *segment) {
    const Steady *top = &track->steady[segment->first];
    return segment->kind == SEGMENT_BAND && top->start == 0 && top->speed == 0 &&
           segment->step.start == 0 && segment->step.speed == 0;
}
