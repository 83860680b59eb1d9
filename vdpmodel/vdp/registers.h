/* What the registers' bits mean. */
#pragma once

#include "vdpmodel/vdp/vdp.h"

enum {
    REG_MODE_1 = 0,
    REG_MODE_2 = 1,
    REG_PLANE_A = 2,
    REG_WINDOW = 3,
    REG_PLANE_B = 4,
    REG_SPRITES = 5,
    REG_BACKDROP = 7,
    REG_HINT_RELOAD = 10,
    REG_MODE_3 = 11,
    REG_MODE_4 = 12,
    REG_HSCROLL = 13,
    REG_STEP = 15,
    REG_PLANE_SIZE = 16,
    REG_WINDOW_X = 17,
    REG_WINDOW_Y = 18,
    REG_DMA_LENGTH = 19, /* and 20 */
    REG_DMA_SOURCE = 21, /* and 22 */
    REG_DMA_KIND = 23,
};

/* The bits of REG_WINDOW_X and REG_WINDOW_Y. */
enum { WINDOW_FAR_SIDE = 0x80, WINDOW_EDGE = 0x1F };

/* `changed` has the bits of the register that a write flips. */
static inline bool vdp_changes_picture(unsigned number, uint8_t changed) {
    enum { COUNTER_AND_INTERRUPT = 0x12, DMA_AND_INTERRUPT = 0x30 };
    switch (number) {
    case REG_MODE_1: return changed & ~COUNTER_AND_INTERRUPT;
    case REG_MODE_2: return changed & ~DMA_AND_INTERRUPT;
    case REG_HINT_RELOAD:
    case REG_STEP: return false;
    default: return changed && number < REG_DMA_LENGTH;
    }
}

static inline bool vdp_blanks_left_column(const Vdp *vdp) {
    return vdp->registers[REG_MODE_1] & 0x20;
}

static inline bool vdp_hint_on(const Vdp *vdp) {
    return vdp->registers[REG_MODE_1] & 0x10;
}

static inline bool vdp_freezes_counter(const Vdp *vdp) {
    return vdp->registers[REG_MODE_1] & 0x02;
}

static inline bool vdp_vint_on(const Vdp *vdp) {
    return vdp->registers[REG_MODE_2] & 0x20;
}

static inline bool vdp_has_full_color(const Vdp *vdp) {
    return vdp->registers[REG_MODE_1] & 0x04;
}

static inline bool vdp_display_on(const Vdp *vdp) {
    return vdp->registers[REG_MODE_2] & 0x40;
}

static inline bool vdp_allows_dma(const Vdp *vdp) {
    return vdp->registers[REG_MODE_2] & 0x10;
}

static inline bool vdp_in_mode_5(const Vdp *vdp) {
    return vdp->registers[REG_MODE_2] & 0x04;
}

static inline unsigned vdp_height(const Vdp *vdp) {
    return vdp->registers[REG_MODE_2] & 0x08 ? 240 : 224;
}

static inline bool vdp_scrolls_columns(const Vdp *vdp) {
    return vdp->registers[REG_MODE_3] & 0x04;
}

/* The partial column at the left has no entry in VSRAM. In H40 it gets both planes' last ones,
 * ANDed. */
static inline uint16_t vdp_partial_column_vscroll(bool h40, uint16_t last_of_a,
                                                  uint16_t last_of_b) {
    return h40 ? last_of_a & last_of_b : 0;
}

static inline bool vdp_is_h40(const Vdp *vdp) {
    return vdp->registers[REG_MODE_4] & 0x01;
}

static inline unsigned vdp_width(const Vdp *vdp) {
    return vdp_is_h40(vdp) ? 320 : 256;
}

static inline bool vdp_shades(const Vdp *vdp) {
    return vdp->registers[REG_MODE_4] & 0x08;
}

static inline bool vdp_is_interlaced(const Vdp *vdp) {
    return vdp->registers[REG_MODE_4] & 0x02;
}

/* Interlace mode 2: cells are 16 rows high, and each field shows every second row. */
static inline bool vdp_doubles_rows(const Vdp *vdp) {
    return (vdp->registers[REG_MODE_4] & 0x06) == 0x06;
}

static inline uint8_t vdp_backdrop(const Vdp *vdp) {
    return vdp->registers[REG_BACKDROP] % CRAM_ENTRIES;
}

static inline unsigned vdp_plane_table(const Vdp *vdp, ScrollPlane plane) {
    return plane == PLANE_A ? (vdp->registers[REG_PLANE_A] & 0x38U) << 10
                            : (vdp->registers[REG_PLANE_B] & 0x07U) << 13;
}

static inline unsigned vdp_window_table(const Vdp *vdp) {
    return (vdp->registers[REG_WINDOW] & (vdp_is_h40(vdp) ? 0x3CU : 0x3EU)) << 10;
}

static inline bool vdp_has_window(const Vdp *vdp) {
    return (vdp->registers[REG_WINDOW_X] | vdp->registers[REG_WINDOW_Y]) &
           (WINDOW_FAR_SIDE | WINDOW_EDGE);
}

static inline unsigned vdp_sprite_table(const Vdp *vdp) {
    return (vdp->registers[REG_SPRITES] & (vdp_is_h40(vdp) ? 0x7EU : 0x7FU)) << 9;
}

static inline unsigned vdp_hscroll_table(const Vdp *vdp) {
    return (vdp->registers[REG_HSCROLL] & 0x3FU) << 10;
}
