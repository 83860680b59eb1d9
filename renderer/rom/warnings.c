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
    [FAULT_VDP_READ] = {"vdp-read-freeze", "The console froze",
                        "The VDP's data port was read while a write was set up. Send a read "
                        "command first. If no read was meant, note that clr, and instructions such "
                        "as or and add, read the port before they write it; use move.",
                        false},
};

const char *fault_code(FaultKind kind) {
    return FAULTS[kind].code;
}

bool fault_has_address(FaultKind kind) {
    return FAULTS[kind].has_address;
}

typedef struct {
    char text[160];
} CodePlace;

/* Such as "PC $001234 (main)". */
static CodePlace code_place(const RomRecord *record, uint32_t pc) {
    CodePlace place;
    const char *name = symbol_name_at(&record->symbols, pc);
    snprintf(place.text, sizeof place.text, "PC $%06" PRIX32 "%s%s%s", pc & M68K_ADDRESS_MASK,
             name ? " (" : "", name ? name : "", name ? ")" : "");
    return place;
}

void warn_of_fault(const Fault *fault, const RomRecord *record, Job *job) {
    char address[32] = "";
    if (fault_has_address(fault->kind))
        snprintf(address, sizeof address, ", on address $%06" PRIX32, fault->address);
    job_warn(job, fault_code(fault->kind), "%s in frame %" PRId64 " at %s%s, on line %d. %s",
             FAULTS[fault->kind].what, record_frame(record, fault->frame),
             code_place(record, fault->pc).text, address, fault->line, FAULTS[fault->kind].cause);
}

const char *finding_code(FindingKind kind) {
    static const char *const CODES[FINDING_KINDS] = {
        [FINDING_LAG] = "lag",
        [FINDING_DMA_OVERRUN] = "dma-overrun",
        [FINDING_SPRITES_DROPPED] = "sprites-dropped",
        [FINDING_TABLE_TORN] = "table-torn",
        [FINDING_CRAM_DOTS] = "cram-dots",
    };
    return CODES[kind];
}

/* Goes on from "In frame N, ". Returns what usually helps. */
static const char *describe(FindingKind kind, const Finding *finding, const char *code,
                            Buffer *out) {
    switch (kind) {
    case FINDING_LAG:
        buffer_printf(out,
                      "the vertical blank began (line %d) with the main loop still at work, at %s, "
                      "so the game slows down.",
                      finding->line, code);
        return "Spread the work over frames, or do less of it. With symbols, the report's profile "
               "shows where the time goes.";
    case FINDING_DMA_OVERRUN:
        buffer_printf(out,
                      "DMA ran on from the vertical blank to line %d, started at %s. It sent "
                      "%" PRIu32 " bytes, and a whole blank carries %" PRIu32 ".",
                      finding->line, code, finding->overrun.bytes, finding->overrun.room);
        return finding->overrun.bytes > finding->overrun.room
                   ? "Spread it over frames (in SGDK, DMA_setMaxTransferSize), or switch the "
                     "display off while loading."
                   : "Start it as soon as the blank begins (in SGDK, with DMA_QUEUE), send less, "
                     "or "
                     "switch the display off while loading.";
    case FINDING_SPRITES_DROPPED:
        buffer_printf(out,
                      "line %d loses sprite %u. It has %u sprites and %u pixels of them, and a "
                      "line shows %u and %u.",
                      finding->line, finding->dropped.entry, finding->dropped.sprites,
                      finding->dropped.pixels, finding->dropped.width / 16, finding->dropped.width);
        if (finding->has_pc) buffer_printf(out, " The sprite table was written at %s.", code);
        return "Use fewer or narrower sprites there, and take those that are off to the side out "
               "of the list, since they count too.";
    case FINDING_TABLE_TORN:
        buffer_printf(out,
                      "plane %c's %cscroll is torn at line %d, where one frame's values meet "
                      "another's. They were written during the picture, at %s.",
                      finding->tear.plane == PLANE_A ? 'A' : 'B',
                      finding->tear.vertical ? 'v' : 'h', finding->line, code);
        return "Work them out in RAM, and send them in the vertical blank (in SGDK, with "
               "DMA_QUEUE or the VSync form of the call).";
    default:
        buffer_printf(out,
                      "colour %u was written in the middle of line %d, at %s. A console shows a "
                      "stray dot for each such write.",
                      finding->color, finding->line, code);
        return "Write colours in the vertical blank (in SGDK, with DMA_QUEUE), or time them to "
               "fall between two lines.";
    }
}

void warn_of_findings(const RomRecord *record, Job *job) {
    for (FindingKind kind = 0; kind < FINDING_KINDS; kind++) {
        const Finding *finding = &record->findings.found[kind];
        if (!finding->frames) continue;
        Buffer text = {0};
        const char *help = describe(kind, finding, code_place(record, finding->pc).text, &text);
        if (finding->frames > 1)
            buffer_printf(&text, " That happens in %" PRIu32 " frames.", finding->frames);
        job_warn(job, finding_code(kind), "In frame %" PRId64 ", %s %s",
                 record_frame(record, finding->frame), (const char *)text.data, help);
        buffer_free(&text);
    }
}

void warn_of_ignored_table(const RomRecord *record, Job *job) {
    job_warn(job, "hscroll-table-in-plane-mode",
             "In frame %" PRId64 " the ROM wrote an hscroll table for lines or tiles, but the mode "
             "is still \"plane\", which uses only the first entry. Call "
             "VDP_setScrollingMode(HSCROLL_LINE, ...) first, or HSCROLL_TILE.",
             record_frame(record, record->monitor.table_frame));
}

void warn_of_no_picture(const ConsoleState *console, const RomRecord *record, Job *job) {
    static const char *const DOING[] = {
        [M68K_RUNNING] = "spins at",
        [M68K_STOPPED] = "waits for an interrupt at",
        [M68K_HALTED] = "has halted at",
    };
    const M68kRegisters *state = &console->cpu.state;
    job_warn(job, "never-draws",
             "The ROM shows one flat colour in each of its first %" PRIu32
             " frames. It %s %s, with the display %s.",
             console->monitor.frame, DOING[state->activity], code_place(record, state->pc).text,
             vdp_display_on(&console->vdp) ? "on" : "off");
}
