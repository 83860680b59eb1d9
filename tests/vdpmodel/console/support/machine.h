/* A console that runs one of tests/roms. */
#pragma once

#include "tests/support/test.h"
#include "vdpmodel/console/console.h"

enum { VARIABLES = 0x8000 /* in RAM, as in cartridge.inc */ };

typedef struct {
    Buffer rom;
    Console console;
    Frame frame;
} Machine;

/* tests/roms/NAME.s as it was assembled. The caller frees it. */
Buffer test_rom(const char *name);

/* Takes over the ROM, and puts it into the setup. */
Machine *machine_start(Buffer rom, ConsoleSetup setup);
void machine_play(Machine *machine, unsigned frames, unsigned buttons);
/* An NTSC console that has played some frames with no button held. */
Machine *machine_after(const char *name, unsigned frames);
void machine_free(Machine *machine);

/* A word that the ROM wrote with `note`. */
uint16_t machine_note(const Machine *machine, size_t index);

void machine_check_notes(const Machine *machine, const uint16_t *notes, size_t count,
                         const char *file, unsigned line);

#define CHECK_NOTES(machine, ...)                                                                  \
    machine_check_notes(machine, (const uint16_t[]){__VA_ARGS__},                                  \
                        sizeof((const uint16_t[]){__VA_ARGS__}) / sizeof(uint16_t), __FILE__,      \
                        __LINE__)
