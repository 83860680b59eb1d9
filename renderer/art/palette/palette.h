/* The four palette lines while they are being filled. Sets of entries are masks of 64 bits. */
#pragma once

#include "renderer/art/palette/groups.h"

/* All but the transparent ones. */
#define COLOR_ENTRIES 0xFFFEFFFEFFFEFFFEU

typedef struct {
    Rgb9 colors[PALETTE_ENTRIES];
    uint64_t taken;
} Palette;

/* Groups that are yet to find their colours in it. */
typedef struct {
    const Group **items;
    uint32_t count;
} GroupList;

static inline uint64_t line_entries(unsigned line) {
    return (uint64_t)0xFFFE << LINE_ENTRIES * line;
}

static inline unsigned bit_count(uint64_t bits) {
    return (unsigned)__builtin_popcountll(bits);
}

static inline unsigned lowest_bit(uint64_t bits) {
    return (unsigned)__builtin_ctzll(bits);
}

#define FOR_EACH_BIT(bit, bits)                                                                    \
    for (uint64_t bit##_rest = (bits), (bit) = 0;                                                  \
         bit##_rest && ((bit) = lowest_bit(bit##_rest), true); bit##_rest &= bit##_rest - 1)

static inline void palette_put(Palette *palette, uint64_t entry, Rgb9 color) {
    palette->colors[entry] = color;
    palette->taken |= (uint64_t)1 << entry;
}
