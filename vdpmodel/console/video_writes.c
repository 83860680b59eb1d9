/* Writes to the VDP: the wait for its FIFO, and from which line on each one shows. */
#include "vdpmodel/console/beam.h"
#include "vdpmodel/console/bus.h"
#include "vdpmodel/console/transfer.h"
#include "vdpmodel/console/video_ports.h"
#include "vdpmodel/vdp/amend.h"
#include "vdpmodel/vdp/observer.h"
#include "vdpmodel/vdp/registers.h"

enum { DISPLAY_BIT = 0x40, LOG_REGISTER = 30 /* Gens KMod's, which SGDK's KDebug writes */ };
enum { H40_PIXEL_TICKS = 8, H32_PIXEL_TICKS = 10 };

/* The display can be switched in mid-line. Switching it on means drawing the line again, which is
 * done once a line; after that it shows from the next. */
static void switch_display(Console *console, Ticks now) {
    Vdp *vdp = &console->state.vdp;
    const Ticks sent = (Ticks)ticks_across(now) - FIRST_PIXEL_TICKS;
    const unsigned x =
        (unsigned)(sent / (vdp_is_h40(vdp) ? H40_PIXEL_TICKS : H32_PIXEL_TICKS) + PAIR_WIDTH);
    if (x >= vdp->scan.width) return;
    if (!vdp_display_on(vdp)) {
        vdp_blank_last_line(vdp, x, vdp->scan.width);
    } else if (now >= console->state.video.redrawn_until) {
        console->state.video.redrawn_until = video_line_end(now);
        vdp_take_back_last_line(vdp);
        beam_draw_until(console, now);
        vdp_blank_last_line(vdp, 0, x);
    }
}

static bool shows_at_once(unsigned number, uint8_t changed) {
    if (number == REG_MODE_2) return changed & DISPLAY_BIT;
    return (number >= REG_PLANE_A && number <= REG_PLANE_B) || number == REG_BACKDROP;
}

static void tell_of_register(const Console *console, unsigned number, uint8_t value, Ticks now) {
    VdpEvent event = {EVENT_REGISTER};
    watch_describe(console, &event, now);
    event.address = (uint16_t)number;
    event.value = value;
    watch_tell(console, &event, now);
}

static void write_register(Console *console, uint16_t word, Ticks now) {
    Vdp *vdp = &console->state.vdp;
    const unsigned number = word >> 8 & 0x1FU;
    const uint8_t changed = number < VDP_REGISTERS ? vdp->registers[number] ^ (uint8_t)word : 0;
    const bool visible = vdp_changes_picture(number, changed);
    if (vdp_hears(vdp, EVENT_REGISTER)) tell_of_register(console, number, (uint8_t)word, now);
    if (number == LOG_REGISTER)
        monitor_log_character(&console->state.monitor, &console->log, (char)word);
    if (number == REG_MODE_1 && changed)
        console->state.video.frozen_counter = beam_counter(console, now);
    const bool redraws = visible && shows_at_once(number, changed) &&
                         beam_before_first_pixel(&console->state.video, now);
    const bool draws = visible && !(redraws && beam_awaits_redraw(console, now));
    /* An observer of lines is shown the other registers too. */
    if (draws || (!visible && vdp_observes_lines(vdp))) beam_draw_until(console, now);
    vdp_write_control(vdp, word);
    if (number <= REG_MODE_2 && changed) video_replan(console);

    if (!draws || !beam_in_picture(&console->state.video, now)) return;
    if (redraws)
        beam_take_back_line(console, now);
    else if (number == REG_MODE_2 && changed & DISPLAY_BIT)
        switch_display(console, now);
}

static void take_control_word(Console *console, uint16_t word, Ticks now) {
    Vdp *vdp = &console->state.vdp;
    if (!vdp->ports.awaits_second_word) {
        monitor_end_stores(&console->state.monitor, vdp);
        if (word >> 14 == 2) {
            write_register(console, word, now);
            return;
        }
    }
    const DmaKind kind = vdp_write_control(vdp, word);
    monitor_begin_stores(&console->state.monitor, vdp);
    if (kind != DMA_NONE) transfer_start(console, now);
}

void video_catch_up(Console *console, Ticks now) {
    Video *video = &console->state.video;
    if (now < video->next_change) return;
    now = earlier(now, video->frame_end - 1);
    video_raise_interrupts(console, now);
    while (console->state.vdp.dma.kind != DMA_NONE && video->transfer_end <= now) {
        transfer_next_part(console);
        if (console->state.vdp.dma.kind != DMA_NONE || !video->has_waiting_word) continue;
        video->has_waiting_word = false;
        take_control_word(console, video->waiting_word, video->transfer_end);
    }
    video_find_next_change(console);
}

/* A long write can start a transfer with its first word; its second then waits for the end. */
void video_write_control(Console *console, uint16_t word) {
    Video *video = &console->state.video;
    video_sync(console);
    if (console->state.vdp.dma.kind == DMA_FROM_BUS) {
        video->has_waiting_word = true;
        video->waiting_word = word;
    } else {
        take_control_word(console, word, bus_time(console));
    }
}

/* The time of the `count`th free slot after a given time, during a picture. The tables hold each
 * slot's ticks from the start of its line. */
static Ticks free_slot(const Vdp *vdp, Ticks after, unsigned count) {
    static const uint16_t H32[] = {230,  510,  810,  970,  1130, 1450, 1610, 1770,
                                   2090, 2250, 2410, 2730, 2890, 3050, 3350, 3370};
    static const uint16_t H40[] = {352,  820,  948,  1076, 1332, 1460, 1588, 1844, 1972,
                                   2100, 2356, 2484, 2612, 2868, 2996, 3124, 3364, 3380};
    const uint16_t *slots = vdp_is_h40(vdp) ? H40 : H32;
    const unsigned slot_count = picture_slots_per_line(vdp_is_h40(vdp));
    const unsigned across = ticks_across(after);
    unsigned slot = across * slot_count / LINE_TICKS; /* too far by at most two */
    slot = slot > 2 ? slot - 2 : 0;
    while (slot < slot_count && slots[slot] <= across) slot++;
    slot += count - 1;
    const Ticks line_start = after - across;
    return slot < slot_count ? line_start + slots[slot]
                             : line_start + LINE_TICKS + slots[slot - slot_count];
}

/* The word is stored at once; only the processor's wait for room is kept. */
__attribute__((noinline)) static void queue_word(Console *console, Ticks now) {
    Ticks *out = console->state.video.fifo_out;
    const Ticks last = out[FIFO_ENTRIES - 1];
    if (now < out[0]) bus_hold_until(console, out[0]);
    for (unsigned k = 1; k < FIFO_ENTRIES; k++) out[k - 1] = out[k];
    out[FIFO_ENTRIES - 1] = free_slot(&console->state.vdp, last > now ? last : now,
                                      transfer_slots_per_word(&console->state.vdp));
}

static inline EventKind store_kind(const Vdp *vdp) {
    const unsigned address = vdp->ports.address;
    return vdp_writes_vram(vdp) && address - vdp_hscroll_table(vdp) >= 4U * SCREEN_MAX_HEIGHT &&
                   address - vdp_sprite_table(vdp) >= SPRITE_TABLE_BYTES
               ? EVENT_TILE_STORE
               : EVENT_STORE;
}

__attribute__((noinline)) static DmaKind write_observed(Console *console, EventKind store,
                                                        uint16_t word, Ticks now) {
    VdpEvent event = {store};
    watch_describe(console, &event, now);
    const DmaKind kind = vdp_write_data(&console->state.vdp, word);
    event.value = word;
    const Ticks out = console->state.video.fifo_out[FIFO_ENTRIES - 1];
    if (event.count) watch_tell(console, &event, beam_is_blank(console, now) ? now : out);
    return kind;
}

static inline void settle_lines(Vdp *vdp, unsigned end) {
    vdp_settle_lines(vdp, end, (vdp->ports.code & CODE_ACCESS) == CODE_VSRAM_WRITE);
}

__attribute__((noinline)) static void write_any_data(Console *console, uint16_t word) {
    const Ticks now = video_sync(console);
    if (beam_has_lines_due(console, now))
        settle_lines(&console->state.vdp, beam_lines_started(console, now));
    if (!beam_is_blank(console, now)) queue_word(console, now);
    const EventKind store = store_kind(&console->state.vdp);
    const DmaKind kind = vdp_hears(&console->state.vdp, store)
                             ? write_observed(console, store, word, now)
                             : vdp_write_data(&console->state.vdp, word);
    if (!vdp_writes_vram(&console->state.vdp) && bus_time(console) < video_line_end(now))
        beam_show_store(console, bus_time(console));
    if (kind != DMA_NONE) transfer_start(console, bus_time(console));
}

/* Most words are tiles that come in the vertical blank or with the display off. Those need no
 * wait, and mostly no line drawn. */
static inline bool takes_tiles_at_once(const Console *console) {
    const Vdp *vdp = &console->state.vdp;
    const Ticks now = bus_time(console);
    return store_kind(vdp) == EVENT_TILE_STORE && now < console->state.video.next_change &&
           beam_is_blank(console, now) && !beam_has_lines_due(console, now) &&
           !vdp->dma.awaits_fill_word && !vdp_hears(vdp, EVENT_TILE_STORE);
}

void video_write_data(Console *console, uint16_t word) {
    if (takes_tiles_at_once(console))
        vdp_write_vram_data(&console->state.vdp, word);
    else
        write_any_data(console, word);
}

__attribute__((noinline)) static void write_data_words(Console *console, uint32_t words) {
    video_write_data(console, (uint16_t)(words >> 16));
    video_write_data(console, (uint16_t)words);
}

/* Tables start and end between rows, so a row's two words are one kind of store. */
void video_write_long_data(Console *console, uint32_t words) {
    if (vdp_is_at_tile_row(&console->state.vdp) && takes_tiles_at_once(console))
        vdp_write_tile_row(&console->state.vdp, words);
    else
        write_data_words(console, words);
}
