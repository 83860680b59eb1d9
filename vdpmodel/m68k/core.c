/* A processor's set-up and pins, its page table, and the start of a slice of instructions. */
#include "vdpmodel/m68k/bus.h"
#include "vdpmodel/m68k/forms.h"

/* The last table ends with a form that fits every opcode. */
static const Form *const TABLES[] = {
    M68K_MOVE_FORMS,  M68K_FLOW_FORMS,     M68K_TRANSFER_FORMS, M68K_BINARY_FORMS, M68K_UNARY_FORMS,
    M68K_SHIFT_FORMS, M68K_MULTIPLY_FORMS, M68K_BIT_FORMS,      M68K_SYSTEM_FORMS,
};

static M68kHandler *handler_of(unsigned opcode) {
    for (const Form *const *table = TABLES;; table++)
        for (const Form *form = *table; form->handler; form++)
            if ((opcode & form->mask) == form->bits) return form->handler;
}

/* Stands in the table for each opcode not yet met: finds its handler, keeps it and runs it. */
static void decode(M68k *cpu, const uint8_t *code, int32_t budget) {
    cpu->handlers[handler_index(code)] = handler_of(load(code, M68K_WORD));
    dispatch(cpu, code, budget);
}

void m68k_init(M68k *cpu, const M68kBus *bus) {
    memset(cpu, 0, offsetof(M68k, handlers));
    cpu->bus = *bus;
    cpu->next_sample = M68K_NO_SAMPLES;
    cpu->stores = cpu->write_pages;
    for (unsigned opcode = 0; opcode <= UINT16_MAX; opcode++) cpu->handlers[opcode] = decode;
}

M68kSnapshot m68k_snapshot(const M68k *cpu) {
    return (M68kSnapshot){
        .state = cpu->state,
        .cycle = cpu->cycle,
        .skipped_cycles = cpu->skipped_cycles,
        .access_delay = cpu->access_delay,
        .prefetched = cpu->prefetched,
        .interrupt_level = cpu->interrupt_level,
        .interrupt_waits = cpu->interrupt_waits,
        .interrupt_edge = cpu->interrupt_edge,
        .trace_due = cpu->trace_due,
        .poll = cpu->poll,
    };
}

void m68k_restore(M68k *cpu, const M68kSnapshot *snapshot) {
    cpu->state = snapshot->state;
    cpu->cycle = snapshot->cycle;
    cpu->skipped_cycles = snapshot->skipped_cycles;
    cpu->access_delay = snapshot->access_delay;
    cpu->prefetched = snapshot->prefetched;
    cpu->interrupt_level = snapshot->interrupt_level;
    cpu->interrupt_waits = snapshot->interrupt_waits;
    cpu->interrupt_edge = snapshot->interrupt_edge;
    cpu->trace_due = snapshot->trace_due;
    cpu->poll = snapshot->poll;
}

static void find_code_limit(M68k *cpu, unsigned page) {
    const uint8_t *memory = cpu->read_pages[page], *next = cpu->read_pages[(page + 1) % M68K_PAGES];
    cpu->code_limits[page] = !memory ? 0
                             : next == memory + M68K_PAGE_BYTES
                                 ? M68K_PAGE_BYTES
                                 : M68K_PAGE_BYTES - M68K_RUN_ON_BYTES;
}

/* Pages before `changed` are as they were. */
static void find_linear_limit(M68k *cpu, unsigned changed) {
    unsigned page = cpu->linear_limit / M68K_PAGE_BYTES;
    if (changed <= page) page = changed ? changed - 1 : 0;
    while (page < M68K_PAGES - 1 && cpu->code_limits[page] == M68K_PAGE_BYTES) page++;
    cpu->linear_limit = page * M68K_PAGE_BYTES + cpu->code_limits[page];
}

void m68k_map(M68k *cpu, unsigned page, const uint8_t *readable, uint8_t *writable) {
    cpu->read_pages[page] = readable;
    cpu->write_pages[page] = writable;
    find_code_limit(cpu, page);
    find_code_limit(cpu, (page + M68K_PAGES - 1) % M68K_PAGES);
    find_linear_limit(cpu, page);
    cut_slice_short(cpu);
}

void m68k_allow_run_on(M68k *cpu, unsigned page) {
    cpu->code_limits[page] = M68K_PAGE_BYTES;
}

void m68k_end_run_by(M68k *cpu, int64_t until) {
    if (until < cpu->until) cpu->until = until;
    if (until < cpu->slice_end) cpu->slice_end = until;
}

void m68k_set_interrupt(M68k *cpu, unsigned level, bool late) {
    if (level > cpu->interrupt_level) {
        cpu->interrupt_edge = level == SYSTEM_MASK;
        cpu->interrupt_waits = late;
        cut_slice_short(cpu);
    }
    cpu->interrupt_level = (uint8_t)level;
}

/* At the very end of a piece of memory, and outside memory, code runs from a copy. */
static const uint8_t *copy_instruction(M68k *cpu) {
    for (unsigned at = 0; at < sizeof cpu->fetched; at += 2)
        store(cpu->fetched + at, M68K_WORD, bus_read(cpu, cpu->state.pc + at, M68K_WORD));
    return leave_pages(cpu, cpu->state.pc);
}

static inline void start_slice(M68k *cpu, const uint8_t *code, int64_t cycles) {
    cpu->slice_end = cpu->cycle + cycles;
    dispatch(cpu, code, (int32_t)cycles);
}

__attribute__((noinline)) static void run_short_slice(M68k *cpu, int64_t cycles) {
    const int64_t room = cycles_before_end(cpu, cpu->state.pc);
    if (room > 0)
        start_slice(cpu, use_page(cpu, cpu->state.pc), cycles < room ? cycles : room);
    else
        start_slice(cpu, copy_instruction(cpu), 1);
}

void m68k_run_slice(M68k *cpu, int64_t cycles) {
    const uint8_t *code = enter_page(cpu, cpu->state.pc);
    if (code)
        start_slice(cpu, code, cycles);
    else
        run_short_slice(cpu, cycles);
}
