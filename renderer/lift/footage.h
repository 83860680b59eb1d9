/* The scroll values of a run of frames, kept so that they can be gone through many times. */
#pragma once

#include "renderer/reel.h"
#include "renderer/spec/spec.h"

enum { SCROLL_RANGE = 1024 }; /* the VDP uses ten bits of a value */
enum { MOST_STRIPS = 8 };     /* runs of lines that have columns of their own */

/* One plane's values along one axis. */
typedef struct {
    ScrollPlane plane;
    Axis axis;
    bool of_columns;
    int32_t first_line, last_line; /* that it holds for */
    uint32_t items;                /* lines, or columns */
    const uint16_t *words;         /* frame after frame */
    /* Where given, the items are rows of the art, and floor(rise) of them lie above the screen. */
    const struct Driver *rise;
    int32_t first_rise; /* on frame 0 */
} ScrollTable;

typedef struct {
    uint32_t start, frames;
    bool pal;
    int32_t width, height; /* the largest */
    ScrollTable tables[SCROLL_PLANES * (1 + MOST_STRIPS)];
    uint32_t table_count;
    bool lacks_columns; /* some frames had columns that the tables leave out */
} Footage;

/* Plays the reel through. The tables live in the arena. */
bool footage_take(Reel *reel, Footage *footage, Arena *arena, Job *job);

static inline int32_t table_at(const ScrollTable *table, uint32_t frame, uint32_t item) {
    return table->words[(size_t)frame * table->items + item];
}

/* The number nearest to 0 that is the same to a counter of that range, a power of two. */
static inline int32_t shortest_way(int32_t distance, int32_t range) {
    return (int32_t)(((uint32_t)distance + (uint32_t)range / 2) % (uint32_t)range) - range / 2;
}

/* How far the item moved into that frame. */
static inline int32_t table_step(const ScrollTable *table, uint32_t frame, uint32_t item) {
    return shortest_way(table_at(table, frame, item) - table_at(table, frame - 1, item),
                        SCROLL_RANGE);
}
