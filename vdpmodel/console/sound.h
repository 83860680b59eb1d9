/* The Z80's side of the console. It makes no sound, but programs wait for their sound drivers. */
#pragma once

#include "vdpmodel/console/fm_timers.h"
#include "vdpmodel/z80/z80.h"

typedef struct Console Console;

enum { SOUND_RAM_BYTES = 0x2000 };

typedef struct {
    Z80 z80;
    bool in_reset, bus_requested;
    uint32_t window; /* the 68000 address that the Z80 sees at $8000 */
    FmTimers fm;
    uint8_t ram[SOUND_RAM_BYTES];
} Sound;

void sound_power_on(Sound *sound);
/* Gives the Z80 its bus. */
void sound_connect(Console *console);
void sound_catch_up(Console *console, Ticks now);

static inline bool sound_grants_bus(const Sound *sound) {
    return sound->bus_requested && !sound->in_reset;
}

/* These are the 68000's accesses. The last two need the bus. */
void sound_request_bus(Console *console, bool requested);
void sound_hold_reset(Console *console, bool held);
uint8_t sound_read(Console *console, uint16_t address);
void sound_write(Console *console, uint16_t address, uint8_t value);
