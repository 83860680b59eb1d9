/* The cartridge: its ROM, battery RAM and the SSF2 mapper, as pages of the 68000's memory. */
#pragma once

#include "vdpmodel/m68k/m68k.h"

enum { CARTRIDGE_END = 0x400000, CARTRIDGE_SLOTS = 8, CARTRIDGE_HEADER_END = 0x200 };

/* What a program can change. */
typedef struct {
    uint8_t banks[CARTRIDGE_SLOTS]; /* which 512 KiB each slot shows */
    bool sram_mapped, sram_protected;
    uint8_t sram[M68K_PAGE_BYTES];
} CartridgeState;

/* What follows from the ROM. */
typedef struct {
    const uint8_t *rom;
    size_t size;
    size_t chip_size; /* a power of two, after which the ROM repeats */
    bool has_mapper;
    unsigned sram_page;                 /* 0: none */
    uint8_t last_page[M68K_PAGE_BYTES]; /* of a ROM that ends inside one, padded */
} Cartridge;

void cartridge_insert(Cartridge *cartridge, const uint8_t *rom, size_t size);
void cartridge_power_on(const Cartridge *cartridge, CartridgeState *state);
/* Puts all of its pages into the 68000's memory. */
void cartridge_map(const Cartridge *cartridge, CartridgeState *state, M68k *cpu);

/* Register 0 controls the battery RAM, and the others pick their slot's bank. */
void cartridge_write_register(const Cartridge *cartridge, CartridgeState *state, M68k *cpu,
                              unsigned number, uint8_t value);
