#include "renderer/lift/stitching.h"

#include "vdpmodel/vdp/planes.h"

#include <string.h>
#include <sys/param.h>

enum {
    SHORTEST_REPEAT = 32, /* cells; a pattern that repeats sooner also repeats after more */
    LEAST_OVERLAP = 16,   /* that it takes to believe in a repeat */
};

typedef struct {
    const SeenArt *seen;
    const SeenCell *cells;
    size_t count;
    int32_t first[AXES], span[AXES]; /* of the world that was seen */
    const SeenCell **grid;           /* with room for that and for the name table */
} Stitcher;

static bool is_animated(const SeenArt *seen, const SeenCell *cell) {
    return seen->animated[cell->name & NAME_TILE];
}

/* One that kept changing proves nothing. */
static bool is_settled(const SeenCell *cell) {
    return !cell->changes || 3 * cell->votes > cell->frames;
}

static bool disagree(const SeenArt *seen, const SeenCell *a, const SeenCell *b) {
    return a->look != b->look && is_settled(a) && is_settled(b) &&
           !(a->name == b->name && is_animated(seen, a));
}

/* Lays the cells on a grid of that size that wraps around. Returns whether those that meet agree;
 * with `strict`, as soon as they do not. */
static bool fold(const Stitcher *stitcher, const int32_t size[AXES], const int32_t origin[AXES],
                 bool strict) {
    const size_t area = (size_t)size[AXIS_X] * (size_t)size[AXIS_Y];
    memset(stitcher->grid, 0, area * sizeof(const SeenCell *));
    bool agree = true;
    for (const SeenCell *cell = stitcher->cells; cell < stitcher->cells + stitcher->count; cell++) {
        const SeenCell **place =
            &stitcher
                 ->grid[wrapped(cell->at[AXIS_Y] - origin[AXIS_Y], size[AXIS_Y]) * size[AXIS_X] +
                        wrapped(cell->at[AXIS_X] - origin[AXIS_X], size[AXIS_X])];
        agree = agree && !(*place && disagree(stitcher->seen, *place, cell));
        if (!agree && strict) return false;
        if (!*place || cell->votes > (*place)->votes) *place = cell;
    }
    return agree;
}

static bool folds(const Stitcher *stitcher, const int32_t size[AXES]) {
    return fold(stitcher, size, (const int32_t[AXES]){0}, true);
}

/* Shrinks the side to where the world first repeats, if it does. */
static void find_repeat(const Stitcher *stitcher, Stitched *stitched, Axis axis, const Job *job) {
    int32_t size[AXES] = {stitched->size[AXIS_X], stitched->size[AXIS_Y]};
    const int32_t longest = MIN(stitcher->span[axis] - LEAST_OVERLAP, SCROLL_RANGE);
    for (size[axis] = SHORTEST_REPEAT - 4; size[axis] <= longest && !job_expired(job); size[axis]++)
        if (folds(stitcher, size)) {
            stitched->size[axis] = size[axis];
            stitched->origin[axis] = 0;
            return;
        }
}

static void measure_world(Stitcher *stitcher) {
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        int32_t first = INT32_MAX, last = INT32_MIN;
        for (size_t k = 0; k < stitcher->count; k++) {
            first = MIN(first, stitcher->cells[k].at[axis]);
            last = MAX(last, stitcher->cells[k].at[axis]);
        }
        /* Columns go by pairs of cells, so the art moves by whole pairs. A level that starts near
         * its corner keeps it. */
        first = first >= 0 && first < SHORTEST_REPEAT / 2 ? 0 : first & ~1;
        stitcher->first[axis] = first;
        stitcher->span[axis] = last + 1 - first;
    }
}

static bool fits_an_image(const int32_t size[AXES], const Limits *limits) {
    return MAX(size[AXIS_X], size[AXIS_Y]) <= (int32_t)(limits->image_side / CELL_SIDE) &&
           (int64_t)size[AXIS_X] * size[AXIS_Y] <= limits->image_pixels / CELL_PIXELS / ALL_PLANES;
}

/* Keeps the name table's side on any axis where that will do. */
static void choose_size(Stitcher *stitcher, Stitched *stitched, const Job *job) {
    const int32_t ring[AXES] = {stitched->size[AXIS_X], stitched->size[AXIS_Y]};
    for (unsigned streamed_axes = 1; streamed_axes <= 3; streamed_axes++) {
        Stitched tried = {.streamed = true};
        for (Axis axis = AXIS_X; axis < AXES; axis++) {
            const bool streams = streamed_axes >> axis & 1;
            tried.size[axis] = streams ? stitcher->span[axis] : ring[axis];
            tried.origin[axis] = streams ? stitcher->first[axis] : 0;
        }
        if (!fits_an_image(tried.size, job->limits)) continue;
        stitcher->grid = memory_resized(
            stitcher->grid,
            (size_t)MAX(tried.size[AXIS_X] * tried.size[AXIS_Y], ring[AXIS_X] * ring[AXIS_Y]),
            sizeof(const SeenCell *));
        if (!folds(stitcher, tried.size)) continue;
        for (Axis axis = AXIS_X; axis < AXES; axis++)
            if (streamed_axes >> axis & 1) find_repeat(stitcher, &tried, axis, job);
        *stitched = tried;
        return;
    }
}

static StitchedCell typical_cell(SeenArt *seen, unsigned plane, int32_t column, int32_t row) {
    const uint16_t name = name_in_table(&seen->typical, plane, column, row);
    return (StitchedCell){seen_art_look(seen, name, tile_named(&seen->typical, name)), name};
}

static Stitcher stitcher_for(const SeenArt *seen, unsigned plane) {
    const SeenPlane *cells = &seen->planes[plane];
    return (Stitcher){seen, (const SeenCell *)cells->cells.data, cells->places.count};
}

/* What was not seen of a name table is taken from VRAM. */
static void fill(Stitched *stitched, const Stitcher *stitcher, SeenArt *seen, unsigned plane,
                 Arena *arena) {
    const int32_t columns = stitched->size[AXIS_X], area = columns * stitched->size[AXIS_Y];
    stitched->cells = arena_zeroed(arena, (size_t)area, sizeof *stitched->cells);
    for (int32_t k = 0; k < area; k++) {
        const SeenCell *cell = stitcher->grid[k];
        stitched->cells[k] = cell ? (StitchedCell){cell->look, cell->name}
                             : stitched->streamed
                                 ? (StitchedCell){NO_LOOK}
                                 : typical_cell(seen, plane, stitched->origin[AXIS_X] + k % columns,
                                                stitched->origin[AXIS_Y] + k / columns);
    }
    for (const SeenCell *cell = stitcher->cells; cell < stitcher->cells + stitcher->count; cell++) {
        const int32_t x = wrapped(cell->at[AXIS_X] - stitched->origin[AXIS_X], columns);
        const int32_t y =
            wrapped(cell->at[AXIS_Y] - stitched->origin[AXIS_Y], stitched->size[AXIS_Y]);
        const SeenCell *kept = stitcher->grid[y * columns + x];
        stitched->changing += cell->changes || (kept && disagree(seen, cell, kept));
    }
}

Stitched stitch_plane(SeenArt *seen, ScrollPlane plane, bool may_stream, Arena *arena,
                      const Job *job) {
    Stitcher stitcher = stitcher_for(seen, plane);
    if (!stitcher.count) return (Stitched){0};
    const NameTable table = vdp_plane_names(&seen->typical, plane);
    Stitched stitched = {{2 * ((int32_t)table.pair_mask + 1), (int32_t)name_table_rows(&table)}};
    stitcher.grid = memory_zeroed((size_t)stitched.size[AXIS_X] * (size_t)stitched.size[AXIS_Y],
                                  sizeof(const SeenCell *));
    if (may_stream && !folds(&stitcher, stitched.size)) {
        measure_world(&stitcher);
        choose_size(&stitcher, &stitched, job);
    }
    fold(&stitcher, stitched.size, stitched.origin, false);
    fill(&stitched, &stitcher, seen, plane, arena);
    memory_free(stitcher.grid);
    return stitched;
}

/* A spec's window lies along one edge. Of two, it is the one with more cells. */
static Stitched place_window(const Vdp *vdp) {
    const int32_t columns = vdp->scan.width / CELL_SIDE, rows = vdp->scan.height / CELL_SIDE;
    int32_t whole_rows = 0, first_whole = rows;
    WindowSpan side = {0};
    for (int32_t row = 0; row < rows; row++) {
        const WindowSpan span = vdp_window_span(vdp, (unsigned)row * CELL_SIDE);
        if (span.right - span.left < vdp->scan.width)
            side = span;
        else
            whole_rows++, first_whole = MIN(first_whole, row);
    }
    const int32_t side_columns = (int32_t)(side.right - side.left) / CELL_SIDE;
    if (whole_rows * columns >= side_columns * rows)
        return (Stitched){{columns, whole_rows},
                          {0, first_whole},
                          .edge = first_whole ? EDGE_BOTTOM : EDGE_TOP,
                          .cut_short = side_columns > 0};
    return (Stitched){{side_columns, rows},
                      {(int32_t)side.left / CELL_SIDE, 0},
                      .edge = side.left ? EDGE_RIGHT : EDGE_LEFT,
                      .cut_short = whole_rows > 0};
}

Stitched stitch_window(SeenArt *seen, Arena *arena) {
    Stitched stitched = seen->has_typical ? place_window(&seen->typical) : (Stitched){0};
    const int32_t area = stitched.size[AXIS_X] * stitched.size[AXIS_Y];
    if (!area) return (Stitched){.cut_short = seen->planes[PLANE_WINDOW].places.count > 0};
    Stitcher stitcher = stitcher_for(seen, PLANE_WINDOW);
    SeenCell *inside = memory_resized(NULL, (size_t)area, sizeof *inside);
    size_t count = 0;
    for (const SeenCell *cell = stitcher.cells; cell < stitcher.cells + stitcher.count; cell++)
        if ((uint32_t)(cell->at[AXIS_X] - stitched.origin[AXIS_X]) <
                (uint32_t)stitched.size[AXIS_X] &&
            (uint32_t)(cell->at[AXIS_Y] - stitched.origin[AXIS_Y]) <
                (uint32_t)stitched.size[AXIS_Y])
            inside[count++] = *cell;
    stitched.cut_short |= count < stitcher.count;
    stitcher.cells = inside, stitcher.count = count;
    stitcher.grid = memory_zeroed((size_t)area, sizeof(const SeenCell *));
    fold(&stitcher, stitched.size, stitched.origin, false);
    fill(&stitched, &stitcher, seen, PLANE_WINDOW, arena);
    memory_free(stitcher.grid);
    memory_free(inside);
    return stitched;
}

LayerImage layer_image(uint32_t columns, uint32_t rows, Arena *arena) {
    return (LayerImage){columns * CELL_SIDE, rows * CELL_SIDE,
                        arena_zeroed(arena, (size_t)columns * rows, CELL_PIXELS)};
}

void layer_image_put(LayerImage *image, uint32_t column, uint32_t row, const SeenArt *seen,
                     uint32_t look) {
    const uint8_t *pixels = look == NO_LOOK ? NULL : catalog_item(&seen->looks, look);
    for (size_t y = 0; pixels && y < CELL_SIDE; y++)
        memcpy(image->pixels + ((size_t)row * CELL_SIDE + y) * image->width +
                   (size_t)column * CELL_SIDE,
               pixels + y * CELL_SIDE, CELL_SIDE);
}

LayerImage stitched_image(const Stitched *stitched, const SeenArt *seen, Arena *arena) {
    const uint32_t columns = (uint32_t)stitched->size[AXIS_X],
                   rows = (uint32_t)stitched->size[AXIS_Y];
    LayerImage image = layer_image(columns, rows, arena);
    for (uint32_t k = 0; k < columns * rows; k++)
        layer_image_put(&image, k % columns, k / columns, seen, stitched->cells[k].look);
    return image;
}
