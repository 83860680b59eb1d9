/* A pixel on its way from a file to a tile. */
#pragma once

#include "renderer/spec/color.h"
#include "support/catalog.h"

enum { PALETTE_LINES = 4, LINE_ENTRIES = 16, LINE_COLORS = 15, PALETTE_ENTRIES = 64 };

/* A hardware colour with no gaps between its channels, to index tables. */
typedef uint16_t Rgb9;
enum { RGB9_COUNT = 512 };

static inline Rgb9 rgb9_from_color(Color color) {
    return (Rgb9)(color_level(color, 2) << 6 | color_level(color, 1) << 3 | color_level(color, 0));
}

static inline Color rgb9_to_color(Rgb9 color) {
    return color_from_levels(color & 7U, color >> 3 & 7U, color >> 6U);
}

/* A palette line as an indexed PNG gives it. */
typedef struct {
    Rgb9 colors[LINE_ENTRIES];
    uint16_t line;
} Bank;

/* 0 is transparent; ART_PIXEL_LOOSE + an Rgb9 is a colour that may go anywhere in the palette; and
 * ART_PIXEL_BANKED + 16 * bank + entry is one that has its place. ART_PIXEL_PRIORITY may be added
 * to each. */
typedef uint16_t ArtPixel;
enum {
    ART_PIXEL_LOOSE = 0x200,
    ART_PIXEL_BANKED = 0x400,
    ART_PIXEL_PRIORITY = 0x8000,
    ART_PIXEL_MASK = 0x7FFF
};

static inline uint32_t pixel_bank(ArtPixel pixel) {
    return (uint32_t)((pixel & ART_PIXEL_MASK) - ART_PIXEL_BANKED) / LINE_ENTRIES;
}

/* `banks` is a catalog of Bank. */
static inline const Bank *bank_at(const Catalog *banks, uint32_t number) {
    return (const Bank *)banks->items.data + number;
}

/* Of a pixel that is not transparent. */
static inline Rgb9 pixel_color(const Catalog *banks, ArtPixel pixel) {
    if ((pixel & ART_PIXEL_MASK) < ART_PIXEL_BANKED) return pixel % RGB9_COUNT;
    return bank_at(banks, pixel_bank(pixel))->colors[pixel % LINE_ENTRIES];
}

/* The pixels of a bank's entries. They are loose once there are more banks than a pixel can name.
 */
void pixels_of_bank(Catalog *banks, const Bank *bank, ArtPixel pixels[LINE_ENTRIES]);

/* A banked pixel moves to a tinted bank, so that each lap can show the same tiles in another line.
 */
ArtPixel pixel_tinted(Catalog *banks, ArtPixel pixel, Color tint);
