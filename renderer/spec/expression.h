/* Arithmetic from a spec, compiled once and then worked out for a whole span at a time. */
#pragma once

#include "support/bytes.h"
#include "support/job.h"
#include "support/memory.h"

enum { EXPRESSION_MAX_LENGTH = 2000, EXPRESSION_MAX_DEPTH = 32, EXPRESSION_MAX_STACK = 48 };

/* The most lines, columns or copies of a sprite in one span. */
enum { SPAN_MAX = 256 };

typedef enum {
    OP_NUMBER,
    OP_T,
    OP_CAM_X,
    OP_CAM_Y,
    OP_N,
    OP_I,
    OP_Y,
    OP_X,
    OP_VARIABLE, /* one of the spec's own */

    OP_NEGATE,
    OP_SIN,
    OP_COS,
    OP_TAN,
    OP_ABS,
    OP_FLOOR,
    OP_CEIL,
    OP_ROUND,
    OP_SQRT,
    OP_SIGN,
    OP_EXP,
    OP_LOG,
    OP_ASIN,
    OP_ACOS,
    OP_ATAN,

    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_MODULO,
    OP_POWER,
    OP_LESS,
    OP_LESS_OR_EQUAL,
    OP_GREATER,
    OP_GREATER_OR_EQUAL,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,
    OP_MIN,
    OP_MAX,
    OP_ATAN2,
    OP_RANDOM, /* x and seed */

    OP_CHOOSE,
    OP_CLAMP,
    OP_LERP,
    OP_NOISE, /* x, seed and period */
} Operation;

static inline unsigned operand_count(Operation operation) {
    return (unsigned)((operation >= OP_NEGATE) + (operation >= OP_ADD) + (operation >= OP_CHOOSE));
}

/* Sets of variables. */
enum {
    USES_T = 1 << OP_T,
    USES_CAMERA = 1 << OP_CAM_X | 1 << OP_CAM_Y,
    USES_INDEX = 1 << OP_I | 1 << OP_N,
    USES_Y = 1 << OP_Y,
    USES_X = 1 << OP_X,
    USES_VARIABLES = 1 << OP_VARIABLE,
    USES_TIME = USES_T | USES_CAMERA | USES_VARIABLES,
    USES_SPAN = USES_INDEX | USES_Y | USES_X,
};

typedef struct {
    Operation operation;
    uint32_t variable; /* of OP_VARIABLE: its index among the spec's */
    double number;     /* of OP_NUMBER */
} Instruction;

/* In postfix order. */
typedef struct Expression {
    const Instruction *code;
    size_t length;
    unsigned uses; /* itself, or through the variables that it names */
    const char *text;
} Expression;

/* The variables' values over one span. */
typedef struct {
    double t;
    double key_time; /* t, but starting again with each lap of a loop */
    double camera[2];
    const double *variables; /* the spec's own, by index */
    size_t count;
    int32_t first;         /* the first line or column */
    int32_t before, after; /* the span's items that are left out on each side; i and n count them */
    enum { SPAN_OF_LINES, SPAN_OF_COLUMNS, SPAN_OF_COPIES, SPAN_OF_NOTHING } kind;
} Scope;

/* The line, or the column's left pixel, of the span's item `i`. */
static inline double scope_position(const Scope *scope, size_t i) {
    return (double)(scope->first + (int32_t)i) * (scope->kind == SPAN_OF_COLUMNS ? 16 : 1);
}

static inline double scope_size(const Scope *scope) {
    return (double)scope->before + (double)scope->count + scope->after;
}

/* What an expression may name. */
typedef struct {
    unsigned allowed; /* of the built-in variables */
    const struct Variable *variables;
    size_t variable_count;
} Vocabulary;

/* A variable that is constant, or that differs along the span, is written out in its place. So
 * OP_VARIABLE names only inputs and variables that have one value a frame. */
const Expression *expression_compile(const char *text, Vocabulary vocabulary, const char *pointer,
                                     Arena *arena, Job *job);

/* The first name in the text, or an empty span at its end. */
Span expression_next_name(const char *text);
bool expression_is_built_in(const char *name);

/* Gives scope->count results. */
void expression_evaluate(const Expression *expression, const Scope *scope, double *results);

void fill_span(double *results, size_t count, double number);
