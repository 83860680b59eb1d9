/* Addition, subtraction and logic, with their flags. */
#pragma once

#include "vdpmodel/m68k/flags.h"

typedef enum { ADD, SUB, CMP, AND, OR, EOR, ADDX, SUBX, ABCD, SBCD } Operation;

/* Works at the top of 32 bits, where the host's own carry and overflow are those of any size. */
INLINE uint32_t add_or_subtract(M68kRegisters *state, Operation operation, uint32_t target,
                                uint32_t source, M68kSize size) {
    const unsigned shift = 32 - 8 * size;
    const uint32_t a = target << shift, b = source << shift;
    int32_t result;
    state->overflow = operation == ADD ? __builtin_add_overflow((int32_t)a, (int32_t)b, &result)
                                       : __builtin_sub_overflow((int32_t)a, (int32_t)b, &result);
    state->carry = operation == ADD ? (uint32_t)result < a : a < b;
    if (operation != CMP) state->extend = state->carry;
    state->result = result;
    return operation == ADD ? target + source : target - source;
}

/* The operations of many precisions clear Z and never set it. */
INLINE uint32_t chained(M68kRegisters *state, uint32_t result, bool carry, M68kSize size) {
    const int32_t value = sign_extend(result, size);
    set_negative_and_zero(state, value < 0, is_zero(state) & (value == 0));
    state->extend = state->carry = carry;
    return result;
}

INLINE uint32_t with_extend(M68kRegisters *state, bool adds, uint32_t target, uint32_t source,
                            M68kSize size) {
    const uint64_t a = target & size_mask(size), b = source & size_mask(size);
    const uint64_t result = adds ? a + b + state->extend : a - b - state->extend;
    state->overflow = ((a ^ result) & (adds ? ~(a ^ b) : a ^ b)) >> (8 * size - 1) & 1;
    return chained(state, (uint32_t)result, result >> (8 * size) & 1, size);
}

/* A binary sum, then 6 more or less in each digit that carried. V shows the correction turning the
 * top bit, and digits over 9 come out as the chip leaves them. */
INLINE uint32_t decimal(M68kRegisters *state, bool adds, uint32_t target, uint32_t source) {
    const uint32_t a = target & 0xFF, b = source & 0xFF;
    const uint32_t binary = adds ? a + b + state->extend : a - b - state->extend;
    uint32_t carries = (a ^ b ^ binary) & 0x110;
    if (adds) carries |= ((binary + 0x66) ^ binary) & 0x110;
    const uint32_t correction = (carries >> 4) * 6;
    const uint32_t result = adds ? binary + correction : binary - correction;
    state->overflow = (adds ? ~binary & result : binary & ~result) & 0x80;
    return chained(state, result, (carries | result) & 0x100, M68K_BYTE);
}

/* Only the low `size` bytes of the operands and of the result count. */
INLINE uint32_t operate(M68kRegisters *state, Operation operation, uint32_t target, uint32_t source,
                        M68kSize size) {
    switch (operation) {
    case AND: return set_logic_flags(state, target & source, size);
    case OR: return set_logic_flags(state, target | source, size);
    case EOR: return set_logic_flags(state, target ^ source, size);
    case ADDX:
    case SUBX: return with_extend(state, operation == ADDX, target, source, size);
    case ABCD:
    case SBCD: return decimal(state, operation == ABCD, target, source);
    default: return add_or_subtract(state, operation, target, source, size);
    }
}
