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
    uint8_t status;
    Ticks steady_until; /* when `status` has to be worked out again */
} FmTimers;

void fm_write(FmTimers *fm, unsigned port, uint8_t value, Ticks now);
void fm_update_status(FmTimers *fm, Ticks now);

/* Inline, as drivers do little else than poll it. */
static inline uint8_t fm_status(FmTimers *fm, Ticks now) {
    if (now >= fm->steady_until) fm_update_status(fm, now);
    return fm->status;
}
