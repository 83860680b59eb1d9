/* Tests and changes of single bits: of a whole data register, or of a byte elsewhere. */
#include "vdpmodel/m68k/forms.h"

typedef enum { TEST, CHANGE, CLEAR, SET } BitOperation;

INLINE void on_bit(Step *s, Mode mode, BitOperation operation, uint32_t number) {
    M68kRegisters *state = &s->cpu->state;
    Operand operand = main_operand(s, mode, mode == MODE_DATA ? M68K_LONG : M68K_BYTE);
    const uint32_t bit = 1U << number % (8 * operand.size), value = read_operand(s, &operand);
    set_negative_and_zero(state, is_negative(state), !(value & bit));
    if (!in_memory(mode)) s->spent += operation == CLEAR ? 4 : 2;
    if (operation == TEST) return;
    if (bit > 0xFFFF) s->spent += 2;
    write_back(s, &operand,
               operation == CHANGE  ? value ^ bit
               : operation == CLEAR ? value & ~bit
                                    : value | bit);
}

INLINE void by_register(Step *s, Mode mode, BitOperation operation) {
    on_bit(s, mode, operation, *data_register(s, high_number(s)));
}

INLINE void by_immediate(Step *s, Mode mode, BitOperation operation) {
    on_bit(s, mode, operation, fetch_immediate(s, M68K_BYTE));
}

// clang-format off
#define NOT_IMMEDIATE(X, ...) DATA_ALTERABLE(X, __VA_ARGS__) PC_RELATIVE(X, __VA_ARGS__)

#define FORMS(FAST, RARE) \
    FAST(btst, 0xF1C0, 0x0100, DATA_MODES, by_register, TEST) \
    FAST(bchg, 0xF1C0, 0x0140, DATA_ALTERABLE, by_register, CHANGE) \
    FAST(bclr, 0xF1C0, 0x0180, DATA_ALTERABLE, by_register, CLEAR) \
    FAST(bset, 0xF1C0, 0x01C0, DATA_ALTERABLE, by_register, SET) \
    FAST(btsti, 0xFFC0, 0x0800, NOT_IMMEDIATE, by_immediate, TEST) \
    FAST(bchgi, 0xFFC0, 0x0840, DATA_ALTERABLE, by_immediate, CHANGE) \
    FAST(bclri, 0xFFC0, 0x0880, DATA_ALTERABLE, by_immediate, CLEAR) \
    FAST(bseti, 0xFFC0, 0x08C0, DATA_ALTERABLE, by_immediate, SET)
// clang-format on

DEFINE_FORMS(M68K_BIT_FORMS, FORMS);
