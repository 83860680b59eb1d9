#include "vdpmodel/console/video.h"

#include "vdpmodel/console/beam.h"
#include "vdpmodel/console/bus.h"
#include "vdpmodel/vdp/registers.h"

static void update_interrupt(Console *console, bool late) {
    const Video *video = &console->state.video;
    const unsigned level = video->vint_pending && vdp_vint_on(&console->state.vdp)   ? VINT_LEVEL
                           : video->hint_pending && vdp_hint_on(&console->state.vdp) ? HINT_LEVEL
                                                                                     : 0;
    m68k_set_interrupt(&console->cpu, level, late);
}

static Ticks next_transfer_part(const Console *console) {
    return console->state.vdp.dma.kind == DMA_NONE ? NEVER : console->state.video.transfer_end;
}

void video_find_next_change(Console *console) {
    Video *video = &console->state.video;
    video->next_change = earlier(earlier(video->next_vint, video->next_hint),
                                 earlier(video->next_reload, next_transfer_part(console)));
}

void video_power_on(Console *console) {
    console->state.video.next_hint = NEVER;
}

void video_begin_frame(Console *console) {
    Video *video = &console->state.video;
    video->height = vdp_height(&console->state.vdp);
    video->frame_start = video->frame_end;
    video->frame_end += frame_ticks(console->state.vdp.pal);
    video->picture_start = video->frame_end - video->height * LINE_TICKS;
    video->next_reload = video->blank_end = video->picture_start - LINE_TICKS;
    video->vint_time = video->frame_start + line_times(&console->state.vdp).vint;
    /* The VDP comes out of reset just after a vertical blank. */
    video->next_vint = video->frame_start ? video->vint_time : NEVER;
    video_find_next_change(console);
}

/* The counter runs from line 0 through the first blank line, which is the next frame's. */
static void plan_hint(Video *video, Ticks time) {
    video->next_hint = time <= video->frame_end ? time : NEVER;
}

void video_raise_interrupts(Console *console, Ticks now) {
    Video *video = &console->state.video;
    const Ticks period = (console->state.vdp.registers[REG_HINT_RELOAD] + 1) * LINE_TICKS;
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

Ticks video_next_event(const Console *console) {
    const Video *video = &console->state.video;
    Ticks next = earlier(video->frame_end, video->next_vint);
    if (vdp_hint_on(&console->state.vdp))
        next = earlier(next, earlier(video->next_hint, video->next_reload));
    return console->state.vdp.dma.kind == DMA_FROM_BUS ? earlier(next, video->transfer_end) : next;
}

void video_replan(Console *console) {
    Video *video = &console->state.video;
    video_find_next_change(console);
    update_interrupt(console, true);
    const Ticks next = video_next_event(console);
    if (next >= video->run_until) return;
    video->run_until = next;
    m68k_end_run_by(&console->cpu, m68k_cycle_at(next));
}

/* The VDP cannot tell which level was taken, and drops the higher one. */
void video_acknowledge(Console *console) {
    Video *video = &console->state.video;
    const bool vertical = video->vint_pending && vdp_vint_on(&console->state.vdp);
    if (console->state.vdp.heard_events)
        watch_interrupt(console, vertical ? EVENT_VINT : EVENT_HINT);
    if (vertical)
        video->vint_pending = false;
    else
        video->hint_pending = false;
    update_interrupt(console, false);
}
