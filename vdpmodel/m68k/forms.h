/* Turns a list of instruction forms into handlers and the table that decodes them.
 *
 * A file writes each operation once, as `body(Step *, Mode, arguments...)`, and lists its forms as
 *
 *     FAST(name, mask, bits, MODES, body, arguments...)
 *
 * An opcode has the form if `(opcode & mask) == bits` and its low six bits are one of the MODES.
 * FAST makes a handler for each mode, with the mode and the arguments as constants. RARE makes one
 * handler that works out the mode as it runs. The first form that fits an opcode is taken. */
#pragma once

#include "vdpmodel/m68k/flags.h"
#include "vdpmodel/m68k/operand.h"

typedef struct {
    uint16_t mask, bits;
    M68kHandler *handler; /* NULL ends a table */
} Form;

extern const Form M68K_MOVE_FORMS[], M68K_TRANSFER_FORMS[], M68K_BINARY_FORMS[], M68K_UNARY_FORMS[],
    M68K_MULTIPLY_FORMS[], M68K_SHIFT_FORMS[], M68K_BIT_FORMS[], M68K_FLOW_FORMS[],
    M68K_SYSTEM_FORMS[];

/* Sets of modes, as Motorola's manual groups them. */
// clang-format off
#define NO_MODE(X, ...) X(NONE, __VA_ARGS__)
#define CONTROL_ALTERABLE(X, ...) \
    X(INDIRECT, __VA_ARGS__) X(DISPLACED, __VA_ARGS__) X(INDEXED, __VA_ARGS__) \
    X(SHORT, __VA_ARGS__) X(ABSOLUTE, __VA_ARGS__)
#define PC_RELATIVE(X, ...) X(RELATIVE, __VA_ARGS__) X(RELATIVE_INDEXED, __VA_ARGS__)
#define CONTROL(X, ...) CONTROL_ALTERABLE(X, __VA_ARGS__) PC_RELATIVE(X, __VA_ARGS__)
#define MEMORY_ALTERABLE(X, ...) \
    CONTROL_ALTERABLE(X, __VA_ARGS__) X(INCREMENT, __VA_ARGS__) X(DECREMENT, __VA_ARGS__)
#define DATA_ALTERABLE(X, ...) X(DATA, __VA_ARGS__) MEMORY_ALTERABLE(X, __VA_ARGS__)
#define DATA_MODES(X, ...) \
    DATA_ALTERABLE(X, __VA_ARGS__) PC_RELATIVE(X, __VA_ARGS__) X(IMMEDIATE, __VA_ARGS__)
#define ALL_MODES(X, ...) DATA_MODES(X, __VA_ARGS__) X(ADDRESS, __VA_ARGS__)

/* Three forms, with the size in bits 7 and 6 and as the body's last argument. */
#define SIZED(FORM, name, mask, bits, MODES, ...) \
    FORM(name##_b, mask, bits, MODES, __VA_ARGS__, M68K_BYTE) \
    FORM(name##_w, mask, (bits) | 0x40, MODES, __VA_ARGS__, M68K_WORD) \
    FORM(name##_l, mask, (bits) | 0x80, MODES, __VA_ARGS__, M68K_LONG)

#define MODE_MASK(mode) ((mode) == MODE_NONE ? 0 : (mode) < MODE_SHORT ? 070 : 077)
#define MODE_BITS(mode) \
    ((mode) == MODE_NONE ? 0 : (mode) < MODE_SHORT ? (mode) << 3 : 070 + (mode) - MODE_SHORT)

#define HANDLER(name, mode, body, ...) \
    static void name(M68k *cpu, const uint8_t *code, int32_t budget) { \
        Step step = {cpu, code, code + 2, budget, code[0], code[1], .fault_pc_offset = 2}; \
        body(&step, mode, ##__VA_ARGS__); \
        finish(&step); \
    }
#define ROW(mode, handler, mask, bits) \
    {(mask) | MODE_MASK(MODE_##mode), (bits) | MODE_BITS(MODE_##mode), handler},

#define MODE_HANDLER(mode, name, ...) HANDLER(name##_##mode, MODE_##mode, __VA_ARGS__)
#define MODE_ROW(mode, name, mask, bits) ROW(mode, name##_##mode, mask, bits)
#define FAST_HANDLERS(name, mask, bits, MODES, ...) MODES(MODE_HANDLER, name, __VA_ARGS__)
#define FAST_ROWS(name, mask, bits, MODES, ...) MODES(MODE_ROW, name, mask, bits)
#define RARE_HANDLER(name, mask, bits, MODES, ...) HANDLER(name##_ANY, mode_of(code[1]), __VA_ARGS__)
#define RARE_ROWS(name, mask, bits, MODES, ...) MODES(ROW, name##_ANY, mask, bits)

#define DEFINE_FORMS(table, FORMS) \
    FORMS(FAST_HANDLERS, RARE_HANDLER) \
    const Form table[] = {FORMS(FAST_ROWS, RARE_ROWS){0}}
// clang-format on

/* For a body whose opcode names no mode. */
#define UNUSED __attribute__((unused))
