#include "tests/support/stage.h"
#include "tests/vdpmodel/console/support/machine.h"

enum { VBLANK = 0x100, FIFO_FULL = 0x100, FIFO_EMPTY = 0x200 };

static size_t run_length(const uint8_t *bytes, const char *pair) {
    size_t length = 0;
    while (bytes[length] == (uint8_t)pair[length % 2]) length++;
    return length;
}

TEST(only_a_transfer_from_the_bus_stalls_the_68000_and_each_takes_its_time) {
    Machine *machine = machine_after("dma", 2);
    CHECK_NOTES(machine, 20, 20, 30, 40, 50, 60, 80, 80);
    const uint8_t *vram = machine->console.state.vdp.vram;
    CHECK_EQUAL(run_length(vram + 0x1000, "\x12\x34"), 2040);
    CHECK_EQUAL(run_length(vram + 0x2000, "\x56\x56"), 2040);
    CHECK_EQUAL(run_length(vram + 0x3000, "\x12\x34"), 1020);
    CHECK_EQUAL(run_length(vram + 0x4000, "\x12\x34"), 180);
    CHECK_EQUAL(machine->console.state.monitor.dma_bytes, 2040 + 2040 + 1020 + 180);
    machine_free(machine);
}

TEST(the_fifo_lets_through_9_words_a_line_to_vram_and_18_to_vsram) {
    Machine *machine = machine_after("fifo", 2);
    CHECK_NOTES(machine, 11, 40, 55, FIFO_FULL, FIFO_EMPTY);
    machine_free(machine);
}

static Machine *count_with(bool pal, unsigned buttons) {
    Machine *machine = machine_start(test_rom("counters"), (ConsoleSetup){.pal = pal});
    machine_play(machine, 24, buttons);
    return machine;
}

TEST(the_v_counter_jumps_back_in_the_blank_which_ends_a_line_early) {
    static const struct {
        bool pal;
        unsigned buttons, lines, height, jumps_from, jumps_to;
    } SCREENS[] = {{false, 0, 262, 224, 0xEA, 0xE5},
                   {true, 0, 313, 224, 0x102, 0xCA},
                   {true, BUTTON_UP, 313, 240, 0x10A, 0xD2}};
    for (size_t k = 0; k < 3; k++) {
        Machine *machine = count_with(SCREENS[k].pal, SCREENS[k].buttons);
        const unsigned lines = SCREENS[k].lines, last_plain = SCREENS[k].jumps_from;
        CHECK_EQUAL(machine->frame.height, SCREENS[k].height);
        for (unsigned note = 0; note < lines; note++) {
            const unsigned line = (101 + note) % lines;
            const unsigned count =
                line <= last_plain ? line % 256 : SCREENS[k].jumps_to + (line - last_plain - 1);
            const bool blank = line >= SCREENS[k].height && line != lines - 1;
            CHECK_EQUAL(machine_note(machine, note), count + blank * VBLANK);
        }
        machine_free(machine);
    }
}

TEST(the_h_counter_leaves_out_a_range_that_depends_on_the_width) {
    Machine *wide = count_with(false, 0), *narrow = count_with(false, BUTTON_DOWN);
    for (unsigned count = 0; count < 256; count++) {
        CHECK_EQUAL(wide->console.state.ram[VARIABLES + count] != 0,
                    count <= 0xB6 || count >= 0xE4);
        CHECK_EQUAL(narrow->console.state.ram[VARIABLES + count] != 0,
                    count <= 0x93 || count >= 0xE9);
    }
    machine_free(wide);
    machine_free(narrow);
}

TEST(interrupts_wait_until_enabled_and_the_horizontal_one_of_line_224_comes_first) {
    enum { H = 0x400, V = 0x600 };
    Machine *machine = machine_after("interrupts", 4);
    CHECK_NOTES(machine, V + 10, H + 20, H + 44, H + 89, H + 134, H + 179, H + 224, V + 224,
                H + 44);
    machine_free(machine);
}

TEST(what_an_interrupt_writes_shows_from_the_next_line) {
    Machine *machine = machine_after("raster", 5);
    const Frame *frame = &machine->frame;
    CHECK_EQUAL(frame->scroll.vscroll_mode, VSCROLL_LINE);
    for (int y = 0; y < 224; y++) {
        CHECK_EQUAL(frame->scroll.vscroll[y][PLANE_B], y < 100 ? 0 : 5);
        CHECK_EQUAL(frame->scroll.hscroll[y][PLANE_B], y < 100 ? 0 : 5);
        CHECK_EQUAL(frame_color(frame, 4, y), y < 100 ? 0xEEE : 0xE00);
        CHECK_EQUAL(frame_color(frame, 14, y), y < 100 ? 0x008 : 0xE00);
    }
    machine_free(machine);
}

TEST(lines_drawn_late_keep_their_own_vscroll_and_raise_sprite_flags_on_time) {
    Machine *machine = machine_after("blinds", 6);
    for (int y = 9; y <= 100; y++)
        CHECK_EQUAL(frame_color(&machine->frame, 4, y), y % 2 ? 0xEEE : 0x008);
    CHECK_NOTES(machine, 68, 69, 70, 71, 0);
    machine_free(machine);
}

TEST(interlaced_frames_are_alternate_fields) {
    Machine *machine = machine_after("interlace", 1);
    for (unsigned field = 0; field < 4; field++) {
        machine_play(machine, 1, 0);
        const bool odd = field % 2 == 0;
        CHECK_EQUAL(machine_note(machine, field), odd ? 0x10 : 0);
        CHECK_EQUAL(machine->frame.height, 224);
        CHECK_EQUAL(frame_color(&machine->frame, 0, 101), odd ? 0x0E0 : 0xE00);
    }
    machine_free(machine);
}
