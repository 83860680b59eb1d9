/* A spec's number that may change with the frame and the line. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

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
    const struct Expression *expression;
    const Keyframe *keys;
    const double *items;
    size_t count; /* of keys or items */
} Value;
