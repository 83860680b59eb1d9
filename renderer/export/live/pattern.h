/* What is regular about a term, which is what makes its code cheap. */
#pragma once

#include "renderer/export/live/term.h"

enum { LONGEST_PERIOD = 1 << 15 };

/* From step `settle` on, `period` further steps add `drift`. A period of 0: nothing is known. */
typedef struct {
    uint32_t settle, period;
    double drift;
} Cycle;

static inline bool cycle_repeats(Cycle cycle) {
    return cycle.period && fabs(cycle.drift) < 1e-9;
}

/* `along` is the time or a loop's item. All else is taken to stand still. */
Cycle cycle_of(Terms *terms, const Term *term, const Term *along);

/* The one name or index through which it changes from item to item, or else NULL. */
const Term *item_index_of(const Term *term);

/* A term as base + step * item + rest, where only `rest` changes from item to item. */
typedef struct {
    const Term *base, *step, *rest;
} Slope;

Slope slope_of(Terms *terms, const Term *term, const Term *item);

/* 1 in the runs where a Slope's rest may be other than 0. */
const Term *runs_with_rest(Terms *terms, const Term *rest);
