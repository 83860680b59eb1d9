/* Arithmetic and logic on one operand. */
#include "vdpmodel/m68k/alu.h"
#include "vdpmodel/m68k/forms.h"

/* Each of these is an operation on a constant and the operand, CLR too, which is why it reads. */
INLINE void combine(Step *s, Mode mode, Operation operation, uint32_t constant, M68kSize size) {
    Operand operand = main_operand(s, mode, size);
    const uint32_t value = read_operand(s, &operand);
    write_back(s, &operand, operate(&s->cpu->state, operation, constant, value, size));
    if (mode == MODE_DATA && (size == M68K_LONG || operation == SBCD)) s->spent += 2;
}

INLINE void test(Step *s, Mode mode, M68kSize size) {
    set_logic_flags(&s->cpu->state, read_source(s, mode, size), size);
}

INLINE void test_and_set(Step *s, Mode mode) {
    Operand operand = main_operand(s, mode, M68K_BYTE);
    const uint32_t value = set_logic_flags(&s->cpu->state, read_operand(s, &operand), M68K_BYTE);
    if (mode != MODE_DATA) s->spent += 2;
    if (mode != MODE_DATA && s->cpu->tas_cannot_write)
        s->spent += BUS_CYCLES;
    else
        write_back(s, &operand, value | 0x80);
}

INLINE void set_by_condition(Step *s, Mode mode) {
    Operand operand = main_operand(s, mode, M68K_BYTE);
    const bool met = holds(&s->cpu->state, s->opcode_high & 15);
    read_operand(s, &operand);
    write_back(s, &operand, met ? 0xFF : 0);
    if (mode == MODE_DATA && met) s->spent += 2;
}

INLINE void widen(Step *s, UNUSED Mode mode, M68kSize size) {
    uint32_t *target = data_register(s, low_number(s));
    const uint32_t value = (uint32_t)sign_extend(*target, size / 2);
    set_low_part(target, size, set_logic_flags(&s->cpu->state, value, size));
}

INLINE void swap_halves(Step *s, UNUSED Mode mode) {
    uint32_t *target = data_register(s, low_number(s));
    *target = set_logic_flags(&s->cpu->state, *target << 16 | *target >> 16, M68K_LONG);
}

// clang-format off
#define FORMS(FAST, RARE) \
    SIZED(FAST, tst, 0xFFC0, 0x4A00, DATA_ALTERABLE, test) \
    SIZED(FAST, clr, 0xFFC0, 0x4200, DATA_ALTERABLE, combine, AND, 0) \
    SIZED(FAST, neg, 0xFFC0, 0x4400, DATA_ALTERABLE, combine, SUB, 0) \
    SIZED(FAST, not, 0xFFC0, 0x4600, DATA_ALTERABLE, combine, EOR, UINT32_MAX) \
    SIZED(RARE, negx, 0xFFC0, 0x4000, DATA_ALTERABLE, combine, SUBX, 0) \
    RARE(nbcd, 0xFFC0, 0x4800, DATA_ALTERABLE, combine, SBCD, 0, M68K_BYTE) \
    RARE(tas, 0xFFC0, 0x4AC0, DATA_ALTERABLE, test_and_set) \
    FAST(scc, 0xF0C0, 0x50C0, DATA_ALTERABLE, set_by_condition) \
    FAST(ext_w, 0xFFF8, 0x4880, NO_MODE, widen, M68K_WORD) \
    FAST(ext_l, 0xFFF8, 0x48C0, NO_MODE, widen, M68K_LONG) \
    FAST(swap, 0xFFF8, 0x4840, NO_MODE, swap_halves)
// clang-format on

DEFINE_FORMS(M68K_UNARY_FORMS, FORMS);
