#include "tests/vdpmodel/console/support/machine.h"

#include "support/memory.h"
#include "vdpmodel/vdp/memory.h"

#include <limits.h>
#include <stdio.h>

Buffer test_rom(const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/tests/roms/%s.bin", BUILD_FOLDER, name);
    return test_read_file(path);
}

Machine *machine_start(Buffer rom, ConsoleSetup setup) {
    Machine *machine = memory_zeroed(1, sizeof *machine);
    machine->rom = rom;
    setup.rom = rom.data;
    setup.rom_size = rom.size;
    console_power_on(&machine->console, &setup);
    return machine;
}

void machine_play(Machine *machine, unsigned frames, unsigned buttons) {
    while (frames--)
        console_play_frame(&machine->console, buttons, &machine->frame,
                           frames ? NEED_NOTHING : NEED_PICTURE, VIEW_SCREEN);
}

Machine *machine_after(const char *name, unsigned frames) {
    Machine *machine = machine_start(test_rom(name), (ConsoleSetup){0});
    machine_play(machine, frames, 0);
    return machine;
}

void machine_free(Machine *machine) {
    buffer_free(&machine->rom);
    memory_free(machine);
}

uint16_t machine_note(const Machine *machine, size_t index) {
    return word_at(machine->console.state.ram + 2 * index);
}

void machine_check_notes(const Machine *machine, const uint16_t *notes, size_t count,
                         const char *file, unsigned line) {
    for (size_t k = 0; k < count; k++) {
        char name[32];
        snprintf(name, sizeof name, "note %zu", k);
        test_equal(machine_note(machine, k), notes[k], name, file, line);
    }
}
