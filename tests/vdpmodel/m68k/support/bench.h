/* A 68000 with 16 MiB of memory and nothing else. */
#pragma once

#include "vdpmodel/m68k/m68k.h"

typedef struct {
    M68k cpu;
    unsigned acknowledged, exceptions;
    M68kVector vector; /* these are the last exception's */
    uint32_t exception_pc;
    uint8_t memory[M68K_PAGES * M68K_PAGE_BYTES];
} Bench;

/* The caller frees it. Unless `paged`, every access goes through the bus. */
Bench *bench_new(bool paged);

uint16_t bench_word(const Bench *bench, uint32_t address);
void bench_set_word(Bench *bench, uint32_t address, uint16_t value);
