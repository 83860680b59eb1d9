/* Name tables, and their cells as layer pixels. A cell is decoded whole and kept, so that the
 * following lines only have to point into it. */
#pragma once

#include "vdpmodel/vdp/composer.h"
#include "vdpmodel/vdp/registers.h"

typedef struct {
    unsigned address;
    unsigned row_bytes;
    unsigned pair_mask;
    unsigned y_mask;
    bool doubled; /* cells are 16 rows high */
} NameTable;

enum { NAME_TABLE_BYTES = 8192 };

/* Keys that no row of a name table has. */
enum { NO_ROW = 2 * VRAM_BYTES, COLUMNS_ROW };

static inline NameTable vdp_plane_names(const Vdp *vdp, ScrollPlane plane) {
    /* Size code 2 is invalid: as a width it repeats one row, as a height it skips rows. */
    static const uint8_t pairs[] = {16, 32, 16, 64};
    static const uint16_t row_bytes[] = {64, 128, 0, 256};
    const unsigned size = vdp->registers[REG_PLANE_SIZE], y_mask = (size & 0x30) << 4 | 0xFF;
    const bool doubled = vdp_doubles_rows(vdp);
    return (NameTable){.address = vdp_plane_table(vdp, plane),
                       .row_bytes = row_bytes[size & 3],
                       .pair_mask = pairs[size & 3] - 1U,
                       .y_mask = doubled ? 2 * y_mask + 1 : y_mask,
                       .doubled = doubled};
}

NameTable vdp_window_names(const Vdp *vdp);

/* Rows past the table's 8 KB only repeat the first ones. */
static inline unsigned name_table_rows(const NameTable *table) {
    const unsigned rows = ((table->y_mask >> table->doubled) + 1) / CELL_SIDE;
    const unsigned most = table->row_bytes ? NAME_TABLE_BYTES / table->row_bytes : rows;
    return rows < most ? rows : most;
}

static inline unsigned name_table_bytes(const NameTable *table) {
    return table->row_bytes ? name_table_rows(table) * table->row_bytes
                            : (table->pair_mask + 1) * PAIR_BYTES;
}

/* Forgets what was decoded from VRAM or registers that have changed since. */
void vdp_refresh_cells(Vdp *vdp);

/* Names the eight rows around `y`: the address of their name words, plus 1 for the lower half of
 * doubled cells. */
static inline uint32_t cell_row(const NameTable *table, unsigned y) {
    const unsigned eighth = (y & table->y_mask) / CELL_SIDE;
    return table->address + (eighth >> table->doubled) * table->row_bytes % NAME_TABLE_BYTES +
           (eighth & table->doubled);
}

/* For vdp_strip_pixels, where the strip lacks some of them. */
const uint8_t *vdp_decode_strip_pixels(const Vdp *vdp, const NameTable *table, Strip *strip,
                                       unsigned x, unsigned y, unsigned width);

/* How far into a strip the plane's pixel `x` lies. */
static inline unsigned strip_offset(const Strip *strip, const NameTable *table, unsigned x) {
    return (x - strip->origin * PAIR_WIDTH) & (table->pair_mask * PAIR_WIDTH + PAIR_WIDTH - 1);
}

/* `width` pixels from (x, y) on, good until the strip's next use. */
static inline const uint8_t *vdp_strip_pixels(const Vdp *vdp, const NameTable *table, Strip *strip,
                                              unsigned x, unsigned y, unsigned width) {
    const unsigned left = strip_offset(strip, table, x);
    if (strip->row == cell_row(table, y) && left >= strip->first * PAIR_WIDTH &&
        left + width <= strip->end * PAIR_WIDTH)
        return strip->pixels[y % CELL_SIDE] + left;
    return vdp_decode_strip_pixels(vdp, table, strip, x, y, width);
}

/* The same for SCROLLED_COLUMNS pairs from `pair` on, each at `y` plus its own of the plane's
 * `Columns.vscroll`. */
const uint8_t *vdp_column_pixels(Vdp *vdp, const NameTable *table, ScrollPlane plane, unsigned pair,
                                 unsigned y);
void vdp_set_column_vscroll(Vdp *vdp, ScrollPlane plane, const uint16_t vscroll[SCROLLED_COLUMNS]);
