/* Arithmetic and its flags. */
#pragma once

#include "vdpmodel/z80/cpu.h"

enum {
    FLAG_C = 0x01,
    FLAG_N = 0x02,
    FLAG_P = 0x04, /* parity or overflow */
    FLAG_X = 0x08,
    FLAG_H = 0x10,
    FLAG_Y = 0x20,
    FLAG_Z = 0x40,
    FLAG_S = 0x80,
    FLAGS_XY = FLAG_X | FLAG_Y, /* undocumented: mostly those bits of the result */
    FLAGS_SZP = FLAG_S | FLAG_Z | FLAG_P,
};

INLINE void set_flags(Cpu *cpu, unsigned flags) {
    cpu->z80->q = cpu->f = (uint8_t)flags;
}

INLINE unsigned flag_if(bool condition, unsigned flag) {
    return condition * flag;
}

/* clang-format off */
#define IS_EVEN(n) (0x9669 >> ((n) % 16 ^ (n) / 16) & 1)
#define VALUE_FLAGS(n) (((n) & (FLAG_S | FLAGS_XY)) | ((n) == 0) * FLAG_Z)
#define LOGIC_FLAGS(n) (VALUE_FLAGS(n) | IS_EVEN(n) * FLAG_P)
/* H, P and C of a sum or a difference, from the carries into each bit of its top byte and out. */
#define CARRY_FLAGS(n) (((n) & FLAG_H) | (((n) ^ (n) >> 1) >> 5 & FLAG_P) | (n) >> 8)
/* All but C, by the result of INC and of DEC. */
#define UP_FLAGS(n) (VALUE_FLAGS(n) | ((n) % 16 == 0) * FLAG_H | ((n) == 0x80) * FLAG_P)
#define DOWN_FLAGS(n) (VALUE_FLAGS(n) | ((n) % 16 == 15) * FLAG_H | ((n) == 0x7F) * FLAG_P | FLAG_N)
#define EACH_4(F, n) F(n), F((n) + 1), F((n) + 2), F((n) + 3)
#define EACH_16(F, n) EACH_4(F, n), EACH_4(F, (n) + 4), EACH_4(F, (n) + 8), EACH_4(F, (n) + 12)
#define EACH_64(F, n) EACH_16(F, n), EACH_16(F, (n) + 16), EACH_16(F, (n) + 32), EACH_16(F, (n) + 48)
#define EACH_256(F, n) EACH_64(F, n), EACH_64(F, (n) + 64), EACH_64(F, (n) + 128), EACH_64(F, (n) + 192)
/* clang-format on */

static const struct {
    uint8_t value[256], logic[256], up[256], down[256], carry[512];
} FLAGS = {{EACH_256(VALUE_FLAGS, 0)},
           {EACH_256(LOGIC_FLAGS, 0)},
           {EACH_256(UP_FLAGS, 0)},
           {EACH_256(DOWN_FLAGS, 0)},
           {EACH_256(CARRY_FLAGS, 0), EACH_256(CARRY_FLAGS, 256)}};

INLINE unsigned logic_flags(uint8_t value) {
    return FLAGS.logic[value];
}

INLINE unsigned value_flags(uint8_t value) {
    return FLAGS.value[value];
}

INLINE unsigned parity_flag(uint8_t value) {
    return logic_flags(value) & FLAG_P;
}

/* NZ, Z, NC, C, PO, PE, P, M. */
INLINE bool holds(const Cpu *cpu, unsigned condition) {
    static const uint8_t flags[] = {FLAG_Z, FLAG_C, FLAG_P, FLAG_S};
    return ((cpu->f & flags[condition / 2]) != 0) == condition % 2;
}

INLINE unsigned carry_flags(unsigned carries) {
    return FLAGS.carry[carries % sizeof FLAGS.carry];
}

INLINE uint8_t add_bytes(Cpu *cpu, unsigned left, unsigned right, unsigned carry, bool subtracts) {
    const unsigned result = subtracts ? left - right - carry : left + right + carry;
    set_flags(cpu, value_flags((uint8_t)result) | carry_flags(left ^ right ^ result) |
                       flag_if(subtracts, FLAG_N));
    return (uint8_t)result;
}

INLINE uint16_t add_words(Cpu *cpu, unsigned left, unsigned right, unsigned carry, bool subtracts) {
    const unsigned result = subtracts ? left - right - carry : left + right + carry;
    set_flags(cpu, (result >> 8 & (FLAG_S | FLAGS_XY)) | flag_if((uint16_t)result == 0, FLAG_Z) |
                       carry_flags((left ^ right ^ result) >> 8) | flag_if(subtracts, FLAG_N));
    cpu->z80->wz = (uint16_t)(left + 1);
    spend(cpu, 7);
    return (uint16_t)result;
}

/* Takes the flags in `mask` from `flags` instead. */
INLINE void override_flags(Cpu *cpu, unsigned mask, unsigned flags) {
    set_flags(cpu, (cpu->f & ~mask) | (flags & mask));
}

enum { ALU_ADD, ALU_ADC, ALU_SUB, ALU_SBC, ALU_AND, ALU_XOR, ALU_OR, ALU_CP };

INLINE void accumulate(Cpu *cpu, unsigned operation, uint8_t value) {
    switch (operation) {
    case ALU_AND: set_flags(cpu, logic_flags(cpu->a &= value) | FLAG_H); break;
    case ALU_XOR: set_flags(cpu, logic_flags(cpu->a ^= value)); break;
    case ALU_OR: set_flags(cpu, logic_flags(cpu->a |= value)); break;
    case ALU_CP:
        add_bytes(cpu, cpu->a, value, 0, true);
        override_flags(cpu, FLAGS_XY, value);
        break;
    default:
        cpu->a = add_bytes(cpu, cpu->a, value, cpu->f & operation & FLAG_C, operation >= ALU_SUB);
    }
}

INLINE uint8_t count_byte(Cpu *cpu, uint8_t value, bool down) {
    const uint8_t result = (uint8_t)(down ? value - 1 : value + 1);
    set_flags(cpu, (cpu->f & FLAG_C) | (down ? FLAGS.down : FLAGS.up)[result]);
    return result;
}

/* RLC, RRC, RL, RR, SLA, SRA, SLL, SRL: the odd ones go right. */
INLINE uint8_t shift(Cpu *cpu, unsigned operation, uint8_t value) {
    const bool right = operation % 2;
    const unsigned out = right ? value & 1U : value >> 7U;
    const unsigned in = operation < 2    ? out
                        : operation < 4  ? cpu->f & FLAG_C
                        : operation == 5 ? value >> 7U
                                         : operation == 6;
    const uint8_t result = (uint8_t)(right ? value >> 1U | in << 7 : value * 2U | in);
    set_flags(cpu, logic_flags(result) | out);
    return result;
}

INLINE void adjust_decimal(Cpu *cpu) {
    const uint8_t before = cpu->a;
    const bool carries = cpu->f & FLAG_C || before > 0x99;
    const unsigned step =
        (cpu->f & FLAG_H || (before & 15) > 9 ? 0x06U : 0) | (carries ? 0x60U : 0);
    cpu->a = (uint8_t)(cpu->f & FLAG_N ? before - step : before + step);
    set_flags(cpu,
              logic_flags(cpu->a) | ((before ^ cpu->a) & FLAG_H) | (cpu->f & FLAG_N) | carries);
}
