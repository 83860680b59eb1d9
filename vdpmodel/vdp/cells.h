/* Name tables, and their cells as layer pixels. A cell is decoded whole and kept, so that the
 * following lines only have to point into it. */
#pragma once

#include "vdpmodel/vdp/composer.h"

typedef struct {
    unsigned address;
    unsigned row_bytes;
    unsigned pair_mask;
    unsigned y_mask;
    bool doubled; /* cells are 16 rows high */
} NameTable;

enum { NAME_TABLE_BYTES = 8192, PAIR_BYTES = 4 };

NameTable vdp_plane_names(const Vdp *vdp, ScrollPlane plane);
NameTable vdp_window_names(const Vdp *vdp);

/* Forgets what was decoded, if VRAM or the registers have changed since. */
void vdp_refresh_cells(Vdp *vdp);

/* Names the eight rows around `y`: the address of their name words, plus 1 for the lower half of
 * doubled cells. */
static inline uint32_t cell_row(const NameTable *table, unsigned y) {
    const unsigned eighth = (y & table->y_mask) / CELL_SIDE;
    return table->address + (eighth >> table->doubled) * table->row_bytes % NAME_TABLE_BYTES +
           (eighth & table->doubled);
}

/* Decodes `count` pairs of a cell_row from `pair` on, wrapping at the table's side. */
void vdp_decode_pairs(const Vdp *vdp, const NameTable *table, uint32_t row, unsigned pair,
                      unsigned count, uint8_t *out, size_t stride);

/* `width` pixels from (x, y) on, good until the strip's next use. */
const uint8_t *vdp_strip_pixels(const Vdp *vdp, const NameTable *table, Strip *strip, unsigned x,
                                unsigned y, unsigned width);

/* The 16 pixels of a pair on row `y`, good until the cache's next use. */
static inline const uint8_t *vdp_pair_pixels(const Vdp *vdp, const NameTable *table,
                                             PairCache *cache, unsigned pair, unsigned y) {
    const uint32_t row = cell_row(table, y), key = row + (pair & table->pair_mask) * PAIR_BYTES;
    const unsigned slot = pair % PAIR_SLOTS;
    if (cache->keys[slot] != key) {
        cache->keys[slot] = key;
        vdp_decode_pairs(vdp, table, row, pair, 1, cache->pixels[slot][0], PAIR_WIDTH);
    }
    return cache->pixels[slot][y % CELL_SIDE];
}
