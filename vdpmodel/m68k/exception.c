/* Taking exceptions: reset, traps, interrupts and address errors. */
#include "vdpmodel/m68k/bus.h"
#include "vdpmodel/m68k/flags.h"

/* From the exception table of the M68000 User's Manual, section 8. The SingleStepTests cases give
 * an address error 8 cycles more, and an interrupt's 44 grow by its autovector. */
enum {
    RESET_CYCLES = 40,
    TRAP_CYCLES = 30, /* after the 4 of the instruction */
    INTERRUPT_CYCLES = 50,
    ADDRESS_ERROR_CYCLES = 58,
};

static inline uint32_t read_vector(M68k *cpu, unsigned vector) {
    const uint8_t *page = m68k_page(cpu, 0);
    if (page) return load(page + 4 * vector, M68K_LONG);
    const uint32_t high = bus_read(cpu, 4 * vector, M68K_WORD);
    return high << 16 | bus_read(cpu, 4 * vector + 2, M68K_WORD);
}

static void push_word(M68k *cpu, uint32_t value) {
    bus_write(cpu, cpu->state.r[SP] -= 2, (uint16_t)value, M68K_WORD);
}

/* Stores to memory whole, since RTE's load of two separate words would stall the host. */
static inline void push_value(M68k *cpu, M68kSize size, uint32_t value) {
    const uint32_t address = cpu->state.r[SP] - size;
    uint8_t *page = cpu->stores[page_of(address)];
    if (page && within_one_page(address, size)) {
        store(page + (uint16_t)address, size, value);
        cpu->state.r[SP] = address;
        return;
    }
    push_word(cpu, value);
    if (size == M68K_LONG) push_word(cpu, value >> 16);
}

uint16_t m68k_status(const M68kRegisters *state) {
    return status_register(state);
}

void m68k_set_status(M68kRegisters *state, uint16_t status) {
    set_status_register(state, status);
}

void m68k_halt(M68k *cpu) {
    cpu->state.activity = M68K_HALTED;
    cut_slice_short(cpu);
}

static void halt(M68k *cpu, uint32_t address) {
    m68k_halt(cpu);
    cpu->bus.exception(cpu->bus.context, M68K_DOUBLE_FAULT, cpu->state.pc, address);
}

/* With an odd stack, the address error that follows could not be stacked either. */
static bool stack_state(M68k *cpu, uint32_t pc) {
    M68kRegisters *state = &cpu->state;
    const uint16_t status = status_register(state);
    set_system_byte(state, SYSTEM_SUPERVISOR | (state->system & SYSTEM_MASK));
    if (state->activity == M68K_STOPPED) state->activity = M68K_RUNNING;
    if (state->r[SP] % 2) {
        halt(cpu, state->r[SP]);
        return false;
    }
    push_value(cpu, M68K_LONG, pc);
    push_value(cpu, M68K_WORD, status);
    return true;
}

typedef struct {
    uint32_t address, stacked_pc;
    uint16_t opcode;
    bool writing, program;
} AddressError;

static void take_address_error(M68k *cpu, AddressError fault) {
    const unsigned space =
        (cpu->state.system & SYSTEM_SUPERVISOR ? 4 : 0) | (fault.program ? 2 : 1);
    cpu->bus.exception(cpu->bus.context, M68K_ADDRESS_ERROR, cpu->state.pc, fault.address);
    cpu->trace_due = false;
    cpu->cycle += ADDRESS_ERROR_CYCLES;
    if (!stack_state(cpu, fault.stacked_pc)) return;
    push_value(cpu, M68K_WORD, fault.opcode);
    push_value(cpu, M68K_LONG, fault.address);
    push_value(cpu, M68K_WORD, (fault.opcode & 0xFFE0U) | (fault.writing ? 0 : 16) | space);
    const uint32_t handler = read_vector(cpu, M68K_ADDRESS_ERROR);
    if (handler % 2)
        halt(cpu, handler);
    else
        cpu->state.pc = handler;
}

void m68k_address_error(M68k *cpu, const uint8_t *start, int32_t budget, uint32_t address,
                        Access access, bool writing) {
    if (in_dry_run(cpu)) abandon(cpu);
    cpu->state.pc = address_of_code(cpu, start);
    cpu->cycle = cpu->slice_end - budget + access.spent;
    const bool low_word = access.kind & ACCESS_DOWNWARD && access.size == M68K_LONG;
    const uint8_t *opcode = access.kind & ACCESS_OVERLAPS ? start + access.fetched : start;
    const AddressError fault = {
        .address = low_word ? address + 2 : address,
        .stacked_pc =
            access.kind & ACCESS_STACKS_ITSELF ? address : cpu->state.pc + access.fault_pc_offset,
        .opcode = (uint16_t)load(opcode, M68K_WORD),
        .writing = writing,
        .program = access.kind & ACCESS_PROGRAM,
    };
    take_address_error(cpu, fault);
    abandon(cpu);
}

static void go_to_handler(M68k *cpu, unsigned vector) {
    const uint32_t handler = read_vector(cpu, vector);
    if (handler % 2)
        take_address_error(cpu, (AddressError){handler, handler, .program = true});
    else
        cpu->state.pc = handler;
}

void m68k_take_exception(M68k *cpu, M68kVector vector) {
    cpu->cycle += vector == M68K_TRACE ? TRAP_CYCLES + BUS_CYCLES : TRAP_CYCLES;
    if (stack_state(cpu, cpu->state.pc)) go_to_handler(cpu, vector);
}

void m68k_take_interrupt(M68k *cpu) {
    const uint8_t level = cpu->interrupt_level;
    cpu->interrupt_edge = false;
    cpu->bus.acknowledge(cpu->bus.context);
    cpu->cycle += INTERRUPT_CYCLES;
    if (!stack_state(cpu, cpu->state.pc)) return;
    cpu->state.system = SYSTEM_SUPERVISOR | level;
    go_to_handler(cpu, M68K_AUTOVECTORS + level);
}

void m68k_reset(M68k *cpu) {
    m68k_set_status(&cpu->state, (SYSTEM_SUPERVISOR | SYSTEM_MASK) << 8);
    cpu->state.activity = M68K_RUNNING;
    cpu->state.r[SP] = read_vector(cpu, 0);
    cpu->state.pc = read_vector(cpu, 1);
    cpu->trace_due = cpu->interrupt_edge = false;
    cpu->cycle += RESET_CYCLES;
    if (cpu->state.pc % 2) halt(cpu, cpu->state.pc);
}
