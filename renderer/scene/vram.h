/* Where tables and tiles go in VRAM. */
#pragma once

#include "renderer/scene/scene.h"
#include "renderer/scene/world.h"

enum { TILE_BYTES = 32, TILE_WORDS = 16, TILE_SLOTS = VRAM_BYTES / TILE_BYTES };

/* As SGDK lays it out, so that an exported project can keep SGDK's habits. */
VramMap vram_map(PlaneSize size, bool has_window);

/* Whether no table overlaps the slot, which may lie in a gap between tables. */
bool vram_slot_is_free(const VramMap *map, unsigned slot);

void tile_words(const Tile *tile, uint16_t words[TILE_WORDS]);

/* The address where the tiles below the tables end. */
static inline unsigned vram_first_table(const VramMap *vram) {
    return vram->hscroll < vram->planes[PLANE_B] ? vram->hscroll : vram->planes[PLANE_B];
}

/* The width of the window's name table, in cells. */
static inline unsigned window_columns(const ScreenSpec *screen) {
    return screen->width == SCREEN_MAX_WIDTH ? 64 : 32;
}

static inline uint16_t name_table_word(Cell cell, unsigned slot) {
    return (uint16_t)((cell & CELL_ATTRIBUTES) << 11 | slot);
}
