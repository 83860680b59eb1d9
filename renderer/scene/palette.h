/* Colour cycles, fades, gradients, tints and swaps. */
#pragma once

#include "renderer/art/art.h"
#include "renderer/spec/spec.h"

/* The palette entries, a bit each, that every name in one effect stands for. */
typedef struct {
    uint64_t *named;
    uint64_t all;
    Color swapped[CRAM_ENTRIES]; /* what a swap makes of each */
} PaletteTargets;

typedef struct {
    const Spec *spec;
    Color colors[CRAM_ENTRIES];    /* before any effect */
    PaletteTargets *targets;       /* for each effect */
    uint64_t by_line;              /* the entries that may change between lines */
    uint32_t pixels[CRAM_ENTRIES]; /* how much of the art has each, where they compete for a line */
    bool has_water_line;           /* many entries may change on one line */
} PalettePlan;

bool palette_plan(PalettePlan *plan, const Spec *spec, const Art *art, Color backdrop, Arena *arena,
                  Job *job);

enum { FULL_FADE = 256 }; /* a fade's last step */

/* All that says what an effect does on one frame. */
typedef struct {
    int32_t step;         /* round a cycle, toward a fade's colour or along a gradient */
    int32_t first, end;   /* the screen lines that it covers, `end` being past the last */
    int32_t before, size; /* of a gradient: its lines above the screen, and all its lines */
} PalettePhase;

bool palette_phase(const PaletteEffectSpec *effect, const Scope *time, PalettePhase *phase,
                   Job *job);

/* Entries outside `by_line` have line 0's colour only. */
typedef struct {
    Color at[CRAM_ENTRIES][SCREEN_MAX_HEIGHT];
    bool may_change[SCREEN_MAX_HEIGHT + 1]; /* from the line above */
} FrameColors;

bool palette_colors(const PalettePlan *plan, const Scope *time, FrameColors *colors, Job *job);
/* The same in steps: the colours before any effect, and one effect over them. */
void palette_clear(const PalettePlan *plan, FrameColors *colors);
void palette_paint(const PalettePlan *plan, size_t index, const PalettePhase *phase,
                   FrameColors *colors);

/* The free slots between one line's last pixel and the next one's first. A colour written at any
 * other time shows as a dot. */
static inline unsigned colors_between_lines(const ScreenSpec *screen) {
    return screen->width == SCREEN_MAX_WIDTH ? 3 : 4;
}

/* The H counter at which a 68000 must start on them. */
static inline uint8_t color_point(const ScreenSpec *screen) {
    return screen->width == SCREEN_MAX_WIDTH ? 0x8E : 0x70;
}

/* How much each entry has shown wrongly while it waited for its turn. Zero it for each frame. */
typedef struct {
    uint64_t of[CRAM_ENTRIES];
    int32_t paid_until; /* no entry waits above this line */
} ColorDebts;

/* The entries that `cram` has wrong for the line. */
uint64_t palette_waiting(const PalettePlan *plan, const FrameColors *colors, int32_t line,
                         const uint16_t cram[CRAM_ENTRIES], ColorDebts *debts);

/* Those to write before the line, no more than a console can. The most visible go first, by how
 * many pixels of the line have each and then by how many of all the art do. */
uint64_t palette_changes(const PalettePlan *plan, const FrameColors *colors, int32_t line,
                         const uint16_t cram[CRAM_ENTRIES], uint64_t waiting,
                         const uint16_t on_line[CRAM_ENTRIES], ColorDebts *debts);

/* For `for (uint64_t rest = entries; rest; rest &= rest - 1)`. */
static inline unsigned first_entry(uint64_t entries) {
    return (unsigned)__builtin_ctzll(entries);
}
