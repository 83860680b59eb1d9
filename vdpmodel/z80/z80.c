#include "vdpmodel/z80/z80.h"

#include "vdpmodel/z80/execute.h"

enum {
    /* Idle loops are looked for between slices that grow, so a busy program hardly pays. */
    FIRST_SLICE = 128,
    SLICE_GROWTH = 4,
    MOST_JUMPS_IN_A_PASS = 8,
};

void z80_reset(Z80 *z80) {
    z80->af = z80->sp = 0xFFFF;
    z80->pc = z80->wz = 0;
    z80->i = z80->r = z80->interrupt_mode = z80->q = 0;
    z80->iff1 = z80->iff2 = z80->halted = z80->after_ei = z80->after_ld_a_ir = false;
}

static bool same_but_for_time(const Z80 *a, const Z80 *b) {
    return a->pc == b->pc && a->af == b->af && a->bc == b->bc && a->de == b->de && a->hl == b->hl &&
           a->ix == b->ix && a->iy == b->iy && a->sp == b->sp && a->other_af == b->other_af &&
           a->other_bc == b->other_bc && a->other_de == b->other_de && a->other_hl == b->other_hl &&
           a->wz == b->wz && a->i == b->i && a->interrupt_mode == b->interrupt_mode &&
           a->iff1 == b->iff1 && a->iff2 == b->iff2 && a->halted == b->halted && a->q == b->q &&
           a->after_ei == b->after_ei && a->after_ld_a_ir == b->after_ld_a_ir;
}

/* Runs on from jump to jump. If that comes back to the same state with nothing changed on the way,
 * each further pass would too, and all that end by `until` are skipped. */
static bool skip_idle_loop(Z80 *z80, const Z80Bus *bus, int64_t until) {
    Run run = {z80, bus, .stops_at_jumps = true};
    z80_execute(&run, earlier_cycle(until, z80->cycle + LONGEST_SLICE));
    const Z80 start = *z80;
    run.steady_until = until;
    for (int jumps = 0; jumps < MOST_JUMPS_IN_A_PASS && z80->cycle < run.steady_until; jumps++) {
        z80_execute(&run, earlier_cycle(until, z80->cycle + LONGEST_SLICE));
        if (z80->cycle >= run.steady_until || !same_but_for_time(z80, &start)) continue;
        const int64_t period = z80->cycle - start.cycle;
        const int64_t passes = (run.steady_until - z80->cycle) / period;
        z80->cycle += passes * period;
        z80->r = refreshed(z80->r, passes * (z80->r - start.r));
        return passes * period > FIRST_SLICE;
    }
    return false;
}

void z80_run(Z80 *z80, const Z80Bus *bus, int64_t until) {
    Run run = {z80, bus, .stops_at_jumps = false};
    int64_t slice = FIRST_SLICE;
    while (z80->cycle < until) {
        const int64_t end = earlier_cycle(until, z80->cycle + slice);
        while (z80->cycle < end) z80_execute(&run, end);
        const bool paid_off =
            z80->cycle < until && !z80->runs_idle_loops && skip_idle_loop(z80, bus, until);
        slice = paid_off ? FIRST_SLICE : earlier_cycle(slice * SLICE_GROWTH, LONGEST_SLICE);
    }
}
