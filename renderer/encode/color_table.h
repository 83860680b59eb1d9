/* Colours as the video output's steps, `r << 8 | g << 4 | b`, and tables of up to 256 of them. */
#pragma once

#include "renderer/encode/encode.h"

enum {
    STEPS_BLACK = 0,
    STEPS_RANGE = 0x1000,
    TABLE_COLORS = 256,
};

/* A zeroed table is empty, and lowering `count` forgets the latest colours. */
typedef struct {
    unsigned count;
    uint16_t colors[TABLE_COLORS];
    uint8_t index_of[STEPS_RANGE]; /* holds only where `colors` agrees */
} ColorTable;

/* The colour's index, or -1. */
static inline int color_table_find(const ColorTable *table, uint16_t steps) {
    const uint8_t index = table->index_of[steps];
    return index < table->count && table->colors[index] == steps ? index : -1;
}

/* The colour's index, or -1 where it is new and the table is full. */
static inline int color_table_add(ColorTable *table, uint16_t steps) {
    const int index = color_table_find(table, steps);
    if (index >= 0 || table->count == TABLE_COLORS) return index;
    table->colors[table->count] = steps;
    table->index_of[steps] = (uint8_t)table->count;
    return (int)table->count++;
}

static inline void steps_to_rgb(uint16_t steps, ColorRamp ramp, uint8_t rgb[3]) {
    static const uint8_t LEVELS[][16] = {
        [COLORS_HARDWARE] = {0, 29, 52, 70, 87, 101, 116, 130, 144, 158, 172, 187, 206, 228, 255},
        [COLORS_LINEAR] = {0, 18, 36, 55, 73, 91, 109, 128, 146, 164, 182, 200, 219, 237, 255},
    };
    rgb[0] = LEVELS[ramp][steps >> 8];
    rgb[1] = LEVELS[ramp][steps >> 4 & 15];
    rgb[2] = LEVELS[ramp][steps & 15];
}
