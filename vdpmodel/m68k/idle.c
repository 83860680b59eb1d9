/* Finds loops that only wait, and skips whole passes of them.
 *
 * It makes a dry run of one pass, in which only registers may change. If the pass stores nothing
 * new, reads only steady values and ends in the state that it began in, it will repeat until
 * something outside changes.
 *
 * A loop that polls the VDP's status waits for one bit, but also reads unsteady ones, such as the
 * horizontal blank's. So it is tried with each combination of those. It is idle if every pass takes
 * the same time, and its end state depends only on that pass's reading and not on an earlier one.
 */
#include "vdpmodel/m68k/bus.h"

enum {
    LONGEST_PASS = 24,     /* instructions */
    WORTH_TRYING = 200,    /* cycles left in the run; fewer cost less than a dry run */
    BUSY_LOOP_REST = 8192, /* cycles */
    SETTLING_PASSES = 3,   /* a register may hold an old reading, and another a copy of that */
    MOST_READINGS = 8,     /* of three bits */
    PASSES_REALLY_RUN = 2  /* the first may read bits that the skipped reads would have cleared */
};

static uint8_t *const NO_PAGES[M68K_PAGES];

static bool same_state(const M68kRegisters *a, const M68kRegisters *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static void begin_pass(M68k *cpu, const M68kRegisters *from, unsigned unsteady_ones) {
    cpu->state = *from;
    cpu->cycle = cpu->dry_run.first_cycle;
    cpu->dry_run.unsteady_ones = (uint16_t)unsteady_ones;
    cpu->dry_run.unsteady_reads = 0;
}

static bool trapped_or_changed_mode(const M68k *cpu) {
    return cpu->trap.vector || cpu->state.activity != M68K_RUNNING ||
           cpu->state.system != cpu->dry_run.first_state.system;
}

/* The cycles until the program counter is back, or 0. */
static int64_t measure_pass(M68k *cpu) {
    const M68kDryRun *dry_run = &cpu->dry_run;
    begin_pass(cpu, &dry_run->first_state, 0);
    for (unsigned count = 0; count < LONGEST_PASS && !trapped_or_changed_mode(cpu); count++) {
        m68k_run_slice(cpu, 1);
        if (cpu->state.pc == dry_run->first_state.pc && !trapped_or_changed_mode(cpu))
            return cpu->cycle - dry_run->first_cycle;
    }
    return 0;
}

static bool pass_takes(M68k *cpu, const M68kRegisters *from, unsigned unsteady_ones,
                       int64_t cycles) {
    const int64_t end = cpu->dry_run.first_cycle + cycles;
    begin_pass(cpu, from, unsteady_ones);
    while (cpu->cycle < end && !trapped_or_changed_mode(cpu)) m68k_run_slice(cpu, end - cpu->cycle);
    return cpu->cycle == end && !trapped_or_changed_mode(cpu) && cpu->dry_run.unsteady_reads;
}

/* Moves the start of the pass up to the unsteady read. If a pass began elsewhere, its registers
 * could end with both this reading and a copy of the last one, and the loop would not look idle.
 * The instructions up to the read stored nothing, so their dry run counts as their real run. */
static void start_at_unsteady_read(M68k *cpu) {
    M68kDryRun *dry_run = &cpu->dry_run;
    begin_pass(cpu, &dry_run->first_state, 0);
    while (cpu->state.pc != dry_run->unsteady_pc) m68k_run_slice(cpu, 1);
    dry_run->first_state = cpu->state;
    dry_run->first_cycle = cpu->cycle;
}

static bool ignores_unsteady_bits(M68k *cpu, int64_t cycles) {
    const M68kDryRun *dry_run = &cpu->dry_run;
    const M68kRegisters *first = &dry_run->first_state;
    unsigned readings[MOST_READINGS], count = 0, bits = 0;
    /* Subtracting the mask and masking again steps through every combination of its bits. */
    do readings[count++] = bits;
    while ((bits = (bits - dry_run->unsteady) & dry_run->unsteady) && count < MOST_READINGS);
    /* Trying each reading after each other must cost well under what skipping would save. */
    const int64_t trial_cycles = cycles * count * count;
    if (dry_run->steady_until - dry_run->first_cycle < 2 * trial_cycles) return false;
    start_at_unsteady_read(cpu);

    M68kRegisters ends[MOST_READINGS];
    for (unsigned k = 0; k < count; k++) {
        if (!pass_takes(cpu, first, readings[k], cycles)) return false;
        ends[k] = cpu->state;
    }
    for (const M68kRegisters *from = ends; from < ends + count; from++) {
        if (same_state(from, first)) continue;
        for (unsigned k = 0; k < count; k++)
            if (!pass_takes(cpu, from, readings[k], cycles) || !same_state(&cpu->state, &ends[k]))
                return false;
    }
    return true;
}

void m68k_end_dry_run(M68k *cpu) {
    cpu->state = cpu->dry_run.first_state;
    cpu->cycle = cpu->dry_run.first_cycle;
    cpu->stores = cpu->write_pages;
    cpu->trap.vector = 0;
}

bool m68k_skip_idle_loop(M68k *cpu) {
    M68kDryRun *dry_run = &cpu->dry_run;
    if (cpu->until - cpu->cycle < WORTH_TRYING || cpu->trace_due ||
        cpu->state.system & SYSTEM_TRACE)
        return false;
    *dry_run = (M68kDryRun){cpu->state, cpu->cycle, .steady_until = cpu->until};
    cpu->stores = NO_PAGES;
    /* Noted first, as a pass that stores something does not return. */
    cpu->poll.busy_pc = cpu->state.pc;
    cpu->poll.busy_until = cpu->cycle + BUSY_LOOP_REST;
    const int64_t pass = measure_pass(cpu);
    const bool idle = pass > 0 && pass <= SLICE_CYCLES &&
                      (dry_run->unsteady ? ignores_unsteady_bits(cpu, pass)
                                         : same_state(&cpu->state, &dry_run->first_state));
    m68k_end_dry_run(cpu);
    if (idle || dry_run->unsteady) cpu->poll.busy_until = 0;
    if (!idle) return false;
    const int64_t passes =
        (dry_run->steady_until - cpu->cycle) / pass - (dry_run->unsteady ? PASSES_REALLY_RUN : 0);
    if (passes <= 0) return false;
    cpu->cycle += passes * pass;
    cpu->skipped_cycles += passes * pass;
    if (dry_run->unsteady) cpu->bus.skipped_reads(cpu->bus.context);
    return true;
}

/* Time stands still, so a wait for the beam is one even in its last pass. */
static bool passes_settle(M68k *cpu, int64_t passes) {
    for (int64_t pass = 0; pass < passes; pass++) {
        const M68kRegisters before = cpu->state;
        unsigned count = 0;
        do {
            cpu->cycle = cpu->dry_run.first_cycle;
            m68k_run_slice(cpu, 1);
            if (trapped_or_changed_mode(cpu)) return cpu->state.activity == M68K_STOPPED;
        } while (cpu->state.pc != before.pc && ++count < LONGEST_PASS);
        if (cpu->state.pc != before.pc) return false;
        if (same_state(&cpu->state, &before)) return true;
    }
    return false;
}

bool m68k_waits(M68k *cpu, const M68kRegisters *state, int64_t cycle) {
    if (state->activity != M68K_RUNNING) return true;
    const M68kSnapshot real = m68k_snapshot(cpu);
    cpu->dry_run = (M68kDryRun){*state, cycle, .peeks = true};
    const uint32_t floor = state->r[SP] - SCRATCH_STACK_BYTES;
    uint8_t *page = is_scratch(&cpu->dry_run, floor) ? cpu->write_pages[page_of(floor)] : NULL;
    uint8_t scratch[SCRATCH_STACK_BYTES];
    if (page) memcpy(scratch, page + (uint16_t)floor, sizeof scratch);
    cpu->state = *state;
    cpu->stores = NO_PAGES;
    const bool waits = m68k_attempt(cpu, cpu->abandon_peeking, passes_settle, SETTLING_PASSES);
    m68k_end_dry_run(cpu);
    cpu->dry_run.peeks = false;
    if (page) memcpy(page + (uint16_t)floor, scratch, sizeof scratch);
    m68k_restore(cpu, &real);
    return waits;
}
