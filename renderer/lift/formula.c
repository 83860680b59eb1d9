#include "renderer/lift/formula.h"

#include "renderer/spec/elementary.h"
#include "support/vector.h"

#include <math.h>
#include <sys/param.h>

enum { BATCH = 256, LANES = 8 };

VECTORISED void add_scaled(double *restrict to, const double *restrict from, double factor,
                           uint32_t count) {
    for (uint32_t k = 0; k < count; k++) to[k] += factor * from[k];
}

static void fill(double *to, double value, uint32_t count) {
    for (uint32_t k = 0; k < count; k++) to[k] = value;
}

static void add_wave(const double *wave, const Samples *samples, uint32_t item, uint32_t row,
                     uint32_t count, double *values) {
    const double pixel = samples->origin + samples->pitch * item;
    for (uint32_t done = 0; done < count; done += BATCH) {
        const uint32_t size = MIN(count - done, BATCH);
        double angles[BATCH];
        fill(angles, 2 * M_PI * (wave[WAVE_ACROSS] * pixel + wave[WAVE_PHASE]), size);
        add_scaled(angles, samples->time + row + done, 2 * M_PI * wave[WAVE_RATE], size);
        sines(angles, size);
        add_scaled(values + done, angles, wave[WAVE_AMPLITUDE] + wave[WAVE_SWELL] * item, size);
    }
}

void formula_values(const Formula *formula, const Samples *samples, uint32_t item, uint32_t row,
                    uint32_t count, double *values) {
    const double *of = formula->of;
    const double factors[DRIVES] = {of[TERM_FOLLOW] + of[TERM_SPREAD] * item, of[TERM_SECOND]};
    fill(values, of[TERM_OFFSET] + of[TERM_SLOPE] * item, count);
    add_scaled(values, samples->time + row, of[TERM_SPEED] + of[TERM_GROWTH] * item, count);
    for (unsigned k = 0; k < DRIVES; k++)
        if (factors[k] != 0) add_scaled(values, samples->drives[k] + row, factors[k], count);
    for (unsigned wave = 0; wave < MOST_WAVES; wave++)
        if (formula_has_wave(formula, wave))
            add_wave(formula_wave(formula, wave), samples, item, row, count, values);
}

VECTORISED static void narrow(Interval *leeway, const Samples *samples, uint32_t item, uint32_t row,
                              uint32_t count, const double *values) {
    const double *middle = samples_of(samples, item) + row;
    /* In lanes, as each comparison otherwise waits for the last. */
    double low[LANES], high[LANES];
    fill(low, leeway->low, LANES);
    fill(high, leeway->high, LANES);
    uint32_t k = 0;
    for (; !samples->reach && k + LANES <= count; k += LANES)
        for (size_t lane = 0; lane < LANES; lane++) {
            const double gap = middle[k + lane] - values[k + lane];
            low[lane] = MAX(low[lane], gap - WORD_REACH);
            high[lane] = MIN(high[lane], gap + WORD_REACH);
        }
    for (; k < count; k++) {
        const double gap = middle[k] - values[k], reach = samples_reach(samples, row + k);
        low[k % LANES] = MAX(low[k % LANES], gap - reach);
        high[k % LANES] = MIN(high[k % LANES], gap + reach);
    }
    for (size_t lane = 0; lane < LANES; lane++)
        *leeway = (Interval){MAX(leeway->low, low[lane]), MIN(leeway->high, high[lane])};
}

Interval formula_leeway(const Formula *formula, const Samples *samples, double limit) {
    Interval leeway = {-INFINITY, INFINITY};
    for (uint32_t k = 0; k < samples->items; k++) {
        /* From both ends inward, since the ends are the first to go wrong. */
        const uint32_t item = k % 2 ? k / 2 : samples->items - 1 - k / 2;
        for (uint32_t row = 0; row < samples->rows; row += BATCH) {
            const uint32_t count = MIN(samples->rows - row, BATCH);
            double values[BATCH];
            formula_values(formula, samples, item, row, count, values);
            if (!isfinite(values[0])) return (Interval){INFINITY, 0};
            narrow(&leeway, samples, item, row, count, values);
            if (leeway.low - leeway.high > limit) return leeway;
        }
    }
    return leeway;
}

uint32_t formula_hits(const Formula *formula, const Samples *samples, uint32_t item) {
    uint32_t hits = 0;
    for (uint32_t row = 0; row < samples->rows; row += BATCH) {
        const uint32_t count = MIN(samples->rows - row, BATCH);
        double values[BATCH];
        formula_values(formula, samples, item, row, count, values);
        for (uint32_t k = 0; k < count; k++)
            hits += fabs(samples_of(samples, item)[row + k] - values[k]) <=
                    samples_reach(samples, row + k) + 2e-6;
    }
    return hits;
}

double formula_cost(const Formula *formula) {
    double cost = 0;
    for (unsigned term = 0; term < TERMS; term++) cost += formula->of[term] != 0 ? 12 : 0;
    const double *of = formula->of;
    /* Following the camera is an effect of its own. */
    if ((of[TERM_FOLLOW] != 0 || of[TERM_SPREAD] != 0) &&
        (of[TERM_SPEED] != 0 || of[TERM_GROWTH] != 0 || fabs(of[TERM_OFFSET]) >= 1))
        cost += 15;
    for (unsigned wave = 0; wave < MOST_WAVES; wave++)
        cost += formula_has_wave(formula, wave) ? 40 : 0;
    return cost;
}
