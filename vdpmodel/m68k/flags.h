/* The condition codes and the status register. */
#pragma once

#include "vdpmodel/m68k/step.h"

typedef enum {
    IF_TRUE,
    IF_FALSE,
    IF_HI,
    IF_LS,
    IF_CC,
    IF_CS,
    IF_NE,
    IF_EQ,
    IF_VC,
    IF_VS,
    IF_PL,
    IF_MI,
    IF_GE,
    IF_LT,
    IF_GT,
    IF_LE,
} Condition;

INLINE bool is_negative(const M68kRegisters *state) {
    return state->result < 0;
}

INLINE bool is_zero(const M68kRegisters *state) {
    return (uint32_t)state->result == 0;
}

INLINE void set_negative_and_zero(M68kRegisters *state, bool negative, bool zero) {
    state->result = (negative ? INT64_MIN : 0) + !zero;
}

/* The flags of a move or a logical operation. */
INLINE uint32_t set_logic_flags(M68kRegisters *state, uint32_t value, M68kSize size) {
    state->result = sign_extend(value, size);
    state->overflow = state->carry = false;
    return value;
}

/* Each odd condition is the opposite of the one before. */
INLINE bool holds(const M68kRegisters *state, Condition condition) {
    const bool opposite = condition & 1;
    switch (condition & ~1U) {
    case IF_HI: return (!state->carry && !is_zero(state)) != opposite;
    case IF_CC: return !state->carry != opposite;
    case IF_NE: return !is_zero(state) != opposite;
    case IF_VC: return !state->overflow != opposite;
    case IF_PL: return !is_negative(state) != opposite;
    case IF_GE: return (is_negative(state) == state->overflow) != opposite;
    case IF_GT: return ((is_negative(state) == state->overflow) && !is_zero(state)) != opposite;
    default: return !opposite;
    }
}

INLINE void set_condition_codes(M68kRegisters *state, unsigned codes) {
    state->extend = codes & 16;
    set_negative_and_zero(state, codes & 8, codes & 4);
    state->overflow = codes & 2;
    state->carry = codes & 1;
}

INLINE uint16_t status_register(const M68kRegisters *state) {
    return (uint16_t)(state->system << 8 | state->extend << 4 | is_negative(state) << 3 |
                      is_zero(state) << 2 | state->overflow << 1 | state->carry);
}

INLINE void set_system_byte(M68kRegisters *state, uint8_t system) {
    if ((system ^ state->system) & SYSTEM_SUPERVISOR) {
        const uint32_t stack = state->r[SP];
        state->r[SP] = state->other_sp;
        state->other_sp = stack;
    }
    state->system = system;
}

INLINE void set_status_register(M68kRegisters *state, uint16_t status) {
    set_system_byte(state,
                    (uint8_t)(status >> 8) & (SYSTEM_TRACE | SYSTEM_SUPERVISOR | SYSTEM_MASK));
    set_condition_codes(state, status);
}
