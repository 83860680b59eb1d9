#include "renderer/scene/strips.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MOST_ROWS = 64 };

static int32_t plane_row(const PlaneView *view, int32_t y) {
    return (y + view->given[AXIS_Y].at[y]) >> 3 & (view->size.cells[AXIS_Y] - 1);
}

static int32_t art_row(const PlaneView *view, int32_t y) {
    return world_fold(view->world, AXIS_Y, (y + view->wanted[AXIS_Y].at[y]) >> 3);
}

/* Gives each row of the art a row of the plane: the one that it falls on, or else a free one. */
static bool relocate_rows(const PlaneView *view, bool share_rows) {
    const int32_t rows = view->size.cells[AXIS_Y];
    int32_t holds[MOST_ROWS];
    bool taken[MOST_ROWS] = {0};
    for (int32_t y = 0; y < view->screen[AXIS_Y]; y++) {
        const int32_t wanted = art_row(view, y), own = plane_row(view, y);
        int32_t row = own;
        if (share_rows || (taken[own] && holds[own] != wanted)) {
            for (row = 0; row < rows && !(taken[row] && holds[row] == wanted);) row++;
            for (int32_t step = 0; row == rows && step < rows; step++)
                if (!taken[(own + step) % rows]) row = (own + step) % rows;
            if (row == rows) return false;
        }
        taken[row] = true;
        holds[row] = wanted;
        view->given[AXIS_Y].at[y] += 8 * (row - own);
    }
    return true;
}

/* Lines are placed in steps of 16 pixels, which leaves scroll columns where they are. */
typedef struct {
    int32_t left; /* in the world, in pixels */
    int32_t y;
} Line;

static int32_t last_step(const PlaneView *view, int32_t left) {
    return (left + view->screen[AXIS_X] - 1) >> 4;
}

static bool fit_as_they_are(const PlaneView *view, const Line *lines, size_t count) {
    int32_t least = INT32_MAX, most = INT32_MIN;
    for (size_t k = 0; k < count; k++) {
        least = MIN(least, lines[k].left);
        most = MAX(most, lines[k].left);
    }
    return last_step(view, most) - (least >> 4) < view->size.cells[AXIS_X] / 2;
}

/* The place nearest the art that shows the same as `left`. */
static int32_t folded_left(const PlaneView *view, int32_t left) {
    const int32_t period = world_period(view->world, AXIS_X, view->by_columns);
    if (view->world->beyond[AXIS_X] == BEYOND_REPEAT) return modulo(left, period);
    const int32_t before = -view->screen[AXIS_X] / 16 - 1, after = (period + 15) / 16;
    return 16 * MIN(MAX(left >> 4, before), after) + (left & 15);
}

static int by_left(const void *a, const void *b) {
    const int32_t first = ((const Line *)a)->left, second = ((const Line *)b)->left;
    return (first > second) - (first < second);
}

/* Closes the gaps between stretches of the art that the lines show. */
static bool close_gaps(const PlaneView *view, Line *lines, size_t count) {
    qsort(lines, count, sizeof *lines, by_left);
    int32_t skipped = lines[0].left >> 4, end = skipped;
    for (size_t k = 0; k < count; k++) {
        skipped += MAX((lines[k].left >> 4) - end, 0);
        end = last_step(view, lines[k].left) + 1;
        lines[k].left -= 16 * skipped;
    }
    return end - skipped <= view->size.cells[AXIS_X] / 2;
}

static bool relocate_group(const PlaneView *view, Line *lines, size_t count) {
    if (count == 0 || fit_as_they_are(view, lines, count)) return true;
    for (size_t k = 0; k < count; k++) lines[k].left = folded_left(view, lines[k].left);
    if (!fit_as_they_are(view, lines, count) && !close_gaps(view, lines, count)) return false;
    for (size_t k = 0; k < count; k++) view->given[AXIS_X].at[lines[k].y] = -lines[k].left;
    return true;
}

static bool relocate_columns(const PlaneView *view, bool rows_apart) {
    /* Each group's lines form a chain through `next`, counted from 1. */
    uint8_t heads[MOST_ROWS] = {0}, next[SCREEN_MAX_HEIGHT + 1];
    for (int32_t y = 0; y < view->screen[AXIS_Y]; y++) {
        if (rows_apart && art_row(view, y) == NO_CELL) continue;
        uint8_t *head = &heads[rows_apart ? plane_row(view, y) : 0];
        next[y + 1] = *head;
        *head = (uint8_t)(y + 1);
    }
    for (size_t group = 0; group < MOST_ROWS; group++) {
        Line lines[SCREEN_MAX_HEIGHT];
        size_t count = 0;
        for (int32_t link = heads[group]; link; link = next[link])
            lines[count++] = (Line){-view->wanted[AXIS_X].at[link - 1], link - 1};
        if (!relocate_group(view, lines, count)) return false;
    }
    return true;
}

bool relocate_lines(const PlaneView *view, bool rows_apart) {
    if (!view->by_columns && !world_wraps_in(view->world, AXIS_Y, view->size) &&
        !relocate_rows(view, false)) {
        view->given[AXIS_Y] = view->wanted[AXIS_Y];
        if (!relocate_rows(view, true)) return false;
    }
    return world_wraps_in(view->world, AXIS_X, view->size) ||
           relocate_columns(view, rows_apart && !view->by_columns);
}
