#include "renderer/art/ink.h"

enum { MOST_BANKS = (INK_PRIORITY - INK_BANKED) / LINE_ENTRIES };

void inks_of_bank(Catalog *banks, const Bank *bank, Ink inks[LINE_ENTRIES]) {
    const uint32_t number = catalog_add(banks, bank, sizeof *bank);
    inks[0] = 0;
    for (unsigned entry = 1; entry < LINE_ENTRIES; entry++)
        inks[entry] = number < MOST_BANKS ? (Ink)(INK_BANKED + number * LINE_ENTRIES + entry)
                                          : (Ink)(INK_LOOSE + bank->colors[entry]);
}

static Rgb9 tinted(Rgb9 color, Color tint) {
    unsigned result = 0;
    for (unsigned channel = 0; channel < 3; channel++)
        result |= (((unsigned)color >> 3 * channel & 7U) * color_level(tint, channel) + 3) / 7
                  << 3 * channel;
    return (Rgb9)result;
}

Ink ink_tinted(Catalog *banks, Ink ink, Color tint) {
    const Ink priority = ink & INK_PRIORITY;
    if (ink == priority) return ink;
    if ((ink & INK_MASK) < INK_BANKED)
        return priority | INK_LOOSE | tinted(ink_color(banks, ink), tint);
    Bank bank = *bank_at(banks, ink_bank(ink));
    for (unsigned entry = 1; entry < LINE_ENTRIES; entry++)
        bank.colors[entry] = tinted(bank.colors[entry], tint);
    Ink inks[LINE_ENTRIES];
    inks_of_bank(banks, &bank, inks);
    return priority | inks[ink % LINE_ENTRIES];
}
