#include "renderer/lift/tile_animations.h"

#include "renderer/spec/overlay.h"

#include <string.h>
#include <sys/param.h>

enum {
    MOST_TILES = 200, /* as many as a vertical blank can send */
    LARGEST_SIDE = 1024,
    MOST_SHEET_PIXELS = 4 << 20,
    SHEET_WIDTH = 2048,
    UNUSED = UINT32_MAX,
};

typedef struct {
    Fitter *fitter;
    SeenArt *seen;
    Stitched *art;
    uint32_t periods[TILE_COUNT]; /* UNUSED where the art has no such animated tile */
    uint32_t *timeline;           /* by frame */
} Finder;

/* The tile's bytes on each frame, by their number. */
static void trace_tile(const SeenArt *seen, uint32_t tile, uint32_t *timeline) {
    const TileChange *change = (const TileChange *)seen->changes[tile].data;
    const TileChange *last = change + seen->changes[tile].size / sizeof *change - 1;
    for (uint32_t frame = 0; frame < seen->frames; frame++) {
        if (change < last && change[1].frame == frame) change++;
        timeline[frame] = change->tile;
    }
}

/* It takes a second lap, or a good part of one with some change in it. */
static uint32_t find_period(const uint32_t *timeline, uint32_t frames) {
    for (uint32_t period = 2; period <= frames * 3 / 4; period++) {
        const size_t overlap = (frames - period) * sizeof *timeline;
        if (memcmp(timeline, timeline + period, overlap) == 0)
            return overlap && memcmp(timeline, timeline + 1, overlap - sizeof *timeline) != 0
                       ? period
                       : 0;
    }
    return 0;
}

static uint32_t tile_of(const StitchedCell *cell) {
    return cell->name & NAME_TILE;
}

static bool is_member(const Finder *finder, uint32_t tile, uint32_t period) {
    const uint32_t own = finder->periods[tile];
    return own != UNUSED && (own && period ? period % own == 0 : own == period);
}

static bool shows_member(const Finder *finder, const StitchedCell *cell, uint32_t period) {
    return cell->look != NO_LOOK && is_member(finder, tile_of(cell), period);
}

/* Numbers the pictures that the tiles of a period make together, in the order that they come. */
static uint32_t number_pictures(const Finder *finder, uint32_t period, uint32_t *pictures) {
    const uint32_t frames = finder->seen->frames;
    uint32_t count = 1;
    memset(pictures, 0, frames * sizeof *pictures);
    for (uint32_t tile = 0; tile < TILE_COUNT; tile++) {
        if (!is_member(finder, tile, period)) continue;
        Catalog pairs = {0};
        trace_tile(finder->seen, tile, finder->timeline);
        for (uint32_t frame = 0; frame < frames; frame++)
            pictures[frame] =
                catalog_add(&pairs, (uint32_t[]){pictures[frame], finder->timeline[frame]},
                            sizeof(uint32_t[2]));
        count = pairs.count;
        catalog_free(&pairs);
    }
    return count;
}

static void find_extent(const Finder *finder, LiftedAnimation *animation) {
    const Stitched *art = finder->art;
    int32_t first[AXES] = {INT32_MAX, INT32_MAX}, last[AXES] = {0};
    for (int32_t k = 0; k < art->size[AXIS_X] * art->size[AXIS_Y]; k++) {
        const int32_t at[AXES] = {k % art->size[AXIS_X], k / art->size[AXIS_X]};
        for (Axis axis = AXIS_X;
             axis < AXES && shows_member(finder, &art->cells[k], animation->period); axis++)
            first[axis] = MIN(first[axis], at[axis]), last[axis] = MAX(last[axis], at[axis]);
    }
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        animation->at[axis] = first[axis] * CELL_SIDE;
        animation->size[axis] = animation->fill[axis] = (last[axis] + 1 - first[axis]) * CELL_SIDE;
    }
}

static StitchedCell *cell_in(const Finder *finder, const LiftedAnimation *animation, int32_t column,
                             int32_t row) {
    return &finder->art
                ->cells[(animation->at[AXIS_Y] / CELL_SIDE + row) * finder->art->size[AXIS_X] +
                        animation->at[AXIS_X] / CELL_SIDE + column];
}

static bool repeats_after(const Finder *finder, const LiftedAnimation *animation, Axis axis,
                          int32_t cells) {
    const int32_t right = axis == AXIS_X ? cells : 0, down = cells - right;
    for (int32_t row = down; row < animation->size[AXIS_Y] / CELL_SIDE; row++)
        for (int32_t column = right; column < animation->size[AXIS_X] / CELL_SIDE; column++) {
            const StitchedCell *a = cell_in(finder, animation, column, row);
            const StitchedCell *b = cell_in(finder, animation, column - right, row - down);
            const bool shows = shows_member(finder, a, animation->period);
            if (shows != shows_member(finder, b, animation->period) ||
                (shows && a->name != b->name))
                return false;
        }
    return true;
}

/* A pattern that fills a region needs drawing only once. */
static void shrink_to_pattern(const Finder *finder, LiftedAnimation *animation) {
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        int32_t cells = 1;
        while (cells * CELL_SIDE < animation->size[axis] &&
               !repeats_after(finder, animation, axis, cells))
            cells++;
        animation->size[axis] = cells * CELL_SIDE;
    }
}

static void draw_sheet(const Finder *finder, LiftedAnimation *animation, const uint32_t *pictures,
                       uint32_t count) {
    const uint32_t columns = (uint32_t)animation->size[AXIS_X] / CELL_SIDE,
                   rows = (uint32_t)animation->size[AXIS_Y] / CELL_SIDE;
    const uint32_t across = MIN(count, SHEET_WIDTH / CELL_SIDE / columns);
    animation->sheet =
        layer_image(across * columns, (count + across - 1) / across * rows, finder->fitter->arena);
    for (uint32_t k = 0; k < columns * rows; k++) {
        const StitchedCell *cell =
            cell_in(finder, animation, (int32_t)(k % columns), (int32_t)(k / columns));
        if (!shows_member(finder, cell, animation->period)) continue;
        trace_tile(finder->seen, tile_of(cell), finder->timeline);
        for (uint32_t frame = 0, picture = 0; picture < count; frame++) {
            if (pictures[frame] != picture) continue;
            const uint8_t *tile = catalog_item(&finder->seen->tiles, finder->timeline[frame]);
            layer_image_put(&animation->sheet, picture % across * columns + k % columns,
                            picture / across * rows + k / columns, finder->seen,
                            seen_art_look(finder->seen, cell->name, tile));
            picture++;
        }
    }
}

/* One lap's steps, or all, and which of them each frame shows. False where they are too many. */
static bool list_steps(const Finder *finder, LiftedAnimation *animation, const uint32_t *pictures) {
    const uint32_t frames = finder->seen->frames, period = animation->period;
    uint32_t *steps = finder->timeline,
             *list = arena_zeroed(finder->fitter->arena, frames, sizeof *list);
    for (uint32_t frame = 0; frame < frames; frame++) {
        steps[frame] = frame ? steps[frame - 1] + (pictures[frame] != pictures[frame - 1]) : 0;
        list[steps[frame]] = pictures[frame];
    }
    const uint32_t count = period ? steps[period] : steps[frames - 1] + 1;
    animation->pictures.items = list, animation->pictures.count = count;
    animation->place = driver_of_counts(finder->fitter, steps, frames);
    if (period && count && animation->place.kind != DRIVER_FORMULA) {
        for (uint32_t frame = 0; frame < frames; frame++) steps[frame] %= count;
        animation->place = driver_of_counts(finder->fitter, steps, frames);
    }
    return count > 0 && count <= ANIMATION_MAX_PICTURES;
}

static bool lift_animation(const Finder *finder, LiftedAnimation *animation) {
    uint32_t *pictures = memory_resized(NULL, finder->seen->frames, sizeof *pictures);
    const uint32_t count = number_pictures(finder, animation->period, pictures);
    find_extent(finder, animation);
    shrink_to_pattern(finder, animation);
    const int32_t width = animation->size[AXIS_X], height = animation->size[AXIS_Y];
    const bool fits = MAX(width, height) <= LARGEST_SIDE &&
                      (int64_t)width * height * count <= MOST_SHEET_PIXELS &&
                      list_steps(finder, animation, pictures);
    if (fits) draw_sheet(finder, animation, pictures, count);
    memory_free(pictures);
    return fits;
}

/* The longest period that is left, which takes along those that divide it. */
static LiftedAnimation next_group(const Finder *finder) {
    LiftedAnimation group = {0};
    for (uint32_t tile = 0; tile < TILE_COUNT; tile++)
        if (finder->periods[tile] != UNUSED)
            group.period = MAX(group.period, finder->periods[tile]);
    for (uint32_t tile = 0; tile < TILE_COUNT; tile++)
        group.tiles += is_member(finder, tile, group.period);
    return group;
}

LiftedAnimations find_animations(Fitter *fitter, SeenArt *seen, Stitched *art, bool wanted) {
    Finder finder = {fitter, seen, art,
                     .timeline = memory_resized(NULL, seen->frames, sizeof(uint32_t))};
    const StitchedCell *end = art->cells + (ptrdiff_t)art->size[AXIS_X] * art->size[AXIS_Y];
    memset(finder.periods, UINT8_MAX, sizeof finder.periods);
    for (const StitchedCell *cell = art->cells; cell < end; cell++) {
        const uint32_t tile = tile_of(cell);
        if (cell->look == NO_LOOK || !seen->animated[tile] || finder.periods[tile] != UNUSED)
            continue;
        trace_tile(seen, tile, finder.timeline);
        finder.periods[tile] = find_period(finder.timeline, seen->frames);
    }
    LiftedAnimations all = {0};
    for (LiftedAnimation group; (group = next_group(&finder)).tiles && !job_expired(fitter->job);) {
        const bool lifted = wanted && all.count < MOST_ANIMATIONS && group.tiles <= MOST_TILES &&
                            lift_animation(&finder, &group);
        if (lifted) all.items[all.count++] = group;
        all.tiles_left_out += lifted ? 0 : group.tiles;
        for (StitchedCell *cell = art->cells; lifted && cell < end; cell++)
            if (shows_member(&finder, cell, group.period)) cell->look = NO_LOOK;
        for (uint32_t tile = 0; tile < TILE_COUNT; tile++)
            if (is_member(&finder, tile, group.period)) finder.periods[tile] = UNUSED;
    }
    memory_free(finder.timeline);
    return all;
}
