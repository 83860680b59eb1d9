#include "vdpmodel/console/pad.h"

enum { PIN_SELECT = 0x40, ALL_PINS = 0x7F };
/* A 6-button pad counts pulses of the select line, and starts again after a rest of 1.7 ms. */
enum { PULSE_TIMEOUT = 26 * LINE_TICKS };

void port_plug_pad(Port *port, bool six_buttons) {
    port->has_pad = true;
    port->six_buttons = six_buttons;
}

/* Left as an input, the line floats high. */
static bool select_is_high(const Port *port) {
    return (port->data | ~port->directions) & PIN_SELECT;
}

static unsigned pulses_at(const Port *port, Ticks now) {
    return now - port->last_pulse < PULSE_TIMEOUT ? port->pulses : 0;
}

void port_drive(Port *port, uint8_t data, uint8_t directions, Ticks now) {
    const bool was_high = select_is_high(port);
    port->data = data;
    port->directions = directions;
    const unsigned pulses = pulses_at(port, now);
    if (!port->six_buttons || was_high || !select_is_high(port) || pulses == 4) return;
    port->pulses = (uint16_t)(pulses + 1);
    port->last_pulse = now;
}

/* A pad shows its directions, B and C while select is high, and A and Start while it is low. A
 * 6-button pad marks itself after the second pulse, and shows its other buttons after the third. */
static unsigned pins_pulled_low(const Port *port, Ticks now) {
    const unsigned held = port->buttons, pulses = pulses_at(port, now);
    if (!port->has_pad) return 0;
    if (select_is_high(port)) return pulses == 3 ? (held & 0x30) | held >> 8 : held & 0x3F;
    const unsigned signature = pulses == 2 ? 0x0F : pulses == 3 ? 0 : 0x0C | (held & 3);
    return (held >> 2 & 0x30) | signature;
}

uint8_t port_read(const Port *port, Ticks now) {
    const unsigned inputs = ALL_PINS & ~(unsigned)port->directions;
    return (uint8_t)((port->data & ~inputs) | (inputs & ~pins_pulled_low(port, now)));
}

Ticks port_next_change(const Port *port, Ticks now, Ticks limit) {
    return next_of(limit, port->last_pulse + PULSE_TIMEOUT, now);
}
