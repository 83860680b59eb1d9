#include "vdpmodel/vdp/cells.h"

#include "vdpmodel/vdp/memory.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>

/* Keys that no row of a name table has. */
enum { NO_ROW = 2 * VRAM_BYTES, COLUMNS_ROW };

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
    caches->strips[PLANE_A].row = caches->strips[PLANE_B].row = NO_ROW;
    caches->window.row = caches->glitch.row = NO_ROW;
}

/* Names the eight rows around `y`: the address of their name words, plus 1 for the lower half of
 * doubled cells. */
static uint32_t cell_row(const NameTable *table, unsigned y) {
    const unsigned eighth = (y & table->y_mask) / CELL_SIDE;
    return table->address + (eighth >> table->doubled) * table->row_bytes % NAME_TABLE_BYTES +
           (eighth & table->doubled);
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
