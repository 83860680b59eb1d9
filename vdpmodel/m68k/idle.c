/* Finds loops that only wait, by rehearsing them, and skips whole passes.
 *
 * A pass that stores nothing new, reads only what is steady and ends in the state that it began in
 * will repeat until something outside changes. A status word also has bits that flicker while the
 * loop waits for another. The loop is then idle if every pass takes as long, and the state at its
 * end depends on nothing but the bits that it read. */
#include "vdpmodel/m68k/run.h"

enum {
    LONGEST_PASS = 24,    /* instructions */
    WORTH_TRYING = 200,   /* cycles */
    MOST_READINGS = 8,    /* of three bits */
    PASSES_REALLY_RUN = 2 /* the first may read bits that the skipped reads would have cleared */
};

static uint8_t *const NO_PAGES[M68K_PAGES];

static bool same_state(const M68kRegisters *a, const M68kRegisters *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static void begin_pass(M68k *cpu, const M68kRegisters *from, unsigned flicker_set) {
    cpu->state = *from;
    cpu->cycle = cpu->rehearsal.first_cycle;
    cpu->rehearsal.flicker_set = (uint16_t)flicker_set;
    cpu->rehearsal.flickering_reads = 0;
}

static bool left_the_ordinary(const M68k *cpu) {
    return cpu->trap.vector || cpu->state.activity != M68K_RUNNING ||
           cpu->state.system != cpu->rehearsal.first_state.system;
}

/* The cycles until the program counter is back, or 0. */
static int64_t measure_pass(M68k *cpu) {
    const M68kRehearsal *rehearsal = &cpu->rehearsal;
    begin_pass(cpu, &rehearsal->first_state, 0);
    for (unsigned count = 0; count < LONGEST_PASS && !left_the_ordinary(cpu); count++) {
        m68k_run_slice(cpu, 1);
        if (cpu->state.pc == rehearsal->first_state.pc && !left_the_ordinary(cpu))
            return cpu->cycle - rehearsal->first_cycle;
    }
    return 0;
}

static bool pass_takes(M68k *cpu, const M68kRegisters *from, unsigned flicker_set, int64_t cycles) {
    const int64_t end = cpu->rehearsal.first_cycle + cycles;
    begin_pass(cpu, from, flicker_set);
    while (cpu->cycle < end && !left_the_ordinary(cpu)) m68k_run_slice(cpu, end - cpu->cycle);
    return cpu->cycle == end && !left_the_ordinary(cpu) && cpu->rehearsal.flickering_reads;
}

/* From anywhere else in the loop, a pass may end with one reading and a copy of the one before. The
 * way there stored nothing, so it need not be run again. */
static void start_at_flickering_read(M68k *cpu) {
    M68kRehearsal *rehearsal = &cpu->rehearsal;
    begin_pass(cpu, &rehearsal->first_state, 0);
    while (cpu->state.pc != rehearsal->flicker_pc) m68k_run_slice(cpu, 1);
    rehearsal->first_state = cpu->state;
    rehearsal->first_cycle = cpu->cycle;
}

static bool ignores_flicker(M68k *cpu, int64_t cycles) {
    const M68kRehearsal *rehearsal = &cpu->rehearsal;
    const M68kRegisters *first = &rehearsal->first_state;
    unsigned readings[MOST_READINGS], count = 0, bits = 0;
    do readings[count++] = bits;
    while ((bits = (bits - rehearsal->flicker) & rehearsal->flicker) && count < MOST_READINGS);
    const int64_t proof = cycles * count * count;
    if (rehearsal->steady_until - rehearsal->first_cycle < 2 * proof) return false;
    start_at_flickering_read(cpu);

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

void m68k_end_rehearsal(M68k *cpu) {
    cpu->state = cpu->rehearsal.first_state;
    cpu->cycle = cpu->rehearsal.first_cycle;
    cpu->stores = cpu->write_pages;
    cpu->trap.vector = 0;
}

bool m68k_skip_idle_loop(M68k *cpu) {
    M68kRehearsal *rehearsal = &cpu->rehearsal;
    if (cpu->until - cpu->cycle < WORTH_TRYING || cpu->trace_due ||
        cpu->state.system & SYSTEM_TRACE)
        return false;
    *rehearsal = (M68kRehearsal){cpu->state, cpu->cycle, .steady_until = cpu->until};
    cpu->stores = NO_PAGES;
    const int64_t pass = measure_pass(cpu);
    const bool idle = pass > 0 && pass <= SLICE_CYCLES &&
                      (rehearsal->flicker ? ignores_flicker(cpu, pass)
                                          : same_state(&cpu->state, &rehearsal->first_state));
    m68k_end_rehearsal(cpu);
    if (!idle) return false;
    const int64_t passes = (rehearsal->steady_until - cpu->cycle) / pass -
                           (rehearsal->flicker ? PASSES_REALLY_RUN : 0);
    if (passes <= 0) return false;
    cpu->cycle += passes * pass;
    cpu->skipped_cycles += passes * pass;
    if (rehearsal->flicker) cpu->bus.skipped_reads(cpu->bus.context);
    return true;
}
