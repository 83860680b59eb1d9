/* Where the VDP's beam is. Inline, as a program may ask thousands of times a frame. */
#pragma once

#include "vdpmodel/console/console.h"
#include "vdpmodel/vdp/registers.h"

enum { STATUS_HBLANK = 0x04, STATUS_VBLANK = 0x08 };

/* Ticks from the start of a line. */
typedef struct {
    unsigned hblank_start, hblank_end, vint;
} LineTimes;

static inline LineTimes line_times(const Vdp *vdp) {
    return vdp_is_h40(vdp) ? (LineTimes){228, 872, 788} : (LineTimes){280, 860, 770};
}

/* In the vertical blank, or with the display off. */
static inline bool beam_is_blank(const Console *console, Ticks now) {
    const Video *video = &console->video;
    return now < video->blank_end || now >= video->frame_end || !vdp_display_on(&console->vdp);
}

/* The two blanking bits of the status word. */
static inline uint16_t beam_status(const Console *console, Ticks now) {
    const LineTimes times = line_times(&console->vdp);
    const bool hblank =
        ticks_across(now) - times.hblank_start < times.hblank_end - times.hblank_start;
    return (uint16_t)(beam_is_blank(console, now) * STATUS_VBLANK | hblank * STATUS_HBLANK);
}

static inline Ticks beam_next_hblank_change(const Console *console, Ticks now) {
    const LineTimes times = line_times(&console->vdp);
    const unsigned across = ticks_across(now);
    if (across >= times.hblank_end) return now - across + LINE_TICKS + times.hblank_start;
    return now - across + (across < times.hblank_start ? times.hblank_start : times.hblank_end);
}

/* The HV counter. */
uint16_t beam_counter(const Console *console, Ticks now);

/* Draws the lines that have started. */
static inline void beam_draw_until(Console *console, Ticks now) {
    const Ticks since = now - console->video.picture_start;
    if (since >= console->vdp.scan.line * LINE_TICKS)
        vdp_draw_lines(&console->vdp, (unsigned)(since / LINE_TICKS) + 1);
}
