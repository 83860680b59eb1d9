#include "vdpmodel/console/cartridge.h"

#include <string.h>

enum {
    SLOT_PAGES = CARTRIDGE_END / CARTRIDGE_SLOTS / M68K_PAGE_BYTES,
    BANKS = 64,
    USUAL_SRAM_PAGE = 0x20,
    ERASED = 0xFF,
};

/* NULL in the erased end of the chip. */
static const uint8_t *rom_page(const Cartridge *cartridge, unsigned page) {
    const size_t bank = cartridge->banks[page / SLOT_PAGES];
    const size_t at =
        (bank * SLOT_PAGES + page % SLOT_PAGES) * M68K_PAGE_BYTES & (cartridge->chip_size - 1);
    if (at >= cartridge->size) return NULL;
    return at + M68K_PAGE_BYTES <= cartridge->size ? cartridge->rom + at : cartridge->last_page;
}

static void map_pages(Cartridge *cartridge, M68k *cpu, unsigned first, unsigned count) {
    for (unsigned page = first; page < first + count; page++) {
        if (cartridge->sram_mapped && page == cartridge->sram_page)
            m68k_map(cpu, page, cartridge->sram,
                     cartridge->sram_protected ? NULL : cartridge->sram);
        else
            m68k_map(cpu, page, rom_page(cartridge, page), NULL);
    }
}

static bool header_says(const Cartridge *cartridge, size_t offset, const char *text) {
    return cartridge->size >= CARTRIDGE_HEADER_END &&
           memcmp(cartridge->rom + offset, text, strlen(text)) == 0;
}

/* Many ROMs use battery RAM without declaring it, so it is there wherever it hides nothing. */
static unsigned find_sram_page(const Cartridge *cartridge) {
    if (!header_says(cartridge, 0x1B0, "RA"))
        return cartridge->size <= (size_t)USUAL_SRAM_PAGE * M68K_PAGE_BYTES ? USUAL_SRAM_PAGE : 0;
    const unsigned page = cartridge->rom[0x1B5];
    return page > 0 && page < CARTRIDGE_SLOTS * SLOT_PAGES ? page : USUAL_SRAM_PAGE;
}

void cartridge_insert(Cartridge *cartridge, M68k *cpu, const uint8_t *rom, size_t size) {
    cartridge->rom = rom;
    cartridge->size = size;
    cartridge->chip_size = M68K_PAGE_BYTES;
    while (cartridge->chip_size < size) cartridge->chip_size *= 2;
    const size_t rest = size % M68K_PAGE_BYTES;
    if (rest) {
        memcpy(cartridge->last_page, rom + size - rest, rest);
        memset(cartridge->last_page + rest, ERASED, M68K_PAGE_BYTES - rest);
    }
    cartridge->has_mapper = size > CARTRIDGE_END || header_says(cartridge, 0x100, "SEGA SSF");
    for (unsigned slot = 0; slot < CARTRIDGE_SLOTS; slot++) cartridge->banks[slot] = (uint8_t)slot;

    cartridge->sram_page = find_sram_page(cartridge);
    cartridge->sram_mapped = size <= (size_t)cartridge->sram_page * M68K_PAGE_BYTES;
    cartridge->sram_protected = false;
    memset(cartridge->sram, ERASED, sizeof cartridge->sram);
    map_pages(cartridge, cpu, 0, CARTRIDGE_SLOTS * SLOT_PAGES);
}

void cartridge_write_register(Cartridge *cartridge, M68k *cpu, unsigned number, uint8_t value) {
    if (number == 0 && cartridge->sram_page) {
        cartridge->sram_mapped = value & 1;
        cartridge->sram_protected = value & 2;
        map_pages(cartridge, cpu, cartridge->sram_page, 1);
    } else if (number > 0 && cartridge->has_mapper && cartridge->banks[number] != value % BANKS) {
        cartridge->banks[number] = value % BANKS;
        map_pages(cartridge, cpu, number * SLOT_PAGES, SLOT_PAGES);
    }
}
