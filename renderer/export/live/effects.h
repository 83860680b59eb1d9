/* The effects and the road as terms. They are the formulas of renderer/motion/effect.c and
 * renderer/source/road.c, and tests hold them equal to those on a 68000. */
#pragma once

#include "renderer/export/live/formulas.h"
#include "renderer/source/road.h"

const Term *effect_term(Formulas *formulas, const EffectSpec *effect, Axis axis,
                        const Place *place);
/* Its name or its type, and then that with its numbers. */
const char *effect_word(Program *program, const EffectSpec *effect);
const char *effect_words(Program *program, const EffectSpec *effect);

typedef struct {
    const RoadShape *shape;
    const Term *horizon, *top; /* the first line that shows ground */
    const Term *drifted;       /* how far its bends have moved the other plane */
    const Term *driven;
    /* Over hills, the array that says what each line shows, and its meanings as lines below the
     * horizon on level ground. */
    const char *ground;
    double *places;
    size_t place_count;
} RoadTerms;

/* Writes the code that finds what each line shows, where that can change. */
RoadTerms road_start(Formulas *formulas, const RoadShape *shape);
/* The scroll value of a line at or below the top, and of one above it. */
const Term *road_term(Formulas *formulas, const RoadTerms *road, Axis axis, const Term *line);
const Term *sky_term(Formulas *formulas, const RoadTerms *road, Axis axis);
