/* The VDP's ports as the 68000's running instruction meets them. */
#pragma once

#include "vdpmodel/console/bus.h"

void video_write_control(Console *console, uint16_t word);
void video_write_data(Console *console, uint16_t word);
void video_write_long_data(Console *console, uint32_t words);
uint16_t video_read_data(Console *console);
uint16_t video_read_status(Console *console);

uint16_t video_peek_status(const Console *console);
M68kForecast video_forecast_status(Console *console);
M68kForecast video_forecast_counter(const Console *console, bool only_vertical);
void video_skip_status_reads(Console *console);

/* Raises the interrupts and carries out the parts of a transfer that are due. Draws only what a
 * transfer is about to change. */
void video_catch_up(Console *console, Ticks now);

/* Brings the VDP up to an access, and returns its time. */
static inline Ticks video_sync(Console *console) {
    const Ticks now = bus_time(console);
    if (now >= console->state.video.next_change) video_catch_up(console, now);
    return now;
}
