/* The running processor: its busiest registers, its clock and its bus cycles.
 *
 * All that takes a Cpu is inlined into z80_execute, so the struct dissolves into machine registers
 * and whatever depends on a constant opcode folds away. */
#pragma once

#include "vdpmodel/z80/execute.h"

/* A sanitized build would never finish compiling 512 instrumented copies. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(__wasm__)
#define INLINE static __attribute__((unused))
#else
#define INLINE static inline __attribute__((always_inline))
#endif
#define RARELY(condition) __builtin_expect_with_probability(condition, 0, 0.999)

enum { CYCLE_SHIFT = 24, CYCLE = 1 << CYCLE_SHIFT, FETCH = 4 * CYCLE + 1 };

/* As opcodes number them. */
enum { REG_B, REG_C, REG_D, REG_E, REG_H, REG_L, AT_HL, REG_A };
enum { PAIR_BC, PAIR_DE, PAIR_HL, PAIR_SP };

typedef struct {
    /* Cycles since `end` times CYCLE, plus the opcode fetches that R has yet to count. One addition
     * steps both, and the sign tells when to stop. */
    int64_t clock;
    int64_t end;
    uint16_t pc, bc, de, hl;
    uint8_t a, f;
    uint8_t last_q;       /* Z80.q as this instruction began */
    uint8_t changed_bits; /* by stores to RAM */
    uint32_t ram_end;
    uint8_t *ram;
    uint16_t *index; /* IX or IY, after a prefix */
    Z80 *z80;
    Run *run;
} Cpu;

INLINE uint16_t word_of(unsigned high, unsigned low) {
    return (uint16_t)(high << 8 | (low & 0xFF));
}

INLINE uint8_t high_byte(uint16_t word) {
    return (uint8_t)(word >> 8);
}

INLINE void spend(Cpu *cpu, int64_t cycles) {
    cpu->clock += cycles * CYCLE;
}

INLINE int64_t now(const Cpu *cpu) {
    return cpu->end + (cpu->clock >> CYCLE_SHIFT);
}

INLINE bool is_last_instruction(const Cpu *cpu) {
    return cpu->clock >= 0;
}

/* Ends the slice after this instruction. */
INLINE void stop(Cpu *cpu) {
    cpu->end = now(cpu);
    cpu->clock &= CYCLE - 1;
}

INLINE void update_r(Cpu *cpu) {
    cpu->z80->r = refreshed(cpu->z80->r, cpu->clock & (CYCLE - 1));
    cpu->clock &= -CYCLE;
}

/* Each is the bus's callback, and also notes for how long a loop could be skipped. */
Z80Reading z80_read_bus(Run *run, uint16_t address, int64_t cycle);
uint32_t z80_write_bus(Run *run, uint16_t address, uint8_t value, int64_t cycle);
uint8_t z80_use_port(Run *run, bool reads, uint16_t port, uint8_t value);

/* Drivers read their samples through the window, but seldom run code there. */
INLINE uint8_t read_bus(Cpu *cpu, uint16_t address, bool is_code) {
    const Z80Bus *bus = cpu->run->bus;
    if (!is_code && address >= Z80_WINDOW && bus->window) {
        spend(cpu, bus->window_wait_cycles);
        return bus->window[address - Z80_WINDOW];
    }
    const Z80Reading reading = z80_read_bus(cpu->run, address, now(cpu));
    spend(cpu, reading.wait_cycles);
    return reading.value;
}

INLINE uint8_t read_memory(Cpu *cpu, uint16_t address, bool is_code) {
    const uint8_t value =
        RARELY(address >= cpu->ram_end) ? read_bus(cpu, address, is_code) : cpu->ram[address];
    spend(cpu, 3);
    return value;
}

INLINE uint8_t read_byte(Cpu *cpu, uint16_t address) {
    return read_memory(cpu, address, false);
}

INLINE void write_byte(Cpu *cpu, uint16_t address, uint8_t value) {
    if (RARELY(address >= cpu->ram_end)) {
        spend(cpu, z80_write_bus(cpu->run, address, value, now(cpu)));
    } else {
        uint8_t *byte = &cpu->ram[address];
        cpu->changed_bits |= *byte ^ value;
        *byte = value;
    }
    spend(cpu, 3);
}

INLINE uint8_t use_port(Cpu *cpu, bool reads, uint16_t port, uint8_t value) {
    spend(cpu, 4);
    return z80_use_port(cpu->run, reads, port, value);
}

INLINE uint16_t read_word(Cpu *cpu, uint16_t address) {
    const uint8_t low = read_byte(cpu, address);
    return word_of(read_byte(cpu, address + 1U), low);
}

INLINE uint8_t next_byte(Cpu *cpu) {
    return read_memory(cpu, cpu->pc++, true);
}

INLINE uint16_t next_word(Cpu *cpu) {
    const uint8_t low = next_byte(cpu);
    return word_of(next_byte(cpu), low);
}

INLINE uint8_t next_opcode(Cpu *cpu) {
    const uint8_t opcode = next_byte(cpu);
    cpu->clock += CYCLE + 1;
    return opcode;
}

INLINE void push(Cpu *cpu, uint16_t word) {
    spend(cpu, 1);
    write_byte(cpu, --cpu->z80->sp, high_byte(word));
    write_byte(cpu, --cpu->z80->sp, (uint8_t)word);
}

INLINE uint16_t pop(Cpu *cpu) {
    const uint16_t address = cpu->z80->sp;
    cpu->z80->sp += 2;
    return read_word(cpu, address);
}

INLINE void go_to(Cpu *cpu, uint16_t address) {
    cpu->pc = address;
    if (RARELY(cpu->run->stops_at_jumps)) stop(cpu);
}

INLINE void jump(Cpu *cpu, uint16_t address) {
    cpu->z80->wz = address;
    go_to(cpu, address);
}

INLINE void call(Cpu *cpu, uint16_t address) {
    push(cpu, cpu->pc);
    jump(cpu, address);
}

/* `indexed`, here and elsewhere, says that a prefix has put IX or IY in the place of HL. */
INLINE uint16_t pair(const Cpu *cpu, unsigned number, bool indexed) {
    switch (number) {
    case PAIR_BC: return cpu->bc;
    case PAIR_DE: return cpu->de;
    case PAIR_HL: return indexed ? *cpu->index : cpu->hl;
    default: return cpu->z80->sp;
    }
}

INLINE void set_pair(Cpu *cpu, unsigned number, bool indexed, uint16_t value) {
    if (number == PAIR_BC) cpu->bc = value;
    if (number == PAIR_DE) cpu->de = value;
    if (number == PAIR_HL && indexed) *cpu->index = value;
    if (number == PAIR_HL && !indexed) cpu->hl = value;
    if (number == PAIR_SP) cpu->z80->sp = value;
}

INLINE uint8_t reg(const Cpu *cpu, unsigned number, bool indexed) {
    if (number == REG_A) return cpu->a;
    const uint16_t both = pair(cpu, number / 2, indexed);
    return number % 2 ? (uint8_t)both : high_byte(both);
}

INLINE void set_reg(Cpu *cpu, unsigned number, bool indexed, uint8_t value) {
    if (number == REG_A) {
        cpu->a = value;
        return;
    }
    const uint16_t both = pair(cpu, number / 2, indexed);
    set_pair(cpu, number / 2, indexed,
             number % 2 ? word_of(high_byte(both), value) : word_of(value, both));
}

/* Of (HL) or (IX+d). The sum takes five cycles, less where it overlaps the next byte's fetch. */
INLINE uint16_t operand_address(Cpu *cpu, bool indexed, int cycles) {
    if (!indexed) return cpu->hl;
    const uint16_t address = (uint16_t)(*cpu->index + (int8_t)next_byte(cpu));
    spend(cpu, cycles);
    cpu->z80->wz = address;
    return address;
}

INLINE uint8_t operand(Cpu *cpu, unsigned number, bool indexed) {
    return number == AT_HL ? read_byte(cpu, operand_address(cpu, indexed, 5))
                           : reg(cpu, number, indexed);
}
