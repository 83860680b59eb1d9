#include "vdpmodel/console/video.h"

#include "vdpmodel/console/bus.h"
#include "vdpmodel/console/transfer.h"
#include "vdpmodel/vdp/registers.h"

enum { HINT_LEVEL = 4, VINT_LEVEL = 6 };

/* Ticks from the start of a line. */
typedef struct {
    Ticks hblank_start, hblank_end, vint;
} LineTimes;

static const LineTimes *line_times(const Vdp *vdp) {
    static const LineTimes H32 = {280, 860, 770}, H40 = {228, 872, 788};
    return vdp_is_h40(vdp) ? &H40 : &H32;
}

static void update_interrupt(Console *console, bool late) {
    const Video *video = &console->video;
    const unsigned level = video->vint_pending && vdp_vint_on(&console->vdp)   ? VINT_LEVEL
                           : video->hint_pending && vdp_hint_on(&console->vdp) ? HINT_LEVEL
                                                                               : 0;
    m68k_set_interrupt(&console->cpu, level, late);
}

static Ticks next_transfer_part(const Console *console) {
    return console->vdp.dma.kind == DMA_NONE ? NEVER : console->video.transfer_end;
}

static void find_next_change(Console *console) {
    Video *video = &console->video;
    video->next_change = earlier(earlier(video->next_vint, video->next_hint),
                                 earlier(video->next_reload, next_transfer_part(console)));
}

void video_power_on(Console *console) {
    console->video.next_hint = NEVER;
}

void video_begin_frame(Console *console) {
    Video *video = &console->video;
    video->height = vdp_height(&console->vdp);
    video->frame_start = video->frame_end;
    video->frame_end += frame_ticks(console->vdp.pal);
    video->picture_start = video->frame_end - video->height * LINE_TICKS;
    video->next_reload = video->blank_end = video->picture_start - LINE_TICKS;
    video->vint_time = video->frame_start + line_times(&console->vdp)->vint;
    /* The VDP comes out of reset just after a vertical blank. */
    video->next_vint = video->frame_start ? video->vint_time : NEVER;
    find_next_change(console);
}

void video_end_frame(Console *console) {
    video_catch_up(console, console->video.frame_end - 1);
}

/* The counter runs from line 0 through the first blank line, which is the next frame's. */
static void plan_hint(Video *video, Ticks time) {
    video->next_hint = time <= video->frame_end ? time : NEVER;
}

static void raise_interrupts(Console *console, Ticks now) {
    Video *video = &console->video;
    const Ticks period = (console->vdp.registers[REG_HINT_RELOAD] + 1) * LINE_TICKS;
    if (now >= video->next_hint && video->next_hint == video->frame_start) {
        video->hint_pending = true;
        video->next_hint = NEVER;
    }
    if (now >= video->next_vint) {
        video->vint_pending = true;
        video->next_vint = NEVER;
    }
    if (now >= video->next_reload) {
        plan_hint(video, video->blank_end + period);
        video->next_reload = NEVER;
    }
    if (now >= video->next_hint) {
        const Ticks late = now - video->next_hint;
        video->hint_pending = true;
        plan_hint(video,
                  video->next_hint + (late < period ? period : (late / period + 1) * period));
    }
    update_interrupt(console, false);
}

void video_catch_up(Console *console, Ticks now) {
    Video *video = &console->video;
    if (now < video->next_change) return;
    now = earlier(now, video->frame_end - 1);
    raise_interrupts(console, now);
    while (next_transfer_part(console) <= now) transfer_next_part(console);
    find_next_change(console);
}

Ticks video_next_event(const Console *console) {
    const Video *video = &console->video;
    Ticks next = earlier(video->frame_end, video->next_vint);
    if (vdp_hint_on(&console->vdp))
        next = earlier(next, earlier(video->next_hint, video->next_reload));
    return console->vdp.dma.kind == DMA_FROM_BUS ? earlier(next, video->transfer_end) : next;
}

void video_replan(Console *console) {
    Video *video = &console->video;
    find_next_change(console);
    update_interrupt(console, true);
    const Ticks next = video_next_event(console);
    if (next >= video->run_until) return;
    video->run_until = next;
    m68k_end_run_by(&console->cpu, m68k_cycle_at(next));
}

/* The VDP cannot tell which level was taken, and drops the higher one. */
void video_acknowledge(Console *console) {
    Video *video = &console->video;
    if (video->vint_pending && vdp_vint_on(&console->vdp))
        video->vint_pending = false;
    else
        video->hint_pending = false;
    update_interrupt(console, false);
}

void video_draw_until(Console *console, Ticks now) {
    const Ticks since = now - console->video.picture_start;
    if (since >= console->vdp.scan.line * LINE_TICKS)
        vdp_draw_lines(&console->vdp, (unsigned)(since / LINE_TICKS) + 1);
}

uint16_t video_beam_status(const Console *console, Ticks now) {
    const LineTimes *times = line_times(&console->vdp);
    const Ticks across = now % LINE_TICKS;
    const bool vblank = video_in_vblank(&console->video, now) || !vdp_display_on(&console->vdp);
    const bool hblank = across >= times->hblank_start && across < times->hblank_end;
    return (uint16_t)((vblank ? STATUS_VBLANK : 0) | (hblank ? STATUS_HBLANK : 0));
}

/* A step is two pixels. The count jumps in the blank, where H40 also borrows the slower clock. */
static uint8_t h_counter(const Vdp *vdp, unsigned across) {
    if (!vdp_is_h40(vdp)) return (uint8_t)(across / 20 + (across < 300 ? 0x85 : 0xE9 - 15));
    if (across < 304) return (uint8_t)(across / 16 + (across < 280 ? 0xA5 : 0xE4 - 17));
    if (across < 652) return (uint8_t)(0xE6 + (across - 304) * 18 / (652 - 304));
    return (uint8_t)(0xF8 + (across - 652) / 16);
}

/* It counts on past the picture, then jumps back so as to reach -1 on the last line. */
static uint8_t v_counter(const Console *console, Ticks now) {
    const Vdp *vdp = &console->vdp;
    const unsigned lines = vdp->pal ? PAL_LINES : NTSC_LINES, height = console->video.height;
    const unsigned last_plain = vdp->pal        ? (height == 240 ? 0x10A : 0x102)
                                : height == 240 ? lines
                                                : 0xEA;
    unsigned line = (unsigned)((now - console->video.frame_start) / LINE_TICKS) + height;
    while (line >= lines) line -= lines;
    if (line > last_plain) line -= lines;
    if (vdp_doubles_rows(vdp)) line *= 2;
    return (uint8_t)(vdp_is_interlaced(vdp) ? (line & ~1U) | (line >> 8 & 1) : line);
}

uint16_t video_counter(const Console *console, Ticks now) {
    if (vdp_freezes_counter(&console->vdp)) return console->video.frozen_counter;
    return (uint16_t)(v_counter(console, now) << 8 |
                      h_counter(&console->vdp, (unsigned)(now % LINE_TICKS)));
}
