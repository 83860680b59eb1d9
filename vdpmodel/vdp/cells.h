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

enum { NAME_TABLE_BYTES = 8192 };

NameTable vdp_plane_names(const Vdp *vdp, ScrollPlane plane);
NameTable vdp_window_names(const Vdp *vdp);

/* Forgets what was decoded, if VRAM or the registers have changed since. */
void vdp_refresh_cells(Vdp *vdp);

/* `width` pixels from (x, y) on, good until the strip's next use. */
const uint8_t *vdp_strip_pixels(const Vdp *vdp, const NameTable *table, Strip *strip, unsigned x,
                                unsigned y, unsigned width);

/* The same for SCROLLED_COLUMNS pairs from `pair` on, each at `y` plus its own of the plane's
 * `Columns.vscroll`. */
const uint8_t *vdp_column_pixels(Vdp *vdp, const NameTable *table, ScrollPlane plane, unsigned pair,
                                 unsigned y);
void vdp_set_column_vscroll(Vdp *vdp, ScrollPlane plane, const uint16_t vscroll[SCROLLED_COLUMNS]);
