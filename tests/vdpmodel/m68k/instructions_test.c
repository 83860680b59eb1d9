/* Single instructions, with results, flags and cycles worked out from Motorola's Programmer's
 * Reference Manual and from the timing tables in section 8 of the M68000 User's Manual.
 *
 * Code is at $1000. Unless a case says otherwise, sr is $2700, a7 is $8000 and the other stack
 * pointer $7000. Vector n leads to $4000 + $10 * n. In sr, X is $10, N 8, Z 4, V 2 and C 1. */
#include "tests/vdpmodel/m68k/support/bench.h"
#include "tests/vdpmodel/support/notation.h"

#include <string.h>

enum { CODE = 0x1000, HANDLERS = 0x4000, VECTORS = 48, USED_BYTES = 0x20000 };

static const char *const NAMES[] = {"d0", "d1", "d2", "d3", "d4", "d5", "d6", "d7",    "a0", "a1",
                                    "a2", "a3", "a4", "a5", "a6", "a7", "pc", "other", "sr"};
enum { A7 = 15, PC, OTHER_SP, SR, VALUES };

static uint32_t *named(uint32_t values[VALUES], const char *name) {
    for (size_t k = 0; k < VALUES; k++)
        if (strcmp(NAMES[k], name) == 0) return &values[k];
    test_stop(name, __FILE__, __LINE__);
}

/* Leaves in `values` what the registers should hold if the instruction changed none. */
static void set_up(Bench *bench, const InstructionCase *test, uint32_t values[VALUES]) {
    memset(bench->memory, 0, USED_BYTES);
    for (uint32_t k = 0; k < VECTORS; k++)
        bench_set_word(bench, 4 * k + 2, (uint16_t)(HANDLERS + 0x10 * k));
    uint32_t word;
    for (const char *text = test->code; take_number(&text, &word); values[PC] += 2)
        bench_set_word(bench, values[PC], (uint16_t)word);
    CaseSetting setting;
    for (const char *text = test->before; take_setting(&text, &setting);) {
        if (setting.name[0])
            *named(values, setting.name) = setting.value;
        else
            bench_set_word(bench, setting.address, (uint16_t)setting.value);
    }
    M68kSnapshot start = {.state.pc = CODE};
    m68k_set_status(&start.state, (uint16_t)values[SR]);
    memcpy(start.state.r, values, sizeof start.state.r);
    start.state.other_sp = values[OTHER_SP];
    m68k_restore(&bench->cpu, &start);
}

static void check_case(Bench *bench, const InstructionCase *test) {
    uint32_t want[VALUES] = {[A7] = 0x8000, [PC] = CODE, [OTHER_SP] = 0x7000, [SR] = 0x2700};
    set_up(bench, test, want);
    m68k_run(&bench->cpu, 1);
    CaseSetting setting;
    for (const char *text = test->after; take_setting(&text, &setting);) {
        if (setting.name[0])
            *named(want, setting.name) = setting.value;
        else
            check_case_value(test, "a word", bench_word(bench, setting.address), setting.value);
    }
    const M68kRegisters *state = &bench->cpu.state;
    uint32_t got[VALUES] = {
        [PC] = state->pc, [OTHER_SP] = state->other_sp, [SR] = m68k_status(state)};
    memcpy(got, state->r, sizeof state->r);
    for (size_t k = 0; k < VALUES; k++) check_case_value(test, NAMES[k], got[k], want[k]);
    if (test->cycles) check_case_value(test, "the cycles", bench->cpu.cycle, test->cycles);
}

/* Each from mapped pages, and again over the bus. 0 cycles: the manual gives only a bound. */
static void check_cases(const InstructionCase *cases, size_t count) {
    for (int paged = 0; paged < 2; paged++) {
        Bench *bench = bench_new(paged);
        for (size_t k = 0; k < count; k++) check_case(bench, &cases[k]);
        memory_free(bench);
    }
}

TEST(the_68000_reads_by_every_addressing_mode) {
    static const InstructionCase CASES[] = {
        {"move.w d1,d0", "3001", "d0=AAAA0000 d1=1234", "d0=AAAA1234", 4},
        {"move.w a1,d0", "3009", "a1=8000", "d0=8000 sr=2708", 4},
        {"move.w (a0),d0", "3010", "a0=2000 d0=5", "d0=0 sr=2704", 8},
        {"move.w (a0)+,d0", "3018", "a0=2000 @2000=7", "d0=7 a0=2002", 8},
        {"move.w -(a0),d0", "3020", "a0=2002 @2000=7", "d0=7 a0=2000", 10},
        {"move.w -4(a0),d0", "3028 FFFC", "a0=2004 @2000=7", "d0=7", 12},
        {"move.w 4(a0,d1.w),d0", "3030 1004", "a0=2000 d1=1FFFE @2002=7", "d0=7", 14},
        {"move.w -2(a0,a1.l),d0", "3030 98FE", "a0=2 a1=10000 @10000=7", "d0=7", 14},
        {"move.w $2000.w,d0", "3038 2000", "@2000=7", "d0=7", 12},
        {"move.w $10000,d0", "3039 0001 0000", "@10000=7", "d0=7", 16},
        {"move.w $10(pc),d0", "303A 0010", "@1012=7", "d0=7", 12},
        {"move.w $10(pc,d1.w),d0", "303B 1010", "d1=2 @1014=7", "d0=7", 14},
        {"move.l #$12345678,d0", "203C 1234 5678", "sr=2713", "d0=12345678 sr=2710", 12},
        {"move.l (a0),d0", "2010", "a0=FF00FFFE @FFFE=1 @10000=2", "d0=10002", 12},
        {"move.b (a7)+,d0", "101F", "@8000=1234", "d0=12 a7=8002", 8},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(the_68000_moves_data) {
    static const InstructionCase CASES[] = {
        {"move.l d0,-(a0)", "2100", "d0=10002 a0=2004", "a0=2000 @2000=1 @2002=2", 12},
        {"move.b d0,1(a0)", "1140 0001", "d0=80 a0=2000 @2000=1111", "@2000=1180 sr=2708", 12},
        {"move.l (a0)+,(a1)+", "22D8", "a0=2000 a1=3000 @2002=9", "a0=2004 a1=3004 @3002=9", 20},
        {"movea.w d0,a0", "3040", "d0=8000", "a0=FFFF8000", 4},
        {"moveq #-1,d3", "76FF", "", "d3=FFFFFFFF sr=2708", 4},
        {"movem.l d0/a0,-(a7)", "48E7 8080", "d0=1 a0=2", "a7=7FF8 @7FFA=1 @7FFE=2", 24},
        {"movem.w (a0)+,d0/a1", "4C98 0201", "a0=2000 @2000=8000 @2002=1",
         "d0=FFFF8000 a1=1 a0=2004", 20},
        {"movep.w d0,0(a0)", "0188 0000", "d0=1234 a0=2000", "@2000=1200 @2002=3400", 16},
        {"lea 2(a0,d0.w),a1", "43F0 0002", "a0=10 d0=4", "a1=16", 12},
        {"pea (a0)", "4850", "a0=12345", "a7=7FFC @7FFC=1 @7FFE=2345", 12},
        {"exg d0,a0", "C188", "d0=1 a0=2", "d0=2 a0=1", 6},
        {"swap d0", "4840", "d0=18000", "d0=80000001 sr=2708", 4},
        {"ext.w d0", "4880", "d0=10080", "d0=1FF80 sr=2708", 4},
        {"ext.l d0", "48C0", "d0=FFFF0000", "d0=0 sr=2704", 4},
        {"link a6,#-8", "4E56 FFF8", "a6=5", "a6=7FFC a7=7FF4 @7FFE=5", 16},
        {"unlk a6", "4E5E", "a6=7000 @7002=5", "a6=5 a7=7004", 12},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(the_68000_adds_subtracts_and_compares) {
    static const InstructionCase CASES[] = {
        {"add.b d1,d0", "D001", "d0=7F d1=1", "d0=80 sr=270A", 4},
        {"add.w d1,d0", "D041", "d0=1FFFF d1=1", "d0=10000 sr=2715", 4},
        {"add.l d1,d0", "D081", "d0=80000000 d1=80000000", "d0=0 sr=2717", 8},
        {"add.l (a0),d0", "D090", "a0=2000 @2002=2 d0=1", "d0=3", 14},
        {"add.w d0,(a0)", "D150", "a0=2000 @2000=2 d0=1", "@2000=3", 12},
        {"adda.w d0,a0", "D0C0", "d0=FFFF a0=10000", "a0=FFFF", 8},
        {"addi.l #1,d0", "0680 0000 0001", "d0=FFFF", "d0=10000", 16},
        {"addq.w #8,d0", "5040", "d0=1", "d0=9", 4},
        {"subq.l #1,a0", "5388", "", "a0=FFFFFFFF", 8},
        {"addx.w d1,d0", "D141", "d0=FFFF sr=2710", "d0=0 sr=2711", 4},
        {"addx.w d1,d0", "D141", "d0=FFFF sr=2714", "d0=0 sr=2715", 4},
        {"sub.b d1,d0", "9001", "d0=80 d1=1", "d0=7F sr=2702", 4},
        {"sub.w d1,d0", "9041", "d1=1", "d0=FFFF sr=2719", 4},
        {"subx.b -(a1),-(a0)", "9109", "a0=2001 a1=3001 @2000=500 @3000=200 sr=2714",
         "a0=2000 a1=3000 @2000=200 sr=2700", 18},
        {"cmp.l d1,d0", "B081", "d0=1 d1=2", "sr=2709", 6},
        {"cmpa.w d0,a0", "B0C0", "d0=FFFF a0=FFFFFFFF", "sr=2704", 6},
        {"cmpi.b #5,d0", "0C00 0005", "d0=105 sr=2710", "sr=2714", 8},
        {"cmpm.w (a0)+,(a1)+", "B348", "a0=2000 a1=3000 @2000=1 @3000=8000",
         "a0=2002 a1=3002 sr=2702", 12},
        {"neg.b d0", "4400", "d0=80", "sr=271B", 4},
        {"negx.l d0", "4080", "sr=2714", "d0=FFFFFFFF sr=2719", 6},
        {"clr.l d0", "4280", "d0=5 sr=271B", "d0=0 sr=2714", 6},
        {"tst.w (a0)", "4A50", "a0=2000 @2000=8000 sr=2703", "sr=2708", 8},
        {"abcd d1,d0", "C101", "d0=19 d1=28", "d0=47", 6},
        {"abcd d1,d0", "C101", "d0=99 sr=2714", "d0=0 sr=2715", 6},
        {"sbcd d1,d0", "8101", "d0=42 d1=13", "d0=29", 6},
        {"nbcd d0", "4800", "d0=1", "d0=99 sr=2719", 6},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(the_68000_multiplies_and_divides) {
    static const InstructionCase CASES[] = {
        {"mulu d1,d0", "C0C1", "d0=FFFF d1=FFFF", "d0=FFFE0001 sr=2708", 70},
        {"mulu d1,d0", "C0C1", "d0=1234", "d0=0 sr=2704", 38},
        {"muls d1,d0", "C1C1", "d0=3 d1=FFFF", "d0=FFFFFFFD sr=2708", 40},
        {"muls d1,d0", "C1C1", "d0=1 d1=5555", "d0=5555", 70},
        {"divu d1,d0", "80C1", "d0=64 d1=7", "d0=2000E", 0},
        {"divs d1,d0", "81C1", "d0=FFFFFF9C d1=7", "d0=FFFEFFF2 sr=2708", 0},
        {"divu d1,d0", "80C1", "d0=10000 d1=1 sr=2709", "sr=270A", 0},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(the_68000_does_logic_shifts_and_bits) {
    static const InstructionCase CASES[] = {
        {"and.w d1,d0", "C041", "d0=1F0F0 d1=F0F sr=2713", "d0=10000 sr=2714", 4},
        {"or.l d1,d0", "8081", "d0=1 d1=80000000", "d0=80000001 sr=2708", 8},
        {"eor.b d1,d0", "B300", "d0=FF d1=F", "d0=F0 sr=2708", 4},
        {"not.w d0", "4640", "d0=FFFF", "d0=0 sr=2704", 4},
        {"asl.b #1,d0", "E300", "d0=40", "d0=80 sr=270A", 8},
        {"asl.b #2,d0", "E500", "d0=40", "d0=0 sr=2717", 10},
        {"asr.w #2,d0", "E440", "d0=8002", "d0=E000 sr=2719", 10},
        {"lsr.l #8,d0", "E088", "d0=80000080", "d0=800000 sr=2711", 24},
        {"lsl.w d1,d0", "E368", "d0=1 d1=40 sr=2711", "sr=2710", 6},
        {"lsl.l d1,d0", "E3A8", "d0=1 d1=20", "d0=0 sr=2715", 72},
        {"rol.b #1,d0", "E318", "d0=81", "d0=3 sr=2701", 8},
        {"ror.w #1,d0", "E258", "d0=1", "d0=8000 sr=2709", 8},
        {"roxl.b #1,d0", "E310", "sr=2710", "d0=1 sr=2700", 8},
        {"roxr.w (a0)", "E4D0", "a0=2000 @2000=1", "@2000=0 sr=2715", 12},
        {"btst d1,d0", "0300", "d0=1 d1=21", "sr=2704", 6},
        {"bset #31,d0", "08C0 001F", "", "d0=80000000 sr=2704", 12},
        {"bclr d1,(a0)", "0390", "a0=2000 d1=9 @2000=300", "@2000=100", 12},
        {"bchg d1,d0", "0340", "d0=10000 d1=10 sr=2704", "d0=0 sr=2700", 8},
        {"tas d0", "4AC0", "", "d0=80 sr=2704", 4},
        {"seq d0", "57C0", "sr=2704", "d0=FF", 6},
        {"sne d0", "56C0", "d0=1FF sr=2704", "d0=100", 4},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(the_68000_branches_calls_and_returns) {
    static const InstructionCase CASES[] = {
        {"nop", "4E71", "", "", 4},
        {"bra.s *+$12", "6010", "", "pc=1012", 10},
        {"beq.s *+$12", "6710", "", "", 8},
        {"beq.w *+$102", "6700 0100", "", "", 12},
        {"blt.w *-$FE", "6D00 FF00", "sr=2702", "pc=F02", 10},
        {"bge.s *+$12", "6C10", "sr=270A", "pc=1012", 10},
        {"bgt.s *+$12", "6E10", "sr=2704", "", 8},
        {"bhi.s *+$12", "6210", "sr=2701", "", 8},
        {"bls.s *+$12", "6310", "sr=2704", "pc=1012", 10},
        {"dbra d0,*-2", "51C8 FFFC", "d0=10001", "d0=10000 pc=FFE", 10},
        {"dbra d0,*-2", "51C8 FFFC", "d0=10000", "d0=1FFFF", 14},
        {"dbeq d0,*-2", "57C8 FFFC", "d0=5 sr=2704", "", 12},
        {"bsr.w *+$102", "6100 0100", "", "pc=1102 a7=7FFC @7FFE=1004", 18},
        {"jmp (a0)", "4ED0", "a0=2000", "pc=2000", 8},
        {"jsr $2000", "4EB9 0000 2000", "", "pc=2000 a7=7FFC @7FFE=1006", 20},
        {"rts", "4E75", "@8002=2000", "pc=2000 a7=8004", 16},
        {"rtr", "4E77", "@8000=FF @8004=2000", "pc=2000 a7=8006 sr=271F", 20},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(the_68000_changes_its_status_and_takes_exceptions) {
    static const InstructionCase CASES[] = {
        {"move sr,d0", "40C0", "sr=2715", "d0=2715", 6},
        {"move d0,ccr", "44C0", "d0=FFFF", "sr=271F", 12},
        {"move #0,sr", "46FC 0000", "", "sr=0 a7=7000 other=8000", 16},
        {"ori #1,ccr", "003C 0001", "", "sr=2701", 20},
        {"andi #$F8FF,sr", "027C F8FF", "", "sr=2000", 20},
        {"move a0,usp", "4E60", "a0=1234", "other=1234", 4},
        {"rte", "4E73", "@8000=4 @8004=2000", "pc=2000 sr=4 a7=7000 other=8006", 20},
        {"stop #$2300", "4E72 2300", "", "sr=2300", 4},
        {"reset", "4E70", "", "", 132},
        {"trap #2", "4E42", "", "pc=4220 a7=7FFA @7FFA=2700 @7FFE=1002", 34},
        {"trapv", "4E76", "", "", 4},
        {"trapv", "4E76", "sr=2702", "pc=4070 a7=7FFA @7FFE=1002", 34},
        {"illegal", "4AFC", "", "pc=4040 a7=7FFA @7FFE=1000", 34},
        {"line A", "A000", "", "pc=40A0 a7=7FFA @7FFE=1000", 34},
        {"line F", "F000", "", "pc=40B0 a7=7FFA @7FFE=1000", 34},
        {"move #0,sr", "46FC 0000", "sr=1", "pc=4080 sr=2001 a7=6FFA other=8000 @6FFA=1 @6FFE=1000",
         34},
        {"chk d1,d0", "4181", "d0=3 d1=5", "", 10},
        {"chk d1,d0", "4181", "d0=FFFF d1=5", "pc=4060 sr=2708 a7=7FFA @7FFE=1002", 40},
        {"divu d1,d0", "80C1", "d0=10000", "pc=4050 a7=7FFA @7FFE=1002", 38},
        {"move.w (a0),d0", "3010", "a0=2001", "pc=4030 a7=7FF2 @7FF6=2001 @7FF8=3010 @7FFA=2700",
         0},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(the_68000_takes_an_interrupt_only_above_its_mask) {
    static const InstructionCase NOP = {"nop", "4E71", "sr=2300", "", 4};
    Bench *bench = bench_new(true);
    for (unsigned level = 3; level <= 4; level++) {
        uint32_t values[VALUES] = {[A7] = 0x8000, [PC] = CODE};
        set_up(bench, &NOP, values);
        m68k_set_interrupt(&bench->cpu, level, false);
        m68k_run(&bench->cpu, 1);
        CHECK_EQUAL(bench->cpu.state.pc, level == 3 ? CODE + 2 : HANDLERS + 0x10 * (24 + 4));
        CHECK_EQUAL(m68k_status(&bench->cpu.state), 0x2000 + 0x100 * level);
    }
    CHECK_EQUAL(bench_word(bench, 0x7FFA), 0x2300);
    CHECK_EQUAL(bench_word(bench, 0x7FFE), CODE);
    memory_free(bench);
}

TEST(code_jumped_to_near_the_end_of_memory_runs_on_at_address_0) {
    enum { JMP_SHORT = 0x4EF8, ADDQ_1_D0 = 0x5280, SPIN = 0x60FE };
    for (uint32_t words = 1; words < 600; words *= 2) {
        Bench *bench = bench_new(true);
        bench_set_word(bench, 0x1000, JMP_SHORT);
        bench_set_word(bench, 0x1002, (uint16_t)(0 - 2 * words));
        for (uint32_t k = 0; k <= words; k++)
            bench_set_word(bench, (0 - 2 * k) & M68K_ADDRESS_MASK, ADDQ_1_D0);
        bench_set_word(bench, 2, SPIN);
        bench->cpu.state.pc = 0x1000;
        m68k_run(&bench->cpu, 10 + 8 * (words + 1) + 10);
        CHECK_EQUAL(bench->cpu.state.r[0], words + 1);
        CHECK_EQUAL(bench->cpu.cycle, 10 + 8 * (words + 1) + 10);
        memory_free(bench);
    }
}
