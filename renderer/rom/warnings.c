#include "renderer/rom/warnings.h"

#include "vdpmodel/vdp/registers.h"

#include <inttypes.h>
#include <stdio.h>

static const struct {
    const char *code, *what, *cause;
    bool has_address;
} FAULTS[FAULT_KINDS] = {
    [FAULT_ADDRESS_ERROR] = {"address-error", "Address error",
                             "A word or a long was read, written or run at an odd address.", true},
    [FAULT_ILLEGAL_INSTRUCTION] = {"illegal-instruction", "Illegal instruction",
                                   "That is mostly a jump through a bad pointer, an overwritten "
                                   "stack, or code built for a later processor than the 68000.",
                                   false},
    [FAULT_ZERO_DIVIDE] = {"divide-by-zero", "Division by zero", "The divisor was 0.", false},
    [FAULT_PRIVILEGE_VIOLATION] = {"privilege-violation", "Privilege violation",
                                   "Code in user mode ran an instruction that is the supervisor's.",
                                   false},
    [FAULT_DOUBLE_FAULT] = {"cpu-halted", "The 68000 halted",
                            "It could not take an exception, as the stack pointer or the handler's "
                            "address is odd.",
                            true},
    [FAULT_FROZEN_BUS] = {"bus-frozen", "The console froze",
                          "Nothing answers at that address, so the 68000 waits for ever.", true},
};

const char *fault_code(FaultKind kind) {
    return FAULTS[kind].code;
}

bool fault_has_address(FaultKind kind) {
    return FAULTS[kind].has_address;
}

void warn_of_fault(const Fault *fault, Job *job) {
    char address[32] = "";
    if (fault_has_address(fault->kind))
        snprintf(address, sizeof address, ", on address $%06" PRIX32, fault->address);
    job_warn(job, fault_code(fault->kind), "%s in frame %" PRIu32 " at PC $%06" PRIX32 "%s. %s",
             FAULTS[fault->kind].what, fault->frame, fault->pc, address, FAULTS[fault->kind].cause);
}

void warn_of_ignored_table(const Monitor *monitor, Job *job) {
    job_warn(job, "hscroll-table-in-plane-mode",
             "In frame %" PRIu32 " the ROM wrote an hscroll table for lines or tiles, but the mode "
             "is still \"plane\", which uses only the first entry. Call "
             "VDP_setScrollingMode(HSCROLL_LINE, ...) first, or HSCROLL_TILE.",
             monitor->table_frame);
}

void warn_of_no_picture(const ConsoleState *console, Job *job) {
    static const char *const DOING[] = {
        [M68K_RUNNING] = "spins at",
        [M68K_STOPPED] = "waits for an interrupt at",
        [M68K_HALTED] = "has halted at",
    };
    const M68kRegisters *state = &console->cpu.state;
    job_warn(job, "never-draws",
             "The ROM shows one flat colour in each of its first %" PRIu32
             " frames. It %s PC $%06" PRIX32 ", with the display %s.",
             console->monitor.frame, DOING[state->activity], state->pc & M68K_ADDRESS_MASK,
             vdp_display_on(&console->vdp) ? "on" : "off");
}
