#include "vdpmodel/z80/execute.h"

#include "vdpmodel/z80/prefixed.h"

enum { PREFIX_BITS = 0xCB, PREFIX_IX = 0xDD, PREFIX_EXTENDED = 0xED, PREFIX_IY = 0xFD };

/* These are not inlined, so that the interpreter stays small. */
__attribute__((noinline)) Z80Reading z80_read_bus(Run *run, uint16_t address, int64_t cycle) {
    const Z80Reading reading = run->bus->read(run->bus->context, address, cycle);
    if (reading.steady_until < run->steady_until) run->steady_until = reading.steady_until;
    return reading;
}

__attribute__((noinline)) uint32_t z80_write_bus(Run *run, uint16_t address, uint8_t value,
                                                 int64_t cycle) {
    run->steady_until = INT64_MIN;
    return run->bus->write(run->bus->context, address, value, cycle);
}

__attribute__((noinline)) uint8_t z80_use_port(Run *run, bool reads, uint16_t port, uint8_t value) {
    const Z80Bus *bus = run->bus;
    run->steady_until = INT64_MIN;
    if (!reads && bus->out) bus->out(bus->context, port, value);
    return reads && bus->in ? bus->in(bus->context, port) : 0xFF;
}

INLINE Cpu load_cpu(Run *run, int64_t until) {
    Z80 *z80 = run->z80;
    return (Cpu){.clock = (z80->cycle - until) * CYCLE,
                 .end = until,
                 .pc = z80->pc,
                 .bc = z80->bc,
                 .de = z80->de,
                 .hl = z80->hl,
                 .a = high_byte(z80->af),
                 .f = (uint8_t)z80->af,
                 .ram_end = run->bus->ram_end,
                 .ram = run->bus->ram,
                 .index = &z80->ix,
                 .z80 = z80,
                 .run = run};
}

INLINE void save_cpu(Cpu *cpu) {
    Z80 *z80 = cpu->z80;
    update_r(cpu);
    z80->cycle = now(cpu);
    z80->pc = cpu->pc;
    z80->bc = cpu->bc;
    z80->de = cpu->de;
    z80->hl = cpu->hl;
    z80->af = word_of(cpu->a, cpu->f);
    if (cpu->changed_bits) cpu->run->steady_until = INT64_MIN;
}

/* The data bus reads 0xFF, which in mode 0 is the same RST 38h as mode 1 makes. */
static void take_interrupt(Run *run) {
    Z80 *z80 = run->z80;
    Cpu cpu = load_cpu(run, z80->cycle);
    if (z80->after_ld_a_ir) cpu.f &= (uint8_t)~FLAG_P;
    z80->iff1 = z80->iff2 = z80->halted = z80->after_ld_a_ir = false;
    z80->q = 0;
    cpu.clock += 6 * CYCLE + 1;
    push(&cpu, cpu.pc);
    jump(&cpu, z80->interrupt_mode == 2 ? read_word(&cpu, word_of(z80->i, 0xFF)) : 0x38);
    save_cpu(&cpu);
}

/* A halted Z80 fetches and drops an opcode every four cycles. */
static void stay_halted(Z80 *z80, int64_t until) {
    const int64_t fetches = z80->runs_idle_loops ? 1 : (until - z80->cycle + 3) / 4;
    z80->cycle += 4 * fetches;
    z80->r = refreshed(z80->r, fetches);
}

/* An index prefix before another prefix does nothing but hold off interrupts. The second is put
 * back, so that even endless prefixes end the slice on time. */
INLINE void drop_prefix(Cpu *cpu) {
    cpu->pc--;
    cpu->clock -= FETCH;
    cpu->z80->after_ei = is_last_instruction(cpu);
}

/* Where the bus promises a stretch of NOPs, all but the last are passed at once. */
INLINE void pass_nops(Cpu *cpu, Z80Reading reading) {
    if (reading.value || reading.wait_cycles || reading.steady_until <= now(cpu)) return;
    const int64_t cycles = earlier_cycle(reading.steady_until, cpu->end) - now(cpu);
    const int64_t fitting = (cycles - 1) / 4;
    const int64_t passed = fitting < reading.repeats ? fitting : reading.repeats;
    cpu->pc = (uint16_t)(cpu->pc + passed);
    cpu->clock += passed * FETCH;
}

/* A Z80 that was given no program runs through the mirror and the chips after it, over and over. */
INLINE uint8_t next_opcode_anywhere(Cpu *cpu) {
    if (cpu->pc < cpu->ram_end) return next_opcode(cpu);
    if (cpu->pc < cpu->run->bus->mirror_end) {
        cpu->clock += FETCH;
        return cpu->ram[cpu->pc++ - cpu->ram_end];
    }
    const Z80Reading reading = z80_read_bus(cpu->run, cpu->pc++, now(cpu));
    pass_nops(cpu, reading);
    spend(cpu, reading.wait_cycles);
    cpu->clock += FETCH;
    return reading.value;
}

INLINE void take_q(Cpu *cpu) {
    cpu->last_q = cpu->z80->q;
    cpu->z80->q = 0;
}

/* The opcode map, by the octal digits x, y and z. */
/* clang-format off */
#define COLUMN(M, set, x, z, handler) \
    M(set, x, 0, z, handler) M(set, x, 1, z, handler) M(set, x, 2, z, handler) \
    M(set, x, 3, z, handler) M(set, x, 4, z, handler) M(set, x, 5, z, handler) \
    M(set, x, 6, z, handler) M(set, x, 7, z, handler)
#define QUARTER(M, set, x, z0, z1, z2, z3, z4, z5, z6, z7) \
    COLUMN(M, set, x, 0, z0) COLUMN(M, set, x, 1, z1) COLUMN(M, set, x, 2, z2) \
    COLUMN(M, set, x, 3, z3) COLUMN(M, set, x, 4, z4) COLUMN(M, set, x, 5, z5) \
    COLUMN(M, set, x, 6, z6) COLUMN(M, set, x, 7, z7)
#define EVEN_QUARTER(M, set, x, h) QUARTER(M, set, x, h, h, h, h, h, h, h, h)
#define OPCODES(M, set) \
    QUARTER(M, set, 0, jump_relative, load_or_add_pair, load_indirect, count_pair, \
            count_operand, count_operand, load_immediate, adjust_accumulator) \
    EVEN_QUARTER(M, set, 1, move) \
    EVEN_QUARTER(M, set, 2, accumulate_operand) \
    QUARTER(M, set, 3, return_if, pop_and_others, branch_if, jump_and_others, \
            branch_if, push_or_call, accumulate_immediate, restart)

#define ADDRESS(set, x, y, z, handler) [0##x##y##z] = &&set##_##x##y##z,

/* Each handler has its own jump to the next, which processors predict far better than a shared one. */
#define NEXT \
    if (RARELY(is_last_instruction(&cpu)) || RARELY(cpu.pc >= cpu.ram_end)) goto boundary; \
    goto *plain[next_opcode(&cpu)];

#define HANDLER(set, x, y, z, handler) \
    set##_##x##y##z: \
    switch (0##x##y##z) { \
    case PREFIX_BITS: goto set##_bits; \
    case PREFIX_IX: goto set##_ix; \
    case PREFIX_EXTENDED: goto set##_extended; \
    case PREFIX_IY: goto set##_iy; \
    default: take_q(&cpu); handler(&cpu, (Opcode){y, z, IS_INDEXED_##set}); \
    } \
    NEXT
/* clang-format on */

enum { IS_INDEXED_plain = false, IS_INDEXED_indexed = true };

/* NOLINTNEXTLINE(readability-function-size): the macros make 512 handlers of a few lines. */
static void run_instructions(Run *run, int64_t until) {
    static const void *const plain[256] = {OPCODES(ADDRESS, plain)};
    static const void *const indexed[256] = {OPCODES(ADDRESS, indexed)};
    Cpu cpu = load_cpu(run, until);
boundary:
    if (is_last_instruction(&cpu)) {
        save_cpu(&cpu);
        return;
    }
    goto *plain[next_opcode_anywhere(&cpu)];

    OPCODES(HANDLER, plain)
    OPCODES(HANDLER, indexed)

plain_ix:
    cpu.index = &cpu.z80->ix;
    goto *indexed[next_opcode(&cpu)];
plain_iy:
    cpu.index = &cpu.z80->iy;
    goto *indexed[next_opcode(&cpu)];
plain_bits:
    take_q(&cpu);
    bit_instruction(&cpu, false);
    NEXT;
indexed_bits:
    take_q(&cpu);
    bit_instruction(&cpu, true);
    NEXT;
plain_extended:
    take_q(&cpu);
    extended_instruction(&cpu);
    NEXT;
indexed_ix:
indexed_iy:
indexed_extended:
    drop_prefix(&cpu);
    NEXT;
}

void z80_execute(Run *run, int64_t until) {
    Z80 *z80 = run->z80;
    const bool interrupt_due = z80->interrupt_line && z80->iff1;
    if (interrupt_due && !z80->after_ei) {
        take_interrupt(run);
        return;
    }
    z80->after_ei = z80->after_ld_a_ir = false;
    if (z80->halted) {
        stay_halted(z80, until);
    } else {
        run_instructions(run, interrupt_due ? z80->cycle + 1 : until);
    }
}
