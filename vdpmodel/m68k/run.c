/* The page table, and the loop that runs slices of instructions and what comes between them. */
#include "vdpmodel/m68k/run.h"

#include "vdpmodel/m68k/forms.h"

enum { SHORTEST_SLICE = 256 };

void m68k_init(M68k *cpu, const M68kBus *bus) {
    memset(cpu, 0, offsetof(M68k, handlers));
    cpu->bus = *bus;
    cpu->stores = cpu->write_pages;
    for (unsigned opcode = 0; opcode <= UINT16_MAX; opcode++) cpu->handlers[opcode] = m68k_decode;
}

static void find_code_limit(M68k *cpu, unsigned page) {
    const uint8_t *memory = cpu->read_pages[page], *next = cpu->read_pages[(page + 1) % M68K_PAGES];
    cpu->code_limits[page] = !memory ? 0
                             : next == memory + M68K_PAGE_BYTES
                                 ? M68K_PAGE_BYTES
                                 : M68K_PAGE_BYTES - SLICE_CODE_BYTES;
}

static void interrupt_slice(M68k *cpu) {
    cpu->slice_end = cpu->cycle;
}

void m68k_map(M68k *cpu, unsigned page, const uint8_t *readable, uint8_t *writable) {
    cpu->read_pages[page] = readable;
    cpu->write_pages[page] = writable;
    find_code_limit(cpu, page);
    find_code_limit(cpu, (page + M68K_PAGES - 1) % M68K_PAGES);
    interrupt_slice(cpu);
}

void m68k_halt(M68k *cpu) {
    cpu->state.activity = M68K_HALTED;
    interrupt_slice(cpu);
}

void m68k_end_run_by(M68k *cpu, int64_t until) {
    if (until < cpu->until) cpu->until = until;
    if (until < cpu->slice_end) cpu->slice_end = until;
}

void m68k_set_interrupt(M68k *cpu, unsigned level, bool late) {
    if (level > cpu->interrupt_level) {
        cpu->interrupt_edge = level == SYSTEM_MASK;
        cpu->interrupt_waits = late;
        interrupt_slice(cpu);
    }
    cpu->interrupt_level = (uint8_t)level;
}

/* At the very end of a piece of memory, and outside memory, code runs from a copy. */
static const uint8_t *copy_instruction(M68k *cpu) {
    for (unsigned at = 0; at < sizeof cpu->fetched; at += 2)
        store(cpu->fetched + at, M68K_WORD, m68k_read_word(cpu, cpu->state.pc + at));
    return leave_pages(cpu, cpu->state.pc);
}

/* How long a slice may be that starts too near the end of its memory for a whole one. GCC puts the
 * trampolines of nested functions there, on the stack. */
static int64_t cycles_before_end(const M68k *cpu, uint32_t pc) {
    const int64_t bytes = M68K_PAGE_BYTES - (uint16_t)pc - 2 * M68K_LONGEST_INSTRUCTION;
    return m68k_page(cpu, pc) ? bytes / 2 * BUS_CYCLES : 0;
}

void m68k_run_slice(M68k *cpu, int64_t cycles) {
    const uint32_t pc = cpu->state.pc;
    const uint8_t *code = enter_page(cpu, pc);
    if (!code) {
        const int64_t room = cycles_before_end(cpu, pc);
        code = room > 0 ? use_page(cpu, pc) : copy_instruction(cpu);
        if (cycles > room) cycles = room > 0 ? room : 1;
    }
    cpu->slice_end = cpu->cycle + cycles;
    dispatch(cpu, code, (int32_t)cycles);
}

static bool interrupt_is_due(const M68k *cpu) {
    return cpu->interrupt_level > (cpu->state.system & SYSTEM_MASK) || cpu->interrupt_edge;
}

static void run_instructions(M68k *cpu, int64_t cycles) {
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

/* Runs a slice. A wait shows by a repeated poll, or by ending a whole slice near where it began. */
static bool seems_to_wait_after(M68k *cpu, int64_t slice) {
    const uint32_t pc = cpu->state.pc, stack = cpu->state.r[SP];
    const int64_t end = cpu->cycle + slice;
    run_instructions(cpu, slice);
    return cpu->poll.repeated || (cpu->cycle >= end && cpu->state.pc - pc + 128 < 256 &&
                                  cpu->state.r[SP] - stack + 32 < 64);
}

static bool try_to_skip(M68k *cpu) {
    cpu->poll.repeated = false;
    cpu->poll.ignored_until = cpu->cycle + SLICE_CYCLES;
    if (cpu->runs_idle_loops || interrupt_is_due(cpu) || !m68k_skip_idle_loop(cpu)) return false;
    cpu->poll.ignored_until = cpu->rehearsal.steady_until;
    return true;
}

/* Slices start short and grow, since a wait is most often found again just after an event. Where
 * they are cut changes nothing that a program can see. */
static void run_slices(M68k *cpu, int64_t slice) {
    while (cpu->cycle < cpu->until) {
        const M68kActivity activity = cpu->state.activity;
        if (activity != M68K_HALTED && cpu->trace_due) {
            cpu->trace_due = false;
            m68k_take_exception(cpu, M68K_TRACE);
        } else if (activity != M68K_HALTED && interrupt_is_due(cpu) && !cpu->interrupt_waits) {
            m68k_take_interrupt(cpu);
        } else if (activity != M68K_RUNNING) {
            cpu->cycle = cpu->until;
            cpu->interrupt_waits = false;
        } else {
            const bool waits = seems_to_wait_after(cpu, slice);
            if (slice < SLICE_CYCLES) slice *= 2;
            if (waits && try_to_skip(cpu)) slice = SHORTEST_SLICE;
        }
    }
}

void m68k_run(M68k *cpu, int64_t until) {
    cpu->until = until;
    cpu->poll.ignored_until = 0;
    if (_setjmp(cpu->abandon)) {
        if (is_rehearsing(cpu)) m68k_end_rehearsal(cpu);
        run_slices(cpu, SLICE_CYCLES);
    } else {
        run_slices(cpu, SHORTEST_SLICE);
    }
}
