#include "api/spec/parts.h"

#define ENTRIES .max = CRAM_ENTRIES, ITEMS(EntrySpec, .kind = FIELD_ENTRY)

static const Shape CYCLE = {
    "a cycle", "Moves colours round a ring of palette entries.", &PALETTE_EFFECT_SHAPE,
    FIELDS({KEY("colors", LIST, PaletteEffectSpec, colors,
                "It lists the entries, by colour or index."),
            .required = true, .min = 2, ENTRIES},
           {KEY("hold", INTEGER, PaletteEffectSpec, hold, "Frames for each step."), .min = 1,
            .max = 3600, .fallback = 6},
           {KEY("lead", INTEGER, PaletteEffectSpec, lead,
                "For how many frames it has run by frame 0."),
            .max = 3600})};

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

#define STRENGTH                                                                                   \
    KEY("amount", VALUE, PaletteEffectSpec, amount, "How strongly, from 0 to 1."),                 \
        .max = 1, .fallback = 1, .uses = USES_CAMERA

static const Shape TINT = {
    "a tint", "Multiplies colours by one colour: water, dusk.", &PALETTE_EFFECT_SHAPE,
    FIELDS({KEY("by", COLOR, PaletteEffectSpec, to, "It is the colour that white becomes."),
            .required = true},
           {STRENGTH},
           {KEY("colors", LIST, PaletteEffectSpec, colors, "The entries to tint; by default all."),
            .min = 1, ENTRIES})};

static const Shape SWAP = {
    "a swap", "Changes to a second palette.", &PALETTE_EFFECT_SHAPE,
    FIELDS({KEY("colors", LIST, PaletteEffectSpec, colors, "The entries to change."), .min = 1,
            ENTRIES},
           {KEY("to", LIST, PaletteEffectSpec, swapped, "A new colour for each of them."), .min = 1,
            .max = CRAM_ENTRIES, ITEMS(Color, .kind = FIELD_COLOR)},
           {KEY("image", FILE, PaletteEffectSpec, image, "A PNG in the second palette.")},
           {KEY("original", FILE, PaletteEffectSpec, original,
                "The same PNG in the art's own colours, to match by colour instead of by index.")},
           {STRENGTH}),
    RULES(RULE(ONE_OF, "A list of colours goes with \"to\".", "colors", "image"),
          RULE(NEEDS, "It lists the new colours.", "to", "colors"),
          RULE(NEEDS, "It lists the entries to change.", "colors", "to"),
          RULE(NEEDS, "That has the new colours.", "image", "original"))};

static bool finish_palette_effect(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape, (void)json;
    PaletteEffectSpec *effect = object;
    if (effect->type == PALETTE_SWAP && effect->swapped.count != effect->colors.count)
        return job_refuse(
            reader->job, effect->pointer,
            "\"colors\" has %zu entries and \"to\" has %zu. Give one new colour for each.",
            effect->colors.count, effect->swapped.count);
    return finish_lines(reader, effect->pointer, &effect->lines);
}

const Shape PALETTE_EFFECT_SHAPE = {
    "a colour effect",
    "Changes the palette.",
    FIELDS({KEY("type", CHOICE, PaletteEffectSpec, type,
                "It is one of cycle, fade, gradient, tint and swap."),
            .required = true, CHOICES("cycle", "fade", "gradient", "tint", "swap")},
           {LINES_KEY(PaletteEffectSpec)}, NAME_AND_COMMENT),
    .keeps_pointer = true,
    .kinds = (const Shape *const[]){&CYCLE, &FADE, &GRADIENT, &TINT, &SWAP},
    .finish = finish_palette_effect,
};
