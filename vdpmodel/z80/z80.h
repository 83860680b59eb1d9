/* A Zilog Z80, an instruction at a time, with its undocumented opcodes and flags.
 *
 * The caller owns the struct; nothing is allocated and a snapshot is a copy. Zero it, call
 * z80_reset, then z80_run up to each next event. Time is counted in the Z80's own cycles. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { Z80_WINDOW = 0x8000 };

typedef struct {
    /* A promise that, before this cycle, the same read gives the same value, takes as long and
     * changes nothing. A loop that polls it can then be skipped. */
    int64_t steady_until;
    uint32_t wait_cycles;
    uint16_t repeats; /* how many of the next addresses the promise holds for as well */
    uint8_t value;
} Z80Reading;

/* Addresses below `ram_end` are `ram[address]`. All others go to the callbacks, which are given the
 * time of the access, and must leave the running Z80 alone. */
typedef struct {
    uint8_t *ram;
    uint32_t ram_end;
    void *context;
    Z80Reading (*read)(void *context, uint16_t address, int64_t cycle);
    /* Returns the cycles that it waited. */
    uint32_t (*write)(void *context, uint16_t address, uint8_t value, int64_t cycle);
    uint8_t (*in)(void *context, uint16_t port);              /* NULL: ports read 0xFF */
    void (*out)(void *context, uint16_t port, uint8_t value); /* may be NULL */
    /* At most twice `ram_end`. Opcodes below it may be fetched from `ram`, as its mirror. */
    uint32_t mirror_end;
    /* Unless NULL, addresses from Z80_WINDOW on may be read here, each after the same wait. The
     * callbacks may change it. */
    const uint8_t *window;
    uint32_t window_wait_cycles;
} Z80Bus;

typedef struct {
    int64_t cycle;        /* may be set between runs, as when the chip was held off the bus */
    bool interrupt_line;  /* a level, set between runs; the data bus reads 0xFF when it is taken */
    bool runs_idle_loops; /* rather than skipping them; the outcome is the same */

    uint16_t af, bc, de, hl, ix, iy, sp, pc;
    uint16_t other_af, other_bc, other_de, other_hl;
    uint16_t wz; /* the address latch, which shows in the flags of BIT n,(HL) */
    uint8_t i, r, interrupt_mode;
    bool iff1, iff2, halted;

    /* What the last instruction was. */
    uint8_t q;          /* the flags if it set them, else 0; shows in those of SCF and CCF */
    bool after_ei;      /* no interrupt is taken straight after EI */
    bool after_ld_a_ir; /* an interrupt straight after LD A,I or LD A,R clears the parity flag */
} Z80;

/* What the reset pin does. `cycle`, `interrupt_line` and `runs_idle_loops` stay. */
void z80_reset(Z80 *z80);

/* Starts instructions while `cycle` is below `until`, so it may end a few cycles past it. */
void z80_run(Z80 *z80, const Z80Bus *bus, int64_t until);
