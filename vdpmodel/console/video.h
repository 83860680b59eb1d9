/* The VDP in time: its frames, and when it interrupts. Lines start at whole multiples of
 * LINE_TICKS, as the V counter steps, and each is drawn as things stand at its start. */
#pragma once

#include "vdpmodel/console/clock.h"
#include "vdpmodel/vdp/ports.h"

typedef struct Console Console;

enum { HINT_LEVEL = 4, VINT_LEVEL = 6 };

typedef struct {
    /* This frame's times, in order. The vertical blank ends one line before the picture. */
    Ticks frame_start, vint_time, blank_end, picture_start, frame_end;
    unsigned height;

    /* What is still to come, or NEVER. */
    Ticks next_vint, next_hint, next_reload;
    Ticks next_change; /* the earliest of those and of a transfer's next part */
    Ticks run_until;   /* where the 68000's present run ends */
    bool vint_pending, hint_pending;
    uint16_t frozen_counter;
    Ticks taken_back_until; /* the end of the last line that a write had drawn again */
    Ticks redrawn_until;    /* the end of the last line in which the display was switched on */

    Ticks fifo_out[FIFO_ENTRIES]; /* when the last words written leave the FIFO, oldest first */
    Ticks transfer_end;           /* of as much of a DMA transfer as has been carried out */
    Ticks bus_free;               /* the same for one that holds the 68000's bus */
    Ticks slots_free;             /* the same for a fill or a copy */
    uint32_t transfer_pc;         /* of the instruction that started it */
    bool has_waiting_word;        /* written to the control port during one that holds the bus */
    uint16_t waiting_word;
} Video;

static inline Ticks frame_ticks(bool pal) {
    return (pal ? PAL_LINES : NTSC_LINES) * LINE_TICKS;
}

static inline Ticks video_line_end(Ticks now) {
    return now - ticks_across(now) + LINE_TICKS;
}

void video_power_on(Console *console);
void video_begin_frame(Console *console);

void video_raise_interrupts(Console *console, Ticks now);
/* Works out `next_change` anew. */
void video_find_next_change(Console *console);
/* The next time at which something may change the 68000's course. */
Ticks video_next_event(const Console *console);
/* Follows a change of the interrupt enables or of the transfer, by the running instruction. */
void video_replan(Console *console);
void video_acknowledge(Console *console);
