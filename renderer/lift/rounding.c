#include "renderer/lift/rounding.h"

#include "renderer/lift/regression.h"

#include <math.h>
#include <sys/param.h>

/* From the most typed to the least: decimals, and the fractions of fixed-point numbers. */
static const double DENOMINATORS[] = {1,   2,   4,   10,   8,    3,   16,  20,  32,  64,
                                      100, 128, 256, 1000, 1024, 1e4, 1e5, 1e6, 1e7, 1e8};

enum { COMMON_DENOMINATORS = 7, MOST_CANDIDATES = 2 * COUNT_OF(DENOMINATORS) + 8 };
enum { MOST_TRIES = 160 }; /* after the first whole answer, in search of an exact one */

/* The terms that tend to be 0 come first, and those that depend on others last. */
static const unsigned LINEAR_ORDER[] = {TERM_GROWTH, TERM_SPREAD, TERM_SPEED,
                                        TERM_SECOND, TERM_FOLLOW, TERM_SLOPE};
static const unsigned WAVE_ORDER[] = {WAVE_SWELL, WAVE_RATE, WAVE_ACROSS, WAVE_AMPLITUDE,
                                      WAVE_PHASE};

double roundest_in(Interval interval) {
    const double middle = (interval.low + interval.high) / 2;
    if (interval.low <= 0 && interval.high >= 0) return 0;
    for (size_t k = 0; k < COUNT_OF(DENOMINATORS); k++) {
        const double near = round(middle * DENOMINATORS[k]) / DENOMINATORS[k];
        if (DENOMINATORS[k] != 3 && near >= interval.low && near <= interval.high) return near;
    }
    return middle;
}

typedef struct {
    double values[MOST_CANDIDATES];
    unsigned count;
} Candidates;

static void offer(Candidates *candidates, double value) {
    for (unsigned k = 0; k < candidates->count; k++)
        if (candidates->values[k] == value) return;
    if (isfinite(value)) candidates->values[candidates->count++] = value;
}

static double nearest_multiple(double value, double unit) {
    return round(value / unit) * unit;
}

/* A frequency is typed as its period: a plain one, or that of sin(t / n) or of a table's steps. */
static void offer_frequencies(Candidates *candidates, double frequency) {
    for (size_t k = 0; k < COUNT_OF(DENOMINATORS); k++) {
        if (DENOMINATORS[k] != 3)
            offer(candidates, DENOMINATORS[k] / round(DENOMINATORS[k] / frequency));
        if (k > 0) continue;
        offer(candidates, nearest_multiple(frequency, 1.0 / 1024));
        offer(candidates, 1 / nearest_multiple(1 / frequency, 2 * M_PI));
    }
}

static Candidates candidates_for(const Formula *formula, unsigned term, const Samples *samples) {
    const double *of = formula->of, value = of[term], last = samples->items - 1;
    const unsigned part = term < TERM_WAVES ? WAVE_TERMS : (term - TERM_WAVES) % WAVE_TERMS;
    Candidates candidates = {.count = part != WAVE_PHASE};
    if (part == WAVE_RATE || part == WAVE_ACROSS) {
        offer_frequencies(&candidates, value);
        return candidates;
    }
    /* A floor's anchor is a whole camera position. */
    if (term == TERM_SLOPE) offer(&candidates, nearest_multiple(value, of[TERM_SPREAD]));
    for (size_t k = 0; k < COUNT_OF(DENOMINATORS); k++) {
        const double denominator = DENOMINATORS[k];
        /* What is round about a floor is its last line. */
        if (term == TERM_SPREAD)
            offer(&candidates, nearest_multiple(value, 1 / denominator / last));
        offer(&candidates, round(value * denominator) / denominator);
        /* Motion that began some whole frames earlier. */
        if (k == 2 && part == WAVE_PHASE)
            offer(&candidates, nearest_multiple(value, of[term - WAVE_PHASE + WAVE_RATE]));
        if (k == 2 && term == TERM_SLOPE)
            offer(&candidates, nearest_multiple(value, of[TERM_GROWTH]));
        if (k == COMMON_DENOMINATORS - 1) offer(&candidates, 1 / round(1 / value));
    }
    return candidates;
}

typedef struct {
    Fitter *fitter;
    const Samples *samples;
    Formula best; /* by least squares, or the smallest miss */
    bool adjusts; /* whether the other terms make up for a rounded one */
    double limit; /* on the miss */
    unsigned order[TERMS], count, tries;
    Formula found;
    double found_miss;
} Search;

static bool search_is_over(const Search *search) {
    return search->found_miss <= 0 || job_expired(search->fitter->job) ||
           (isfinite(search->found_miss) && search->tries > MOST_TRIES);
}

static void round_from(Search *search, const Formula *formula, unsigned depth, double miss) {
    if (depth == search->count) {
        if (miss <= 0 || !isfinite(search->found_miss))
            search->found = *formula, search->found_miss = miss;
        /* Only a near miss gives hope of an exact fit. */
        if (miss > MISS_SLIGHT * search->samples->pixel) search->tries = MOST_TRIES + 1;
        return;
    }
    const unsigned term = search->order[depth];
    Candidates candidates = candidates_for(formula, term, search->samples);
    offer(&candidates, formula->of[term]);
    for (unsigned k = 0; k < candidates.count && !search_is_over(search); k++) {
        Formula tried = *formula;
        tried.of[term] = candidates.values[k];
        tried.free &= ~(1U << term);
        if (search->adjusts) regress_again(search->fitter, &search->best, &tried);
        const double after = formula_miss(&tried, search->samples, search->limit);
        search->tries += search->found_miss < INFINITY;
        if (after <= search->limit) round_from(search, &tried, depth + 1, after);
    }
    if (isfinite(search->found_miss)) return;
    Formula kept = *formula;
    kept.free &= ~(1U << term);
    round_from(search, &kept, depth + 1, miss);
}

static void search_round(Search *search, double miss) {
    search->count = search->tries = 0;
    search->found_miss = INFINITY;
    for (size_t k = 0; k < COUNT_OF(LINEAR_ORDER) + MOST_WAVES * WAVE_TERMS; k++) {
        const size_t past = k - COUNT_OF(LINEAR_ORDER);
        const unsigned term = k < COUNT_OF(LINEAR_ORDER) ? LINEAR_ORDER[k]
                                                         : wave_term((unsigned)(past % MOST_WAVES),
                                                                     WAVE_ORDER[past / MOST_WAVES]);
        if (search->best.free >> term & 1) search->order[search->count++] = term;
    }
    round_from(search, &search->best, 0, miss);
}

/* Of the ways to write the same wave, the one with the fewest minus signs. */
static void tidy_wave(double *wave, const Samples *samples) {
    if (wave[WAVE_ACROSS] < 0 || (wave[WAVE_ACROSS] == 0 && wave[WAVE_RATE] < 0)) {
        wave[WAVE_ACROSS] = -wave[WAVE_ACROSS];
        wave[WAVE_RATE] = -wave[WAVE_RATE];
        wave[WAVE_PHASE] = 0.5 - wave[WAVE_PHASE];
    }
    if (wave[WAVE_AMPLITUDE] + wave[WAVE_SWELL] * (samples->items - 1) / 2 < 0) {
        wave[WAVE_AMPLITUDE] = -wave[WAVE_AMPLITUDE];
        wave[WAVE_SWELL] = -wave[WAVE_SWELL];
        wave[WAVE_PHASE] += 0.5;
    }
    wave[WAVE_PHASE] -= floor(wave[WAVE_PHASE]);
}

static void tidy_waves(Formula *formula, const Samples *samples) {
    for (unsigned wave = 0; wave < MOST_WAVES; wave++)
        tidy_wave(&formula->of[wave_term(wave, 0)], samples);
}

static size_t all_hits(const Formula *formula, const Samples *samples) {
    size_t hits = 0;
    for (uint32_t item = 0; item < samples->items; item++)
        hits += formula_hits(formula, samples, item);
    return hits;
}

static void round_offset(Formula *formula, const Samples *samples, double most) {
    formula->of[TERM_OFFSET] = 0;
    Interval leeway = formula_leeway(formula, samples, INFINITY);
    const double miss = leeway.low - leeway.high, middle = (leeway.low + leeway.high) / 2;
    const double reach = miss <= 0 ? MIN(-miss / 2, 0.5 * samples->pixel)
                                   : MAX(0, MIN(most - miss, miss + 0.1 * samples->pixel) / 2);
    /* The corridors are a hair narrower than what whole_pixels() allows. */
    leeway = (Interval){leeway.low - 2e-6 * samples->pixel, leeway.high + 1e-6 * samples->pixel};
    const bool is_narrowed = miss > 3e-6 * samples->pixel || reach < -miss / 2;
    formula->of[TERM_OFFSET] =
        roundest_in(is_narrowed ? (Interval){middle - reach, middle + reach} : leeway);
    /* The middle suits the worst samples. The whole number below it may suit far more. */
    Formula lower = *formula;
    lower.of[TERM_OFFSET] = floor(middle - 0.01);
    if (miss > 0 && lower.of[TERM_OFFSET] >= leeway.low - most / MISS_MOST &&
        all_hits(&lower, samples) >= all_hits(formula, samples))
        *formula = lower;
}

double fit_round(Fitter *fitter, const Samples *samples, Formula *formula, double most) {
    const double pixel = samples->pixel;
    tidy_waves(formula, samples);
    regress(fitter, samples, formula);
    Search search = {fitter, samples, .best = *formula, .adjusts = true};
    double miss = formula_miss(formula, samples, INFINITY);
    if (!(miss <= most + 0.6 * pixel)) return INFINITY;
    search.limit = MAX(miss, MIN(miss + (miss > MISS_SLIGHT * pixel ? 0.25 : 0.1) * pixel,
                                 MAX(most, 0.1 * pixel)));
    search_round(&search, miss);
    *formula = search.found;
    const double rounded_miss = search.found_miss;

    /* Where nothing round is exact, something else may be. Terms that came to 0 stay so. */
    if (rounded_miss > 0 && miss < 0.6 * pixel && samples->items == 1) {
        const unsigned free = search.best.free;
        search.best = *formula;
        for (unsigned term = 0; term < TERMS; term++)
            if (term == TERM_OFFSET || formula->of[term] != 0 ||
                (term >= TERM_WAVES && (term - TERM_WAVES) % WAVE_TERMS == WAVE_PHASE))
                search.best.free |= free & 1U << term;
        regress_to_corridors(fitter, samples, &search.best);
        miss = formula_miss(&search.best, samples, INFINITY);
        search.adjusts = false;
        search.limit = 0;
        if (miss <= 0) search_round(&search, miss);
        *formula = search.found;
    }
    tidy_waves(formula, samples);
    round_offset(formula, samples, most);
    return search.found_miss;
}
