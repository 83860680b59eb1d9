/* How a ROM's colours change in time and down the screen, as a spec's colour effects. */
#pragma once

#include "renderer/lift/driver.h"
#include "renderer/lift/seen_art.h"

typedef struct {
    PaletteEffectType type; /* any but a tint */
    uint8_t entries[CRAM_ENTRIES];
    uint32_t entry_count;
    Color
        colors[SCREEN_MAX_HEIGHT]; /* a swap's, one for each entry; stops; or what a fade goes to */
    uint32_t color_count;
    uint32_t hold, lead;
    Driver amount, first_line;
} LiftedColorEffect;

enum { MOST_COLOR_EFFECTS = 64 };

typedef struct {
    Color palette[CRAM_ENTRIES]; /* the art's */
    LiftedColorEffect items[MOST_COLOR_EFFECTS];
    uint32_t count;
    uint64_t left_out; /* a bit for each entry that changes in some other way too */
} LiftedColors;

/* `used` has a bit for each entry that the art shows. */
LiftedColors *find_color_effects(Fitter *fitter, const SeenArt *seen, uint64_t used, int32_t lines);
