/* Reads a scene's scroll values and pixels out of recorded memory. */
#pragma once

#include "renderer/analysis/recorder.h"
#include "renderer/scene/vram.h"

enum { WINDOW_COLUMN_REGISTER = 17, WINDOW_ROW_REGISTER = 18, WINDOW_FAR_SIDE = 0x80 };

static inline unsigned window_columns(const ScreenSpec *screen) {
    return screen->width == SCREEN_MAX_WIDTH ? 64 : 32;
}

static inline uint16_t recorded_hscroll(const SceneFacts *facts, const uint16_t *memory,
                                        unsigned plane, unsigned line) {
    static const uint8_t masks[] = {[HSCROLL_TILE] = 0xF8, [HSCROLL_LINE] = 0xFF};
    return memory[facts->vram.hscroll / 2U + 2 * (line & masks[facts->hscroll_mode]) + plane];
}

/* The two words of row y of a name-table word. */
static inline const uint16_t *recorded_tile_row(const uint16_t *memory, unsigned cell, unsigned y) {
    return &memory[(cell & 0x7FF) * 16 + 2 * ((cell & 0x1000 ? ~y : y) % 8)];
}

/* Pixel (x, y) of a name-table word, as its palette line << 4 | its colour. */
static inline unsigned recorded_pixel(const uint16_t *memory, unsigned cell, unsigned x,
                                      unsigned y) {
    x = (cell & 0x800 ? ~x : x) % 8;
    const unsigned word = recorded_tile_row(memory, cell, y)[x / 4];
    return (cell >> 9 & 0x30) | (word >> (12 - x % 4 * 4) & 15);
}

/* The address where the tiles below the tables end. */
static inline unsigned recorded_first_table(const VramMap *vram) {
    return vram->hscroll < vram->planes[PLANE_B] ? vram->hscroll : vram->planes[PLANE_B];
}

/* The name-table word at a pixel of a plane. */
static inline unsigned recorded_cell(const VramMap *vram, const uint16_t *memory, unsigned plane,
                                     unsigned x, unsigned y) {
    const unsigned column = x / 8 & (vram->plane_columns - 1U),
                   row = y / 8 & (vram->plane_rows - 1U);
    return memory[vram->planes[plane] / 2U + row * vram->plane_columns + column];
}

/* Each line's vscroll; in column mode, the first column's. */
void recorded_vscroll(const LoopFrame *frame, uint16_t values[SCREEN_MAX_HEIGHT][SCROLL_PLANES]);

/* How many different tiles from `least` on the planes have on screen. */
uint32_t recorded_tiles_shown(const SceneFacts *facts, const LoopFrame *frame, unsigned least);
