/* Tells the VDP's observer when things happen, and what the 68000 does with its time. */
#pragma once

#include "vdpmodel/console/video.h"
#include "vdpmodel/m68k/m68k.h"
#include "vdpmodel/vdp/observer.h"

/* It lasts for one frame, and no program can tell it is there. */
typedef struct {
    Ticks sample_ticks, sampled_until;
    bool waits;            /* at the last sample */
    bool supervisor_polls; /* the VDP, outside interrupts: so the main loop runs in that mode */
    bool took_hint;
    M68kRegisters before_hint;
} Watch;

void watch_begin_frame(Console *console);
/* When to call watch_main_loop, or NEVER. */
Ticks watch_main_loop_time(const Console *console);
void watch_main_loop(Console *console, Ticks now);
void watch_end_frame(Console *console);

/* M68kBus's `sample`. */
bool watch_sample(Console *console, bool idle);
/* For each read of the VDP's status. */
static inline void watch_poll(Watch *watch, const M68kRegisters *state) {
    watch->supervisor_polls |= m68k_is_supervisor(state) && m68k_interrupt_mask(state) < HINT_LEVEL;
}

/* Just before the 68000 takes it. */
void watch_interrupt(Console *console, EventKind kind);

/* Fills in an event as the running instruction's, with the place that the VDP's ports point to. Its
 * `count` is 0 where they store nothing. */
void watch_describe(const Console *console, VdpEvent *event, Ticks now);
void watch_tell(const Console *console, VdpEvent *event, Ticks end);
