#include "vdpmodel/console/beam.h"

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

uint16_t beam_counter(const Console *console, Ticks now) {
    if (vdp_freezes_counter(&console->vdp)) return console->video.frozen_counter;
    return (uint16_t)(v_counter(console, now) << 8 | h_counter(&console->vdp, ticks_across(now)));
}
