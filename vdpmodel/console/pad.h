/* A controller port, and the 3- or 6-button pad in it. */
#pragma once

#include "vdpmodel/console/clock.h"

enum { PAD_PORTS = 2, PORTS = 3 /* with the expansion port */ };

/* In the order in which a pad puts them on its pins. */
enum {
    BUTTON_UP = 1 << 0,
    BUTTON_DOWN = 1 << 1,
    BUTTON_LEFT = 1 << 2,
    BUTTON_RIGHT = 1 << 3,
    BUTTON_B = 1 << 4,
    BUTTON_C = 1 << 5,
    BUTTON_A = 1 << 6,
    BUTTON_START = 1 << 7,
    BUTTON_Z = 1 << 8,
    BUTTON_Y = 1 << 9,
    BUTTON_X = 1 << 10,
    BUTTON_MODE = 1 << 11,
    EXTRA_BUTTONS = BUTTON_Z | BUTTON_Y | BUTTON_X | BUTTON_MODE,
};

/* A zeroed Port is an empty one at power-on. */
typedef struct {
    uint8_t data, directions;
    bool has_pad, six_buttons;
    uint16_t buttons;
    uint16_t pulses; /* rising edges of the select line since it last rested */
    Ticks last_pulse;
} Port;

void port_plug_pad(Port *port, bool six_buttons);
void port_drive(Port *port, uint8_t data, uint8_t directions, Ticks now);
uint8_t port_read(const Port *port, Ticks now);
/* When what was just read will change by itself, or `limit` if that is sooner. */
Ticks port_next_change(const Port *port, Ticks now, Ticks limit);
