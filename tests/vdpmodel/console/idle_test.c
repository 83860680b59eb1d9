/* Neither skipping idle loops, leaving frames undrawn nor an observer may change what a program
 * sees. */
#include "support/memory.h"
#include "tests/vdpmodel/console/support/difference.h"
#include "tests/vdpmodel/console/support/machine.h"

#include <stdio.h>
#include <string.h>

static bool same_picture(const Frame *a, const Frame *b) {
    return a->width == b->width && a->height == b->height &&
           memcmp(a->pixels, b->pixels, (size_t)a->width * a->height) == 0 &&
           memcmp(a->palette_of_line, b->palette_of_line, a->height) == 0;
}

static void ignore(VdpObserver *observer, const Vdp *vdp, const VdpEvent *event) {
    (void)observer, (void)vdp, (void)event;
}

static void check_shortcuts(const char *name, bool pal, VdpObserver *observer) {
    Machine *quick = machine_start(test_rom(name), (ConsoleSetup){.pal = pal});
    Machine *plain =
        machine_start(test_rom(name), (ConsoleSetup){.pal = pal, .runs_idle_loops = true});
    vdp_observe(&quick->console.state.vdp, observer);
    const char *difference = NULL;
    for (unsigned step = 0; step < 12 && !difference; step++) {
        const unsigned buttons = step < 8 ? 0 : BUTTON_UP, frames = 1 + step % 2;
        machine_play(quick, frames, buttons);
        for (unsigned k = 0; k < frames; k++) machine_play(plain, 1, buttons);
        difference = same_picture(&quick->frame, &plain->frame)
                         ? console_difference(&quick->console, &plain->console)
                         : "the picture";
    }
    if (difference) printf("\n%s: %s differs", name, difference);
    CHECK(!difference);
    CHECK_EQUAL(plain->console.cpu.skipped_cycles, 0);
    machine_free(quick);
    machine_free(plain);
}

TEST(every_frame_ends_in_the_same_state_with_and_without_shortcuts) {
    static const char *const ROMS[] = {"waits",     "demo",  "dma",        "fifo", "raster",
                                       "counters",  "pad",   "interrupts", "z80",  "faults",
                                       "interlace", "width", "high_byte"};
    for (size_t k = 0; k < COUNT_OF(ROMS); k++) {
        check_shortcuts(ROMS[k], false, NULL);
        check_shortcuts(ROMS[k], true, NULL);
        VdpObserver observer = {.events = ~0U, .event = ignore, .sample_ticks = 701};
        check_shortcuts(ROMS[k], false, &observer);
    }
}

TEST(a_frame_that_keeps_its_pixels_equals_one_that_is_drawn_anew) {
    static const char *const ROMS[] = {"mishaps", "demo", "dma", "raster", "interlace", "width"};
    static const unsigned BUTTONS[] = {0,           BUTTON_LEFT,  BUTTON_A, BUTTON_B,
                                       BUTTON_DOWN, BUTTON_START, 0};
    unsigned kept = 0;
    for (size_t k = 0; k < COUNT_OF(ROMS); k++) {
        Machine *quick = machine_after(ROMS[k], 0), *plain = machine_after(ROMS[k], 0);
        quick->console.state.vdp.keeps_frames = true;
        for (unsigned step = 0; step < 6 * COUNT_OF(BUTTONS); step++) {
            machine_play(quick, 1, BUTTONS[step / 6]);
            machine_play(plain, 1, BUTTONS[step / 6]);
            kept += quick->console.state.vdp.scan.has_pixels;
            CHECK(same_picture(&quick->frame, &plain->frame));
            CHECK(memcmp(quick->frame.sprite_areas, plain->frame.sprite_areas,
                         sizeof quick->frame.sprite_areas) == 0);
            CHECK(!console_difference(&quick->console, &plain->console));
        }
        machine_free(quick);
        machine_free(plain);
    }
    CHECK(kept > 20);
}

TEST(nearly_all_of_a_wait_for_the_vertical_blank_is_skipped) {
    Machine *machine = machine_after("width", 10);
    const M68k *cpu = &machine->console.cpu;
    const int64_t cycle = cpu->cycle, skipped = cpu->skipped_cycles;
    machine_play(machine, 10, 0);
    CHECK(cpu->skipped_cycles - skipped > (cpu->cycle - cycle) * 95 / 100);
    machine_free(machine);
}
