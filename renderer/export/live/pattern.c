#include "renderer/export/live/pattern.h"

#include <sys/param.h>

/* A walk over a term, which meets each of its parts once however often they are shared. */
typedef struct {
    Terms *terms;
    const Term *along;
    Memo seen;
    Arena arena;
} Walk;

static void walk_free(Walk *walk) {
    memo_free(&walk->seen);
    arena_free(&walk->arena);
}

const Term *item_index_of(const Term *term) {
    const Term *index = NULL;
    if (term->index_count > MOST_INDICES) return NULL;
    for (size_t k = 0; k < term->index_count; k++) {
        if (term->indices[k]->pace == PER_FRAME) continue;
        if (index || term->indices[k]->pace == PER_RUN) return NULL;
        index = term->indices[k];
    }
    return index;
}

static const Cycle UNKNOWN, STEADY = {0, 1, 0};

static Cycle cycle_in(Walk *walk, const Term *term);

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    return b ? common_divisor(b, a % b) : a;
}

/* Of a + weight * b. */
static Cycle joined(Cycle a, Cycle b, double weight) {
    if (!a.period || !b.period) return UNKNOWN;
    const uint32_t period = a.period / common_divisor(a.period, b.period) * b.period;
    if (period > LONGEST_PERIOD) return UNKNOWN;
    return (Cycle){MAX(a.settle, b.settle), period,
                   a.drift * period / a.period + weight * b.drift * period / b.period};
}

/* Lengthens the period until the drift is a whole number. */
static Cycle to_whole_drift(Cycle cycle) {
    for (uint32_t laps = 1; cycle.period && laps * cycle.period <= LONGEST_PERIOD; laps++)
        if (fabs(laps * cycle.drift - round(laps * cycle.drift)) <
            1e-11 * fmax(laps * fabs(cycle.drift), 1))
            return (Cycle){cycle.settle, laps * cycle.period, round(laps * cycle.drift)};
    return UNKNOWN;
}

/* A comparison of the time with a number is decided for good once the time has passed it. */
static bool is_decided(Walk *walk, const Term *difference, uint32_t *settle, bool *positive) {
    if (walk->along->kind != TERM_TIME) return false;
    const bool is_sum = difference->kind == TERM_SUM && difference->count == 1;
    if ((is_sum ? term_part(difference, 0) : difference) != walk->along) return false;
    const double speed = is_sum ? difference->parts[0].weight : 1,
                 when = -difference->number / speed;
    *settle = (uint32_t)fmin(fmax(ceil(when) + 1, 0), LONGEST_PERIOD);
    *positive = speed > 0;
    return *settle < LONGEST_PERIOD;
}

static Cycle cycle_of_parts(Walk *walk, const Term *term) {
    Cycle cycle = STEADY;
    for (size_t k = 0; k < term->count; k++) {
        const Cycle part = cycle_in(walk, term_part(term, k));
        if (term->kind != TERM_SUM && !cycle_repeats(part)) return UNKNOWN;
        cycle = joined(cycle, part, term->parts[k].weight);
    }
    return cycle;
}

static Cycle cycle_of_comparison(Walk *walk, const Term *term) {
    const Term *a = term_part(term, 0), *b = term_part(term, term->count - 1);
    const bool picks = term->kind != TERM_POSITIVE;
    uint32_t settle = 0;
    bool positive = false;
    if (!is_decided(walk, picks ? term_subtract(walk->terms, a, b) : a, &settle, &positive))
        return cycle_of_parts(walk, term);
    Cycle cycle = picks ? cycle_in(walk, positive == (term->kind == TERM_MAX) ? a : b) : STEADY;
    cycle.settle = MAX(cycle.settle, settle);
    return cycle;
}

/* A function of the time alone, such as exp(-t / 30), may come to rest. */
static Cycle cycle_of_call(Walk *walk, const Term *term) {
    const Cycle cycle = cycle_of_parts(walk, term);
    const Term *time = walk->along;
    if (cycle.period || time->kind != TERM_TIME || term->index_count || term->remembers ||
        term->operation == OP_RANDOM)
        return cycle;
    const double rest = term_evaluate(walk->terms, term, &time, &time->high, 1);
    uint32_t settle = 0;
    for (uint32_t t = 0; t < INT32_MAX; t += 1 + t / 16)
        if (!(fabs(term_evaluate(walk->terms, term, &time, &(double){t}, 1) - rest) < 1e-5))
            settle = t + 1 + t / 16;
    return settle < LONGEST_PERIOD ? (Cycle){settle, 1, 0} : UNKNOWN;
}

static Cycle find_cycle(Walk *walk, const Term *term) {
    Cycle cycle = UNKNOWN;
    const Value *keyframes = term->data;
    switch (term->kind) {
    case TERM_NAME:
    case TERM_READ:
    case TERM_TOTAL: return UNKNOWN;
    case TERM_INDEX: return cycle_in(walk, term_part(term, 0));
    case TERM_KEYS:
        if (keyframes->expression) return cycle_of_parts(walk, term);
        if (term->number > LONGEST_PERIOD) return UNKNOWN;
        if (term->number != 0) return (Cycle){0, (uint32_t)term->number, 0};
        return (Cycle){
            (uint32_t)fmin(fmax(ceil(keyframes->keys[keyframes->count - 1].frame), 0), 1e9), 1, 0};
    case TERM_SINE:
    case TERM_FRACTION:
    case TERM_FLOOR:
        cycle = to_whole_drift(cycle_in(walk, term_part(term, 0)));
        if (term->kind != TERM_FLOOR) cycle.drift = 0;
        return cycle;
    case TERM_POSITIVE:
    case TERM_MIN:
    case TERM_MAX: return cycle_of_comparison(walk, term);
    case TERM_CALL: return cycle_of_call(walk, term);
    default: return cycle_of_parts(walk, term);
    }
}

static Cycle cycle_in(Walk *walk, const Term *term) {
    if (term == walk->along) return (Cycle){0, 1, 1};
    if (walk->along->kind == TERM_TIME ? !term->timed : term->pace < PER_ITEM) return STEADY;
    const Cycle *known = *memo_slot(&walk->seen, &term->id, sizeof term->id);
    if (known) return *known;
    const Cycle cycle = find_cycle(walk, term);
    *memo_slot(&walk->seen, &term->id, sizeof term->id) =
        arena_copy(&walk->arena, &cycle, sizeof cycle);
    return cycle;
}

Cycle cycle_of(Terms *terms, const Term *term, const Term *along) {
    Walk walk = {terms, along};
    const Cycle cycle = cycle_in(&walk, term);
    walk_free(&walk);
    return cycle;
}

static Slope slope_in(Walk *walk, const Term *term);

static Slope all_rest(Walk *walk, const Term *term) {
    const Term *zero = term_number(walk->terms, 0);
    return (Slope){zero, zero, term};
}

/* A list of numbers may be a straight line without saying so. */
static bool is_straight(Walk *walk, const Term *term, Slope *slope) {
    const Term *item = walk->along;
    if (term->remembers || term->timed || term->index_count != 1 || term->indices[0] != item)
        return false;
    const double first = term_evaluate(walk->terms, term, &item, &item->low, 1);
    const double step = (term_evaluate(walk->terms, term, &item, &item->high, 1) - first) /
                        (item->high - item->low);
    for (int32_t k = 1; k < item->high - item->low; k++)
        if (!(fabs(term_evaluate(walk->terms, term, &item, &(double){item->low + k}, 1) - first -
                   k * step) < 1e-9))
            return false;
    *slope = (Slope){term_number(walk->terms, first - step * item->low),
                     term_number(walk->terms, step), term_number(walk->terms, 0)};
    return true;
}

static Slope slope_of_sum(Walk *walk, const Term *term) {
    Part *bases = arena_zeroed(&walk->arena, 3 * term->count, sizeof(Part));
    Part *steps = bases + term->count, *rests = steps + term->count;
    for (size_t k = 0; k < term->count; k++) {
        const Slope part = slope_in(walk, term_part(term, k));
        const double weight = term->parts[k].weight;
        bases[k] = (Part){part.base, weight};
        steps[k] = (Part){part.step, weight};
        rests[k] = (Part){part.rest, weight};
    }
    return (Slope){term_sum(walk->terms, term->number, bases, term->count),
                   term_sum(walk->terms, 0, steps, term->count),
                   term_sum(walk->terms, 0, rests, term->count)};
}

/* Its factors are in order of pace, so only the last may change by item. */
static Slope slope_of_product(Walk *walk, const Term *term) {
    Terms *terms = walk->terms;
    if (term_part(term, term->count - 2)->pace == PER_ITEM) return all_rest(walk, term);
    Slope slope = slope_in(walk, term_part(term, term->count - 1));
    if (!term_is(slope.rest, 0)) return all_rest(walk, term);
    for (size_t k = 0; k + 1 < term->count; k++) {
        slope.base = term_product(terms, slope.base, term_part(term, k));
        slope.step = term_product(terms, slope.step, term_part(term, k));
    }
    return slope;
}

static Slope slope_of_choice(Walk *walk, const Term *term) {
    const Term *flag = term_part(term, 0);
    if (flag->pace == PER_ITEM) return all_rest(walk, term);
    const Slope yes = slope_in(walk, term_part(term, 1)), no = slope_in(walk, term_part(term, 2));
    return (Slope){term_choose(walk->terms, flag, yes.base, no.base),
                   term_choose(walk->terms, flag, yes.step, no.step),
                   term_choose(walk->terms, flag, yes.rest, no.rest)};
}

static Slope slope_of_index(Walk *walk, const Term *term) {
    Slope slope = slope_in(walk, term_part(term, 0));
    if (!term_is(slope.rest, 0)) return all_rest(walk, term);
    /* Wherever it is used, its bounds hold those of its base too. */
    if (term_is(slope.step, 1) && slope.base->moves && slope.base->exact_bits == 0)
        slope.base = term_index(walk->terms, slope.base, term->low - walk->along->high,
                                term->high - walk->along->low);
    return slope;
}

/* A total that goes with moving lines is not the total of what each line had. */
static Slope slope_of_total(Walk *walk, const Term *term) {
    if (item_index_of(term) != walk->along) return all_rest(walk, term);
    const Slope slope = slope_in(walk, term_part(term, 0));
    if (!term_is(slope.rest, 0)) return all_rest(walk, term);
    return (Slope){term_total(walk->terms, slope.base), term_total(walk->terms, slope.step),
                   slope.rest};
}

static Slope find_slope(Walk *walk, const Term *term) {
    Slope slope;
    switch (term->kind) {
    case TERM_SUM: return slope_of_sum(walk, term);
    case TERM_PRODUCT: return slope_of_product(walk, term);
    case TERM_CHOOSE: return slope_of_choice(walk, term);
    case TERM_INDEX: return slope_of_index(walk, term);
    case TERM_TOTAL: return slope_of_total(walk, term);
    default: return is_straight(walk, term, &slope) ? slope : all_rest(walk, term);
    }
}

static Slope slope_in(Walk *walk, const Term *term) {
    Terms *terms = walk->terms;
    const Term *zero = term_number(terms, 0);
    if (term == walk->along) return (Slope){zero, term_number(terms, 1), zero};
    if (term->pace < PER_ITEM) return (Slope){term, zero, zero};
    const Slope *known = *memo_slot(&walk->seen, &term->id, sizeof term->id);
    if (known) return *known;
    terms->pointer = term->pointer;
    const Slope slope = find_slope(walk, term);
    *memo_slot(&walk->seen, &term->id, sizeof term->id) =
        arena_copy(&walk->arena, &slope, sizeof slope);
    return slope;
}

Slope slope_of(Terms *terms, const Term *term, const Term *item) {
    Walk walk = {terms, item};
    const Slope slope = slope_in(&walk, term);
    walk_free(&walk);
    return slope;
}

const Term *runs_with_rest(Terms *terms, const Term *rest) {
    if (rest->kind == TERM_CHOOSE && term_part(rest, 0)->pace == PER_RUN)
        return term_choose(terms, term_part(rest, 0), runs_with_rest(terms, term_part(rest, 1)),
                           runs_with_rest(terms, term_part(rest, 2)));
    const Term *any = term_number(terms, rest->kind != TERM_SUM && !term_is(rest, 0));
    for (size_t k = 0; rest->kind == TERM_SUM && k < rest->count; k++)
        any = term_choose(terms, runs_with_rest(terms, term_part(rest, k)), term_number(terms, 1),
                          any);
    return any;
}
