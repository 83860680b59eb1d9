#include "vdpmodel/console/cartridge.h"

#include <string.h>

enum {
    SLOT_PAGES = CARTRIDGE_END / CARTRIDGE_SLOTS / M68K_PAGE_BYTES,
    BANKS = 64,
    USUAL_SRAM_PAGE = 0x20,
    ERASED = 0xFF,
};

/* Places in the ROM's header. */
enum { HEADER_SYSTEM = 0x100, HEADER_SRAM_MARK = 0x1B0, HEADER_SRAM_PAGE = 0x1B5 };

/* NULL in the erased end of the chip. */
static const uint8_t *rom_page(const Cartridge *cartridge, const CartridgeState *state,
                               unsigned page) {
    const size_t bank = state->banks[page / SLOT_PAGES];
    const size_t at =
        (bank * SLOT_PAGES + page % SLOT_PAGES) * M68K_PAGE_BYTES & (cartridge->chip_size - 1);
    if (at >= cartridge->size) return NULL;
    return at + M68K_PAGE_BYTES <= cartridge->size ? cartridge->rom + at : cartridge->last_page;
}

static void map_pages(const Cartridge *cartridge, CartridgeState *state, M68k *cpu, unsigned first,
                      unsigned count) {
    for (unsigned page = first; page < first + count; page++) {
        if (state->sram_mapped && page == cartridge->sram_page)
            m68k_map(cpu, page, state->sram, state->sram_protected ? NULL : state->sram);
        else
            m68k_map(cpu, page, rom_page(cartridge, state, page), NULL);
    }
}

static bool header_says(const Cartridge *cartridge, size_t offset, const char *text) {
    return cartridge->size >= CARTRIDGE_HEADER_END &&
           memcmp(cartridge->rom + offset, text, strlen(text)) == 0;
}

/* Many ROMs use battery RAM without declaring it, so it is there wherever it hides nothing. */
static unsigned find_sram_page(const Cartridge *cartridge) {
    if (!header_says(cartridge, HEADER_SRAM_MARK, "RA"))
        return cartridge->size <= (size_t)USUAL_SRAM_PAGE * M68K_PAGE_BYTES ? USUAL_SRAM_PAGE : 0;
    const unsigned page = cartridge->rom[HEADER_SRAM_PAGE];
    return page > 0 && page < CARTRIDGE_SLOTS * SLOT_PAGES ? page : USUAL_SRAM_PAGE;
}

void cartridge_insert(Cartridge *cartridge, const uint8_t *rom, size_t size) {
    cartridge->rom = rom;
    cartridge->size = size;
    cartridge->chip_size = M68K_PAGE_BYTES;
    while (cartridge->chip_size < size) cartridge->chip_size *= 2;
    const size_t rest = size % M68K_PAGE_BYTES;
    if (rest) {
        memcpy(cartridge->last_page, rom + size - rest, rest);
        memset(cartridge->last_page + rest, ERASED, M68K_PAGE_BYTES - rest);
    }
    cartridge->has_mapper =
        size > CARTRIDGE_END || header_says(cartridge, HEADER_SYSTEM, "SEGA SSF");
    cartridge->sram_page = find_sram_page(cartridge);
}

void cartridge_power_on(const Cartridge *cartridge, CartridgeState *state) {
    for (unsigned slot = 0; slot < CARTRIDGE_SLOTS; slot++) state->banks[slot] = (uint8_t)slot;
    state->sram_mapped = cartridge->size <= (size_t)cartridge->sram_page * M68K_PAGE_BYTES;
    state->sram_protected = false;
    memset(state->sram, ERASED, sizeof state->sram);
}

void cartridge_map(const Cartridge *cartridge, CartridgeState *state, M68k *cpu) {
    map_pages(cartridge, state, cpu, 0, CARTRIDGE_SLOTS * SLOT_PAGES);
}

void cartridge_write_register(const Cartridge *cartridge, CartridgeState *state, M68k *cpu,
                              unsigned number, uint8_t value) {
    if (number == 0 && cartridge->sram_page) {
        state->sram_mapped = value & 1;
        state->sram_protected = value & 2;
        map_pages(cartridge, state, cpu, cartridge->sram_page, 1);
    } else if (number > 0 && cartridge->has_mapper && state->banks[number] != value % BANKS) {
        state->banks[number] = value % BANKS;
        map_pages(cartridge, state, cpu, number * SLOT_PAGES, SLOT_PAGES);
    }
}
