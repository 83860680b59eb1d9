#include "renderer/lift/seen_art.h"

#include "renderer/lift/leftover.h"
#include "renderer/motion/motion.h"
#include "vdpmodel/vdp/memory.h"
#include "vdpmodel/vdp/observer.h"
#include "vdpmodel/vdp/planes.h"

#include <string.h>
#include <sys/param.h>

enum { MOST_CELLS = 1 << 19, CELLS_ACROSS = 2 * SCROLLED_COLUMNS, NAMES = 1 << 16 };

typedef struct {
    VdpObserver observer;
    SeenArt *seen;
    uint32_t frame;
    Pose pose;
    bool has_compared_tiles; /* in this frame */
    uint8_t backdrops[SCREEN_MAX_HEIGHT];
    uint8_t vram[VRAM_BYTES]; /* as last compared */
    /* What each name looked like when it was last met. */
    struct {
        uint32_t look_plus_one;
        uint8_t tile[TILE_BYTES];
    } names[NAMES];
    /* The cells of the line above, which most lines repeat. */
    int32_t above[ALL_PLANES][CELLS_ACROSS][AXES];
} Watcher;

uint32_t seen_art_look(SeenArt *seen, unsigned name, const uint8_t *tile) {
    const unsigned flips = (name & NAME_FLIP_X ? 7 : 0) | (name & NAME_FLIP_Y ? 7 * CELL_SIDE : 0);
    uint8_t pixels[CELL_PIXELS], any = 0;
    for (unsigned k = 0; k < CELL_PIXELS; k++) {
        const uint8_t color = (uint8_t)(tile[k / 2] >> (k % 2 ? 0 : 4) & LAYER_COLOR);
        pixels[k ^ flips] = name_attributes(name) | color;
        any |= color;
    }
    /* An empty cell's palette never shows, though its priority does, in what is shaded. */
    if (!any) memset(pixels, name_attributes(name) & LAYER_PRIORITY, sizeof pixels);
    return catalog_add(&seen->looks, pixels, sizeof pixels);
}

static uint32_t look_of(Watcher *watcher, const Vdp *vdp, uint16_t name) {
    const uint8_t *tile = tile_named(vdp, name);
    if (!watcher->names[name].look_plus_one ||
        memcmp(watcher->names[name].tile, tile, TILE_BYTES) != 0) {
        memcpy(watcher->names[name].tile, tile, TILE_BYTES);
        watcher->names[name].look_plus_one = seen_art_look(watcher->seen, name, tile) + 1;
    }
    return watcher->names[name].look_plus_one - 1;
}

uint16_t name_in_table(const Vdp *vdp, unsigned plane, int32_t column, int32_t row) {
    const NameTable table =
        plane == PLANE_WINDOW ? vdp_window_names(vdp) : vdp_plane_names(vdp, (ScrollPlane)plane);
    const unsigned down = ((unsigned)row * CELL_SIDE & table.y_mask) / CELL_SIDE;
    const unsigned across = (unsigned)column & (2 * table.pair_mask + 1);
    return word_at(vdp->vram +
                   (table.address + down * table.row_bytes % NAME_TABLE_BYTES + 2 * across) %
                       VRAM_BYTES);
}

/* Keeps the majority's look, by the vote of Boyer and Moore. */
static void see_again(SeenArt *seen, SeenCell *cell, uint32_t frame, uint16_t name, uint32_t look) {
    const bool same_name = name == cell->last_name;
    if (look != cell->last_look && same_name && frame == cell->last_frame + 1)
        seen->animated[name & NAME_TILE] = true;
    cell->changes |= look != cell->last_look && !same_name;
    cell->frames++;
    if (!cell->votes) cell->look = look, cell->name = name;
    const bool agrees =
        look == cell->look || (name == cell->name && seen->animated[name & NAME_TILE]);
    cell->votes = agrees ? cell->votes + 1 : cell->votes - 1;
    cell->last_look = look, cell->last_name = name, cell->last_frame = frame;
}

static void see_cell(Watcher *watcher, const Vdp *vdp, unsigned plane, unsigned slot, int32_t x,
                     int32_t y) {
    const int32_t at[AXES] = {x >> 3, y >> 3};
    int32_t *above = watcher->above[plane][slot];
    if (memcmp(above, at, sizeof at) == 0) return;
    memcpy(above, at, sizeof at);
    SeenPlane *seen = &watcher->seen->planes[plane];
    const uint32_t count = seen->places.count;
    const uint32_t number = count < MOST_CELLS ? catalog_add(&seen->places, at, sizeof at)
                                               : catalog_find(&seen->places, at, sizeof at);
    watcher->seen->overflowed |= number == CATALOG_ABSENT;
    if (number == CATALOG_ABSENT) return;
    SeenCell *cell = number == count ? NULL : (SeenCell *)seen->cells.data + number;
    if (cell && cell->last_frame == watcher->frame) return;
    const uint16_t name = name_in_table(vdp, plane, at[AXIS_X], at[AXIS_Y]);
    const uint32_t look = look_of(watcher, vdp, name);
    if (cell)
        see_again(watcher->seen, cell, watcher->frame, name, look);
    else
        buffer_append(
            &seen->cells,
            &(SeenCell){
                {at[AXIS_X], at[AXIS_Y]}, look, 1, name, false, look, watcher->frame, name, 1},
            sizeof(SeenCell));
}

/* The VDP's word, in the lap that the spec's value is in. */
static int32_t unwrapped(unsigned word, int32_t near) {
    return near + shortest_way((int32_t)word - near % SCROLL_RANGE, SCROLL_RANGE);
}

static void see_plane(Watcher *watcher, const Vdp *vdp, ScrollPlane plane, int32_t line,
                      WindowSpan hidden) {
    const Pose *pose = &watcher->pose;
    const int32_t hscroll = unwrapped(vdp->scan.frame->scroll.hscroll[line][plane],
                                      *pose_on_line(pose, plane, AXIS_X, line));
    const int32_t *vscrolls = pose_on_line(pose, plane, AXIS_Y, line);
    const bool by_columns = vdp_scrolls_columns(vdp);
    for (int32_t slot = 0; slot < CELLS_ACROSS; slot++) {
        const int32_t x = (slot - 2) * CELL_SIDE + (hscroll & (PAIR_WIDTH - 1));
        /* The partial column at the left is taken to move as the first. */
        const int32_t column = slot < 2 ? 0 : slot / 2 - 1;
        if (x <= -CELL_SIDE || x >= vdp->scan.width ||
            (hidden.right && MAX(x, 0) >= (int32_t)hidden.left &&
             MIN(x + CELL_SIDE, vdp->scan.width) <= (int32_t)hidden.right))
            continue;
        const int32_t vscroll =
            unwrapped(vdp->vsram[(by_columns ? SCROLL_PLANES * column : 0) + (int32_t)plane],
                      vscrolls[pose->by_columns ? column : 0]);
        see_cell(watcher, vdp, plane, (unsigned)slot, x - hscroll, line + vscroll);
    }
}

static void compare_tiles(Watcher *watcher, const Vdp *vdp) {
    SeenArt *seen = watcher->seen;
    for (size_t tile = 0; tile < TILE_COUNT; tile++) {
        const uint8_t *bytes = vdp->vram + tile * TILE_BYTES;
        if (seen->changes[tile].size &&
            memcmp(watcher->vram + tile * TILE_BYTES, bytes, TILE_BYTES) == 0)
            continue;
        memcpy(watcher->vram + tile * TILE_BYTES, bytes, TILE_BYTES);
        buffer_append(&seen->changes[tile],
                      &(TileChange){watcher->frame, catalog_add(&seen->tiles, bytes, TILE_BYTES)},
                      sizeof(TileChange));
    }
}

static void see_line(VdpObserver *observer, const Vdp *vdp, const DrawnLine *drawn) {
    Watcher *watcher = (Watcher *)observer;
    SeenArt *seen = watcher->seen;
    const int32_t line = (int32_t)drawn->line;
    watcher->backdrops[line] = vdp_backdrop(vdp);
    seen->has_interlace |= drawn->layers && vdp_doubles_rows(vdp);
    if (!drawn->layers || vdp_doubles_rows(vdp)) return;
    seen->has_sprites |= drawn->sprites->count > 0;
    if (!watcher->has_compared_tiles) {
        watcher->has_compared_tiles = true;
        compare_tiles(watcher, vdp);
        if (!seen->has_typical || watcher->frame == seen->frames / 2) seen->typical = *vdp;
        seen->has_typical = true;
    }
    const WindowSpan window = vdp_window_span(vdp, drawn->line);
    see_plane(watcher, vdp, PLANE_A, line, window);
    see_plane(watcher, vdp, PLANE_B, line, (WindowSpan){0});
    for (unsigned x = window.left; x < window.right; x += CELL_SIDE)
        see_cell(watcher, vdp, PLANE_WINDOW, x / CELL_SIDE, (int32_t)x, line);
}

static void keep_palettes(Watcher *watcher, const Frame *frame) {
    uint32_t *numbers = watcher->seen->palette_of[watcher->frame];
    for (unsigned line = 0; line < SCREEN_MAX_HEIGHT; line++) {
        if (line && (line >= frame->height ||
                     (frame->palette_of_line[line] == frame->palette_of_line[line - 1] &&
                      watcher->backdrops[line] == watcher->backdrops[line - 1]))) {
            numbers[line] = numbers[line - 1];
            continue;
        }
        Color colors[CRAM_ENTRIES];
        memcpy(colors, frame->palettes[frame->palette_of_line[line]], sizeof colors);
        colors[0] = colors[watcher->backdrops[line]];
        numbers[line] = catalog_add(&watcher->seen->palettes, colors, sizeof colors);
    }
}

static bool watch(Watcher *watcher, Reel *reel, const MotionPlan *plan, Job *job) {
    Motion motion = motion_start(plan, 0);
    Frame *frame = memory_zeroed(1, sizeof *frame);
    reel->observer = &watcher->observer;
    for (; watcher->frame < reel->count; watcher->frame++) {
        watcher->has_compared_tiles = false;
        memset(watcher->above, INT8_MAX, sizeof watcher->above);
        if (!motion_next(&motion, &watcher->pose, job) ||
            !reel->next(reel, frame, NEED_PICTURE, job))
            break;
        keep_palettes(watcher, frame);
    }
    reel->observer = NULL;
    memory_free(frame);
    motion_free(&motion);
    return watcher->frame == reel->count;
}

SeenArt *seen_art_take(Reel *reel, const Spec *spec, Arena *arena, Job *job) {
    MotionPlan *plan = arena_zeroed(arena, 1, sizeof *plan);
    if (!motion_plan(plan, spec, arena, job)) return NULL;
    SeenArt *seen = memory_zeroed(1, sizeof *seen);
    seen->frames = reel->count;
    seen->palette_of = memory_zeroed(reel->count, sizeof *seen->palette_of);
    Watcher *watcher = memory_zeroed(1, sizeof *watcher);
    watcher->observer.line = see_line;
    watcher->seen = seen;
    const bool watched = watch(watcher, reel, plan, job);
    memory_free(watcher);
    if (watched) return seen;
    seen_art_free(seen);
    return NULL;
}

void seen_art_free(SeenArt *seen) {
    for (unsigned plane = 0; plane < ALL_PLANES; plane++) {
        catalog_free(&seen->planes[plane].places);
        buffer_free(&seen->planes[plane].cells);
    }
    for (size_t tile = 0; tile < TILE_COUNT; tile++) buffer_free(&seen->changes[tile]);
    catalog_free(&seen->looks);
    catalog_free(&seen->tiles);
    catalog_free(&seen->palettes);
    memory_free(seen->palette_of);
    memory_free(seen);
}
