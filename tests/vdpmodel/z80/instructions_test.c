/* Single instructions, with results, flags and cycles worked out from Zilog's Z80 CPU User Manual.
 *
 * Code is at $1000, and sp is $8000 unless a case says otherwise. In the low byte of af, S is $80,
 * Z $40, H $10, P/V 4, N 2 and C 1. The other two bits are undocumented and not compared. */
#include "tests/vdpmodel/support/notation.h"
#include "vdpmodel/z80/z80.h"

#include <string.h>

enum { CODE = 0x1000, MEMORY_BYTES = 0x10000, UNDOCUMENTED_FLAGS = 0x28 };

static const struct {
    const char *name;
    size_t offset;
} REGISTERS[] = {
    {"af", offsetof(Z80, af)},        {"bc", offsetof(Z80, bc)},
    {"de", offsetof(Z80, de)},        {"hl", offsetof(Z80, hl)},
    {"ix", offsetof(Z80, ix)},        {"iy", offsetof(Z80, iy)},
    {"sp", offsetof(Z80, sp)},        {"pc", offsetof(Z80, pc)},
    {"af'", offsetof(Z80, other_af)}, {"bc'", offsetof(Z80, other_bc)},
    {"de'", offsetof(Z80, other_de)}, {"hl'", offsetof(Z80, other_hl)},
};

static uint16_t *named(Z80 *z80, const char *name) {
    for (size_t k = 0; k < COUNT_OF(REGISTERS); k++)
        if (strcmp(REGISTERS[k].name, name) == 0)
            return (uint16_t *)((uint8_t *)z80 + REGISTERS[k].offset);
    test_stop(name, __FILE__, __LINE__);
}

static void apply(const char *text, Z80 *z80, uint8_t *memory) {
    for (CaseSetting setting; take_setting(&text, &setting);) {
        if (setting.name[0])
            *named(z80, setting.name) = (uint16_t)setting.value;
        else
            memory[setting.address] = (uint8_t)setting.value;
    }
}

static void check_case(const InstructionCase *test) {
    uint8_t memory[MEMORY_BYTES] = {0}, wanted_memory[MEMORY_BYTES];
    Z80 z80 = {.pc = CODE, .sp = 0x8000};
    apply(test->before, &z80, memory);
    Z80 want = z80;
    uint32_t byte;
    for (const char *text = test->code; take_number(&text, &byte);)
        memory[want.pc++] = (uint8_t)byte;
    memcpy(wanted_memory, memory, sizeof memory);
    apply(test->after, &want, wanted_memory);

    z80_run(&z80, &(Z80Bus){.ram = memory, .ram_end = MEMORY_BYTES}, 1);
    z80.af &= (uint16_t)~UNDOCUMENTED_FLAGS;
    for (size_t k = 0; k < COUNT_OF(REGISTERS); k++) {
        const char *name = REGISTERS[k].name;
        check_case_value(test, name, *named(&z80, name), *named(&want, name));
    }
    check_case_value(test, "memory's difference", memcmp(memory, wanted_memory, sizeof memory), 0);
    check_case_value(test, "the cycles", z80.cycle, test->cycles);
}

static void check_cases(const InstructionCase *cases, size_t count) {
    for (size_t k = 0; k < count; k++) check_case(&cases[k]);
}

TEST(the_z80_loads_by_every_addressing_mode) {
    static const InstructionCase CASES[] = {
        {"ld b,c", "41", "bc=12", "bc=1212", 4},
        {"ld d,$34", "16 34", "", "de=3400", 7},
        {"ld a,(hl)", "7E", "hl=2000 @2000=56", "af=5600", 7},
        {"ld (hl),$56", "36 56", "hl=2000", "@2000=56", 10},
        {"ld (de),a", "12", "af=700 de=2000", "@2000=7", 7},
        {"ld a,($2000)", "3A 00 20", "@2000=7", "af=700", 13},
        {"ld e,(ix-1)", "DD 5E FF", "ix=2001 @2000=7", "de=7", 19},
        {"ld (iy+2),9", "FD 36 02 09", "iy=2000", "@2002=9", 19},
        {"ld bc,$1234", "01 34 12", "", "bc=1234", 10},
        {"ld hl,($2000)", "2A 00 20", "@2000=34 @2001=12", "hl=1234", 16},
        {"ld ($2000),de", "ED 53 00 20", "de=1234", "@2000=34 @2001=12", 20},
        {"ld sp,ix", "DD F9", "ix=1234", "sp=1234", 10},
        {"push bc", "C5", "bc=1234", "sp=7FFE @7FFE=34 @7FFF=12", 11},
        {"pop iy", "FD E1", "@8000=34 @8001=12", "iy=1234 sp=8002", 14},
        {"ex de,hl", "EB", "de=1 hl=2", "de=2 hl=1", 4},
        {"ex af,af'", "08", "af=101 af'=202", "af=202 af'=101", 4},
        {"exx", "D9", "bc=1 de=2 hl'=3", "bc=0 de=0 hl=3 bc'=1 de'=2 hl'=0", 4},
        {"ex (sp),hl", "E3", "hl=1234 @8000=1", "hl=1 @8000=34 @8001=12", 19},
        {"in a,($10)", "DB 10", "", "af=FF00", 11},
        {"out (c),a", "ED 79", "", "", 12},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(the_z80_does_arithmetic_and_logic) {
    static const InstructionCase CASES[] = {
        {"add a,b", "80", "af=7F00 bc=100", "af=8094", 4},
        {"add a,1", "C6 01", "af=FF00", "af=51", 7},
        {"adc a,(hl)", "8E", "af=E01 hl=2000 @2000=1", "af=1010", 7},
        {"sub b", "90", "af=8000 bc=100", "af=7F16", 4},
        {"sbc a,a", "9F", "af=1", "af=FF93", 4},
        {"cp 5", "FE 05", "af=500", "af=542", 7},
        {"and $F", "E6 0F", "af=F001", "af=54", 7},
        {"or (ix+0)", "DD B6 00", "af=8000 ix=2000", "af=8080", 19},
        {"xor b", "A8", "af=100 bc=200", "af=304", 4},
        {"inc a", "3C", "af=7F01", "af=8095", 4},
        {"dec (hl)", "35", "hl=2000 @2000=1", "@2000=0 af=42", 11},
        {"neg", "ED 44", "af=8000", "af=8087", 8},
        {"cpl", "2F", "af=F00", "af=F012", 4},
        {"daa", "27", "af=3C00", "af=4214", 4},
        {"daa", "27", "af=9A00", "af=55", 4},
        {"scf", "37", "af=12", "af=1", 4},
        {"ccf", "3F", "af=1", "af=10", 4},
        {"add hl,de", "19", "hl=FFFF de=1", "hl=0 af=11", 11},
        {"adc hl,bc", "ED 4A", "hl=7FFF af=1", "hl=8000 af=94", 15},
        {"sbc hl,de", "ED 52", "hl=2 de=1 af=1", "hl=0 af=42", 15},
        {"add ix,sp", "DD 39", "ix=1", "ix=8001", 15},
        {"dec bc", "0B", "", "bc=FFFF", 6},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(the_z80_shifts_and_works_on_bits) {
    static const InstructionCase CASES[] = {
        {"rlca", "07", "af=8100", "af=301", 4},
        {"rra", "1F", "af=100", "af=1", 4},
        {"rl b", "CB 10", "bc=8000", "bc=0 af=45", 8},
        {"rrc (hl)", "CB 0E", "hl=2000 @2000=1", "@2000=80 af=81", 15},
        {"sla c", "CB 21", "bc=C1", "bc=82 af=85", 8},
        {"sra d", "CB 2A", "de=8100", "de=C000 af=85", 8},
        {"srl (iy+1)", "FD CB 01 3E", "iy=2000 @2001=80", "@2001=40", 23},
        {"rld", "ED 6F", "af=7A00 hl=2000 @2000=31", "af=7300 @2000=1A", 18},
        {"rrd", "ED 67", "af=8400 hl=2000 @2000=20", "af=8080 @2000=42", 18},
        {"bit 0,(hl)", "CB 46", "hl=2000 @2000=1 af=41", "af=11", 12},
        {"set 7,e", "CB FB", "", "de=80", 8},
        {"res 0,(ix+0)", "DD CB 00 86", "ix=2000 @2000=3", "@2000=2", 23},
    };
    check_cases(CASES, COUNT_OF(CASES));
}

TEST(the_z80_jumps_calls_and_repeats) {
    static const InstructionCase CASES[] = {
        {"nop", "00", "", "", 4},
        {"jp $2000", "C3 00 20", "", "pc=2000", 10},
        {"jp pe,$2000", "EA 00 20", "", "", 10},
        {"jp m,$2000", "FA 00 20", "af=80", "pc=2000", 10},
        {"jp (hl)", "E9", "hl=2000", "pc=2000", 4},
        {"jr nz,$-2", "20 FC", "", "pc=FFE", 12},
        {"jr c,$-2", "38 FC", "", "", 7},
        {"djnz $+4", "10 02", "bc=200", "bc=100 pc=1004", 13},
        {"djnz $+4", "10 02", "bc=100", "bc=0", 8},
        {"call $2000", "CD 00 20", "", "pc=2000 sp=7FFE @7FFE=3 @7FFF=10", 17},
        {"call z,$2000", "CC 00 20", "", "", 10},
        {"ret", "C9", "@8001=20", "pc=2000 sp=8002", 10},
        {"ret nc", "D0", "@8001=20", "pc=2000 sp=8002", 11},
        {"ret z", "C8", "", "", 5},
        {"reti", "ED 4D", "@8001=20", "pc=2000 sp=8002", 14},
        {"rst $38", "FF", "", "pc=38 sp=7FFE @7FFE=1 @7FFF=10", 11},
        {"ldir", "ED B0", "hl=2000 de=3000 bc=2 @2000=7",
         "hl=2001 de=3001 bc=1 @3000=7 af=4 pc=1000", 21},
        {"lddr", "ED B8", "hl=2000 de=3000 bc=1 @2000=7", "hl=1FFF de=2FFF bc=0 @3000=7", 16},
        {"cpir", "ED B1", "af=700 hl=2000 bc=5 @2000=7", "hl=2001 bc=4 af=746", 16},
    };
    check_cases(CASES, COUNT_OF(CASES));
}
