/* Which cells of a world a frame shows, and where in the plane they must be. */
#pragma once

#include "renderer/motion/pose.h"
#include "renderer/scene/world.h"

/* One plane on one frame: the scroll values that the spec wants, and those that the VDP is given.
 * They differ, by whole cells, only on lines that were moved to another part of the plane. */
typedef struct {
    const World *world;
    PlaneSize size;
    int32_t screen[AXES];
    bool by_columns;
    const Track *wanted; /* for each axis */
    Track *given;
    const ColumnBands *bands;
} PlaneView;

/* A run of cells along one row. */
typedef struct {
    int32_t column, row, count;      /* in the world */
    int32_t plane_column, plane_row; /* before the plane wraps */
} CellStrip;

enum { MOST_STRIPS = SCREEN_MAX_HEIGHT * (SCREEN_MAX_COLUMNS + 3) };

typedef struct {
    size_t count;
    CellStrip items[MOST_STRIPS];
} CellStrips;

/* A box around all that the view shows of its world. */
Area view_area(const PlaneView *view);

static inline void view_column(const PlaneView *view, int32_t column, int32_t *vscroll) {
    column_by_line(&view->wanted[AXIS_Y], view->bands, column, view->screen[AXIS_Y], vscroll);
}

void strips_list(const PlaneView *view, CellStrips *strips);

/* Adds what a partial column shows of this scroll column, with each line's vscroll. */
void strips_add_partial(const PlaneView *view, int32_t column, const int32_t *vscroll,
                        CellStrips *strips);

/* Whether two strips want different art in one cell of the plane. */
bool strips_clash(const PlaneView *view, const CellStrips *strips);

/* Moves lines to other parts of the plane where they would otherwise want the same cells. Changes
 * view->given, which starts as view->wanted. With `rows_apart`, each row of the plane is relocated
 * alone, which may give the lines of one band different values. False where there is no room. */
bool relocate_lines(const PlaneView *view, bool rows_apart);
