#include "tests/support/stage.h"
#include "tests/vdpmodel/console/support/machine.h"

TEST(a_3_button_pad_answers_each_pulse_alike) {
    Machine *machine = machine_after("pad", 2);
    CHECK_NOTES(machine, 0x7F33, 0x7F33, 0x7F33, 0x7F33);
    machine_play(machine, 1, BUTTON_UP | BUTTON_RIGHT | BUTTON_C | BUTTON_A | BUTTON_X);
    CHECK_NOTES(machine, 0x5622, 0x5622, 0x5622, 0x5622);
    machine_free(machine);
}

TEST(a_6_button_pad_names_itself_on_the_third_pulse_and_starts_over_each_frame) {
    Machine *machine = machine_start(test_rom("pad"), (ConsoleSetup){.six_buttons = true});
    machine_play(machine, 2, 0);
    CHECK_NOTES(machine, 0x7F33, 0x7F33, 0x7F30, 0x7F3F);
    machine_play(machine, 1, BUTTON_DOWN | BUTTON_B | BUTTON_START | BUTTON_X | BUTTON_MODE);
    CHECK_NOTES(machine, 0x6D11, 0x6D11, 0x6D10, 0x631F);
    machine_free(machine);
}

TEST(a_sound_driver_gets_ready_and_counts_frames_and_timer_a) {
    enum { FRAMES = 50, TIMER_TICKS = 256 * 1008 };
    Machine *machine = machine_after("z80", 4);
    CHECK_EQUAL(frame_color(&machine->frame, 0, 0), 0xEEE);
    CHECK_NOTES(machine, 'S');
    const int interrupts = machine_note(machine, 1), overflows = machine_note(machine, 2);
    machine_play(machine, FRAMES, 0);
    CHECK_EQUAL(machine_note(machine, 1) - interrupts, FRAMES);
    const Ticks whole_periods = FRAMES * frame_ticks(false) / TIMER_TICKS;
    const int counted = machine_note(machine, 2) - overflows;
    CHECK(counted == whole_periods || counted == whole_periods + 1);
    machine_free(machine);
}

static void write_fm(FmTimers *fm, uint8_t address, uint8_t value, Ticks now) {
    fm_write(fm, 0, address, now);
    fm_write(fm, 1, value, now);
}

TEST(the_fm_chip_is_busy_after_a_write_and_timer_b_raises_its_flag_until_cleared) {
    enum { BUSY = 0x80, FLAG_B = 2, PERIOD = 3 * 16128 };
    FmTimers fm = {0};
    write_fm(&fm, 0x26, 256 - 3, 0);
    write_fm(&fm, 0x27, 0x0A, 0);
    CHECK_EQUAL(fm_status(&fm, 1343), BUSY);
    CHECK_EQUAL(fm_status(&fm, 1344), 0);
    CHECK_EQUAL(fm_status(&fm, PERIOD - 1), 0);
    CHECK_EQUAL(fm_status(&fm, PERIOD), FLAG_B);
    write_fm(&fm, 0x27, 0x2A, PERIOD + 100);
    CHECK_EQUAL(fm_status(&fm, 2 * PERIOD - 1), 0);
    CHECK_EQUAL(fm_status(&fm, 2 * PERIOD), FLAG_B);
}
