#include "renderer/motion/pose.h"

#include "support/vector.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

_Static_assert(MODE_BLOCKS == (Mode)HSCROLL_TILE && MODE_BLOCKS == (Mode)VSCROLL_COLUMN &&
                   MODE_LINE == (Mode)HSCROLL_LINE && MODE_LINE == (Mode)VSCROLL_LINE,
               "modes are cast to one another");

VECTORISED void track_fill(Track *track, uint32_t count, int32_t value) {
    track->count = count;
    for (uint32_t k = 0; k < count; k++) track->at[k] = value;
}

VECTORISED void track_extremes(const Track *track, int32_t *least, int32_t *most) {
    int32_t low = INT32_MAX, high = INT32_MIN;
    for (uint32_t k = 0; k < track->count; k++) {
        low = MIN(low, track->at[k]);
        high = MAX(high, track->at[k]);
    }
    *least = low;
    *most = high;
}

static bool all_equal(const int32_t *values, size_t count) {
    return memcmp(values, values + 1, (count - 1) * sizeof *values) == 0;
}

Mode track_mode(const Track *track, Axis axis, bool by_columns) {
    if (all_equal(track->at, track->count)) return MODE_PLANE;
    if (axis == AXIS_Y) return by_columns ? MODE_BLOCKS : MODE_LINE;
    for (uint32_t line = 0; line < track->count; line += 8)
        if (!all_equal(track->at + line, 8)) return MODE_LINE;
    return MODE_BLOCKS;
}

void column_by_line(const Track *top, const ColumnBands *bands, int32_t column, int32_t lines,
                    int32_t *vscroll) {
    int32_t value = top->at[column];
    for (int32_t y = 0, next = 0; y < lines; y++) {
        if (next < (int32_t)bands->count && bands->items[next].line == y)
            value = bands->items[next++].at[column];
        vscroll[y] = value;
    }
}

static int32_t nearest_line(const int32_t *vscroll, int32_t lines, int64_t row) {
    int32_t best = 0;
    for (int64_t y = 0, least = INT64_MAX; y < lines; y++) {
        const int64_t distance = llabs(row - y - vscroll[y]);
        if (distance <= least) least = distance, best = (int32_t)y;
    }
    return best;
}

void pose_locate(const Pose *pose, ScrollPlane plane, int64_t at[AXES]) {
    /* The column depends on the line's hscroll, and the line on the column's vscroll. */
    enum { COLUMN_GUESSES = 3 };
    const Track *across = &pose->tracks[plane][AXIS_X], *down = &pose->tracks[plane][AXIS_Y];
    const int32_t lines = (int32_t)across->count;
    int32_t of_column[SCREEN_MAX_HEIGHT] = {0}, line = lines / 2;
    const int32_t *vscroll = pose->by_columns ? of_column : down->at;
    for (int guess = 0; guess < (pose->by_columns ? COLUMN_GUESSES : 1); guess++) {
        if (pose->by_columns) {
            const int64_t column = (at[AXIS_X] >> 4) + (across->at[line] >> 4);
            column_by_line(down, &pose->bands[plane],
                           (int32_t)MIN(MAX(column, 0), (int64_t)down->count - 1), lines,
                           of_column);
        }
        line = nearest_line(vscroll, lines, at[AXIS_Y]);
    }
    at[AXIS_X] += across->at[line];
    at[AXIS_Y] -= vscroll[line];
}

static Mode pose_mode(const Pose *pose, Axis axis) {
    if (axis == AXIS_Y && pose->bands[PLANE_A].count + pose->bands[PLANE_B].count)
        return MODE_BLOCKS;
    const Mode a = track_mode(&pose->tracks[PLANE_A][axis], axis, pose->by_columns);
    const Mode b = track_mode(&pose->tracks[PLANE_B][axis], axis, pose->by_columns);
    return MAX(a, b);
}

bool pose_force_mode(Pose *pose, Axis axis, Mode mode, const ScreenSpec *screen) {
    const bool to_columns = axis == AXIS_Y && mode == MODE_BLOCKS && !pose->by_columns;
    const bool loses = pose_mode(pose, axis) > mode;
    if (!loses && !to_columns) return false;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        Track *track = &pose->tracks[plane][axis];
        if (axis == AXIS_Y) pose->bands[plane].count = 0;
        if (axis == AXIS_X && mode == MODE_BLOCKS)
            for (uint32_t line = 0; line < track->count; line++)
                track->at[line] = track->at[line & ~7U];
        else
            track_fill(track, to_columns ? (uint32_t)screen->width / 16 : track->count,
                       track->at[0]);
    }
    pose->by_columns |= to_columns;
    return loses;
}
