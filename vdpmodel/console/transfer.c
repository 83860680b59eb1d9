#include "vdpmodel/console/transfer.h"

#include "vdpmodel/console/beam.h"
#include "vdpmodel/console/bus.h"
#include "vdpmodel/vdp/registers.h"

uint32_t transfer_vblank_bytes(const Console *console) {
    const Ticks lines =
        (console->state.video.blank_end - console->state.video.frame_start) / LINE_TICKS;
    return (uint32_t)lines * blank_slots_per_line(vdp_is_h40(&console->state.vdp));
}

/* In the units of `dma.remaining`. */
static unsigned rate_per_line(const Console *console, Ticks now) {
    const Vdp *vdp = &console->state.vdp;
    const bool blank = beam_is_blank(console, now), h40 = vdp_is_h40(vdp);
    const unsigned slots = blank ? blank_slots_per_line(h40) : picture_slots_per_line(h40);
    if (vdp->dma.kind == DMA_FILL) return slots;
    if (vdp->dma.kind == DMA_COPY || transfer_slots_per_word(vdp) == 2) return slots / 2;
    return blank ? blank_words_per_line(h40) : slots;
}

static void feed_from_bus(Console *console, uint32_t words) {
    static const uint8_t NOTHING[2] = {0xFF, 0xFF};
    while (words) {
        const uint32_t source = vdp_dma_source(&console->state.vdp);
        const uint8_t *memory = bus_memory_at(console, source);
        const uint32_t in_page = memory ? (M68K_PAGE_BYTES - source % M68K_PAGE_BYTES) / 2 : 1;
        const uint32_t count = words < in_page ? words : in_page;
        vdp_dma_feed(&console->state.vdp, memory ? memory : NOTHING, count);
        words -= count;
    }
}

static void carry_out_from_bus(Console *console, Ticks start, uint32_t words) {
    Video *video = &console->state.video;
    feed_from_bus(console, words);
    console->state.monitor.dma_bytes += 2 * words;
    if (video->transfer_end < video_line_end(start) && ticks_across(start))
        beam_show_store(console, video->transfer_end);
    video->bus_free = video->transfer_end;
    bus_hold_until(console, video->transfer_end);
}

static VdpEvent transfer_event(const Console *console, EventKind kind, Ticks now, uint32_t count) {
    const Vdp *vdp = &console->state.vdp;
    VdpEvent event = {kind};
    watch_describe(console, &event, now);
    event.pc = console->state.video.transfer_pc;
    event.transfer = vdp->dma.kind;
    event.count = count;
    event.source =
        vdp->dma.kind == DMA_COPY ? vdp_register_pair(vdp, REG_DMA_SOURCE) : vdp_dma_source(vdp);
    event.value = vdp->ports.fifo[(vdp->ports.fifo_oldest + FIFO_ENTRIES - 1) % FIFO_ENTRIES];
    return event;
}

void transfer_next_part(Console *console) {
    Video *video = &console->state.video;
    Vdp *vdp = &console->state.vdp;
    const Ticks start = video->transfer_end, rate = rate_per_line(console, start);
    const Ticks limit = start < video->blank_end ? video->blank_end : video_line_end(start);
    const uint32_t room = (uint32_t)((limit - start) * rate / LINE_TICKS);
    const uint32_t count = vdp->dma.remaining < room ? vdp->dma.remaining : room;
    video->transfer_end = count < room ? start + count * (Ticks)LINE_TICKS / rate : limit;
    /* A part that begins with a line still shows on it. */
    beam_draw_until(console, start - 1);
    const bool heard = vdp_hears(vdp, EVENT_DMA_PART);
    VdpEvent event = heard ? transfer_event(console, EVENT_DMA_PART, start, count) : (VdpEvent){0};
    if (vdp->dma.kind == DMA_FROM_BUS) {
        carry_out_from_bus(console, start, count);
    } else {
        vdp_dma_run(vdp, count);
        video->slots_free = video->transfer_end;
        console->state.monitor.dma_bytes += count;
    }
    if (heard) watch_tell(console, &event, video->transfer_end);
}

void transfer_start(Console *console, Ticks now) {
    Video *video = &console->state.video;
    const DmaKind kind = console->state.vdp.dma.kind;
    video->transfer_pc = console->cpu.state.pc & M68K_ADDRESS_MASK;
    if (vdp_hears(&console->state.vdp, EVENT_DMA)) {
        VdpEvent event = transfer_event(console, EVENT_DMA, now, console->state.vdp.dma.remaining);
        watch_tell(console, &event, now);
    }
    if (kind == DMA_FROM_BUS) sound_catch_up(console, now);
    /* A fill follows its first word through the FIFO. */
    video->transfer_end =
        kind == DMA_FILL ? now + 2 * (LINE_TICKS / rate_per_line(console, now)) : now;
    /* One that cuts another short finds the slots up to the end of that one's part already spent.
     * So no program gets more bytes moved in a frame than a console could move. */
    if (kind != DMA_FROM_BUS && video->transfer_end < video->slots_free)
        video->transfer_end = video->slots_free;
    else if (video->transfer_end < video->frame_end)
        transfer_next_part(console);
    if (kind == DMA_FROM_BUS) bus_hold_until(console, video->transfer_end);
    video_replan(console);
}
