#include "renderer/art/decode/pixel.h"

enum { MOST_BANKS = (ART_PIXEL_PRIORITY - ART_PIXEL_BANKED) / LINE_ENTRIES };

void pixels_of_bank(Catalog *banks, const Bank *bank, ArtPixel pixels[LINE_ENTRIES]) {
    const uint32_t number = catalog_add(banks, bank, sizeof *bank);
    pixels[0] = 0;
    for (unsigned entry = 1; entry < LINE_ENTRIES; entry++)
        pixels[entry] = number < MOST_BANKS
                            ? (ArtPixel)(ART_PIXEL_BANKED + number * LINE_ENTRIES + entry)
                            : (ArtPixel)(ART_PIXEL_LOOSE + bank->colors[entry]);
}

static Rgb9 tinted(Rgb9 color, Color tint) {
    unsigned result = 0;
    for (unsigned channel = 0; channel < 3; channel++)
        result |= (((unsigned)color >> 3 * channel & 7U) * color_level(tint, channel) + 3) / 7
                  << 3 * channel;
    return (Rgb9)result;
}

ArtPixel pixel_tinted(Catalog *banks, ArtPixel pixel, Color tint) {
    const ArtPixel priority = pixel & ART_PIXEL_PRIORITY;
    if (pixel == priority) return pixel;
    if ((pixel & ART_PIXEL_MASK) < ART_PIXEL_BANKED)
        return priority | ART_PIXEL_LOOSE | tinted(pixel_color(banks, pixel), tint);
    Bank bank = *bank_at(banks, pixel_bank(pixel));
    for (unsigned entry = 1; entry < LINE_ENTRIES; entry++)
        bank.colors[entry] = tinted(bank.colors[entry], tint);
    ArtPixel pixels[LINE_ENTRIES];
    pixels_of_bank(banks, &bank, pixels);
    return priority | pixels[pixel % LINE_ENTRIES];
}
