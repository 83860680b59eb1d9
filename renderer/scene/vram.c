#include "renderer/scene/vram.h"

enum {
    WINDOW_BYTES = 64 * 30 * 2,
    HSCROLL_BYTES = SCREEN_MAX_HEIGHT * 4,

};

VramMap vram_map(PlaneSize size, bool has_window) {
    VramMap map = {
        .planes = {0xE000, 0xC000, 0xD000},
        .hscroll = 0xF000,
        .sprites = 0xF400,
        .plane_columns = (uint16_t)size.cells[AXIS_X],
        .plane_rows = (uint16_t)size.cells[AXIS_Y],
        .has_window = has_window,
        .tile_room = 0xC000 / TILE_BYTES,
    };
    if (size.cells[AXIS_X] * size.cells[AXIS_Y] < PLANE_MAX_CELLS) return map;
    map.planes[PLANE_WINDOW] = 0xB000;
    map.hscroll = has_window ? 0xA800 : 0xB800;
    map.sprites = map.hscroll + 0x400;
    map.tile_room = map.hscroll / TILE_BYTES;
    return map;
}

static bool inside(unsigned address, unsigned table, unsigned bytes) {
    return address >= table && address < table + bytes;
}

bool vram_slot_is_free(const VramMap *map, unsigned slot) {
    const unsigned address = slot * TILE_BYTES,
                   plane_bytes = 2U * map->plane_columns * map->plane_rows;
    return !inside(address, map->planes[PLANE_A], plane_bytes) &&
           !inside(address, map->planes[PLANE_B], plane_bytes) &&
           !(map->has_window && inside(address, map->planes[PLANE_WINDOW], WINDOW_BYTES)) &&
           !inside(address, map->hscroll, HSCROLL_BYTES) &&
           !inside(address, map->sprites, SPRITE_TABLE_BYTES);
}

void tile_words(const Tile *tile, uint16_t words[TILE_WORDS]) {
    for (size_t row = 0; row < 8; row++) {
        words[2 * row] = (uint16_t)(tile->rows[row] >> 16);
        words[2 * row + 1] = (uint16_t)tile->rows[row];
    }
}
