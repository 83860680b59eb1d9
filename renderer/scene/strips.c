#include "renderer/scene/strips.h"

#include "support/vector.h"

#include <sys/param.h>

VECTORISED static void line_extremes(const Track *vscroll, int32_t *least, int32_t *most) {
    int32_t low = INT32_MAX, high = INT32_MIN;
    for (int32_t y = 0; y < (int32_t)vscroll->count; y++) {
        low = MIN(low, y + vscroll->at[y]);
        high = MAX(high, y + vscroll->at[y]);
    }
    *least = low;
    *most = high;
}

static void column_extremes(const PlaneView *view, int32_t *least, int32_t *most) {
    const ColumnBands *bands = view->bands;
    *least = INT32_MAX, *most = INT32_MIN;
    for (uint32_t k = 0; k <= bands->count; k++) {
        const int32_t *at = k ? bands->items[k - 1].at : view->wanted[AXIS_Y].at;
        const int32_t first = k ? bands->items[k - 1].line : 0;
        const int32_t end = k < bands->count ? bands->items[k].line : view->screen[AXIS_Y];
        for (uint32_t column = 0; column < view->wanted[AXIS_Y].count; column++) {
            *least = MIN(*least, first + at[column]);
            *most = MAX(*most, end - 1 + at[column]);
        }
    }
}

Area view_area(const PlaneView *view) {
    int32_t least = 0, most = 0, top = 0, bottom = 0;
    track_extremes(&view->wanted[AXIS_X], &least, &most);
    Area area = {.first = {-most >> 3}, .last = {(view->screen[AXIS_X] - 1 - least) >> 3}};
    if (view->by_columns) {
        column_extremes(view, &top, &bottom);
        area.first[AXIS_X] &= ~1;
        area.last[AXIS_X] |= 1;
    } else {
        line_extremes(&view->wanted[AXIS_Y], &top, &bottom);
    }
    area.first[AXIS_Y] = top >> 3;
    area.last[AXIS_Y] = bottom >> 3;
    return area;
}

/* Joins the strip to the last one where they touch and lie alike in the plane. */
static void add(CellStrips *strips, CellStrip strip) {
    CellStrip *last = &strips->items[strips->count ? strips->count - 1 : 0];
    const int32_t end = strip.column + strip.count;
    if (!strips->count || last->row != strip.row || last->plane_row != strip.plane_row ||
        last->plane_column - last->column != strip.plane_column - strip.column ||
        strip.column > last->column + last->count || end < last->column) {
        strips->items[strips->count++] = strip;
        return;
    }
    const int32_t last_end = last->column + last->count;
    last->column = MIN(last->column, strip.column);
    last->plane_column = MIN(last->plane_column, strip.plane_column);
    last->count = MAX(last_end, end) - last->column;
}

/* Scroll columns slide with hscroll's low four bits, so each covers two whole cells. Column -1 is
 * the part left of them. A partial one shows only on lines where those bits are not 0. */
static void add_column(const PlaneView *view, int32_t column, bool partial, const int32_t *vscroll,
                       CellStrips *strips) {
    const int32_t *wanted = view->wanted[AXIS_X].at, *given = view->given[AXIS_X].at;
    for (int32_t y = 0; y < view->screen[AXIS_Y]; y++) {
        const int32_t row = (y + vscroll[y]) >> 3;
        if (partial && (wanted[y] & 15) == 0) continue;
        add(strips, (CellStrip){2 * (column - (wanted[y] >> 4)), row, 2,
                                2 * (column - (given[y] >> 4)), row});
    }
}

void strips_add_partial(const PlaneView *view, int32_t column, const int32_t *vscroll,
                        CellStrips *strips) {
    add_column(view, column, true, vscroll, strips);
}

/* Whether the line shows the same cells as the one above. */
static bool stays_in_cells(const Track tracks[AXES], int32_t y) {
    const int32_t *across = tracks[AXIS_X].at, *down = tracks[AXIS_Y].at;
    return across[y] == across[y - 1] && (y + down[y]) >> 3 == (y - 1 + down[y - 1]) >> 3;
}

void strips_list(const PlaneView *view, CellStrips *strips) {
    const Track *wanted = view->wanted, *given = view->given;
    strips->count = 0;
    if (view->by_columns) {
        for (int32_t column = -1; column < view->screen[AXIS_X] / 16; column++) {
            int32_t vscroll[SCREEN_MAX_HEIGHT];
            view_column(view, MAX(column, 0), vscroll);
            add_column(view, column, column < 0, vscroll, strips);
        }
        return;
    }
    for (int32_t y = 0; y < view->screen[AXIS_Y]; y++) {
        if (y > 0 && stays_in_cells(wanted, y) && (given == wanted || stays_in_cells(given, y)))
            continue;
        const int32_t left = -wanted[AXIS_X].at[y], first = left >> 3;
        add(strips, (CellStrip){first, (y + wanted[AXIS_Y].at[y]) >> 3,
                                ((left + view->screen[AXIS_X] - 1) >> 3) - first + 1,
                                -given[AXIS_X].at[y] >> 3, (y + given[AXIS_Y].at[y]) >> 3});
    }
}

bool strips_clash(const PlaneView *view, const CellStrips *strips) {
    bool taken[PLANE_MAX_CELLS] = {0};
    int32_t columns[PLANE_MAX_CELLS], rows[PLANE_MAX_CELLS];
    for (const CellStrip *strip = strips->items; strip < strips->items + strips->count; strip++) {
        const int32_t art_row = world_fold(view->world, AXIS_Y, strip->row);
        for (int32_t k = 0; k < strip->count; k++) {
            const int32_t column =
                art_row == NO_CELL ? NO_CELL : world_fold(view->world, AXIS_X, strip->column + k);
            const int32_t row = column == NO_CELL ? NO_CELL : art_row;
            const uint32_t cell = plane_cell(view->size, strip->plane_column + k, strip->plane_row);
            if (taken[cell] && (columns[cell] != column || rows[cell] != row)) return true;
            taken[cell] = true;
            columns[cell] = column;
            rows[cell] = row;
        }
    }
    return false;
}
