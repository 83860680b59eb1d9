/* A spec's number that may change with the frame and the line. */
#pragma once

#include "renderer/spec/expression.h"

#include <math.h>

/* The largest scroll value or position. Sums of two still fit 32 bits. */
#define POSITION_LIMIT 1e9

typedef enum { EASE_LINEAR, EASE_IN, EASE_IN_CUBIC, EASE_OUT, EASE_IN_OUT, EASE_STEP } Ease;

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
    const Expression *expression;
    const Keyframe *keys;
    const double *items;
    size_t count; /* of keys or items */
} Value;

/* A hair is added first, so that rounding errors do not cost a pixel. */
static inline double whole_pixels(double position) {
    return floor(position + 1e-6);
}

/* Each refuses a result that is not finite. */
bool value_over_span(const Value *value, const Scope *scope, double *results, Job *job);
/* For a value that does not vary in the span. */
bool value_at(const Value *value, const Scope *scope, double *result, Job *job);

/* Works out, once, an expression that does not change in time. */
bool value_settle(Value *value, const Scope *scope, Arena *arena, Job *job);

/* Refuses, with the frame and line, the first number that is not finite or is larger than `limit`.
 */
bool check_size(const double *numbers, const Scope *scope, double limit, const char *pointer,
                Job *job);
