#include "renderer/export/live/term.h"

#include "renderer/spec/elementary.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Terms are rearranged, so what is exactly whole in the preview may be this far below here. */
#define HAIR 1e-9
#define LAST_FRAME 2147483647.0

enum { MOST_FACTORS = 32 }; /* powers of powers would otherwise fill memory */

void terms_free(Terms *terms) {
    memo_free(&terms->known);
    buffer_free(&terms->results);
}

/* Negative for an even number. */
static int last_bit_of(double number) {
    for (int bits = -24; bits <= 24; bits++)
        if (ldexp(number, bits) == floor(ldexp(number, bits))) return bits;
    return INEXACT;
}

int exact_bits_of(double number) {
    return MAX(last_bit_of(number), 0);
}

static bool is_index(const Term *term) {
    return term->kind == TERM_NAME || term->kind == TERM_INDEX || term->kind == TERM_READ;
}

static double operate(Operation operation, const double *operands) {
    const unsigned count = operand_count(operation);
    Instruction code[4] = {0};
    for (unsigned k = 0; k < count; k++) code[k] = (Instruction){OP_NUMBER, .number = operands[k]};
    code[count].operation = operation;
    double result = 0;
    expression_evaluate(&(Expression){.code = code, .length = count + 1}, &(Scope){.count = 1},
                        &result);
    return result;
}

/* Of any kind but the leaves, sums and products. `of` has its parts' values. */
static double apply(const Term *term, const double *of) {
    double turned = 2 * M_PI * (of[0] - floor(of[0]));
    switch (term->kind) {
    case TERM_SINE: sines(&turned, 1); return turned;
    case TERM_FRACTION: return fmax(of[0] - floor(of[0] + HAIR), 0);
    case TERM_FLOOR: return floor(of[0] + HAIR);
    case TERM_POSITIVE: return of[0] > HAIR;
    case TERM_MIN: return fmin(of[0], of[1]);
    case TERM_MAX: return fmax(of[0], of[1]);
    case TERM_CHOOSE: return of[0] != 0 ? of[1] : of[2];
    case TERM_CALL: return operate(term->operation, of);
    case TERM_KEYS:
        return value_between_keys(term->data,
                                  term->number != 0 ? fmod(of[0], term->number) : of[0]);
    case TERM_LIST:
        return ((const double *)term->data)[(size_t)fmin(fmax(of[0] + 0.5, 0), term->number - 1)];
    default: return of[0];
    }
}

typedef struct {
    double value;
    uint32_t evaluation;
} Result;

static double evaluate(const Term *term, Result *results, uint32_t evaluation) {
    Result *result = &results[term->id];
    if (result->evaluation == evaluation) return result->value;
    double value = term->kind == TERM_PRODUCT ? 1 : term->number, of[3] = {0};
    for (size_t k = 0; k < term->count; k++) {
        const double part = evaluate(term_part(term, k), results, evaluation);
        if (term->kind == TERM_SUM)
            value += term->parts[k].weight * part;
        else if (term->kind == TERM_PRODUCT)
            value *= part;
        else
            of[k] = part;
    }
    if (term->count && term->kind != TERM_SUM && term->kind != TERM_PRODUCT)
        value = apply(term, of);
    *result = (Result){value, evaluation};
    return value;
}

double term_evaluate(Terms *terms, const Term *term, const Term *const *bound, const double *values,
                     size_t count) {
    Result *results = (Result *)terms->results.data;
    terms->evaluation++;
    for (size_t k = 0; k < count; k++)
        results[bound[k]->id] = (Result){values[k], terms->evaluation};
    return evaluate(term, results, terms->evaluation);
}

static void cover(Term *term, double value) {
    term->low = isnan(value) ? term->low : fmin(term->low, value);
    term->high = isnan(value) ? term->high : fmax(term->high, value);
}

/* By trying it on a grid over its operands' ranges. */
static void bound_call(Term *term) {
    enum { STEPS = 24 };
    const Term *a = term_part(term, 0), *b = term_part(term, term->count - 1);
    if (term->operation == OP_RANDOM || term->operation == OP_NOISE) {
        term->low = term->operation == OP_RANDOM ? 0 : -1, term->high = 1 - 0x1p-16;
        term->exact_bits = term->operation == OP_RANDOM ? 16 : INEXACT;
        return;
    }
    if (term->operation == OP_DIVIDE && b->low <= 0 && b->high >= 0) {
        term->low = -INFINITY, term->high = INFINITY;
        return;
    }
    const int across = term->count == 1 || b->kind == TERM_NUMBER ? 0 : STEPS;
    const int along = a->kind == TERM_NUMBER ? 0 : across ? STEPS : STEPS * STEPS;
    for (int j = 0; j <= across; j++)
        for (int k = 0; k <= along; k++)
            cover(term, operate(term->operation,
                                (double[3]){a->low + (a->high - a->low) * k / MAX(along, 1),
                                            b->low + (b->high - b->low) * j / MAX(across, 1)}));
    /* For what lies between the points. */
    const double margin = term->operation == OP_DIVIDE ? 0 : (term->high - term->low) / 16;
    term->high += margin;
    term->low = term->low >= 0 ? fmax(term->low - margin, term->low / 2) : term->low - margin;
    if (!(term->low <= term->high)) term->low = -INFINITY, term->high = INFINITY;
}

static void bound_sum(Term *term) {
    term->low = term->high = term->number;
    term->exact_bits = exact_bits_of(term->number);
    for (const Part *part = term->parts; part < term->parts + term->count; part++) {
        term->low += part->weight * (part->weight > 0 ? part->term->low : part->term->high);
        term->high += part->weight * (part->weight > 0 ? part->term->high : part->term->low);
        const int bits = part->term->exact_bits, weight_bits = last_bit_of(part->weight);
        term->exact_bits = MAX(term->exact_bits, bits == INEXACT ? bits : bits + weight_bits);
    }
}

static void bound_product(Term *term) {
    term->low = term->high = 1;
    term->exact_bits = 0;
    for (size_t k = 0; k < term->count; k++) {
        const Term *factor = term_part(term, k);
        const double ends[] = {term->low * factor->low, term->low * factor->high,
                               term->high * factor->low, term->high * factor->high};
        term->low = INFINITY, term->high = -INFINITY;
        for (size_t end = 0; end < COUNT_OF(ends); end++)
            cover(term, isnan(ends[end]) ? 0 : ends[end]);
        term->exact_bits += factor->exact_bits;
    }
}

static void bound_numbers(Term *term) {
    if (term->kind == TERM_KEYS) {
        const Value *value = term->data;
        enum { SAMPLES = 32 }; /* some eases overshoot their keys */
        for (size_t k = 0; k < value->count; k++)
            for (int step = 0; step < SAMPLES; step++) {
                const double from = value->keys[k ? k - 1 : 0].frame, to = value->keys[k].frame;
                cover(term, value_between_keys(value, to - (to - from) * step / SAMPLES));
            }
        return;
    }
    term->exact_bits = 0;
    for (const double *item = term->data; item < (const double *)term->data + (size_t)term->number;
         item++) {
        cover(term, *item);
        term->exact_bits = MAX(term->exact_bits, exact_bits_of(*item));
    }
}

/* Sets the range and the exact bits. */
static void bound(Term *term) {
    if (is_index(term) || term->kind == TERM_TIME) return;
    term->low = INFINITY, term->high = -INFINITY, term->exact_bits = INEXACT;
    if (term->kind == TERM_NUMBER || term->kind == TERM_SUM) {
        bound_sum(term);
        return;
    }
    const Term *a = term_part(term, term->kind == TERM_CHOOSE),
               *b = term_part(term, term->count - 1);
    switch (term->kind) {
    case TERM_PRODUCT: bound_product(term); return;
    case TERM_CALL: bound_call(term); return;
    case TERM_KEYS:
    case TERM_LIST: bound_numbers(term); return;
    case TERM_SINE: term->low = -1, term->high = 1; return;
    case TERM_FLOOR:
        term->low = floor(a->low + HAIR), term->high = floor(a->high + HAIR), term->exact_bits = 0;
        return;
    case TERM_POSITIVE:
        term->low = a->low > HAIR, term->high = a->high > HAIR, term->exact_bits = 0;
        return;
    case TERM_FRACTION: term->low = 0, term->high = 1 - HAIR; break;
    case TERM_TOTAL:
        term->low = fmin(a->low, 0) * LAST_FRAME, term->high = fmax(a->high, 0) * LAST_FRAME;
        break;
    case TERM_MIN: term->low = fmin(a->low, b->low), term->high = fmin(a->high, b->high); break;
    case TERM_MAX: term->low = fmax(a->low, b->low), term->high = fmax(a->high, b->high); break;
    default: term->low = fmin(a->low, b->low), term->high = fmax(a->high, b->high);
    }
    term->exact_bits = MAX(a->exact_bits, b->exact_bits);
}

static void add_index(Term *term, const Term *index) {
    if (term->index_count > MOST_INDICES) return;
    size_t at = 0;
    while (at < term->index_count && term->indices[at]->id < index->id) at++;
    if (at < term->index_count && term->indices[at] == index) return;
    if (term->index_count++ == MOST_INDICES) return;
    for (size_t k = term->index_count - 1; k > at; k--) term->indices[k] = term->indices[k - 1];
    term->indices[at] = index;
}

static void inherit(Term *term, const Term *part) {
    term->depth = MAX(term->depth, part->depth + 1);
    term->pace = MAX(term->pace, part->pace);
    term->moves |= part->moves;
    if (is_index(term)) return;
    term->timed |= part->timed;
    term->remembers |= part->remembers;
    for (size_t k = 0; k < MIN(part->index_count, MOST_INDICES); k++)
        add_index(term, part->indices[k]);
    if (part->index_count > MOST_INDICES) term->index_count = MOST_INDICES + 1;
}

static const Term *add_term(Terms *terms, const Term *draft) {
    Term *term = arena_copy(terms->arena, draft, sizeof *draft);
    term->id = terms->count++;
    term->pointer = terms->pointer;
    term->parts = arena_copy(terms->arena, draft->parts, draft->count * sizeof(Part));
    buffer_append(&terms->results, &(Result){0}, sizeof(Result));
    for (size_t k = 0; k < term->count; k++) inherit(term, term_part(term, k));
    if (is_index(term)) add_index(term, term);
    bound(term);
    term->exact_bits = MIN(term->exact_bits, INEXACT);
    return term;
}

static const Term *intern(Terms *terms, const Term *draft) {
    Buffer key = {0};
    const double numbers[] = {draft->kind, draft->operation, draft->number, draft->low,
                              draft->high};
    buffer_append(&key, numbers, sizeof numbers);
    buffer_append(&key, &draft->data, sizeof draft->data);
    buffer_append(&key, draft->parts, draft->count * sizeof(Part));
    void **slot = memo_slot(&terms->known, key.data, key.size);
    buffer_free(&key);
    if (!*slot) *slot = (void *)add_term(terms, draft);
    return *slot;
}

const Term *term_number(Terms *terms, double number) {
    return intern(terms, &(Term){TERM_NUMBER, .number = number + 0.0});
}

/* The same, but a number where that is all it can be. */
static const Term *make(Terms *terms, const Term *draft) {
    double of[3] = {0};
    size_t known = 0;
    for (; known < MIN(draft->count, COUNT_OF(of)) && term_part(draft, known)->kind == TERM_NUMBER;
         known++)
        of[known] = term_part(draft, known)->number;
    if (known == draft->count) return term_number(terms, apply(draft, of));
    const Term *term = intern(terms, draft);
    if (term->depth <= DEEPEST_TERM && (term->kind != TERM_PRODUCT || term->count <= MOST_FACTORS))
        return term->low == term->high ? term_number(terms, term->low) : term;
    if (!terms->too_deep) terms->too_deep = term;
    return term_number(terms, 0);
}

const Term *term_time(Terms *terms) {
    return intern(terms, &(Term){TERM_TIME, .high = LAST_FRAME, .moves = true, .timed = true});
}

const Term *term_name(Terms *terms, const char *name, Pace pace, bool moves, double low,
                      double high) {
    if (low == high) return term_number(terms, low);
    return add_term(terms, &(Term){TERM_NAME, .data = name, .low = low, .high = high, .pace = pace,
                                   .moves = moves});
}

const Term *term_index(Terms *terms, const Term *whole, double low, double high) {
    low = fmax(low, ceil(whole->low - HAIR));
    high = fmax(low, fmin(high, floor(whole->high + HAIR)));
    return make(terms, &(Term){TERM_INDEX, .parts = &(Part){whole, 1}, .count = 1, .low = low,
                               .high = high});
}

const Term *term_read(Terms *terms, const char *array, const Term *at, double low, double high) {
    return intern(terms, &(Term){TERM_READ, .data = array, .parts = &(Part){at, 1}, .count = 1,
                                 .low = low, .high = high, .moves = true});
}

static int by_pace(const void *left, const void *right) {
    const Term *a = ((const Part *)left)->term, *b = ((const Part *)right)->term;
    if (a->pace != b->pace) return (int)a->pace - (int)b->pace;
    if (a->moves != b->moves) return a->moves - b->moves;
    return (a->id > b->id) - (a->id < b->id);
}

static Part *sorted(const Buffer *parts) {
    if (parts->size) qsort(parts->data, parts->size / sizeof(Part), sizeof(Part), by_pace);
    return (Part *)parts->data;
}

const Term *term_sum(Terms *terms, double number, const Part *parts, size_t count) {
    Buffer flat = {0};
    for (const Part *part = parts; part < parts + count; part++) {
        const Term *term = part->term;
        if (term->kind != TERM_NUMBER && term->kind != TERM_SUM) {
            buffer_append(&flat, part, sizeof *part);
            continue;
        }
        number += part->weight * term->number;
        for (size_t k = 0; k < term->count; k++)
            buffer_append(&flat, &(Part){term_part(term, k), part->weight * term->parts[k].weight},
                          sizeof(Part));
    }
    Part *all = sorted(&flat);
    const size_t total = flat.size / sizeof(Part);
    size_t kept = 0;
    for (size_t k = 0; k < total;) {
        Part joined = all[k];
        while (++k < total && all[k].term == joined.term) joined.weight += all[k].weight;
        if (!(fabs(joined.weight) < 1e-15)) all[kept++] = joined;
    }
    const Term *sum =
        kept == 0 ? term_number(terms, number)
        : kept == 1 && number == 0 && all[0].weight == 1
            ? all[0].term
            : make(terms, &(Term){TERM_SUM, .number = number + 0.0, .parts = all, .count = kept});
    buffer_free(&flat);
    return sum;
}

/* Adds the term's factors, and returns what they must be multiplied by. */
static double add_factors(Buffer *factors, const Term *term) {
    if (term->kind == TERM_SUM && term->count == 1 && term->number == 0)
        return term->parts[0].weight * add_factors(factors, term_part(term, 0));
    if (term->kind == TERM_PRODUCT)
        buffer_append(factors, term->parts, term->count * sizeof(Part));
    else
        buffer_append(factors, &(Part){term, 1}, sizeof(Part));
    return 1;
}

const Term *term_product(Terms *terms, const Term *a, const Term *b) {
    if (b->kind == TERM_NUMBER || (term_grows(b) && a->kind != TERM_NUMBER && !term_grows(a))) {
        const Term *other = a;
        a = b, b = other;
    }
    if (a->kind == TERM_NUMBER) return term_linear(terms, b, a->number, 0);
    /* What grows must stay a running sum, since only that can wrap round and keep its precision. */
    if (a->kind == TERM_TIME && !b->moves) return term_total(terms, b);
    if (a->kind == TERM_TOTAL && !b->moves)
        return term_total(terms, term_product(terms, term_part(a, 0), b));
    if (a->kind == TERM_SUM && term_grows(a) && !term_grows(b)) {
        const Term *sum = term_linear(terms, b, a->number, 0);
        for (const Part *part = a->parts; part < a->parts + a->count; part++)
            sum = term_add(terms, sum,
                           term_linear(terms, term_product(terms, part->term, b), part->weight, 0));
        return sum;
    }
    Buffer factors = {0};
    const double weight = add_factors(&factors, a) * add_factors(&factors, b);
    const Term *product = make(terms, &(Term){TERM_PRODUCT, .parts = sorted(&factors),
                                              .count = factors.size / sizeof(Part)});
    buffer_free(&factors);
    return term_linear(terms, product, weight, 0);
}

const Term *term_total(Terms *terms, const Term *rate) {
    if (rate->kind == TERM_NUMBER) return term_linear(terms, term_time(terms), rate->number, 0);
    return make(terms, &(Term){TERM_TOTAL, .parts = &(Part){rate, 1}, .count = 1, .moves = true,
                               .remembers = true});
}

const Term *term_unary(Terms *terms, TermKind kind, const Term *a) {
    if (kind == TERM_FLOOR && a->exact_bits == 0) return a;
    if (kind == TERM_FLOOR && term_grows(a))
        return term_subtract(terms, a, term_unary(terms, TERM_FRACTION, a));
    if (kind == TERM_FRACTION && floor(a->low + HAIR) == floor(a->high + HAIR) &&
        a->kind != TERM_NUMBER)
        return term_linear(terms, a, 1, -floor(a->low + HAIR));
    if (kind == TERM_POSITIVE && a->exact_bits == 0 && a->low >= 0 && a->high <= 1) return a;
    return make(terms, &(Term){kind, .parts = &(Part){a, 1}, .count = 1});
}

const Term *term_extreme(Terms *terms, TermKind kind, const Term *a, const Term *b) {
    if (a == b || a->high <= b->low) return kind == TERM_MIN ? a : b;
    if (b->high <= a->low) return kind == TERM_MIN ? b : a;
    return make(terms, &(Term){kind, .parts = (Part[]){{a, 1}, {b, 1}}, .count = 2});
}

const Term *term_choose(Terms *terms, const Term *flag, const Term *yes, const Term *no) {
    if (flag->kind == TERM_NUMBER || yes == no) return term_is(flag, 0) ? no : yes;
    if (term_is(yes, 1) && term_is(no, 0)) return flag;
    return make(terms,
                &(Term){TERM_CHOOSE, .parts = (Part[]){{flag, 1}, {yes, 1}, {no, 1}}, .count = 3});
}

const Term *term_call(Terms *terms, Operation operation, const Term *const *operands) {
    Part parts[3] = {0};
    for (unsigned k = 0; k < operand_count(operation); k++) parts[k] = (Part){operands[k], 1};
    return make(terms,
                &(Term){TERM_CALL, operation, .parts = parts, .count = operand_count(operation)});
}

const Term *term_keys(Terms *terms, const Value *keyframes, const Term *driver, uint32_t lap) {
    return make(terms, &(Term){TERM_KEYS, .number = lap, .data = keyframes,
                               .parts = &(Part){driver, 1}, .count = 1});
}

const Term *term_with_parts(Terms *terms, const Term *term, const Term *const *parts) {
    return term->kind == TERM_KEYS ? term_keys(terms, term->data, parts[0], (uint32_t)term->number)
                                   : term_call(terms, term->operation, parts);
}

const Term *term_list(Terms *terms, const double *items, size_t count, const Term *index) {
    if (index->moves && !is_index(index)) index = term_index(terms, index, 0, (double)count - 1);
    return make(terms, &(Term){TERM_LIST, .number = (double)count, .data = items,
                               .parts = &(Part){index, 1}, .count = 1});
}
