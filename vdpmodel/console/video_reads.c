/* Reads of the VDP, and forecasts of them for the skipping of idle loops. */
#include "vdpmodel/console/beam.h"
#include "vdpmodel/console/bus.h"
#include "vdpmodel/console/video_ports.h"
#include "vdpmodel/vdp/registers.h"

enum {
    STATUS_VINT_PENDING = 0x80,
    STATUS_FIFO_FULL = 0x100,
    STATUS_FIFO_EMPTY = 0x200,
    STATUS_OPEN_BUS = 0xFC00,
    SAMPLE_CYCLES = 8, /* from the start of the access until the instruction can act on it */
};

uint16_t video_read_data(Console *console) {
    video_sync(console);
    /* The VDP never has the word ready, and so never ends the bus cycle. */
    if (console->state.vdp.ports.code & CODE_WRITES) bus_freeze(console, FAULT_VDP_READ, 0);
    return vdp_read_data(&console->state.vdp);
}

static int64_t status_delay(const Console *console) {
    return console->cpu.access_delay + SAMPLE_CYCLES;
}

static Ticks status_time(const Console *console) {
    return ticks_of_m68k_cycle(console->cpu.cycle + status_delay(console));
}

/* A program that polls for the interrupt's flag can see it just before it is interrupted. */
static inline uint16_t timed_status(const Console *console) {
    const Video *video = &console->state.video;
    const Ticks now = status_time(console);
    unsigned status = (console->cpu.prefetched & STATUS_OPEN_BUS) | beam_status(console, now);
    if (video->vint_pending || now >= video->next_vint) status |= STATUS_VINT_PENDING;
    if (now < video->transfer_end) status |= STATUS_DMA_BUSY;
    if (now < video->fifo_out[0]) status |= STATUS_FIFO_FULL;
    if (now >= video->fifo_out[FIFO_ENTRIES - 1]) status |= STATUS_FIFO_EMPTY;
    return (uint16_t)status;
}

uint16_t video_read_status(Console *console) {
    watch_poll(&console->watch, &console->cpu.state);
    const Ticks now = video_sync(console);
    if (beam_has_lines_due(console, now) &&
        vdp_sprites_may_meet(&console->state.vdp, beam_lines_started(console, now)))
        beam_draw_until(console, now);
    return timed_status(console) | vdp_read_status(&console->state.vdp);
}

uint16_t video_peek_status(const Console *console) {
    return timed_status(console) | vdp_status(&console->state.vdp);
}

M68kForecast video_forecast_status(Console *console) {
    const Video *video = &console->state.video;
    const Vdp *vdp = &console->state.vdp;
    const Ticks now = status_time(console);
    if (vdp->ports.awaits_second_word || now >= video->frame_end) return (M68kForecast){0};
    Ticks until = next_of(video->frame_end, video->blank_end, now);
    until = next_of(until, video->picture_start, now);
    until = next_of(until, video->next_vint, now);
    until = next_of(until, video->fifo_out[0], now);
    until = next_of(until, video->fifo_out[FIFO_ENTRIES - 1], now);
    until = vdp->dma.kind == DMA_NONE ? next_of(until, video->transfer_end, now)
                                      : earlier(until, video->transfer_end);
    /* Between interrupts on each line, a wait is over before the horizontal blank comes again. */
    const Ticks hblank = beam_next_hblank_change(console, now);
    const bool spans_hblank = hblank < video->run_until;
    if (!spans_hblank) until = earlier(until, hblank);
    const Ticks last = earlier(until, video->run_until) - 1 - video->picture_start;
    const unsigned lines = last < 0 ? 0 : (unsigned)(last / LINE_TICKS) + 1;
    return (M68kForecast){
        .until = m68k_cycle_at(until) - status_delay(console),
        .value = video_peek_status(console),
        .unsteady = (spans_hblank ? STATUS_HBLANK : 0) | vdp_possible_sprite_flags(vdp, lines),
    };
}

/* The skipped reads would have cleared the sprite flags unseen, so nobody need work them out. */
void video_skip_status_reads(Console *console) {
    Sprites *sprites = &console->state.vdp.sprites;
    const bool watched = sprites->flags_watched;
    sprites->flags_watched = false;
    beam_draw_until(console, bus_time(console));
    sprites->flags_watched = watched;
}

M68kForecast video_forecast_counter(const Console *console, bool only_vertical) {
    const Ticks now = bus_time(console);
    if (!only_vertical) return (M68kForecast){0};
    return (M68kForecast){m68k_cycle_at(video_line_end(now)), beam_counter(console, now), 0};
}
