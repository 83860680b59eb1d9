/* Formulas in the form that live code is made from. Equal terms are one Term, sums are flat, and
 * each term knows its range and how often it changes, so that the compiler can choose between a
 * constant, a table, a running sum and arithmetic. */
#pragma once

#include "renderer/spec/value.h"
#include "support/catalog.h"

typedef enum {
    TERM_NUMBER,
    TERM_TIME,  /* t */
    TERM_NAME,  /* a whole number that the code has by name: an input, a line, a flag */
    TERM_INDEX, /* its part, a whole number that a table may be indexed by */
    TERM_READ,  /* the same for what an array of the state holds at its part */
    TERM_SUM,   /* `number`, plus each part times its weight */
    TERM_PRODUCT,
    TERM_TOTAL, /* the sum of its part over all earlier frames */
    TERM_SINE,  /* of turns */
    TERM_FRACTION,
    TERM_FLOOR,
    TERM_POSITIVE, /* 1 where its part is above 0, else 0 */
    TERM_MIN,
    TERM_MAX,
    TERM_CHOOSE, /* by a first part that is 0 or 1 */
    TERM_CALL,   /* any other operation of an expression */
    TERM_KEYS,   /* keyframes that start again every `number` frames, or with 0 never */
    TERM_LIST,   /* the item that its part picks */
} TermKind;

/* An item is a line, a column or a sprite's copy. A run is a stretch of lines that the same effects
 * cover. */
typedef enum { PER_FRAME, PER_RUN, PER_ITEM, PACES } Pace;

typedef struct Term Term;

typedef struct {
    const Term *term;
    double weight;
} Part;

enum { MOST_INDICES = 4, INEXACT = 99, DEEPEST_TERM = 300 };

struct Term {
    TermKind kind;
    Operation operation;
    double number;
    const void *data; /* the name, the array's, the keyframes' Value or the list's numbers */
    const Part *parts;
    size_t count;

    uint32_t id, depth;
    const char *pointer; /* the first place in the spec that asked for it */
    double low, high;
    int exact_bits; /* the bits after the point that hold it exactly, or INEXACT */
    Pace pace;
    bool moves;     /* it may differ between frames */
    bool timed;     /* it reads t, other than through an index */
    bool remembers; /* it holds a total, so no table can stand for it */
    /* The names and indices that it is a function of, by id. More than MOST_INDICES are only
     * counted as that many plus one. */
    const Term *indices[MOST_INDICES];
    size_t index_count;
};

/* A zeroed Terms with an arena is empty. */
typedef struct {
    Arena *arena;
    Memo known;
    uint32_t count;
    const char *pointer;  /* for the terms made next */
    const Term *too_deep; /* the first term past the limits, which was made 0 */
    Buffer results;       /* by id, for term_evaluate */
    uint32_t evaluation;
} Terms;

void terms_free(Terms *terms);

const Term *term_number(Terms *terms, double number);
const Term *term_time(Terms *terms);
/* A new one each time. */
const Term *term_name(Terms *terms, const char *name, Pace pace, bool moves, double low,
                      double high);
/* Promises that a whole number is within these bounds wherever it is used. */
const Term *term_index(Terms *terms, const Term *whole, double low, double high);
const Term *term_read(Terms *terms, const char *array, const Term *at, double low, double high);
const Term *term_sum(Terms *terms, double number, const Part *parts, size_t count);
const Term *term_product(Terms *terms, const Term *a, const Term *b);
const Term *term_total(Terms *terms, const Term *rate);
/* TERM_SINE, TERM_FRACTION, TERM_FLOOR or TERM_POSITIVE. */
const Term *term_unary(Terms *terms, TermKind kind, const Term *a);
/* TERM_MIN or TERM_MAX. */
const Term *term_extreme(Terms *terms, TermKind kind, const Term *a, const Term *b);
const Term *term_choose(Terms *terms, const Term *flag, const Term *yes, const Term *no);
const Term *term_call(Terms *terms, Operation operation, const Term *const *operands);
const Term *term_keys(Terms *terms, const Value *keyframes, const Term *driver, uint32_t lap);
/* The same call or keyframes, of other parts. */
const Term *term_with_parts(Terms *terms, const Term *term, const Term *const *parts);
const Term *term_list(Terms *terms, const double *items, size_t count, const Term *index);

static inline const Term *term_linear(Terms *terms, const Term *a, double weight, double number) {
    return term_sum(terms, number, &(Part){a, weight}, 1);
}

static inline const Term *term_add(Terms *terms, const Term *a, const Term *b) {
    return term_sum(terms, 0, (Part[]){{a, 1}, {b, 1}}, 2);
}

static inline const Term *term_subtract(Terms *terms, const Term *a, const Term *b) {
    return term_sum(terms, 0, (Part[]){{a, 1}, {b, -1}}, 2);
}

static inline const Term *term_part(const Term *term, size_t k) {
    return term->parts[k].term;
}

static inline bool term_is(const Term *term, double number) {
    return term->kind == TERM_NUMBER && term->number == number;
}

static inline double term_magnitude(const Term *term) {
    return fmax(-term->low, term->high);
}

/* Whether it keeps growing with time, so that only its lower bits can be had. */
static inline bool term_grows(const Term *term) {
    return term->moves && (term->timed || term->remembers) && term_magnitude(term) >= 1 << 20;
}

/* The bits after the point that hold the number exactly, or INEXACT. */
int exact_bits_of(double number);

/* With `bound[k]` at `values[k]`. They must be, or lie above, all its names, indices and times. */
double term_evaluate(Terms *terms, const Term *term, const Term *const *bound, const double *values,
                     size_t count);
