/* The loop that runs slices of instructions, and what comes between them. */
#include "vdpmodel/m68k/run.h"

/* These only decide when an idle loop is looked for, so they change speed and never a result. */
enum {
    SHORTEST_SLICE = 256,  /* cycles */
    LOOP_CODE_BYTES = 128, /* how far a small loop's program counter may move either way */
    LOOP_STACK_BYTES = 32, /* and its stack pointer, for a call or two */
};

static bool is_near(uint32_t a, uint32_t b, uint32_t distance) {
    return a - b + distance < 2 * distance;
}

static bool interrupt_is_due(const M68k *cpu) {
    return cpu->interrupt_level > (cpu->state.system & SYSTEM_MASK) || cpu->interrupt_edge;
}

static inline void run_instructions(M68k *cpu, int64_t cycles) {
    const int64_t left = cpu->until - cpu->cycle;
    const bool traces = cpu->state.system & SYSTEM_TRACE;
    if (traces || cpu->interrupt_waits) cycles = 1;
    cpu->trace_due = traces;
    cpu->interrupt_waits = false;
    m68k_run_slice(cpu, cycles < left ? cycles : left);
    const M68kVector vector = cpu->trap.vector;
    if (!vector) return;
    cpu->trap.vector = 0;
    cpu->bus.exception(cpu->bus.context, vector, cpu->trap.pc, 0);
    m68k_take_exception(cpu, vector);
}

static bool is_in_busy_loop(const M68k *cpu) {
    return cpu->cycle < cpu->poll.busy_until &&
           is_near(cpu->state.pc, cpu->poll.busy_pc, LOOP_CODE_BYTES);
}

/* Runs a slice. A wait shows by a repeated poll, or by ending a whole slice near where it began. */
static bool seems_to_wait_after(M68k *cpu, int64_t slice) {
    const uint32_t pc = cpu->state.pc, stack = cpu->state.r[SP];
    const int64_t end = cpu->cycle + slice;
    run_instructions(cpu, slice);
    return cpu->poll.repeated ||
           (cpu->cycle >= end && is_near(cpu->state.pc, pc, LOOP_CODE_BYTES) &&
            is_near(cpu->state.r[SP], stack, LOOP_STACK_BYTES) && !is_in_busy_loop(cpu));
}

/* Returns whether it was due, and found a wait. */
static bool sample(M68k *cpu, bool idle) {
    return cpu->cycle >= cpu->next_sample && cpu->bus.sample(cpu->bus.context, idle);
}

static bool waits_at_next_sample(M68k *cpu) {
    const int64_t cycles = cpu->next_sample - cpu->cycle;
    run_instructions(cpu, cycles < SLICE_CYCLES ? cycles : SLICE_CYCLES);
    return sample(cpu, false) || cpu->poll.repeated;
}

static bool try_to_skip(M68k *cpu) {
    cpu->poll.repeated = false;
    cpu->poll.ignored_until = cpu->cycle + SLICE_CYCLES;
    if (cpu->runs_idle_loops || interrupt_is_due(cpu) || !m68k_skip_idle_loop(cpu)) return false;
    cpu->poll.ignored_until = cpu->dry_run.steady_until;
    sample(cpu, true);
    return true;
}

/* Slices start short and grow, since a wait is most often found again just after an event. Where
 * they are cut changes nothing that a program can see. */
static bool run_slices(M68k *cpu, int64_t slice) {
    while (cpu->cycle < cpu->until) {
        sample(cpu, false);
        const M68kActivity activity = cpu->state.activity;
        if (activity != M68K_HALTED && cpu->trace_due) {
            cpu->trace_due = false;
            m68k_take_exception(cpu, M68K_TRACE);
        } else if (activity != M68K_HALTED && interrupt_is_due(cpu) && !cpu->interrupt_waits) {
            m68k_take_interrupt(cpu);
            slice = SHORT_RUN;
        } else if (activity != M68K_RUNNING) {
            cpu->cycle = cpu->until;
            cpu->interrupt_waits = false;
            sample(cpu, true);
        } else if (cpu->until - cpu->cycle < SHORT_RUN && cpu->next_sample == M68K_NO_SAMPLES) {
            run_instructions(cpu, SHORT_RUN);
        } else {
            const bool waits = cpu->next_sample == M68K_NO_SAMPLES ? seems_to_wait_after(cpu, slice)
                                                                   : waits_at_next_sample(cpu);
            if (slice < SLICE_CYCLES) slice *= 2;
            if (waits && try_to_skip(cpu)) slice = SHORTEST_SLICE;
        }
    }
    return true;
}

/* WebAssembly has no setjmp, so the player brings its own. */
#ifndef __wasm__
bool m68k_attempt(M68k *cpu, jmp_buf landing, M68kRun *run, int64_t amount) {
    if (_setjmp(landing)) return false;
    return run(cpu, amount);
}
#endif

void m68k_run(M68k *cpu, int64_t until) {
    cpu->until = until;
    cpu->poll.ignored_until = 0;
    for (int64_t slice = SHORTEST_SLICE; !m68k_attempt(cpu, cpu->abandon, run_slices, slice);
         slice = SLICE_CYCLES)
        if (in_dry_run(cpu)) m68k_end_dry_run(cpu);
}
