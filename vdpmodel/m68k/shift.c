/* Shifts and rotations. */
#include "vdpmodel/m68k/forms.h"

/* In the order of their encodings. */
typedef enum { ARITHMETIC, LOGICAL, THROUGH_EXTEND, ROTATION } Shift;
typedef enum { RIGHT, LEFT } Direction;

typedef struct {
    uint64_t value;
    bool carry;
} Shifted;

/* Rotates the low `bits` of a value, by less than that many. */
INLINE uint64_t rotate(uint64_t value, unsigned bits, Direction direction, unsigned count) {
    const unsigned left = direction == LEFT ? count : bits - count;
    return value << left | value >> (bits - left);
}

/* `count` is 1 to 63. */
INLINE Shifted move_bits(uint64_t value, bool extend, Shift shift, Direction direction,
                         unsigned count, M68kSize size) {
    const unsigned bits = 8 * size;
    if (shift == THROUGH_EXTEND) {
        value = rotate((uint64_t)extend << bits | value, bits + 1, direction, count % (bits + 1));
        return (Shifted){value, value >> bits & 1};
    }
    if (shift == ROTATION) {
        value = rotate(value, bits, direction, count % bits);
        return (Shifted){value, value >> (direction == LEFT ? 0 : bits - 1) & 1};
    }
    if (direction == LEFT) return (Shifted){value << count, value << count >> bits & 1};
    const int64_t wide = shift == ARITHMETIC ? sign_extend((uint32_t)value, size) : (int64_t)value;
    return (Shifted){(uint64_t)(wide >> count), wide >> (count - 1) & 1};
}

INLINE uint32_t shifted(M68kRegisters *state, uint32_t value, Shift shift, Direction direction,
                        unsigned count, M68kSize size) {
    if (count == 0) {
        set_logic_flags(state, value, size);
        state->carry = shift == THROUGH_EXTEND && state->extend;
        return value;
    }
    const Shifted out = move_bits(value, state->extend, shift, direction, count, size);
    const uint32_t result = set_logic_flags(state, (uint32_t)out.value, size);
    state->carry = out.carry;
    if (shift != ROTATION) state->extend = out.carry;
    /* The sign changed on the way if shifting back does not restore the value. */
    if (shift == ARITHMETIC && direction == LEFT)
        state->overflow = (int64_t)sign_extend(result, size) >> count != sign_extend(value, size);
    return result;
}

INLINE void shift_register(Step *s, UNUSED Mode mode, Shift shift, Direction direction,
                           bool by_register, M68kSize size) {
    const unsigned count = by_register ? *data_register(s, high_number(s)) % 64 : quick_number(s);
    Operand operand = main_operand(s, MODE_DATA, size);
    const uint32_t value = read_operand(s, &operand);
    write_back(s, &operand, shifted(&s->cpu->state, value, shift, direction, count, size));
    s->spent += (size == M68K_LONG ? 4 : 2) + 2 * count;
}

INLINE void shift_memory(Step *s, Mode mode) {
    Operand operand = main_operand(s, mode, M68K_WORD);
    const uint32_t value = read_operand(s, &operand);
    write_back(
        s, &operand,
        shifted(&s->cpu->state, value, s->opcode_high >> 1 & 3, s->opcode_high & 1, 1, M68K_WORD));
}

// clang-format off
#define COUNTS(FAST, name, shift, direction) \
    SIZED(FAST, name##_quick, 0xF1F8, 0xE000 | (direction) << 8 | (shift) << 3, NO_MODE, \
          shift_register, shift, direction, false) \
    SIZED(FAST, name, 0xF1F8, 0xE020 | (direction) << 8 | (shift) << 3, NO_MODE, \
          shift_register, shift, direction, true)

#define FORMS(FAST, RARE) \
    COUNTS(FAST, asr, ARITHMETIC, RIGHT) COUNTS(FAST, asl, ARITHMETIC, LEFT) \
    COUNTS(FAST, lsr, LOGICAL, RIGHT) COUNTS(FAST, lsl, LOGICAL, LEFT) \
    COUNTS(FAST, roxr, THROUGH_EXTEND, RIGHT) COUNTS(FAST, roxl, THROUGH_EXTEND, LEFT) \
    COUNTS(FAST, ror, ROTATION, RIGHT) COUNTS(FAST, rol, ROTATION, LEFT) \
    RARE(memory, 0xF8C0, 0xE0C0, MEMORY_ALTERABLE, shift_memory)
// clang-format on

DEFINE_FORMS(M68K_SHIFT_FORMS, FORMS);
