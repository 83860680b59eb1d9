#include "api/spec/spans.h"

#define ENTRIES .max = CRAM_ENTRIES, ITEMS(EntrySpec, .kind = FIELD_ENTRY)

static const Shape CYCLE = {
    "a cycle", "Moves colours round a ring of palette entries.", &PALETTE_EFFECT_SHAPE,
    FIELDS({KEY("colors", LIST, PaletteEffectSpec, colors,
                "It lists the entries, by colour or index."),
            .required = true, .min = 2, ENTRIES},
           {KEY("hold", INTEGER, PaletteEffectSpec, hold, "Frames for each step."), .min = 1,
            .max = 3600, .fallback = 6})};

static const Shape FADE = {
    "a fade", "Moves colours toward one colour.", &PALETTE_EFFECT_SHAPE,
    FIELDS({KEY("amount", VALUE, PaletteEffectSpec, amount, "It says how far, from 0 to 1."),
            .required = true, .max = 1, .fallback = 0.5, .uses = USES_CAMERA},
           {KEY("to", COLOR, PaletteEffectSpec, to, "The colour to fade to.")},
           {KEY("colors", LIST, PaletteEffectSpec, colors, "The entries to fade; by default all."),
            .min = 1, ENTRIES})};

static const Shape GRADIENT = {
    "a gradient", "Changes one colour from line to line.", &PALETTE_EFFECT_SHAPE,
    FIELDS({KEY("stops", LIST, PaletteEffectSpec, stops, "It lists colours from top to bottom."),
            .required = true, .min = 1, .max = SCREEN_MAX_HEIGHT,
            ITEMS(Color, .kind = FIELD_COLOR)},
           {KEY("color", ENTRY, PaletteEffectSpec, color, "The entry to change.")},
           {KEY("offset", VALUE, PaletteEffectSpec, offset, "Rolls it upward by this many lines."),
            .max = 224, .uses = USES_CAMERA})};

static bool finish_palette_effect(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape, (void)json;
    PaletteEffectSpec *effect = object;
    return finish_lines(reader, effect->pointer, &effect->lines);
}

const Shape PALETTE_EFFECT_SHAPE = {
    "a colour effect",
    "Changes the palette.",
    FIELDS({KEY("type", CHOICE, PaletteEffectSpec, type, "It is one of cycle, fade and gradient."),
            .required = true, CHOICES("cycle", "fade", "gradient")},
           {LINES_KEY(PaletteEffectSpec)}, NAME_AND_COMMENT),
    .keeps_pointer = true,
    .kinds = (const Shape *const[]){&CYCLE, &FADE, &GRADIENT},
    .finish = finish_palette_effect,
};
