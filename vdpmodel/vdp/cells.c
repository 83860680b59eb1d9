#include "vdpmodel/vdp/cells.h"

#include "vdpmodel/vdp/memory.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>

static const uint32_t no_row = UINT32_MAX;

NameTable vdp_plane_names(const Vdp *vdp, ScrollPlane plane) {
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

NameTable vdp_window_names(const Vdp *vdp) {
    const unsigned pairs = vdp_is_h40(vdp) ? 32 : 16;
    return (NameTable){.address = vdp_window_table(vdp),
                       .row_bytes = pairs * PAIR_BYTES,
                       .pair_mask = pairs - 1,
                       .y_mask = UINT16_MAX,
                       .doubled = vdp_doubles_rows(vdp)};
}

void vdp_refresh_cells(Vdp *vdp) {
    PlaneCaches *caches = &vdp->planes;
    if (!caches->stale) return;
    caches->stale = false;
    caches->window.row = no_row;
    for (unsigned plane = 0; plane < SCROLL_PLANES; plane++) {
        caches->strips[plane].row = no_row;
        memset(caches->pairs[plane].keys, 0xFF, sizeof caches->pairs[plane].keys);
    }
}

/* Half a doubled cell is an ordinary cell of one of its two tiles. */
static void name_halves(uint8_t *halves, const uint8_t *names, unsigned count, bool lower) {
    for (unsigned i = 0; i < count * PAIR_BYTES; i += 2) {
        const unsigned name = word_at(names + i);
        const unsigned tile = (2 * name + (lower != ((name & NAME_FLIP_Y) != 0))) & NAME_TILE;
        halves[i] = (uint8_t)(((name & ~(unsigned)NAME_TILE) | tile) >> 8);
        halves[i + 1] = (uint8_t)tile;
    }
}

void vdp_decode_pairs(const Vdp *vdp, const NameTable *table, uint32_t row, unsigned pair,
                      unsigned count, uint8_t *out, size_t stride) {
    while (count) {
        pair &= table->pair_mask;
        const unsigned to_side = table->pair_mask + 1 - pair;
        const unsigned run = count < to_side ? count : to_side;
        const uint8_t *names = vdp->vram + (row & ~1U) + pair * PAIR_BYTES;
        uint8_t halves[FRAME_MAX_SIDE / PAIR_WIDTH * PAIR_BYTES];
        if (table->doubled) name_halves(halves, names, run, row & 1);
        vdp->composer->decode_pairs(out, stride, vdp->vram, table->doubled ? halves : names, run);
        out += run * PAIR_WIDTH;
        pair += run;
        count -= run;
    }
}

static void decode_strip(const Vdp *vdp, const NameTable *table, Strip *strip, unsigned first,
                         unsigned end) {
    vdp_decode_pairs(vdp, table, strip->row, strip->origin + first, end - first,
                     strip->pixels[0] + first * PAIR_WIDTH, sizeof strip->pixels[0]);
}

const uint8_t *vdp_strip_pixels(const Vdp *vdp, const NameTable *table, Strip *strip, unsigned x,
                                unsigned y, unsigned width) {
    const uint32_t row = cell_row(table, y);
    if (strip->row != row) {
        /* Starting in the middle lets later lines sway either way without a jump. */
        const unsigned middle = table->pair_mask / 2;
        strip->row = row;
        strip->origin = (uint16_t)(x / PAIR_WIDTH - middle);
        strip->first = strip->end = (uint16_t)middle;
    }
    const unsigned first = (x / PAIR_WIDTH - strip->origin) & table->pair_mask;
    const unsigned left = first * PAIR_WIDTH + x % PAIR_WIDTH;
    const unsigned end = (left + width + PAIR_WIDTH - 1) / PAIR_WIDTH;
    if (first < strip->first) {
        decode_strip(vdp, table, strip, first, strip->first);
        strip->first = (uint16_t)first;
    }
    if (end > strip->end) {
        decode_strip(vdp, table, strip, strip->end, end);
        strip->end = (uint16_t)end;
    }
    return strip->pixels[y % CELL_SIDE] + left;
}
