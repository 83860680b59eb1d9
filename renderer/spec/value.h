/* A spec's number that may change with the frame and the line. */
#pragma once

#include "renderer/spec/expression.h"

#include <math.h>

/* The largest scroll value or position. Sums of two still fit 32 bits. */
#define POSITION_LIMIT 1e9

typedef enum {
    EASE_LINEAR,
    EASE_IN,
    EASE_IN_CUBIC,
    EASE_OUT,
    EASE_IN_OUT,
    EASE_STEP,
    EASE_BOUNCE,
    EASE_ELASTIC,
} Ease;

typedef struct {
    double frame, value;
    Ease ease; /* the way into this key */
} Keyframe;

typedef enum { VALUE_NUMBER, VALUE_EXPRESSION, VALUE_KEYFRAMES, VALUE_ARRAY } ValueKind;

/* What a value changes with. */
enum { VARIES_IN_TIME = 1, VARIES_IN_SPAN = 2 };

typedef struct {
    ValueKind kind;
    unsigned varies;
    const char *pointer; /* NULL where the key was left out and this is its default */
    double number;
    const Expression *expression; /* with keyframes, what drives them; NULL: the frame */
    const Keyframe *keys;
    const double *items;
    size_t count; /* of keys or items */
} Value;

/* The variables that it changes with. */
static inline unsigned value_uses(const Value *value) {
    if (value->expression) return value->expression->uses;
    return value->kind == VALUE_KEYFRAMES ? USES_T : 0;
}

enum { VARIABLES_MAX = 64, VARIABLE_MAX_NAME = 31 };

typedef struct Variable {
    const char *pointer;
    const char *name; /* a letter, then letters, digits and _ */
    uint32_t written; /* its place in the spec's text, from 0 */
    Value value;      /* an input's only stands in for the game */
    bool is_input;
    bool is_set; /* by the option "set" */
    double min, max, step;
    const char *description; /* the user's text, or NULL */
} Variable;

/* A hair is added first, so that rounding errors do not cost a pixel. */
static inline double whole_pixels(double position) {
    return floor(position + 1e-6);
}

/* What keyframes come to at that frame, or that value of what drives them. */
double value_between_keys(const Value *value, double time);

/* What an input is when its value comes to `number`. */
static inline double input_from(const Variable *input, double number) {
    return whole_pixels(fmin(fmax(number, input->min), input->max) / input->step + 0.5) *
           input->step;
}

/* Gives scope->count results, which need not be finite. */
void value_evaluate(const Value *value, const Scope *scope, double *results);

/* Each refuses a result that is not finite. */
bool value_over_span(const Value *value, const Scope *scope, double *results, Job *job);
/* For a value that does not vary in the span. */
bool value_at(const Value *value, const Scope *scope, double *result, Job *job);

/* Works out, once, a value that does not change in time. */
bool value_settle(Value *value, const Scope *scope, Arena *arena, Job *job);

/* Refuses, with the frame and line, the first number that is not finite or is larger than `limit`.
 */
bool check_size(const double *numbers, const Scope *scope, double limit, const char *pointer,
                Job *job);
