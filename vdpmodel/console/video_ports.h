/* The VDP's ports as the 68000's running instruction meets them. */
#pragma once

#include "vdpmodel/console/bus.h"

/* A line's first pixel leaves this long after its start. Until then its colours can still change,
 * and so can the few settings that are looked at only as it is sent. */
enum { FIRST_PIXEL_TICKS = 860 };

void video_write_control(Console *console, uint16_t word);
void video_write_data(Console *console, uint16_t word);
uint16_t video_read_data(Console *console);
uint16_t video_read_status(Console *console);

M68kForecast video_forecast_status(Console *console);
M68kForecast video_forecast_counter(const Console *console, bool only_vertical);
void video_skip_status_reads(Console *console);

/* Lets a store that is complete at `now` show on the line drawn last, where it still can. */
void video_after_store(Console *console, Ticks now);
/* A control word that the 68000 wrote earlier, or is writing now. */
void video_take_control_word(Console *console, uint16_t word, Ticks now);

/* Brings the VDP up to an access, and returns its time. */
static inline Ticks video_meet(Console *console) {
    const Ticks now = bus_time(console);
    if (now >= console->video.next_change) video_catch_up(console, now);
    return now;
}
