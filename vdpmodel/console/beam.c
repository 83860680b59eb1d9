#include "vdpmodel/console/beam.h"

#include "vdpmodel/vdp/amend.h"

/* The H counter steps every two pixels: each 20 ticks in H32, and each 16 in H40. A line starts at
 * $85 in H32 and at $A5 in H40. In the horizontal blank the count jumps ahead, to $E9 or $E4. From
 * tick 304 to 652, H40 runs mostly on H32's slower clock, and makes 18 steps. */
static uint8_t h_counter(const Vdp *vdp, unsigned across) {
    if (!vdp_is_h40(vdp)) return (uint8_t)(across / 20 + (across < 300 ? 0x85 : 0xE9 - 15));
    if (across < 304) return (uint8_t)(across / 16 + (across < 280 ? 0xA5 : 0xE4 - 17));
    if (across < 652) return (uint8_t)(0xE6 + (across - 304) * 18 / (652 - 304));
    return (uint8_t)(0xF8 + (across - 652) / 16);
}

/* The V counter counts on past the picture up to `last_before_jump`. It then jumps back, so as to
 * reach -1 on the frame's last line. */
static uint8_t v_counter(const Console *console, Ticks now) {
    const Vdp *vdp = &console->state.vdp;
    const unsigned lines = vdp->pal ? PAL_LINES : NTSC_LINES, height = console->state.video.height;
    const unsigned last_before_jump = vdp->pal        ? (height == 240 ? 0x10A : 0x102)
                                      : height == 240 ? lines
                                                      : 0xEA;
    unsigned line = (unsigned)((now - console->state.video.frame_start) / LINE_TICKS) + height;
    while (line >= lines) line -= lines;
    if (line > last_before_jump) line -= lines;
    if (vdp_doubles_rows(vdp)) line *= 2;
    return (uint8_t)(vdp_is_interlaced(vdp) ? (line & ~1U) | (line >> 8 & 1) : line);
}

uint16_t beam_counter(const Console *console, Ticks now) {
    if (vdp_freezes_counter(&console->state.vdp)) return console->state.video.frozen_counter;
    return (uint16_t)(v_counter(console, now) << 8 |
                      h_counter(&console->state.vdp, ticks_across(now)));
}

static unsigned picture_line_at(const Video *video, Ticks now) {
    return (unsigned)((now - video->picture_start) / LINE_TICKS);
}

bool beam_awaits_redraw(const Console *console, Ticks now) {
    const Video *video = &console->state.video;
    return now < video->taken_back_until && beam_before_first_pixel(video, now) &&
           console->state.vdp.scan.latched == picture_line_at(video, now);
}

void beam_take_back_line(Console *console, Ticks now) {
    console->state.video.taken_back_until = video_line_end(now);
    vdp_take_back_last_line(&console->state.vdp);
}

void beam_show_store(Console *console, Ticks now) {
    Vdp *vdp = &console->state.vdp;
    VdpMemory memory;
    if (!beam_before_first_pixel(&console->state.video, now) || !vdp_write_target(vdp, &memory))
        return;
    if (memory == VDP_CRAM) vdp_recolor_last_line(vdp);
    if (memory == VDP_VSRAM && vdp_scrolls_columns(vdp)) beam_take_back_line(console, now);
}
