/* The opcodes without a prefix, and with DD or FD.
 *
 * In octal an opcode is three digits x, y and z. Each function here serves the eight that share x
 * and z, and is given y. */
#pragma once

#include "vdpmodel/z80/alu.h"

/* Taken as const, or GCC keeps a copy of it on the stack. */
typedef struct {
    unsigned y, z;
    bool indexed;
} Opcode;

INLINE uint16_t exchange(uint16_t *other, uint16_t value) {
    const uint16_t old = *other;
    *other = value;
    return old;
}

INLINE void set_af(Cpu *cpu, uint16_t af) {
    cpu->a = high_byte(af);
    cpu->f = (uint8_t)af;
}

/* NOP, EX AF,AF', DJNZ, JR, JR cc */
INLINE void jump_relative(Cpu *cpu, const Opcode op) {
    if (op.y == 1) set_af(cpu, exchange(&cpu->z80->other_af, word_of(cpu->a, cpu->f)));
    if (op.y < 2) return;
    if (op.y == 2) {
        cpu->bc -= 0x100;
        spend(cpu, 1);
    }
    const int8_t distance = (int8_t)next_byte(cpu);
    if (op.y == 2 ? high_byte(cpu->bc) != 0 : op.y == 3 || holds(cpu, op.y % 4)) {
        spend(cpu, 5);
        jump(cpu, (uint16_t)(cpu->pc + distance));
    }
}

/* LD rr,nn and ADD HL,rr */
INLINE void load_or_add_pair(Cpu *cpu, const Opcode op) {
    if (op.y % 2 == 0) {
        set_pair(cpu, op.y / 2, op.indexed, next_word(cpu));
        return;
    }
    const uint8_t before = cpu->f;
    const uint16_t left = pair(cpu, PAIR_HL, op.indexed), right = pair(cpu, op.y / 2, op.indexed);
    set_pair(cpu, PAIR_HL, op.indexed, add_words(cpu, left, right, 0, false));
    override_flags(cpu, FLAGS_SZP, before);
}

/* LD rr,(nn) and LD (nn),rr */
INLINE void transfer_pair(Cpu *cpu, unsigned number, bool indexed, bool loads) {
    const uint16_t address = next_word(cpu);
    cpu->z80->wz = address + 1U;
    if (loads) {
        set_pair(cpu, number, indexed, read_word(cpu, address));
        return;
    }
    const uint16_t value = pair(cpu, number, indexed);
    write_byte(cpu, address, (uint8_t)value);
    write_byte(cpu, address + 1U, high_byte(value));
}

/* A to or from (BC), (DE) or (nn); HL to or from (nn) */
INLINE void load_indirect(Cpu *cpu, const Opcode op) {
    const bool loads = op.y % 2;
    if (op.y / 2 == PAIR_HL) {
        transfer_pair(cpu, PAIR_HL, op.indexed, loads);
        return;
    }
    const uint16_t address = op.y / 2 == PAIR_SP ? next_word(cpu) : pair(cpu, op.y / 2, false);
    cpu->z80->wz = loads ? (uint16_t)(address + 1) : word_of(cpu->a, address + 1U);
    if (loads) cpu->a = read_byte(cpu, address);
    if (!loads) write_byte(cpu, address, cpu->a);
}

/* INC rr and DEC rr */
INLINE void count_pair(Cpu *cpu, const Opcode op) {
    const int step = op.y % 2 ? -1 : 1;
    set_pair(cpu, op.y / 2, op.indexed, (uint16_t)(pair(cpu, op.y / 2, op.indexed) + step));
    spend(cpu, 2);
}

/* INC r and DEC r */
INLINE void count_operand(Cpu *cpu, const Opcode op) {
    const bool down = op.z == 5;
    if (op.y != AT_HL) {
        set_reg(cpu, op.y, op.indexed, count_byte(cpu, reg(cpu, op.y, op.indexed), down));
        return;
    }
    const uint16_t address = operand_address(cpu, op.indexed, 5);
    const uint8_t result = count_byte(cpu, read_byte(cpu, address), down);
    spend(cpu, 1);
    write_byte(cpu, address, result);
}

/* LD r,n */
INLINE void load_immediate(Cpu *cpu, const Opcode op) {
    if (op.y != AT_HL) {
        set_reg(cpu, op.y, op.indexed, next_byte(cpu));
        return;
    }
    const uint16_t address = operand_address(cpu, op.indexed, 2);
    write_byte(cpu, address, next_byte(cpu));
}

/* RLCA, RRCA, RLA, RRA, DAA, CPL, SCF, CCF */
INLINE void adjust_accumulator(Cpu *cpu, const Opcode op) {
    const unsigned before = cpu->f;
    if (op.y < 4) {
        cpu->a = shift(cpu, op.y, cpu->a);
        override_flags(cpu, FLAGS_SZP, before);
    } else if (op.y == 4) {
        adjust_decimal(cpu);
    } else if (op.y == 5) {
        cpu->a ^= 0xFF;
        override_flags(cpu, FLAGS_XY | FLAG_H | FLAG_N, cpu->a | FLAG_H | FLAG_N);
    } else {
        const unsigned carry = op.y == 7 && before & FLAG_C ? FLAG_H : FLAG_C;
        set_flags(cpu,
                  (before & FLAGS_SZP) | (((cpu->last_q ^ before) | cpu->a) & FLAGS_XY) | carry);
    }
}

/* LD r,r' and HALT. Beside (IX+d), H and L stay themselves. */
INLINE void move(Cpu *cpu, const Opcode op) {
    if (op.y != AT_HL) {
        set_reg(cpu, op.y, op.indexed && op.z != AT_HL, operand(cpu, op.z, op.indexed));
    } else if (op.z != AT_HL) {
        write_byte(cpu, operand_address(cpu, op.indexed, 5), reg(cpu, op.z, false));
    } else {
        cpu->z80->halted = true;
        stop(cpu);
    }
}

INLINE void accumulate_operand(Cpu *cpu, const Opcode op) {
    accumulate(cpu, op.y, operand(cpu, op.z, op.indexed));
}

INLINE void accumulate_immediate(Cpu *cpu, const Opcode op) {
    accumulate(cpu, op.y, next_byte(cpu));
}

INLINE void return_if(Cpu *cpu, const Opcode op) {
    spend(cpu, 1);
    if (holds(cpu, op.y)) jump(cpu, pop(cpu));
}

/* POP rr; RET, EXX, JP (HL), LD SP,HL */
INLINE void pop_and_others(Cpu *cpu, const Opcode op) {
    Z80 *z80 = cpu->z80;
    switch (op.y) {
    case 1: jump(cpu, pop(cpu)); break;
    case 3:
        cpu->bc = exchange(&z80->other_bc, cpu->bc);
        cpu->de = exchange(&z80->other_de, cpu->de);
        cpu->hl = exchange(&z80->other_hl, cpu->hl);
        break;
    case 5: go_to(cpu, pair(cpu, PAIR_HL, op.indexed)); break;
    case 6: set_af(cpu, pop(cpu)); break;
    case 7:
        z80->sp = pair(cpu, PAIR_HL, op.indexed);
        spend(cpu, 2);
        break;
    default: set_pair(cpu, op.y / 2, op.indexed, pop(cpu));
    }
}

/* JP cc,nn and CALL cc,nn */
INLINE void branch_if(Cpu *cpu, const Opcode op) {
    const uint16_t address = next_word(cpu);
    cpu->z80->wz = address;
    if (!holds(cpu, op.y)) return;
    if (op.z == 4) push(cpu, cpu->pc);
    go_to(cpu, address);
}

/* OUT (n),A and IN A,(n) */
INLINE void transfer_port(Cpu *cpu, bool reads) {
    const uint16_t port = word_of(cpu->a, next_byte(cpu));
    cpu->z80->wz = reads ? (uint16_t)(port + 1) : word_of(cpu->a, port + 1U);
    const uint8_t value = use_port(cpu, reads, port, cpu->a);
    if (reads) cpu->a = value;
}

INLINE void exchange_with_stack(Cpu *cpu, bool indexed) {
    const uint16_t value = pop(cpu);
    push(cpu, pair(cpu, PAIR_HL, indexed));
    set_pair(cpu, PAIR_HL, indexed, value);
    cpu->z80->wz = value;
    spend(cpu, 2);
}

/* Interrupts are only looked at between slices. */
INLINE void stop_for_interrupt(Cpu *cpu) {
    if (cpu->z80->interrupt_line) stop(cpu);
}

/* JP nn, OUT, IN, EX (SP),HL, EX DE,HL, DI, EI */
INLINE void jump_and_others(Cpu *cpu, const Opcode op) {
    Z80 *z80 = cpu->z80;
    const uint16_t de = cpu->de;
    switch (op.y) {
    case 0: jump(cpu, next_word(cpu)); break;
    case 2:
    case 3: transfer_port(cpu, op.y == 3); break;
    case 4: exchange_with_stack(cpu, op.indexed); break;
    case 5:
        cpu->de = cpu->hl;
        cpu->hl = de;
        break;
    case 6: z80->iff1 = z80->iff2 = false; break;
    default:
        z80->iff1 = z80->iff2 = true;
        stop_for_interrupt(cpu);
        z80->after_ei = is_last_instruction(cpu);
    }
}

/* PUSH rr and CALL nn */
INLINE void push_or_call(Cpu *cpu, const Opcode op) {
    if (op.y % 2) {
        call(cpu, next_word(cpu));
    } else {
        push(cpu, op.y / 2 == PAIR_SP ? word_of(cpu->a, cpu->f) : pair(cpu, op.y / 2, op.indexed));
    }
}

INLINE void restart(Cpu *cpu, const Opcode op) {
    call(cpu, (uint16_t)(8 * op.y));
}
