/* The 68000's memory map. */
#pragma once

#include "vdpmodel/console/console.h"

enum { RAM_START = 0xE00000 };

/* Sets up the processor with its RAM and devices; the cartridge maps itself. */
void bus_connect(Console *console);

/* For an access that is never answered. */
void bus_freeze(Console *console, FaultKind kind, uint32_t address);

/* For the other masters of the bus, DMA and the Z80, which reach no devices through it: the memory
 * from an address to the end of its page, or NULL. */
static inline const uint8_t *bus_memory_at(const Console *console, uint32_t address) {
    const uint8_t *page = m68k_page(&console->cpu, address);
    return page ? page + address % M68K_PAGE_BYTES : NULL;
}

/* When the 68000's running instruction began. */
static inline Ticks bus_time(const Console *console) {
    return ticks_of_m68k_cycle(console->cpu.cycle);
}

static inline void bus_hold_until(Console *console, Ticks time) {
    const int64_t cycle = m68k_cycle_at(time);
    if (cycle > console->cpu.cycle) console->cpu.cycle = cycle;
}
