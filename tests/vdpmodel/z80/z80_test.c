#include "support/random.h"
#include "tests/support/test.h"
#include "tests/vdpmodel/z80/support/difference.h"

#include <string.h>

enum { RAM_BYTES = 0x2000, TIMER = 0x4000, TIMER_PERIOD = 5000, SLOW = 0x8000, WAIT_STATES = 3 };

/* RAM twice, a timer whose bit 0 flips now and then, and slow memory that reads its address. */
typedef struct {
    Z80 z80;
    uint8_t ram[RAM_BYTES];
    unsigned timer_reads;
    uint64_t trace; /* of every other access and its time */
} Board;

static Z80Reading read_device(void *context, uint16_t address, int64_t cycle) {
    Board *board = context;
    if (address < TIMER) return (Z80Reading){.value = board->ram[address % RAM_BYTES]};
    if (address < SLOW) {
        board->timer_reads++;
        return (Z80Reading){(cycle / TIMER_PERIOD + 1) * TIMER_PERIOD,
                            .repeats = SLOW - 1U - address,
                            .value = (uint8_t)(cycle / TIMER_PERIOD % 2)};
    }
    board->trace = random_mix(board->trace + address) + (uint64_t)cycle;
    return (Z80Reading){.wait_cycles = WAIT_STATES, .value = (uint8_t)address};
}

static uint32_t write_device(void *context, uint16_t address, uint8_t value, int64_t cycle) {
    Board *board = context;
    if (address < TIMER) board->ram[address % RAM_BYTES] = value;
    board->trace = random_mix(board->trace + address * 256U + value) + (uint64_t)cycle;
    return 0;
}

static void run(Board *board, int64_t until) {
    const Z80Bus bus = {board->ram,  RAM_BYTES,    board,
                        read_device, write_device, .mirror_end = TIMER};
    z80_run(&board->z80, &bus, until);
}

static Board board_with(const uint8_t *code, size_t size) {
    Board board = {0};
    memcpy(board.ram, code, size);
    z80_reset(&board.z80);
    board.z80.sp = RAM_BYTES;
    return board;
}

#define BOARD(...)                                                                                 \
    board_with((const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__}))

TEST(a_loop_adds_up_in_the_documented_time) {
    /* XOR A; LD B,10; sum: ADD A,B; DJNZ sum; LD (2100h),A; HALT */
    Board board = BOARD(0xAF, 0x06, 10, 0x80, 0x10, 0xFD, 0x32, 0x00, 0x21, 0x76);
    const int cycles = 4 + 7 + 10 * 4 + 9 * 13 + 8 + 13;
    run(&board, cycles);
    CHECK_EQUAL(board.ram[0x100], 55);
    CHECK_EQUAL(board.z80.cycle, cycles);
    CHECK(!board.z80.halted);
    run(&board, cycles + 1);
    CHECK(board.z80.halted);
}

TEST(code_in_the_mirror_runs_as_it_does_in_ram) {
    Board board = BOARD(0x04, 0x3E, 0x42); /* INC B; LD A,42h */
    board.z80.pc = RAM_BYTES;
    run(&board, 5);
    CHECK_EQUAL(board.z80.bc, 0x0100);
    CHECK_EQUAL(board.z80.af >> 8, 0x42);
    CHECK_EQUAL(board.z80.pc, RAM_BYTES + 3);
    CHECK_EQUAL(board.z80.cycle, 4 + 7);
    CHECK_EQUAL(board.z80.r, 2);
}

TEST(callbacks_see_the_time_and_add_wait_states) {
    Board board = BOARD(0x3A, 0x42, 0x80); /* LD A,(8042h) */
    run(&board, 1);
    CHECK_EQUAL(board.z80.af >> 8, 0x42);
    CHECK_EQUAL(board.trace, random_mix(0x8042) + 10);
    CHECK_EQUAL(board.z80.cycle, 13 + WAIT_STATES);
}

TEST(an_interrupt_waits_for_the_instruction_after_ei) {
    Board board = BOARD(0xFB, 0x04, 0x04); /* EI; INC B; INC B */
    board.z80.interrupt_line = true;
    run(&board, 9);
    CHECK_EQUAL(board.z80.pc, 0x38);
    CHECK_EQUAL(board.z80.bc, 0x0100);
    CHECK_EQUAL(board.ram[RAM_BYTES - 2], 2);
    CHECK_EQUAL(board.z80.cycle, 4 + 4 + 13);
    CHECK(!board.z80.iff1);
}

TEST(an_interrupt_in_mode_2_ends_a_halt) {
    Board board = BOARD(0xED, 0x5E, 0xFB, 0x76); /* IM 2; EI; HALT */
    board.ram[0xFF] = 0x34;
    board.ram[0x100] = 0x12;
    run(&board, 1001);
    board.z80.interrupt_line = true;
    run(&board, 1005);
    CHECK_EQUAL(board.z80.pc, 0x1234);
    CHECK_EQUAL(board.ram[RAM_BYTES - 2], 4);
    CHECK_EQUAL(board.z80.cycle, 1004 + 19);
    CHECK_EQUAL(board.z80.r, (1004 / 4 + 1) % 128);
}

TEST(endless_prefixes_end_on_time_and_let_no_interrupt_in) {
    Board board = BOARD(0xFB); /* EI */
    memset(board.ram + 1, 0xDD, RAM_BYTES - 1);
    board.z80.interrupt_line = true;
    run(&board, 400);
    CHECK_EQUAL(board.z80.cycle, 400);
    CHECK_EQUAL(board.z80.pc, 100);
}

/* Runs a copy an instruction at a time beside it. Returns how many timer reads were skipped. */
static unsigned check_skipping(Board board, uint64_t seed) {
    Board plain = board;
    plain.z80.runs_idle_loops = true;
    for (int64_t until = 0; until < 60000;) {
        until += random_below(&seed, 9000);
        board.z80.interrupt_line = plain.z80.interrupt_line = random_below(&seed, 4) == 0;
        run(&board, until);
        while (plain.z80.cycle < until) run(&plain, plain.z80.cycle + 1);
        const char *difference = z80_difference(&board.z80, &plain.z80);
        if (!CHECK_CONTAINS("", difference ? difference : "")) break;
    }
    CHECK(memcmp(board.ram, plain.ram, RAM_BYTES) == 0);
    CHECK_EQUAL(board.trace, plain.trace);
    return plain.timer_reads - board.timer_reads;
}

TEST(polling_a_steady_device_is_skipped_exactly) {
    /* wait: LD A,(TIMER); CP B; JR Z,wait; LD B,A; LD (SLOW),A; JR wait */
    const Board board = BOARD(0x3A, 0, 0x40, 0xB8, 0x28, 0xFA, 0x47, 0x32, 0, 0x80, 0x18, 0xF4);
    CHECK(check_skipping(board, 1) > 1500);
}

TEST(running_through_a_device_that_reads_0_is_skipped_exactly) {
    for (uint64_t seed = 0; seed < 20; seed++)
        CHECK(check_skipping(BOARD(0x37, 0xC3, 0, 0x60), seed) > 3000); /* SCF; JP 6000h */
}

TEST(a_jump_to_itself_costs_no_time) {
    Board board = BOARD(0xC3, 0, 0);
    run(&board, 10000000000050);
    CHECK_EQUAL(board.z80.cycle, 10000000000050);
    CHECK_EQUAL(board.z80.r, 5);
}

TEST(loops_that_only_look_idle_are_run) {
    check_skipping(BOARD(0x21, 0, 1, 0x34, 0xAF, 0x18, 0xFC), 1); /* counts in memory */
    check_skipping(BOARD(0x3A, 0, 0x80, 0x18, 0xFB), 2);          /* reads the bus */
    check_skipping(BOARD(0x32, 0, 0x40, 0x18, 0xFB), 3);          /* writes it */
    check_skipping(BOARD(0xED, 0x4F, 0x18, 0xFC), 4);             /* sets R */
    /* LD A,R; CP 1; LD A,0; JR Z,out; OR A; JR back; out: HALT */
    check_skipping(BOARD(0xED, 0x5F, 0xFE, 1, 0x3E, 0, 0x28, 3, 0xB7, 0x18, 0xF5, 0x76), 5);
}

TEST(short_random_loops_end_the_same_with_and_without_skipping) {
    for (uint64_t number = 0; number < 600; number++) {
        uint64_t seed = number;
        Board board = BOARD(0xFB);
        const uint32_t size = 2 + random_below(&seed, 7);
        for (uint32_t i = 1; i < size; i++) board.ram[i] = (uint8_t)random_next(&seed);
        board.ram[size + 2] = 0xC3; /* JP 0 */
        board.ram[0x38] = 0xC9;     /* RET */
        board.z80.hl = (uint16_t)random_next(&seed);
        check_skipping(board, seed);
    }
}
