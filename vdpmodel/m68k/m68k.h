/* A Motorola 68000, an instruction at a time, with true cycle counts.
 *
 * The caller owns the struct and nothing is allocated. Call m68k_init, map memory, m68k_reset, then
 * m68k_run up to each next event. Time is counted in the processor's own cycles. Words are fetched
 * when they are needed, so an instruction that overwrites its successor runs the new one. */
#pragma once

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    M68K_PAGES = 256,
    M68K_PAGE_BYTES = 0x10000,
    M68K_ADDRESS_MASK = 0xFFFFFF,
    M68K_LONGEST_INSTRUCTION = 10,
    M68K_RUN_ON_BYTES = 1044, /* how far code may run with no look at its program counter */
};

#define M68K_NO_SAMPLES INT64_MAX

typedef enum { M68K_BYTE = 1, M68K_WORD = 2, M68K_LONG = 4 } M68kSize;

typedef enum {
    M68K_DOUBLE_FAULT = 0, /* no vector: an address error while taking one halts the processor */
    M68K_ADDRESS_ERROR = 3,
    M68K_ILLEGAL_INSTRUCTION,
    M68K_ZERO_DIVIDE,
    M68K_CHK,
    M68K_TRAPV,
    M68K_PRIVILEGE_VIOLATION,
    M68K_TRACE,
    M68K_LINE_A,
    M68K_LINE_F,
    M68K_AUTOVECTORS = 24,
    M68K_TRAPS = 32,
} M68kVector;

/* A promise that, in any instruction that starts before cycle `until`, reading an address takes no
 * extra time and gives `value`, but for at most three bits that are `unsteady`. The read changes
 * nothing, except perhaps those bits of the next one. All zero promises nothing. */
typedef struct {
    int64_t until;
    uint16_t value, unsteady;
} M68kForecast;

/* What lies outside the mapped pages. Addresses have 24 bits. A long is two words, which come in
 * one call where they are written in rising order within a page. */
typedef struct {
    void *context;
    uint16_t (*read)(void *context, uint32_t address, M68kSize size);
    void (*write)(void *context, uint32_t address, uint32_t value, M68kSize size);
    M68kForecast (*forecast)(void *context, uint32_t address, M68kSize size);
    /* Reads with unsteady bits were skipped, up to the present cycle. */
    void (*skipped_reads)(void *context);
    /* An interrupt is being taken, through its autovector. Add the wait for the E clock. */
    void (*acknowledge)(void *context);
    /* The instruction at `pc` caused an exception. `address` is that of an address error. */
    void (*exception)(void *context, M68kVector vector, uint32_t pc, uint32_t address);
    /* Only for m68k_waits: what a read would give now. False where that is not known. */
    bool (*peek)(void *context, uint32_t address, M68kSize size, uint16_t *value);
    /* Time has passed `next_sample`, which this must move on. `idle` is for a processor that is
     * stopped, or whose loop was just skipped. Returns whether it waits. */
    bool (*sample)(void *context, bool idle);
} M68kBus;

typedef enum { M68K_RUNNING, M68K_STOPPED, M68K_HALTED } M68kActivity;

/* Has no padding, so that two can be compared as bytes. */
typedef struct {
    uint32_t r[16];        /* D0 to D7, then A0 to A7 */
    uint32_t pc, other_sp; /* the stack pointer of the mode that it is not in */
    int64_t result;        /* N where negative, Z where its low half is zero */
    bool overflow, carry, extend;
    uint8_t system; /* the high byte of the status register */
    M68kActivity activity;
} M68kRegisters;

enum { SYSTEM_TRACE = 0x80, SYSTEM_SUPERVISOR = 0x20, SYSTEM_MASK = 7 };

static inline bool m68k_is_supervisor(const M68kRegisters *state) {
    return state->system & SYSTEM_SUPERVISOR;
}

static inline unsigned m68k_interrupt_mask(const M68kRegisters *state) {
    return state->system & SYSTEM_MASK;
}

static inline uint32_t m68k_supervisor_stack(const M68kRegisters *state) {
    return m68k_is_supervisor(state) ? state->r[15] : state->other_sp;
}

/* A run that may change nothing but registers, and is abandoned as soon as it would. */
typedef struct {
    M68kRegisters first_state;
    int64_t first_cycle;
    int64_t steady_until;             /* the earliest end of the forecasts that it relied on */
    uint16_t unsteady, unsteady_ones; /* the unsteady bits, and which of them it reads as 1 */
    unsigned unsteady_reads;
    uint32_t unsteady_pc, unsteady_address; /* of the read that has them */
    uint16_t steady_bits;                   /* the rest of its value */
    bool peeks;                             /* it is m68k_waits's, and relies on no forecast */
} M68kDryRun;

/* The last read of a device. One that comes round again soon is likely a wait. */
typedef struct {
    uint32_t pc;
    bool repeated;
    int64_t cycle, ignored_until;
    /* The last loop that was tried and found to work, and until when it is not tried again. */
    uint32_t busy_pc;
    int64_t busy_until;
} M68kPoll;

/* What a processor carries from one run to the next. Each member is described in M68k. */
typedef struct {
    M68kRegisters state;
    int64_t cycle, skipped_cycles;
    unsigned access_delay;
    uint16_t prefetched;
    uint8_t interrupt_level;
    bool interrupt_waits, interrupt_edge, trace_due;
    M68kPoll poll;
} M68kSnapshot;

typedef struct M68k M68k;
typedef void M68kHandler(M68k *cpu, const uint8_t *code, int32_t budget);

struct M68k {
    M68kRegisters state; /* in a callback, `pc` is that of the running instruction */
    /* In a callback, when the running instruction began; add to it for wait states. */
    int64_t cycle;
    unsigned access_delay; /* in a callback, the cycles from then to the access */
    uint16_t prefetched;   /* in a read callback, the word that was last on the bus */
    bool tas_cannot_write; /* as on a bus that lacks the read-modify-write cycle */
    bool runs_idle_loops;  /* rather than skipping them; the outcome is the same */
    int64_t skipped_cycles;
    int64_t next_sample; /* a cycle, or M68K_NO_SAMPLES. Sampling changes no outcome. */

    /* The rest is private. */
    const uint8_t *code; /* the page being run, and how far into it a jump may land */
    uint32_t code_address, code_limit;
    uint32_t linear_limit;  /* the same limit, for the memory that is in one piece from 0 on */
    uint8_t *const *stores; /* `write_pages`, or no pages at all in a dry run */
    int64_t until, slice_end;
    const uint8_t *running; /* after a slow access: its instruction, and the slice's cycles left */
    int32_t budget;
    uint8_t interrupt_level;
    bool interrupt_waits, interrupt_edge, trace_due;
    struct {
        M68kVector vector; /* 0: none */
        uint32_t pc;
    } trap;
    M68kDryRun dry_run;
    M68kPoll poll;
    uint8_t fetched[M68K_LONGEST_INSTRUCTION + 2]; /* code from outside the pages */
    M68kBus bus;
    jmp_buf abandon, abandon_peeking;
    const uint8_t *read_pages[M68K_PAGES];
    uint8_t *write_pages[M68K_PAGES];
    uint32_t code_limits[M68K_PAGES];
    M68kHandler *handlers[0x10000]; /* by handler_index; each opcode is decoded when first met */
};

void m68k_init(M68k *cpu, const M68kBus *bus);

/* Between runs. Restoring leaves the bus, the pages and the settings as they are. */
M68kSnapshot m68k_snapshot(const M68k *cpu);
void m68k_restore(M68k *cpu, const M68kSnapshot *snapshot);

/* Puts 64 KiB of big-endian memory at a page. Either pointer may be NULL, which sends those
 * accesses to the bus. May be called from a callback. */
void m68k_map(M68k *cpu, unsigned page, const uint8_t *readable, uint8_t *writable);

/* Promises that the M68K_RUN_ON_BYTES after a page's memory are a copy of the next page's first.
 * Code near its end then runs at full speed, until either page is mapped again. */
void m68k_allow_run_on(M68k *cpu, unsigned page);

/* The readable memory of the page that holds an address, or NULL. */
static inline const uint8_t *m68k_page(const M68k *cpu, uint32_t address) {
    return cpu->read_pages[address / M68K_PAGE_BYTES % M68K_PAGES];
}

/* Stops it after the running instruction, until it is reset. */
void m68k_halt(M68k *cpu);

/* What the reset pin does. */
void m68k_reset(M68k *cpu);

/* Starts instructions while `cycle` is below `until`, so it may end a few cycles past it. */
void m68k_run(M68k *cpu, int64_t until);

/* Whether a processor in that state would go round a loop for ever, if the devices stayed as they
 * are at `cycle`. Call it between runs or from `sample`. It changes nothing. */
bool m68k_waits(M68k *cpu, const M68kRegisters *state, int64_t cycle);

/* From a callback: brings the end of the current run forward. */
void m68k_end_run_by(M68k *cpu, int64_t until);

/* Sets the level on the interrupt pins. A `late` one, raised by the running instruction itself,
 * lets one more instruction run first. */
void m68k_set_interrupt(M68k *cpu, unsigned level, bool late);

uint16_t m68k_status(const M68kRegisters *state);
void m68k_set_status(M68kRegisters *state, uint16_t status);
