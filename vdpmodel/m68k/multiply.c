/* Multiplication and division, whose times depend on the operands' bits. */
#include "vdpmodel/m68k/forms.h"

#include <stdlib.h>

INLINE unsigned ones(uint32_t bits) {
    return (unsigned)__builtin_popcount(bits);
}

INLINE void multiply(Step *s, Mode mode, bool is_signed) {
    const uint32_t source = read_source(s, mode, M68K_WORD);
    uint32_t *target = data_register(s, high_number(s));
    const uint32_t product =
        is_signed ? (uint32_t)((int16_t)*target * (int16_t)source) : (*target & 0xFFFF) * source;
    *target = set_logic_flags(&s->cpu->state, product, M68K_LONG);
    /* An addition for each 1, or when signed for each change between neighbouring bits. */
    s->spent += 34 + 2 * ones(is_signed ? (source ^ source << 1) & 0xFFFF : source);
}

/* Each of 15 steps takes longer unless its shift carries, and longer still if it gives a 0. */
static unsigned unsigned_division_cycles(uint32_t dividend, uint32_t divisor) {
    const uint32_t quotient = dividend / divisor;
    unsigned cycles = 132 - 2 * ones(quotient >> 1);
    if (divisor <= 0x8000) return cycles;
    for (unsigned left = 16; left > 1; left--)
        if ((dividend >> left) - (quotient >> left) * divisor >= 0x8000) cycles -= 2;
    return cycles;
}

static void overflow(M68kRegisters *state) {
    set_logic_flags(state, UINT32_MAX, M68K_LONG);
    state->overflow = true;
}

/* These return their cycles. */
static unsigned divide_unsigned(M68kRegisters *state, uint32_t *target, uint32_t divisor) {
    const uint32_t dividend = *target;
    if (dividend >> 16 >= divisor) {
        overflow(state);
        return 6;
    }
    *target = dividend % divisor << 16 | set_logic_flags(state, dividend / divisor, M68K_WORD);
    return unsigned_division_cycles(dividend, divisor);
}

static unsigned divide_signed(M68kRegisters *state, uint32_t *target, int32_t divisor) {
    const int64_t dividend = (int32_t)*target, quotient = dividend / divisor;
    const unsigned negation = dividend < 0 ? 2 : 0;
    if (quotient == (int16_t)quotient)
        *target = (uint32_t)(dividend % divisor) << 16 |
                  set_logic_flags(state, (uint16_t)quotient, M68K_WORD);
    else
        overflow(state);
    if (llabs(quotient) > 0xFFFF) return 12 + negation;
    const unsigned signs = divisor < 0 ? 2 + negation : 3 * negation;
    return 146 + signs - 2 * ones((uint32_t)llabs(quotient) >> 1);
}

INLINE void divide(Step *s, Mode mode, bool is_signed) {
    M68kRegisters *state = &s->cpu->state;
    const uint32_t divisor = read_source(s, mode, M68K_WORD);
    uint32_t *target = data_register(s, high_number(s));
    if (divisor) {
        s->spent += is_signed ? divide_signed(state, target, (int16_t)divisor)
                              : divide_unsigned(state, target, divisor);
        return;
    }
    set_logic_flags(state, is_signed ? 0 : *target >> 16, M68K_WORD);
    s->spent += 4;
    trap(s, M68K_ZERO_DIVIDE);
}

// clang-format off
#define FORMS(FAST, RARE) \
    FAST(mulu, 0xF1C0, 0xC0C0, DATA_MODES, multiply, false) \
    FAST(muls, 0xF1C0, 0xC1C0, DATA_MODES, multiply, true) \
    RARE(divu, 0xF1C0, 0x80C0, DATA_MODES, divide, false) \
    RARE(divs, 0xF1C0, 0x81C0, DATA_MODES, divide, true)
// clang-format on

DEFINE_FORMS(M68K_MULTIPLY_FORMS, FORMS);
