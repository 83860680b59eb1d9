#include "tests/vdpmodel/console/support/machine.h"

#include <string.h>

enum { BANK_BYTES = 0x80000, NOP = 0x4E71 };

/* Each word of bank n past the program is n * 0x101. */
static Machine *run_with_banks(const char *name, size_t banks) {
    Buffer rom = test_rom(name);
    for (size_t bank = 0; bank < banks; bank++) {
        const size_t missing = (bank + 1) * BANK_BYTES - rom.size;
        memset(buffer_extend(&rom, missing), (int)bank, missing);
    }
    Machine *machine = machine_start(rom, (ConsoleSetup){0});
    machine_play(machine, 1, 0);
    return machine;
}

TEST(ram_and_rom_repeat_and_the_rest_is_erased_or_open) {
    Machine *machine = machine_after("memory_map", 1);
    CHECK_NOTES(machine, 0xA0, 0, 0x1234, 0x5678, 0x9ABC, 0xC0DE, 0xC0DE, 0xFFFF, NOP, 0, 127);
    machine_free(machine);
}

TEST(the_version_register_tells_the_region) {
    Machine *japan = machine_start(test_rom("memory_map"), (ConsoleSetup){.japanese = true});
    Machine *europe = machine_start(test_rom("memory_map"), (ConsoleSetup){.pal = true});
    machine_play(japan, 1, 0);
    machine_play(europe, 1, 0);
    CHECK_NOTES(japan, 0x20);
    CHECK_NOTES(europe, 0xE0);
    machine_free(japan);
    machine_free(europe);
}

TEST(battery_ram_is_there_from_power_on_unless_it_would_hide_the_rom) {
    Machine *small = run_with_banks("sram", 1), *large = run_with_banks("sram", 8);
    CHECK_NOTES(small, 0x11, 0x22, 0x22, small->rom.data[1], 0x22);
    CHECK_NOTES(large, 4, 0x22, 0x22, 4, 0x22);
    machine_free(small);
    machine_free(large);
}

TEST(the_mapper_reaches_past_4_mib_for_the_68000_and_for_dma) {
    Machine *machine = run_with_banks("mapper", 10);
    CHECK_NOTES(machine, 0x101, 0x707, 0x505, 0x909, 0x909);
    machine_free(machine);
}

TEST(a_small_rom_has_a_mapper_only_if_its_header_says_so) {
    Machine *marked = run_with_banks("mapper", 8);
    CHECK_NOTES(marked, 0x101, 0x707, 0x505, 0x101);
    memcpy(marked->rom.data + 0x100, "SEGA MD ", 8);
    Machine *plain = machine_start(marked->rom, (ConsoleSetup){0});
    marked->rom = (Buffer){0};
    machine_play(plain, 1, 0);
    CHECK_NOTES(plain, 0x101, 0x707, 0x101, 0x707);
    machine_free(marked);
    machine_free(plain);
}

static uint32_t d0_after_running_from(Machine *machine, uint32_t pc) {
    machine->console.cpu.state.pc = pc;
    machine_play(machine, 1, 0);
    return machine->console.cpu.state.r[0];
}

TEST(a_jump_into_a_slot_finds_the_bank_that_is_there_now) {
    enum { SLOT_1_BANK = 0xA130F3, MOVEQ = 0x70 };
    Machine *machine = run_with_banks("mapper", 10);
    const M68kBus *bus = &machine->console.cpu.bus;
    const uint8_t banks[] = {1, 5, 1, 2};
    for (size_t k = 0; k < sizeof banks; k++) {
        const uint8_t note_and_spin[] = {MOVEQ, banks[k], 0x60, 0xFE};
        memcpy(machine->rom.data + (size_t)banks[k] * BANK_BYTES, note_and_spin, 4);
        bus->write(bus->context, SLOT_1_BANK, banks[k], M68K_BYTE);
        CHECK_EQUAL(d0_after_running_from(machine, BANK_BYTES), banks[k]);
    }
    machine_free(machine);
}

TEST(code_runs_off_the_end_of_ram_into_the_rom) {
    const uint8_t nop_and_move_immediate[] = {0x4E, 0x71, 0x30, 0x3C};
    const uint8_t operand_and_spin[] = {0x12, 0x34, 0x60, 0xFE};
    Machine *machine = machine_after("memory_map", 1);
    Console *console = &machine->console;
    memcpy(machine->rom.data, operand_and_spin, 4);
    console_resume(console, &(ConsoleSetup){machine->rom.data, machine->rom.size}, &console->state);
    memcpy(console->state.ram + 0xFFFC, nop_and_move_immediate, 4);
    CHECK_EQUAL(d0_after_running_from(machine, 0xFFFFFC), 0x1234);
    CHECK_EQUAL(console->cpu.state.pc & M68K_ADDRESS_MASK, 2);
    machine_free(machine);
}

TEST(the_z80_sees_its_ram_twice) {
    Machine *machine = machine_after("memory_map", 1);
    const Z80Bus *bus = &machine->console.z80_bus;
    bus->write(bus->context, 0x2345, 0x67, 0);
    CHECK_EQUAL(bus->ram[0x345], 0x67);
    CHECK_EQUAL(bus->read(bus->context, 0x2345, 0).value, 0x67);
    machine_free(machine);
}

TEST(the_z80_s_window_moves_with_its_bank_and_each_read_waits) {
    /* LD HL,8100h; LD B,(HL); LD C,(HL); LD A,1; LD (6000h),A; LD D,(HL) */
    static const uint8_t CODE[] = {0x21, 0, 0x81, 0x46, 0x4E, 0x3E, 1, 0x32, 0, 0x60, 0x56};
    enum { CYCLES = 10 + 7 + 13 + 3 * (7 + 3), START = 1000000 };
    Machine *machine = machine_after("memory_map", 1);
    const Z80Bus *bus = &machine->console.z80_bus;
    Z80 z80 = {.cycle = START};
    memcpy(bus->ram, CODE, sizeof CODE);
    machine->console.state.sound.window = 0;
    z80_run(&z80, bus, START + CYCLES);
    CHECK_EQUAL(z80.cycle, START + CYCLES);
    CHECK_EQUAL(z80.bc, 'S' << 8 | 'S');
    CHECK_EQUAL(z80.de, 0xFF00);
    machine_free(machine);
}

static Machine *after_two_longs(uint16_t address, uint8_t step, M68kSize size) {
    enum { DATA = 0xC00000, CONTROL = 0xC00004 };
    Machine *machine = machine_after("memory_map", 1);
    const M68kBus *bus = &machine->console.cpu.bus;
    machine->console.state.video.next_change = NEVER;
    bus->write(bus->context, CONTROL, 0x81048F00 | step, M68K_LONG);
    bus->write(bus->context, CONTROL, 0x85088D08, M68K_LONG); /* tables at $1000 and $2000 */
    bus->write(bus->context, CONTROL, (0x4000U | address) << 16, M68K_LONG);
    for (uint32_t words = 0x12345678; words < 0x30000000; words *= 2) {
        if (size == M68K_WORD) bus->write(bus->context, DATA, words >> 16, size);
        bus->write(bus->context, DATA, size == M68K_WORD ? words & 0xFFFF : words, size);
    }
    return machine;
}

TEST(a_long_to_the_data_port_does_what_its_two_words_do) {
    for (uint16_t address = 0xFFA; address <= 0x1000; address++)
        for (uint8_t step = 2; step <= 4; step += 2) {
            Machine *whole = after_two_longs(address, step, M68K_LONG);
            Machine *split = after_two_longs(address, step, M68K_WORD);
            const Vdp *got = &whole->console.state.vdp, *want = &split->console.state.vdp;
            CHECK_EQUAL(got->vram[address], 0x12);
            CHECK_EQUAL(got->ports.address, want->ports.address);
            CHECK(memcmp(got->vram, want->vram, VRAM_BYTES) == 0);
            CHECK(memcmp(got->ports.fifo, want->ports.fifo, sizeof got->ports.fifo) == 0);
            CHECK(memcmp(got->sprites.table_copy, want->sprites.table_copy, SPRITE_TABLE_BYTES) ==
                  0);
            machine_free(whole);
            machine_free(split);
        }
}
