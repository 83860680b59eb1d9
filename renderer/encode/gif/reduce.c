#include "renderer/encode/gif/parts.h"

enum { REAL_COLORS = 15 * 15 * 15 + 1 /* STEPS_CLEAR */, FARTHER_THAN_ANY = 4096 };

typedef struct {
    size_t count;
    uint16_t steps[REAL_COLORS];
    uint32_t pixels[REAL_COLORS];
} Census;

static uint32_t distance(int a, int b) {
    if ((a == STEPS_CLEAR) != (b == STEPS_CLEAR)) return FARTHER_THAN_ANY;
    const int red = (a >> 8) - (b >> 8), green = (a >> 4 & 15) - (b >> 4 & 15);
    const int blue = (a & 15) - (b & 15);
    return (uint32_t)(3 * red * red + 4 * green * green + 2 * blue * blue);
}

static void take_census(const Bitmap *deep, Region region, Census *census) {
    uint32_t pixels[STEPS_RANGE] = {0};
    for (unsigned y = 0; y < region.height; y++) {
        const uint8_t *row = bitmap_at(deep, region.x, region.y + y);
        for (unsigned x = 0; x < region.width; x++) pixels[steps_at(row, x)]++;
    }
    for (unsigned steps = 0; steps < STEPS_RANGE; steps++) {
        if (!pixels[steps]) continue;
        census->steps[census->count] = (uint16_t)steps;
        census->pixels[census->count++] = pixels[steps];
    }
}

/* Again and again, the colour whose pixels are worst off in all gets an entry. */
static void choose(const Census *census, ColorTable *table, uint8_t nearest[STEPS_RANGE]) {
    uint32_t error[REAL_COLORS];
    size_t worst = 0;
    for (size_t k = 0; k < census->count; k++) {
        error[k] = UINT32_MAX;
        if (census->pixels[k] > census->pixels[worst]) worst = k;
    }
    table->count = 0;
    while (table->count < TABLE_COLORS && table->count < census->count) {
        const uint16_t chosen = census->steps[worst];
        const uint8_t index = (uint8_t)color_table_add(table, chosen);
        uint32_t most = 0;
        for (size_t k = 0; k < census->count; k++) {
            const uint32_t cost = distance(census->steps[k], chosen) * census->pixels[k];
            if (cost < error[k]) {
                error[k] = cost;
                nearest[census->steps[k]] = index;
            }
            if (error[k] > most) {
                most = error[k];
                worst = k;
            }
        }
    }
}

void reduce_colors(const Bitmap *deep, Region region, ColorTable *table, uint8_t *indices) {
    Census census = {0};
    uint8_t nearest[STEPS_RANGE] = {0};
    take_census(deep, region, &census);
    choose(&census, table, nearest);
    for (unsigned y = 0; y < region.height; y++) {
        const uint8_t *row = bitmap_at(deep, region.x, region.y + y);
        for (unsigned x = 0; x < region.width; x++) *indices++ = nearest[steps_at(row, x)];
    }
}
