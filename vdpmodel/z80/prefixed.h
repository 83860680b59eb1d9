/* The opcodes after CB and ED. They are rarer, and decoded as they run. */
#pragma once

#include "vdpmodel/z80/instructions.h"

/* Shifts, BIT, RES and SET. With an index the operand is always in memory, and the result also goes
 * to the register that the opcode names. */
INLINE void bit_instruction(Cpu *cpu, bool indexed) {
    const uint16_t address = operand_address(cpu, indexed, 2);
    const uint8_t opcode = indexed ? next_byte(cpu) : next_opcode(cpu);
    const unsigned y = opcode >> 3 & 7U, z = opcode & 7U, bit = 1U << y;
    const bool in_memory = indexed || z == AT_HL;
    uint8_t value = in_memory ? read_byte(cpu, address) : reg(cpu, z, false);
    spend(cpu, in_memory);
    switch (opcode >> 6) {
    case 0: value = shift(cpu, y, value); break;
    case 1:
        set_flags(cpu, (cpu->f & FLAG_C) | FLAG_H | (value & bit & FLAG_S) |
                           flag_if(!(value & bit), FLAG_Z | FLAG_P) |
                           ((in_memory ? high_byte(cpu->z80->wz) : value) & FLAGS_XY));
        return;
    case 2: value &= (uint8_t)~bit; break;
    default: value |= (uint8_t)bit;
    }
    if (in_memory) write_byte(cpu, address, value);
    if (z != AT_HL) set_reg(cpu, z, false, value);
}

/* A block instruction's X and Y are bits 3 and 1 of a sum of its own. */
INLINE unsigned block_flags(const Cpu *cpu, unsigned sum) {
    return (sum & FLAG_X) | (sum << 4 & FLAG_Y) | flag_if(cpu->bc != 0, FLAG_P);
}

/* These three return whether the repeating form goes on. */
INLINE bool block_load(Cpu *cpu, uint16_t address, int step) {
    const uint8_t value = read_byte(cpu, address);
    write_byte(cpu, cpu->de, value);
    cpu->de = (uint16_t)(cpu->de + step);
    cpu->bc--;
    spend(cpu, 2);
    set_flags(cpu, (cpu->f & (FLAG_S | FLAG_Z | FLAG_C)) | block_flags(cpu, value + cpu->a));
    return cpu->bc != 0;
}

INLINE bool block_compare(Cpu *cpu, uint16_t address, int step) {
    const unsigned carry = cpu->f & FLAG_C;
    const unsigned difference = add_bytes(cpu, cpu->a, read_byte(cpu, address), 0, true);
    cpu->bc--;
    cpu->z80->wz = (uint16_t)(cpu->z80->wz + step);
    spend(cpu, 5);
    override_flags(cpu, FLAGS_XY | FLAG_P | FLAG_C,
                   block_flags(cpu, difference - ((cpu->f & FLAG_H) != 0)) | carry);
    return cpu->bc != 0 && difference != 0;
}

INLINE bool block_port(Cpu *cpu, uint16_t address, int step, bool reads, bool repeats) {
    const uint16_t port = reads ? cpu->bc : (uint16_t)(cpu->bc - 0x100);
    spend(cpu, 1);
    const uint8_t value = reads ? use_port(cpu, true, port, 0) : read_byte(cpu, address);
    if (reads) write_byte(cpu, address, value);
    if (!reads) use_port(cpu, false, port, value);
    cpu->bc -= 0x100;
    cpu->z80->wz = (uint16_t)(port + step);

    const uint8_t b = high_byte(cpu->bc);
    const unsigned sum = value + (reads ? cpu->z80->wz : cpu->hl) % 256U;
    const bool carries = sum > 0xFF, negative = value & 0x80;
    unsigned half = flag_if(carries, FLAG_H), parity_of = (sum & 7) ^ b;
    if (repeats && b) {
        /* The cycles that step back to the opcode pass B through the adder once more. */
        const unsigned stepped = !carries ? b : negative ? b - 1U : b + 1U;
        half = (stepped ^ b) & FLAG_H;
        parity_of ^= stepped & 7;
    }
    set_flags(cpu, value_flags(b) | half | parity_flag((uint8_t)parity_of) |
                       flag_if(negative, FLAG_N) | carries);
    return b != 0;
}

/* LDI, CPI, INI, OUTI, and their forms that go down or repeat. */
INLINE void block_instruction(Cpu *cpu, unsigned y, unsigned z) {
    const int step = y % 2 ? -1 : 1;
    const bool repeats = y >= 6;
    const uint16_t address = cpu->hl;
    cpu->hl = (uint16_t)(address + step);
    const bool goes_on = z == 0   ? block_load(cpu, address, step)
                         : z == 1 ? block_compare(cpu, address, step)
                                  : block_port(cpu, address, step, z == 2, repeats);
    if (!repeats || !goes_on) return;
    cpu->pc -= 2;
    cpu->z80->wz = cpu->pc + 1U;
    spend(cpu, 5);
    override_flags(cpu, FLAGS_XY, high_byte(cpu->pc));
}

/* IN r,(C) and OUT (C),r. In the place of (HL), one only sets the flags and the other sends 0. */
INLINE void transfer_port_c(Cpu *cpu, unsigned number, bool reads) {
    const uint8_t sent = number == AT_HL ? 0 : reg(cpu, number, false);
    const uint8_t value = use_port(cpu, reads, cpu->bc, sent);
    cpu->z80->wz = cpu->bc + 1U;
    if (!reads) return;
    if (number != AT_HL) set_reg(cpu, number, false, value);
    set_flags(cpu, logic_flags(value) | (cpu->f & FLAG_C));
}

/* LD I,A, LD R,A, LD A,I and LD A,R */
INLINE void transfer_special(Cpu *cpu, bool is_r, bool to_a) {
    Z80 *z80 = cpu->z80;
    uint8_t *special = is_r ? &z80->r : &z80->i;
    spend(cpu, 1);
    update_r(cpu);
    if (is_r) cpu->run->steady_until = INT64_MIN; /* R differs from pass to pass */
    if (!to_a) {
        *special = cpu->a;
        return;
    }
    cpu->a = *special;
    set_flags(cpu, value_flags(cpu->a) | flag_if(z80->iff2, FLAG_P) | (cpu->f & FLAG_C));
    z80->after_ld_a_ir = is_last_instruction(cpu);
}

/* RRD and RLD */
INLINE void rotate_digits(Cpu *cpu, bool left) {
    const unsigned value = read_byte(cpu, cpu->hl), digit = cpu->a & 15U;
    spend(cpu, 4);
    write_byte(cpu, cpu->hl, (uint8_t)(left ? value << 4 | digit : digit << 4 | value >> 4));
    cpu->a = (uint8_t)((cpu->a & 0xF0U) | (left ? value >> 4 : value & 15));
    cpu->z80->wz = cpu->hl + 1U;
    set_flags(cpu, logic_flags(cpu->a) | (cpu->f & FLAG_C));
}

/* Opcodes with no meaning do nothing. */
INLINE void extended_instruction(Cpu *cpu) {
    static const uint8_t interrupt_modes[] = {0, 0, 1, 2};
    const uint8_t opcode = next_opcode(cpu);
    const unsigned x = opcode >> 6U, y = opcode >> 3 & 7U, z = opcode & 7U;
    if (x == 2 && y >= 4 && z < 4) block_instruction(cpu, y, z);
    if (x != 1) return;
    switch (z) {
    case 0:
    case 1: transfer_port_c(cpu, y, z == 0); break;
    case 2: /* SBC HL,rr and ADC HL,rr */
        cpu->hl = add_words(cpu, cpu->hl, pair(cpu, y / 2, false), cpu->f & FLAG_C, y % 2 == 0);
        break;
    case 3: transfer_pair(cpu, y / 2, false, y % 2); break;
    case 4: cpu->a = add_bytes(cpu, 0, cpu->a, 0, true); break; /* NEG */
    case 5:                                                     /* RETN and RETI */
        cpu->z80->iff1 = cpu->z80->iff2;
        jump(cpu, pop(cpu));
        stop_for_interrupt(cpu);
        break;
    case 6: cpu->z80->interrupt_mode = interrupt_modes[y % 4]; break;
    default:
        if (y < 4) transfer_special(cpu, y % 2, y >= 2);
        if (y == 4 || y == 5) rotate_digits(cpu, y == 5);
    }
}
