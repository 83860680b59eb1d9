#include "renderer/scene/loop.h"

typedef struct {
    const Art *art;
    const CellGrid *grid;
    Axis axis;
    int32_t across; /* the row or column that is looked along */
} Strip;

/* Tells apart what differs at a place along the strip. */
typedef uint32_t Look(const Strip *strip, int32_t along);

static Cell cell_at(const CellGrid *grid, int32_t column, int32_t row) {
    return grid->cells[(size_t)row * grid->columns + (size_t)column];
}

static uint32_t cell_look(const Strip *strip, int32_t along) {
    return strip->axis == AXIS_X ? cell_at(strip->grid, along, strip->across)
                                 : cell_at(strip->grid, strip->across, along);
}

/* Priority counts even where the pixel is clear, since it lifts the shadow there. */
static uint32_t pixel_look(const Strip *strip, int32_t along) {
    const int32_t x = strip->axis == AXIS_X ? along : strip->across;
    const int32_t y = strip->axis == AXIS_X ? strip->across : along;
    const Cell cell = cell_at(strip->grid, x / 8, y / 8);
    /* A pixel of an animated tile is like no other. */
    if (cell >> CELL_TILE_SHIFT >= strip->art->still_tiles)
        return ~(cell << 3 | (uint32_t)along % 8);
    const Tile *tile = &strip->art->pool.tiles[cell >> CELL_TILE_SHIFT];
    const uint32_t row = tile->rows[cell & CELL_FLIP_Y ? 7 - y % 8 : y % 8];
    const uint32_t index = row >> 4 * (cell & CELL_FLIP_X ? x % 8 : 7 - x % 8) & 15;
    const Cell shown = index ? CELL_ATTRIBUTES & ~(CELL_FLIP_X | CELL_FLIP_Y) : CELL_PRIORITY;
    return (cell & shown) << 4 | index;
}

static bool repeats_after(const Strip *strip, Look *look, int32_t part, int32_t whole) {
    for (int32_t at = part; at < whole; at++)
        if (look(strip, at) != look(strip, at - part)) return false;
    return true;
}

/* The shortest period divides any other, so it is enough to try taking out each prime factor. */
static int32_t shortest_period(const Strip *strip, Look *look, int32_t period) {
    for (int32_t rest = period, prime = 2; rest > 1; prime++) {
        if (prime * prime > rest) prime = rest;
        for (; rest % prime == 0; rest /= prime)
            if (repeats_after(strip, look, period / prime, period)) period /= prime;
    }
    return period;
}

static int32_t common_multiple(int32_t a, int32_t b) {
    int32_t multiple = a;
    while (multiple % b) multiple += a;
    return multiple;
}

/* Looks along each of `breadth` strips of cells, until `period` can be no shorter than the art's
 * size. With `each`, it goes on and keeps every line's own. */
static bool find_period(Strip strip, int32_t length, int32_t breadth, int32_t *period,
                        int32_t *each, Job *job) {
    *period = 1;
    for (int32_t cell = 0; cell < breadth && (each || *period < 8 * length); cell++) {
        if (!job_continues(job)) return false;
        /* Cells are quick to compare, and leave few pixels to look at where the art repeats. */
        strip.across = cell;
        const int32_t most = 8 * shortest_period(&strip, cell_look, length);
        for (strip.across = 8 * cell; strip.across < 8 * cell + 8; strip.across++) {
            const int32_t own = shortest_period(&strip, pixel_look, most);
            *period = common_multiple(*period, own);
            if (each) each[strip.across] = own;
        }
    }
    return true;
}

Repeats repeats_of_size(const World *world) {
    return (Repeats){{8 * world->cells[AXIS_X], 8 * world->cells[AXIS_Y]}};
}

bool repeats_find(Repeats *repeats, const World *world, const Art *art, const CellGrid *grid,
                  Arena *arena, Job *job) {
    const int32_t columns = world->cells[AXIS_X], rows = world->cells[AXIS_Y];
    if (world->beyond[AXIS_Y] == BEYOND_REPEAT &&
        !find_period((Strip){art, grid, AXIS_Y}, rows, columns, &repeats->period[AXIS_Y], NULL,
                     job))
        return false;
    if (world->beyond[AXIS_X] != BEYOND_REPEAT) return true;
    const int32_t own_rows = (repeats->period[AXIS_Y] + 7) / 8;
    int32_t *by_row = arena_zeroed(arena, 8 * (size_t)own_rows, sizeof *by_row);
    repeats->by_row = by_row;
    return find_period((Strip){art, grid, AXIS_X}, columns, own_rows, &repeats->period[AXIS_X],
                       by_row, job);
}
