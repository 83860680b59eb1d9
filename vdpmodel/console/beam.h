/* Where the VDP's beam is. Inline, as a program may ask thousands of times a frame. */
#pragma once

#include "vdpmodel/console/console.h"
#include "vdpmodel/vdp/registers.h"

enum { STATUS_HBLANK = 0x04, STATUS_VBLANK = 0x08 };

/* A line's first pixel leaves this long after its start. Until then its colours can still change,
 * and so can the few settings that are looked at only as it is sent. */
enum { FIRST_PIXEL_TICKS = 860 };

/* Ticks from the start of a line. */
typedef struct {
    unsigned hblank_start, hblank_end, vint;
} LineTimes;

static inline LineTimes line_times(const Vdp *vdp) {
    return vdp_is_h40(vdp) ? (LineTimes){228, 872, 788} : (LineTimes){280, 860, 770};
}

/* In the vertical blank, or with the display off. */
static inline bool beam_is_blank(const Console *console, Ticks now) {
    const Video *video = &console->state.video;
    return now < video->blank_end || now >= video->frame_end ||
           !vdp_display_on(&console->state.vdp);
}

static inline bool beam_in_picture(const Video *video, Ticks now) {
    return now >= video->picture_start && now < video->frame_end;
}

static inline bool beam_before_first_pixel(const Video *video, Ticks now) {
    return beam_in_picture(video, now) && ticks_across(now) <= FIRST_PIXEL_TICKS;
}

/* The two blanking bits of the status word. */
static inline uint16_t beam_status(const Console *console, Ticks now) {
    const LineTimes times = line_times(&console->state.vdp);
    const bool hblank =
        ticks_across(now) - times.hblank_start < times.hblank_end - times.hblank_start;
    return (uint16_t)(beam_is_blank(console, now) * STATUS_VBLANK | hblank * STATUS_HBLANK);
}

static inline Ticks beam_next_hblank_change(const Console *console, Ticks now) {
    const LineTimes times = line_times(&console->state.vdp);
    const unsigned across = ticks_across(now);
    if (across >= times.hblank_end) return now - across + LINE_TICKS + times.hblank_start;
    return now - across + (across < times.hblank_start ? times.hblank_start : times.hblank_end);
}

/* The HV counter. */
uint16_t beam_counter(const Console *console, Ticks now);

static inline bool beam_has_lines_due(const Console *console, Ticks now) {
    return now - console->state.video.picture_start >= console->state.vdp.scan.line * LINE_TICKS;
}

/* Only where lines are due. */
static inline unsigned beam_lines_started(const Console *console, Ticks now) {
    return (unsigned)((uint64_t)(now - console->state.video.picture_start) / LINE_TICKS) + 1;
}

/* Draws the lines that have started. */
static inline void beam_draw_until(Console *console, Ticks now) {
    if (beam_has_lines_due(console, now))
        vdp_draw_lines(&console->state.vdp, beam_lines_started(console, now));
}

/* Has the present line drawn again, after a write that came before its first pixel. */
void beam_take_back_line(Console *console, Ticks now);
/* Whether it was taken back and is still undrawn, so that a further such write need not draw it. */
bool beam_awaits_redraw(const Console *console, Ticks now);
/* Lets a store that is complete at `now` show on the line drawn last, where it still can. */
void beam_show_store(Console *console, Ticks now);
