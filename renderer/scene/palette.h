/* Colour cycles, fades and gradients. */
#pragma once

#include "renderer/art/art.h"
#include "renderer/spec/spec.h"

/* The palette entries, a bit each, that every name in one effect stands for. */
typedef struct {
    uint64_t *named;
    uint64_t all;
} PaletteTargets;

typedef struct {
    const Spec *spec;
    Color colors[CRAM_ENTRIES]; /* before any effect */
    PaletteTargets *targets;    /* for each effect */
    uint64_t by_line;           /* the entries that may change between lines */
} PalettePlan;

bool palette_plan(PalettePlan *plan, const Spec *spec, const Art *art, Color backdrop, Arena *arena,
                  Job *job);

/* The one number that says what the effect does on this frame. */
bool palette_phase(const PaletteEffectSpec *effect, const Scope *time, int32_t *phase, Job *job);

/* Entries outside `by_line` have line 0's colour only. */
typedef struct {
    Color at[CRAM_ENTRIES][SCREEN_MAX_HEIGHT];
} FrameColors;

bool palette_colors(const PalettePlan *plan, const Scope *time, FrameColors *colors, Job *job);

/* For `for (uint64_t rest = entries; rest; rest &= rest - 1)`. */
static inline unsigned first_entry(uint64_t entries) {
    return (unsigned)__builtin_ctzll(entries);
}
