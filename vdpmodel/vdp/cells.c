#include "vdpmodel/vdp/cells.h"

#include "vdpmodel/vdp/memory.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>

NameTable vdp_window_names(const Vdp *vdp) {
    const unsigned pairs = vdp_is_h40(vdp) ? 32 : 16;
    return (NameTable){.address = vdp_window_table(vdp),
                       .row_bytes = pairs * PAIR_BYTES,
                       .pair_mask = pairs - 1,
                       .y_mask = vdp_doubles_rows(vdp) ? 0x1FF : 0xFF,
                       .doubled = vdp_doubles_rows(vdp)};
}

/* Whether bytes `first` up to `end` of VRAM hold a strip's names, or a tile that they name. */
static bool made_from(const Vdp *vdp, const Strip *strip, unsigned first, unsigned end) {
    enum { GROUP = 32 }; /* the shortest row; a constant count lets the compiler use vectors */
    if (!strip->names || (first < strip->row + 2U * strip->names && strip->row < end)) return true;
    const uint16_t first_tile = (uint16_t)(first / TILE_BYTES);
    const uint16_t more_tiles = (uint16_t)((end - 1) / TILE_BYTES - first_tile);
    uint16_t found = 0;
    for (size_t group = 0; group < strip->names; group += GROUP) {
        const uint8_t *names = vdp->vram + strip->row + 2 * group;
        for (size_t i = 0; i < GROUP; i++)
            found |= (uint16_t)((word_at(names + 2 * i) & NAME_TILE) - first_tile) <= more_tiles;
    }
    return found;
}

static void refresh_strip(const Vdp *vdp, Strip *strip) {
    const PlaneCaches *caches = &vdp->planes;
    if (caches->stale || strip->row >= NO_ROW ||
        made_from(vdp, strip, caches->stored_first, caches->stored_end))
        strip->row = NO_ROW;
}

void vdp_refresh_cells(Vdp *vdp) {
    PlaneCaches *caches = &vdp->planes;
    if (!caches->stale && !caches->stored_end) return;
    refresh_strip(vdp, &caches->strips[PLANE_A]);
    refresh_strip(vdp, &caches->strips[PLANE_B]);
    refresh_strip(vdp, &caches->window);
    refresh_strip(vdp, &caches->glitch);
    caches->stale = false;
    caches->stored_first = VRAM_BYTES;
    caches->stored_end = 0;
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

/* The name words of `count` pairs, in VRAM or else in `room`. */
static inline const uint8_t *pair_names(const Vdp *vdp, const NameTable *table, uint32_t row,
                                        unsigned pair, unsigned count, uint8_t *room) {
    const uint8_t *names = vdp->vram + (row & ~1U) + (pair & table->pair_mask) * PAIR_BYTES;
    if (!table->doubled) return names;
    name_halves(room, names, count, row & 1);
    return room;
}

static void decode_strip(const Vdp *vdp, const NameTable *table, Strip *strip, unsigned first,
                         unsigned end) {
    while (first < end) {
        const unsigned pair = strip->origin + first, to_side = (~pair & table->pair_mask) + 1;
        const unsigned count = end - first < to_side ? end - first : to_side;
        uint8_t room[FRAME_MAX_SIDE / PAIR_WIDTH * PAIR_BYTES];
        const PairRun run = {strip->pixels[0] + first * PAIR_WIDTH,
                             pair_names(vdp, table, strip->row, pair, count, room), count, 0};
        vdp->composer->decode_pairs(vdp->vram, &run, 1);
        first += count;
    }
}

/* As the rows of an empty plane or a plain sky do. */
static bool names_the_same(const Vdp *vdp, const Strip *strip, uint32_t row) {
    return strip->row < NO_ROW && strip->names &&
           memcmp(vdp->vram + strip->row, vdp->vram + row, 2U * strip->names) == 0;
}

const uint8_t *vdp_decode_strip_pixels(const Vdp *vdp, const NameTable *table, Strip *strip,
                                       unsigned x, unsigned y, unsigned width) {
    const uint32_t row = cell_row(table, y);
    if (strip->row != row && names_the_same(vdp, strip, row)) strip->row = row;
    if (strip->row != row) {
        /* Starting in the middle lets later lines sway either way without a jump. */
        const unsigned middle = table->pair_mask / 2;
        strip->row = row;
        strip->names = (uint16_t)(table->doubled ? 0 : 2 * (table->pair_mask + 1));
        strip->origin = (uint16_t)(x / PAIR_WIDTH - middle);
        strip->first = strip->end = (uint16_t)middle;
    }
    const unsigned left = strip_offset(strip, table, x), first = left / PAIR_WIDTH;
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

void vdp_set_column_vscroll(Vdp *vdp, ScrollPlane plane, const uint16_t vscroll[SCROLLED_COLUMNS]) {
    Columns *columns = &vdp->planes.columns[plane];
    Strip *strip = &vdp->planes.strips[plane];
    if (strip->row == COLUMNS_ROW &&
        memcmp(columns->vscroll, vscroll, sizeof columns->vscroll) == 0)
        return;
    strip->row = NO_ROW;
    memcpy(columns->vscroll, vscroll, sizeof columns->vscroll);
    memset(columns->due, 0, sizeof columns->due);
    const bool doubled = vdp_doubles_rows(vdp);
    for (unsigned i = 0; i < SCROLLED_COLUMNS; i++) {
        columns->due[(0U - vscroll[i]) % CELL_SIDE] |= 1U << i;
        /* A field shows every second row, so it may step over a cell's first. */
        if (doubled) columns->due[(1U - vscroll[i]) % CELL_SIDE] |= 1U << i;
    }
}

const uint8_t *vdp_column_pixels(Vdp *vdp, const NameTable *table, ScrollPlane plane, unsigned pair,
                                 unsigned y) {
    Columns *columns = &vdp->planes.columns[plane];
    Strip *strip = &vdp->planes.strips[plane];
    const uint32_t place = table->address + (pair & table->pair_mask);
    const bool follows =
        strip->row == COLUMNS_ROW && columns->place == place && columns->next_y == y;
    uint32_t due = follows ? columns->due[y % CELL_SIDE] : (1U << SCROLLED_COLUMNS) - 1;
    strip->row = COLUMNS_ROW;
    columns->place = place;
    columns->next_y = (uint16_t)(y + 1 + table->doubled);

    PairRun runs[SCROLLED_COLUMNS];
    uint8_t room[SCROLLED_COLUMNS][PAIR_BYTES];
    unsigned count = 0;
    for (; due; due &= due - 1) {
        const unsigned i = (unsigned)__builtin_ctz(due), vscroll = columns->vscroll[i];
        const uint32_t row = cell_row(table, y + vscroll);
        runs[count++] =
            (PairRun){strip->pixels[0] + i * PAIR_WIDTH,
                      pair_names(vdp, table, row, pair + i, 1, room[i]), 1, vscroll % CELL_SIDE};
    }
    if (count) vdp->composer->decode_pairs(vdp->vram, runs, count);
    return strip->pixels[y % CELL_SIDE];
}
