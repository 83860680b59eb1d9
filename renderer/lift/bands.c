/* From the top down, takes each time the explanation that covers the most for its length. */
#include "renderer/lift/band.h"

#include "renderer/lift/regression.h"
#include "renderer/lift/rounding.h"

#include <sys/param.h>

enum {
    EVEN = TERM_BIT(OFFSET),
    SPEED = TERM_BIT(SPEED),
    FOLLOW = TERM_BIT(FOLLOW),
    SPEEDS = TERM_BIT(SLOPE) | TERM_BIT(SPEED) | TERM_BIT(GROWTH),
    FLOOR = TERM_BIT(SLOPE) | TERM_BIT(FOLLOW) | TERM_BIT(SPREAD),
    FEWEST_SLOPED = 4,
    FEWEST_WAVING = 8,
    /* Past this, lists or a recording will win, and fitting line after line only takes time. */
    HOPELESS_COST = 2500,
};

enum { EXACT, SLIGHT, LOOSE, TOLERANCES };

/* From the simplest. Each has to cover more than those before it. */
static const struct Model {
    unsigned terms, waves; /* of a formula; with no terms, drivers and */
    BandShape shape;
    bool swells;      /* whether its waves may grow from item to item */
    bool rivals_last; /* it may also cover the same as the one before */
} MODELS[] = {
    {EVEN | FOLLOW},
    {EVEN | FOLLOW | SPEED},
    {.shape = SHAPE_NONE, .rivals_last = true},
    {EVEN | SPEEDS},
    {EVEN | FLOOR},
    {EVEN | FLOOR | SPEEDS},
    {.shape = SHAPE_SPLIT},
    {EVEN | SPEEDS, .waves = 1, .swells = true},
    {EVEN | FLOOR | SPEEDS, .waves = 1, .swells = true},
    {.shape = SHAPE_SKEW},
    {EVEN | TERM_BIT(SLOPE), .waves = 2, .swells = false},
    {EVEN | SPEEDS, .waves = 2, .swells = true},
};

static bool fits(Fitter *fitter, const Samples *samples, const struct Model *model,
                 double most_miss, Formula *formula) {
    const unsigned parts = (1U << (model->swells ? WAVE_TERMS : WAVE_SWELL)) - 1;
    if (!model->waves) regress(fitter, samples, formula);
    for (unsigned wave = 0; wave < model->waves; wave++)
        if (!regress_with_wave(fitter, samples, formula, wave, parts)) return false;
    return formula_miss(formula, samples, most_miss) <= most_miss;
}

/* A slope that fits only loosely runs on into a level band below. This gives those items back. */
static uint32_t before_level_band(const Samples *samples, uint32_t count) {
    uint32_t start = count - 1, end = count, longest = 1;
    while (start > 0 && samples_agree(samples, start - 1, start)) start--;
    while (end < samples->items && samples_agree(samples, end - 1, end)) end++;
    for (uint32_t item = 0, run = 1; item + 1 < start; item++) {
        run = samples_agree(samples, item, item + 1) ? run + 1 : 1;
        longest = MAX(longest, run);
    }
    return start >= FEWEST_SLOPED && end - start > 2 * longest + 2 ? start + 1 : count;
}

/* A slant that rocks is a skew, though a wave that only swells, or two very long ones, give it too.
 */
static bool mimics_a_skew(const Formula *formula, const Samples *samples) {
    for (unsigned k = 0; k < MOST_WAVES; k++) {
        const double *wave = formula_wave(formula, k);
        const double turns = fabs(wave[WAVE_ACROSS]) * samples->pitch * samples->items;
        if (turns != 0 ? turns < 0.25 && formula_has_wave(formula, 1) : wave[WAVE_SWELL] != 0)
            return true;
    }
    return false;
}

/* Rounds the fit. The band has no items where that fails. */
static Band settled(Fitter *fitter, const Samples *samples, Band band) {
    const Samples part = samples_part(samples, 0, band.count);
    const double miss = fit_round(fitter, &part, &band.formula, MISS_MOST);
    band.is_exact = miss <= 0;
    /* Round numbers often hold for items that least squares could not reach. */
    while (miss <= MISS_SLIGHT && band.count < samples->items &&
           formula_hits(&band.formula, samples, band.count) == samples->rows)
        band.count++;
    const double doubt = miss <= 0 ? 1 : miss <= MISS_SLIGHT ? 1.15 : 1.6;
    band.cost = (EFFECT_COST + formula_cost(&band.formula)) * doubt;
    return miss <= MISS_MOST && !mimics_a_skew(&band.formula, &part) ? band : (Band){0};
}

/* How many items the model fits, if that is more than `least`. */
static Band extent_of(Fitter *fitter, const Samples *samples, const struct Model *model,
                      double most_miss, uint32_t least) {
    Band band = {BAND_FORMULA};
    const uint32_t fewest = model->waves                     ? FEWEST_WAVING * model->waves
                            : model->terms & TERM_BIT(SLOPE) ? FEWEST_SLOPED
                                                             : 1;
    uint32_t count = MAX(least + 1, fewest), bad = samples->items + 1;
    /* Two long waves can only be told apart over many lines. */
    if (model->waves > 1 && !model->swells) count = MAX(count, samples->items);
    /* A long wave does not show on a few lines, so it gets a second and a third look. */
    unsigned looks = model->waves ? 3 : 1;
    while (count > band.count && count < bad) {
        const Samples part = samples_part(samples, 0, count);
        Formula formula = {.free = model->terms};
        if (fits(fitter, &part, model, most_miss, &formula)) {
            band.count = count;
            band.formula = formula;
        } else if (band.count) {
            bad = count;
        } else if (--looks && count < samples->items &&
                   formula_miss(&formula, &part, MISS_MOST) <= MISS_MOST) {
            count = MIN(4 * count, samples->items);
            continue;
        } else {
            break;
        }
        count = bad > samples->items ? MIN(4 * band.count, samples->items) : (band.count + bad) / 2;
    }
    return band;
}

/* It has no items where it would not have more than `least`. */
static Band band_by_formula(Fitter *fitter, const Samples *samples, const struct Model *model,
                            double most_miss, uint32_t least) {
    Band band = extent_of(fitter, samples, model, most_miss, least);
    if (!band.count) return band;
    if (most_miss > MISS_SLIGHT) band.count = before_level_band(samples, band.count);
    return settled(fitter, samples, band);
}

/* One that leaves items over needs at least one more band. */
static double worth(const Band *band, const Samples *samples) {
    return band->count ? band->count / (band->cost * (band->count < samples->items ? 1.5 : 1)) : 0;
}

/* `reach` is how far simpler models got, within each tolerance. */
static void try_model(Fitter *fitter, const Samples *samples, const struct Model *model,
                      uint32_t reach[TOLERANCES], Band *best) {
    static const double MISSES[TOLERANCES] = {0, MISS_SLIGHT, MISS_MOST};
    uint32_t least = 0;
    for (unsigned k = EXACT; k < TOLERANCES; k++) {
        least = MAX(least, reach[k]);
        /* Least squares hardly ever hit a wave exactly, and drivers need no slight miss. */
        if (k == (model->waves ? EXACT : model->terms ? TOLERANCES : SLIGHT)) continue;
        const bool rivals = model->rivals_last && k == EXACT && best->cost > 1.5 * EFFECT_COST;
        /* Waves are slow to seek, so they have to be a real gain. */
        const uint32_t gain = MIN(least + least / 4, MAX(least, samples->items - 1));
        const Band band =
            model->terms
                ? band_by_formula(fitter, samples, model, MISSES[k], model->waves ? gain : least)
                : band_by_drivers(fitter, samples, model->shape, k == LOOSE, rivals ? 0 : least,
                                  best->count ? 1 / worth(best, samples) : INFINITY);
        if (worth(&band, samples) > worth(best, samples)) *best = band;
        least = MAX(least, band.count);
        /* A costly band must not keep a later model from trying the same items. */
        if (band.cost < 6 * EFFECT_COST) {
            uint32_t *reached = &reach[band.is_exact ? EXACT : k];
            *reached = MAX(*reached, band.count);
        }
    }
}

static bool applies(const struct Model *model, const Samples *samples, bool hopeless) {
    if (model->waves == 1) return !samples->drives[0] == !(model->terms & FOLLOW);
    return model->waves ? !hopeless && !samples->drives[0]
                        : samples->drives[0] || !(model->terms & FOLLOW);
}

static Band best_band(Fitter *fitter, const Samples *samples, bool hopeless) {
    Band best = {0};
    uint32_t reach[TOLERANCES] = {
        [EXACT] = hopeless ? FEWEST_SLOPED - 1 : 0, [LOOSE] = hopeless ? 4 * FEWEST_SLOPED : 0};
    for (const struct Model *model = MODELS; model < MODELS + COUNT_OF(MODELS); model++)
        if (applies(model, samples, hopeless) && !job_expired(fitter->job))
            try_model(fitter, samples, model, reach, &best);
    return best;
}

static Band steady_band(Fitter *fitter, const Samples *samples) {
    const Band even =
        band_by_formula(fitter, samples, &(struct Model){EVEN | SPEED}, MISS_SLIGHT, 0);
    const Band sloped =
        band_by_formula(fitter, samples, &(struct Model){EVEN | SPEEDS}, MISS_SLIGHT, even.count);
    const Band *best = worth(&sloped, samples) > worth(&even, samples) ? &sloped : &even;
    const Samples part = samples_part(samples, 0, best->count);
    return formula_miss(&best->formula, &part, 0) <= 0
               ? *best
               : (Band){BAND_UNEXPLAINED, .count = best->count};
}

/* A floor's first lines hardly differ from the band above, which has taken them. With them it often
 * comes out simpler. */
static void raise_floor(Fitter *fitter, const Samples *samples, Band *above, Band *floor) {
    const Band found = *floor;
    if (found.formula.of[TERM_SPREAD] == 0 || above->kind != BAND_FORMULA ||
        above->formula.of[TERM_FOLLOW] == 0 || above->formula.of[TERM_SPREAD] != 0)
        return;
    for (uint32_t taken = 1; taken < MIN(above->count, FEWEST_WAVING + found.count / 4); taken++) {
        const Samples from = samples_part(samples, found.first - taken, found.count + taken);
        const Band raised = settled(
            fitter, &from,
            (Band){BAND_FORMULA, found.first - taken, from.items, .formula.free = EVEN | FLOOR});
        const bool joins = raised.formula.of[TERM_FOLLOW] == above->formula.of[TERM_FOLLOW];
        if (!raised.count || !joins || raised.cost > found.cost) continue;
        *floor = raised;
        above->count -= taken;
        return;
    }
}

Bands bands_find(Fitter *fitter, const Samples *samples, bool steady_only) {
    Bands bands = {memory_resized(NULL, samples->items, sizeof(Band))};
    for (uint32_t first = 0; first < samples->items;) {
        const Samples rest = samples_part(samples, first, samples->items - first);
        const bool hopeless = bands.cost > HOPELESS_COST + 4.0 * samples->rows;
        Band band = steady_only ? steady_band(fitter, &rest) : best_band(fitter, &rest, hopeless);
        if (!band.count) band = (Band){BAND_UNEXPLAINED, .count = 1};
        if (job_expired(fitter->job)) band = (Band){BAND_UNEXPLAINED, .count = rest.items};
        band.first = first;
        first += band.count;
        if (bands.count) raise_floor(fitter, samples, &bands.items[bands.count - 1], &band);
        bands.cost += band.kind ? band.cost : HOPELESS_COST / 8.0;
        bands.items[bands.count++] = band;
    }
    bands_merge(fitter, samples, steady_only, &bands);
    Band *items = bands.items;
    bands.items = arena_copy(fitter->arena, items, bands.count * sizeof *items);
    memory_free(items);
    return bands;
}
