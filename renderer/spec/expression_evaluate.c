#include "renderer/spec/expression.h"

#include "renderer/spec/elementary.h"
#include "renderer/spec/noise.h"
#include "support/vector.h"

#include <math.h>
#include <string.h>

/* What is the same all over the span is worked out once, in items[0]. */
typedef struct {
    VECTOR_ALIGNED double items[SPAN_MAX];
    size_t count;
} Operand;

#define EACH(result)                                                                               \
    for (size_t k = 0; k < count; k++) a[k] = (result);                                            \
    break

/* Unlike fmin and fmax, these pass a NaN on, so that it gets reported. */
static inline double lesser(double a, double b) {
    return a < b || a != a ? a : b;
}

static inline double greater(double a, double b) {
    return a > b || a != a ? a : b;
}

VECTORISED static void apply(Operation operation, double *restrict a, const double *restrict b,
                             const double *restrict c, size_t count) {
    switch (operation) {
    case OP_NEGATE: EACH(-a[k]);
    case OP_SIN: sines(a, count); break;
    case OP_COS: cosines(a, count); break;
    case OP_TAN: EACH(tangent(a[k]));
    case OP_ABS: EACH(fabs(a[k]));
    case OP_FLOOR: EACH(floor(a[k]));
    case OP_CEIL: EACH(ceil(a[k]));
    case OP_ROUND: EACH(round(a[k]));
    case OP_SQRT: EACH(sqrt(a[k]));
    case OP_SIGN: EACH(a[k] > 0 ? 1 : a[k] < 0 ? -1 : a[k]);
    case OP_EXP: EACH(exponential(a[k]));
    case OP_LOG: EACH(logarithm(a[k]));
    case OP_ASIN: EACH(arc_sine(a[k]));
    case OP_ACOS: EACH(arc_cosine(a[k]));
    case OP_ATAN: EACH(arc_tangent(a[k], 1));
    case OP_ADD: EACH(a[k] + b[k]);
    case OP_SUBTRACT: EACH(a[k] - b[k]);
    case OP_MULTIPLY: EACH(a[k] * b[k]);
    case OP_DIVIDE: EACH(a[k] / b[k]);
    case OP_MODULO: EACH(a[k] - b[k] * floor(a[k] / b[k]));
    case OP_POWER: EACH(b[k] == 2 ? a[k] * a[k] : pow(a[k], b[k]));
    case OP_LESS: EACH(a[k] < b[k]);
    case OP_LESS_OR_EQUAL: EACH(a[k] <= b[k]);
    case OP_GREATER: EACH(a[k] > b[k]);
    case OP_GREATER_OR_EQUAL: EACH(a[k] >= b[k]);
    case OP_EQUAL: EACH(a[k] == b[k]);
    case OP_UNEQUAL: EACH(a[k] != b[k]);
    case OP_AND: EACH(a[k] != 0 && b[k] != 0);
    case OP_OR: EACH(a[k] != 0 || b[k] != 0);
    case OP_MIN: EACH(lesser(a[k], b[k]));
    case OP_MAX: EACH(greater(a[k], b[k]));
    case OP_ATAN2: EACH(arc_tangent(a[k], b[k]));
    case OP_RANDOM: EACH(noise_random(a[k], b[k]));
    case OP_NOISE: EACH(noise_smooth(a[k], b[k], c[k]));
    case OP_CHOOSE: EACH(a[k] != 0 ? b[k] : c[k]);
    case OP_CLAMP: EACH(lesser(greater(a[k], b[k]), c[k]));
    case OP_LERP: EACH(a[k] + (b[k] - a[k]) * c[k]);
    default: break;
    }
}

VECTORISED void fill_span(double *results, size_t count, double number) {
    for (size_t k = 0; k < count; k++) results[k] = number;
}

VECTORISED static void count_up(Operand *operand, size_t count, double first, double step) {
    operand->count = count;
    for (int32_t k = 0; k < (int32_t)count; k++) operand->items[k] = first + step * k;
}

/* The analyser cannot know that compiled code loads every operand before it is used. */
// NOLINTBEGIN(clang-analyzer-core.*)
static void spread(Operand *operand, size_t count) {
    if (operand->count >= count) return;
    operand->count = count;
    fill_span(operand->items, count, operand->items[0]);
}

static void load(Operand *operand, const Instruction *instruction, const Scope *scope) {
    const double first = scope_position(scope, 0);
    operand->count = 1;
    switch (instruction->operation) {
    case OP_T: operand->items[0] = scope->t; break;
    case OP_CAM_X: operand->items[0] = scope->camera[0]; break;
    case OP_CAM_Y: operand->items[0] = scope->camera[1]; break;
    case OP_N: operand->items[0] = scope_size(scope); break;
    case OP_VARIABLE: operand->items[0] = scope->variables[instruction->variable]; break;
    case OP_I: count_up(operand, scope->count, scope->before, 1); break;
    case OP_Y:
    case OP_X: count_up(operand, scope->count, first, scope_position(scope, 1) - first); break;
    default: operand->items[0] = instruction->number;
    }
}

void expression_evaluate(const Expression *expression, const Scope *scope, double *results) {
    /* Two spare places, so that `apply` always has three operands to point to. */
    Operand stack[EXPRESSION_MAX_STACK + 2];
    Operand *top = stack;
    load(top++, expression->code, scope);
    for (size_t at = 1; at < expression->length; at++) {
        const Instruction *instruction = &expression->code[at];
        const unsigned operands = operand_count(instruction->operation);
        top -= operands;
        if (operands == 0) {
            load(top++, instruction, scope);
            continue;
        }
        for (unsigned k = 1; k < operands; k++) spread(top, top[k].count);
        for (unsigned k = 1; k < operands; k++) spread(&top[k], top->count);
        apply(instruction->operation, top[0].items, top[1].items, top[2].items, top->count);
        top++;
    }
    spread(stack, scope->count);
    memcpy(results, stack->items, scope->count * sizeof *results);
}
// NOLINTEND(clang-analyzer-core.*)
