/* What the run loop, the slow accesses, the exceptions and the idle-loop finder share. */
#pragma once

#include "vdpmodel/m68k/step.h"

/* To wait through fewer cycles costs less than to find the loop and skip it. */
enum { SHORT_RUN = 1024 };

static inline bool in_dry_run(const M68k *cpu) {
    return cpu->stores != cpu->write_pages;
}

/* Gives up the running instruction, or the dry run that it is part of. */
_Noreturn static inline void abandon(M68k *cpu) {
    _longjmp(cpu->dry_run.peeks ? cpu->abandon_peeking : cpu->abandon, 1);
}

/* Gives what `run` does, or false where that is abandoned. This is the one place with a setjmp. */
typedef bool M68kRun(M68k *cpu, int64_t amount);
bool m68k_attempt(M68k *cpu, jmp_buf landing, M68kRun *run, int64_t amount);

/* Ends the slice after the running instruction. */
static inline void cut_slice_short(M68k *cpu) {
    cpu->slice_end = cpu->cycle;
}

/* Runs one instruction, and more while fewer than `cycles` have passed. */
void m68k_run_slice(M68k *cpu, int64_t cycles);

/* Stacks the state and goes to a vector's handler. */
void m68k_take_exception(M68k *cpu, M68kVector vector);
void m68k_take_interrupt(M68k *cpu);

/* If the processor is in a loop that changes nothing, moves time on by whole passes of it. */
bool m68k_skip_idle_loop(M68k *cpu);
/* Undoes a dry run that was abandoned. */
void m68k_end_dry_run(M68k *cpu);
