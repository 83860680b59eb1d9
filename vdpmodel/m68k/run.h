/* What the run loop, the slow accesses, the exceptions and the idle-loop finder share. */
#pragma once

#include "vdpmodel/m68k/step.h"

static inline bool is_rehearsing(const M68k *cpu) {
    return cpu->stores != cpu->write_pages;
}

/* Gives up the running instruction, or the rehearsal that it is part of. */
_Noreturn static inline void abandon(M68k *cpu) {
    _longjmp(cpu->abandon, 1);
}

/* Runs one instruction, and more while fewer than `cycles` have passed. */
void m68k_run_slice(M68k *cpu, int64_t cycles);

/* At an even address, in a page or on the bus, at no cost in time. */
uint16_t m68k_read_word(M68k *cpu, uint32_t address);
void m68k_write_word(M68k *cpu, uint32_t address, uint16_t value);

/* Stacks the state and goes to a vector's handler. */
void m68k_take_exception(M68k *cpu, M68kVector vector);
void m68k_take_interrupt(M68k *cpu);

/* If the processor is in a loop that changes nothing, moves time on by whole passes of it. */
bool m68k_skip_idle_loop(M68k *cpu);
/* Undoes a rehearsal that was abandoned. */
void m68k_end_rehearsal(M68k *cpu);
