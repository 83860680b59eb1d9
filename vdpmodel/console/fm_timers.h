/* All that a program can read of the YM2612: its two timers' flags and its busy bit. */
#pragma once

#include "vdpmodel/console/clock.h"

typedef struct {
    unsigned start_value;
    bool running, raises_flag;
    Ticks overflow; /* the next, while it runs */
} FmTimer;

/* A zeroed one has just been reset. */
typedef struct {
    FmTimer timers[2];
    unsigned address; /* of the chosen register, plus 0x100 in the second part */
    uint8_t flags;
    Ticks busy_until;
} FmTimers;

void fm_write(FmTimers *fm, unsigned port, uint8_t value, Ticks now);
uint8_t fm_status(FmTimers *fm, Ticks now);

/* When the status just read will change by itself, or `limit` if that is sooner. */
Ticks fm_next_change(const FmTimers *fm, Ticks now, Ticks limit);
