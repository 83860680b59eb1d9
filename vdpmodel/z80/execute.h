/* The interpreter, as the search for idle loops drives it. */
#pragma once

#include "vdpmodel/z80/z80.h"

enum { LONGEST_SLICE = 1 << 20 };

typedef struct {
    Z80 *z80;
    const Z80Bus *bus;
    bool stops_at_jumps;
    /* Until when all that was read would read the same; long past once anything was changed. */
    int64_t steady_until;
} Run;

/* Takes a due interrupt, or else runs one instruction or more, none of which starts at `until` or
 * later. That lies at most LONGEST_SLICE cycles ahead. */
void z80_execute(Run *run, int64_t until);

static inline int64_t earlier_cycle(int64_t a, int64_t b) {
    return a < b ? a : b;
}

/* R counts opcode fetches in its low seven bits. */
static inline uint8_t refreshed(uint8_t r, int64_t fetches) {
    return (uint8_t)((r & 0x80) | ((r + fetches) & 0x7F));
}
