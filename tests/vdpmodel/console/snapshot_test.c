#include "tests/vdpmodel/console/support/difference.h"
#include "tests/vdpmodel/console/support/machine.h"

#include <string.h>

static bool points_into(const ConsoleState *state, const void *start, size_t size) {
    for (size_t at = 0; at < sizeof *state; at += sizeof(uintptr_t)) {
        uintptr_t word;
        memcpy(&word, (const uint8_t *)state + at, sizeof word);
        if (word - (uintptr_t)start < size) return true;
    }
    return false;
}

/* After each frame the run moves to a new console with a new copy of the ROM. */
static void check_copies(const char *name) {
    Machine *steady = machine_after(name, 0), *moved = machine_after(name, 0);
    for (unsigned frame = 0; frame < 14; frame++) {
        const ConsoleState *state = &moved->console.state;
        CHECK(!points_into(state, moved, sizeof *moved));
        CHECK(!points_into(state, moved->rom.data, moved->rom.size));
        Machine *next = machine_after(name, 0);
        const ConsoleSetup setup = {.rom = next->rom.data, .rom_size = next->rom.size};
        console_resume(&next->console, &setup, state);
        machine_free(moved);
        moved = next;
        machine_play(steady, 1, frame < 9 ? 0 : BUTTON_UP);
        machine_play(moved, 1, frame < 9 ? 0 : BUTTON_UP);
        CHECK(!console_difference(&steady->console, &moved->console));
        CHECK(memcmp(steady->frame.pixels, moved->frame.pixels,
                     (size_t)steady->frame.width * steady->frame.height) == 0);
    }
    machine_free(steady);
    machine_free(moved);
}

TEST(a_copy_of_a_consoles_state_goes_on_as_the_console_does) {
    static const char *const ROMS[] = {"waits",  "demo",       "dma",    "fifo",
                                       "raster", "z80",        "faults", "mapper",
                                       "sram",   "interrupts", "pad",    "interlace"};
    for (size_t k = 0; k < COUNT_OF(ROMS); k++) check_copies(ROMS[k]);
}
