#include "renderer/scene/streamer.h"

#include "renderer/scene/tile_cache.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>

typedef struct {
    Buffer strips;  /* those that were last gathered */
    uint32_t round; /* of gathering, counted from 2 */
    /* This frame's cells, and their places in the plane. */
    size_t count;
    Cell cells[PLANE_MAX_CELLS];
    uint16_t places[PLANE_MAX_CELLS];
    /* By place: the word, and the last round that showed it. */
    uint16_t words[PLANE_MAX_CELLS];
    uint32_t shown_on[PLANE_MAX_CELLS];
    uint8_t changed[PLANE_MAX_CELLS];
} StreamedPlane;

struct Streamer {
    const Scene *scene;
    StreamedPlane planes[SCROLL_PLANES];
    TileCache cache;
    CellStrips strips;
    /* The last tile painted in each lane column and its cell: most equal the one above. */
    Tile lane_tiles[LANES_COLUMNS];
    Cell lane_cells[LANES_COLUMNS];
};

Streamer *streamer_new(const Scene *scene) {
    const SceneFacts *facts = &scene->facts;
    if (!facts->streams_cells[PLANE_A] && !facts->streams_cells[PLANE_B]) return NULL;
    Streamer *streamer = memory_zeroed(1, sizeof *streamer);
    streamer->scene = scene;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        streamer->planes[plane].round = 1;
    tile_cache_start(&streamer->cache, &facts->art->pool, &facts->vram);
    return streamer;
}

void streamer_free(Streamer *streamer) {
    if (!streamer) return;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        buffer_free(&streamer->planes[plane].strips);
    tile_cache_free(&streamer->cache);
    memory_free(streamer);
}

/* In column mode, the partial column at the left has a vscroll of the hardware's choosing. */
static void left_edge_vscroll(const Scroller *scroller, const PlaneView *view, int32_t *vscroll) {
    const int32_t height = 8 * view->size.cells[AXIS_Y], last = view->screen[AXIS_X] / 16 - 1;
    int32_t a[SCREEN_MAX_HEIGHT], b[SCREEN_MAX_HEIGHT], beside[SCREEN_MAX_HEIGHT];
    view_column(&scroller->views[PLANE_A], last, a);
    view_column(&scroller->views[PLANE_B], last, b);
    view_column(view, 0, beside);
    for (int32_t y = 0; y < view->screen[AXIS_Y]; y++) {
        const int32_t used = vdp_partial_column_vscroll(view->screen[AXIS_X] == SCREEN_MAX_WIDTH,
                                                        (uint16_t)a[y], (uint16_t)b[y]);
        /* Of the values that the plane cannot tell from it, the one nearest the next column's. */
        vscroll[y] = beside[y] + ((used - beside[y] + height / 2) & (height - 1)) - height / 2;
    }
}

/* Right of a window at the left, plane A has a second such column. It shows the next one's cells.
 */
static void add_partial_columns(const Scene *scene, const Scroller *scroller, ScrollPlane plane,
                                CellStrips *strips) {
    const PlaneView *view = &scroller->views[plane];
    int32_t vscroll[SCREEN_MAX_HEIGHT];
    left_edge_vscroll(scroller, view, vscroll);
    strips_add_partial(view, -1, vscroll, strips);
    const int32_t window_columns = scene->facts.setup->registers[REG_WINDOW_X];
    if (plane == PLANE_A && window_columns > 0 && window_columns < view->screen[AXIS_X] / 16)
        strips_add_partial(view, window_columns, vscroll, strips);
}

static void paint_lanes(Streamer *streamer, ScrollPlane plane, const Scope *time, int32_t row,
                        Cell cells[LANES_COLUMNS]) {
    const Scene *scene = streamer->scene;
    const Cell swatch = scene_cell(scene, plane, 0, 0);
    const Tile colors = tile_pool_shown(&scene->facts.art->pool, swatch);
    LaneEntries entries;
    for (size_t k = 0; k < COUNT_OF(entries.of); k++)
        entries.of[k] = colors.rows[k / 8] >> (28 - k % 8 * 4) & 15;
    const Lanes *lanes = scene->plan.lanes[plane];
    Tile tiles[LANES_COLUMNS];
    lanes_paint_row(lanes, &entries, lanes_vscroll(lanes, (uint32_t)time->key_time), row, tiles);
    const Cell attributes = swatch & CELL_ATTRIBUTES & ~(Cell)(CELL_FLIP_X | CELL_FLIP_Y);
    for (size_t k = 0; k < LANES_COLUMNS; k++) {
        if (memcmp(&tiles[k], &streamer->lane_tiles[k], sizeof(Tile)) != 0)
            streamer->lane_cells[k] = tile_cache_paint(&streamer->cache, &tiles[k]);
        streamer->lane_tiles[k] = tiles[k];
        cells[k] = streamer->lane_cells[k] | attributes;
    }
}

/* Where two strips want one place, the first has it; only partial columns' ever do. */
static void gather_strip(Streamer *streamer, ScrollPlane index, const Scroller *scroller,
                         const CellStrip *strip) {
    const Scene *scene = streamer->scene;
    const PlaneView *view = &scroller->views[index];
    StreamedPlane *plane = &streamer->planes[index];
    const int32_t row = world_fold(view->world, AXIS_Y, strip->row);
    Cell painted[LANES_COLUMNS];
    const bool lanes = scene->plan.lanes[index];
    if (lanes) paint_lanes(streamer, index, &scroller->pose.time, row, painted);
    /* Copies, as each store to `changed` could be to anything. */
    const CellStrip at = *strip;
    const PlaneSize size = view->size;
    const int32_t last_column = view->world->cells[AXIS_X] - 1;
    const uint32_t round = plane->round;
    const Cell blank = scene_cell(scene, index, NO_CELL, NO_CELL);
    const Cell *cells = lanes ? painted : scene_row(scene, index, row);
    const Cell priority = lanes ? 0 : blank;
    size_t count = plane->count;
    for (int32_t k = 0, column = NO_CELL; k < at.count; k++) {
        /* Folding divides, so step along the art while that is plainly right. */
        const bool inside = column > 0 && column < last_column;
        column = inside ? column + 1 : world_fold(view->world, AXIS_X, at.column + k);
        const uint32_t place = plane_cell(size, at.plane_column + k, at.plane_row);
        if (plane->shown_on[place] == round) continue;
        plane->changed[place] = plane->shown_on[place] != round - 1;
        plane->shown_on[place] = round;
        plane->places[count] = (uint16_t)place;
        plane->cells[count++] = cells && column != NO_CELL ? cells[column] | priority : blank;
    }
    plane->count = count;
}

/* False where the same cells show as on the last frame, as they do on most. */
static bool gather(Streamer *streamer, ScrollPlane plane, const Scroller *scroller) {
    const PlaneView *view = &scroller->views[plane];
    CellStrips *strips = &streamer->strips;
    strips_list(view, strips);
    if (streamer->scene->facts.vscroll_mode == VSCROLL_COLUMN)
        add_partial_columns(streamer->scene, scroller, plane, strips);
    StreamedPlane *streamed = &streamer->planes[plane];
    const Span listed = {(const uint8_t *)strips->items, strips->count * sizeof *strips->items};
    if (!streamer->scene->plan.lanes[plane] && span_equal(listed, buffer_span(&streamed->strips)))
        return false;
    streamed->strips.size = streamed->count = 0;
    buffer_append(&streamed->strips, listed.data, listed.size);
    streamed->round++;
    for (size_t k = 0; k < strips->count; k++)
        gather_strip(streamer, plane, scroller, &strips->items[k]);
    return true;
}

static bool is_streamed(const Scene *scene, uint32_t tile) {
    return tile >= scene->facts.art->pool.count || (tile && !scene->fixed_slots[tile]);
}

static bool load_tiles(Streamer *streamer, const Scope *time, WriteList *writes, Job *job) {
    const Scene *scene = streamer->scene;
    TileCache *cache = &streamer->cache;
    tile_cache_begin(cache);
    for (const StreamedPlane *plane = streamer->planes; plane < streamer->planes + SCROLL_PLANES;
         plane++)
        for (size_t k = 0; k < plane->count; k++)
            if (is_streamed(scene, plane->cells[k] >> CELL_TILE_SHIFT))
                tile_cache_want(cache, plane->cells[k] >> CELL_TILE_SHIFT);
    const VramMap *map = &scene->facts.vram;
    return tile_cache_load(cache, writes) ||
           job_refuse(
               job, "/planes",
               "Frame %.0f shows %u different tiles, counting %u for sprites, and VRAM has room "
               "for %u. "
               "Use art that repeats or mirrors more of its 8x8 tiles, leave more of plane A "
               "transparent, or drop a plane.",
               time->t, cache->wanted + map->fixed_tiles, map->sprite_tiles, map->tile_room);
}

static size_t run_of_changes(const StreamedPlane *plane, size_t first, size_t stride, size_t end) {
    size_t count = 0;
    while (first + count * stride < end && plane->changed[first + count * stride]) count++;
    return count;
}

/* Along rows or down columns, whichever is longer. The VDP cannot step down a plane of 128. */
static void write_changes(StreamedPlane *plane, uint16_t table, PlaneSize size, WriteList *writes) {
    const size_t width = (size_t)size.cells[AXIS_X], end = width * (size_t)size.cells[AXIS_Y];
    for (const uint8_t *next = plane->changed;
         (next = memchr(next, true, (size_t)(plane->changed + end - next)));) {
        const size_t first = (size_t)(next - plane->changed),
                     across = run_of_changes(plane, first, 1, end);
        const size_t down = 2 * width <= UINT8_MAX ? run_of_changes(plane, first, width, end) : 0;
        const size_t stride = down > across ? width : 1, count = down > across ? down : across;
        uint16_t *words = write_list_block(
            writes, (BlockWrite){WRITE_CELLS, VDP_VRAM, (uint16_t)(table + 2 * first),
                                 (uint8_t)(2 * stride), (uint16_t)count});
        for (size_t k = 0; k < count; k++) {
            words[k] = plane->words[first + k * stride];
            plane->changed[first + k * stride] = false;
        }
    }
}

static void name_cells(const Streamer *streamer, StreamedPlane *plane) {
    const Scene *scene = streamer->scene;
    for (size_t k = 0; k < plane->count; k++) {
        const uint32_t tile = plane->cells[k] >> CELL_TILE_SHIFT, place = plane->places[k];
        const uint16_t word = name_table_word(
            plane->cells[k], is_streamed(scene, tile) ? tile_cache_slot(&streamer->cache, tile)
                                                      : scene->fixed_slots[tile]);
        plane->changed[place] |= word != plane->words[place];
        plane->words[place] = word;
    }
}

bool streamer_next(Streamer *streamer, const Scroller *scroller, WriteList *writes, Job *job) {
    const SceneFacts *facts = &streamer->scene->facts;
    bool gathered[SCROLL_PLANES];
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        gathered[plane] = facts->streams_cells[plane] && gather(streamer, plane, scroller);
    if (facts->streams_tiles && !load_tiles(streamer, &scroller->pose.time, writes, job))
        return false;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        /* A tile keeps its slot for as long as it shows. */
        if (!gathered[plane]) continue;
        name_cells(streamer, &streamer->planes[plane]);
        write_changes(&streamer->planes[plane], facts->vram.planes[plane], scroller->layout.size,
                      writes);
    }
    return true;
}
