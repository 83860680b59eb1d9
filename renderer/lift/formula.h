/* The steady motions, as one formula of the item i and the time t:
 *
 *     offset + slope i + (speed + growth i) t + (follow + spread i) drive 0 + second * drive 1
 *       + for each wave, (amplitude + swell i) sin 2 pi (across * pixel + rate t + phase) */
#pragma once

#include "renderer/lift/samples.h"

enum { WAVE_AMPLITUDE, WAVE_PHASE, WAVE_RATE, WAVE_ACROSS, WAVE_SWELL, WAVE_TERMS };
enum { MOST_WAVES = 2 };

/* Where two would explain the same thing, the earlier does. */
enum {
    TERM_OFFSET,
    TERM_FOLLOW,
    TERM_SECOND,
    TERM_SPEED,
    TERM_SLOPE,
    TERM_SPREAD,
    TERM_GROWTH,
    TERM_WAVES,
    TERMS = TERM_WAVES + MOST_WAVES * WAVE_TERMS,
};

#define TERM_BIT(name) (1U << TERM_##name)

static inline unsigned wave_term(unsigned wave, unsigned part) {
    return TERM_WAVES + wave * WAVE_TERMS + part;
}

typedef struct {
    double of[TERMS];
    unsigned free; /* a bit for each term that fitting may change */
} Formula;

static inline const double *formula_wave(const Formula *formula, unsigned wave) {
    return &formula->of[wave_term(wave, 0)];
}

static inline bool formula_has_wave(const Formula *formula, unsigned wave) {
    return formula_wave(formula, wave)[WAVE_AMPLITUDE] != 0 ||
           formula_wave(formula, wave)[WAVE_SWELL] != 0;
}

void add_scaled(double *restrict to, const double *restrict from, double factor, uint32_t count);

/* For `count` rows from `row` on. */
void formula_values(const Formula *formula, const Samples *samples, uint32_t item, uint32_t row,
                    uint32_t count, double *values);

/* What may be added to the formula so that it stays within every corridor. Its low end less its
 * high end is the miss. It stops looking once that is over `limit`. */
Interval formula_leeway(const Formula *formula, const Samples *samples, double limit);

static inline double formula_miss(const Formula *formula, const Samples *samples, double limit) {
    const Interval leeway = formula_leeway(formula, samples, limit);
    return leeway.low - leeway.high;
}

/* On how many rows it gives the item exactly. */
uint32_t formula_hits(const Formula *formula, const Samples *samples, uint32_t item);

/* About how many characters it takes in a spec. */
double formula_cost(const Formula *formula);
