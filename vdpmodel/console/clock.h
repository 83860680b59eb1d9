/* Converts between master clock ticks, counted from power-on, and the processors' own cycles. */
#pragma once

#include "vdpmodel/vdp/timing.h"

typedef int64_t Ticks;
#define NEVER INT64_MAX

/* The 68000 runs at a seventh of the master clock and loses 2 cycles in 130 to memory refresh.
 * That loss is spread evenly, so that each pass of a loop takes the same time. */
enum { M68K_CYCLE_TICKS = 7, M68K_PERIOD_CYCLES = 128, M68K_PERIOD_TICKS = M68K_CYCLE_TICKS * 130 };
enum { E_CLOCK_CYCLES = 10, Z80_CYCLE_TICKS = 15 };

static inline Ticks ticks_of_m68k_cycle(int64_t cycle) {
    return (Ticks)((uint64_t)cycle * M68K_PERIOD_TICKS / M68K_PERIOD_CYCLES);
}

/* Each gives the first cycle that starts at or after a time. */
static inline int64_t m68k_cycle_at(Ticks time) {
    return (time * M68K_PERIOD_CYCLES + M68K_PERIOD_TICKS - 1) / M68K_PERIOD_TICKS;
}

static inline int64_t z80_cycle_at(Ticks time) {
    return (int64_t)(((uint64_t)time + Z80_CYCLE_TICKS - 1) / Z80_CYCLE_TICKS);
}

static inline Ticks earlier(Ticks a, Ticks b) {
    return a < b ? a : b;
}

/* For finding the next change: `limit`, or `time` if that is sooner and still to come. */
static inline Ticks next_of(Ticks limit, Ticks time, Ticks now) {
    return time > now ? earlier(limit, time) : limit;
}

/* How far into its line a time is. Lines start at whole multiples of LINE_TICKS. */
static inline unsigned ticks_across(Ticks time) {
    return (unsigned)((uint64_t)time % LINE_TICKS);
}
