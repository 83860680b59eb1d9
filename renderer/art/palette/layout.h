/* Decides the palette: exact if it can be, and with indexed art's entries in their own places. */
#pragma once

#include "renderer/art/palette/palette.h"

enum { NO_LINE = PALETTE_LINES };

typedef struct {
    uint16_t entries; /* those that the art uses */
    bool operators;   /* a sprite uses those that in the last line lift or cast shadow */
    uint8_t line;     /* where they are, each at its own number; or NO_LINE */
} BankPlace;

typedef struct {
    Palette palette;
    BankPlace *places;       /* for each bank; the caller frees them */
    uint64_t pinned;         /* the entries that banks hold */
    uint64_t sprite_entries; /* those that a sprite outside a bank may use */
} PaletteLayout;

bool palette_lay_out(PaletteLayout *layout, const Groups *groups, const Catalog *banks,
                     bool shadow_highlight, Job *job);

static inline unsigned layout_line_of(const PaletteLayout *layout, const Group *group) {
    return group->bank == NO_BANK ? NO_LINE : layout->places[group->bank].line;
}

/* The last step of an import: turns raw tiles into tiles and cells, by the planned palette. Fills
 * in all of `art`, whose grids come with raw tile numbers. */
bool paint_art(Art *art, const Cutting *cutting, const Groups *groups, const PaletteLayout *layout);
