/* A spec's values as terms. */
#pragma once

#include "renderer/export/live/fixed.h"
#include "renderer/spec/spec.h"

/* What a routine's formulas can name. */
typedef struct {
    Routine *routine;
    Terms *terms;
    const Spec *spec;
    uint32_t lap; /* keyframes start again after this many frames; 0: never */
    const Term *camera[AXES], *first_camera_x;
    const Term *variables[VARIABLES_MAX];
} Formulas;

/* What `y` or `x`, `i` and `n` stand for. */
typedef struct {
    const Term *position, *index, *size;
} Place;

/* The input's name in the Inputs struct, and the least and most steps that it may be given. */
const char *input_member(Program *program, const Variable *input);
static inline double input_steps(const Variable *input, double value) {
    return round(input_from(input, value) / input->step);
}

/* Starts a routine that has the game's inputs as `in`. */
void formulas_start(Formulas *formulas, Routine *routine, const Spec *spec, uint32_t lap);

/* `place` is NULL for a value that has one number a frame. */
const Term *value_term(Formulas *formulas, const Value *value, const Place *place);
/* Made whole, as a position is. */
const Term *whole_term(Formulas *formulas, const Value *value, const Place *place);

const Term *term_divide(Terms *terms, const Term *a, const Term *b);
const Term *term_modulo(Terms *terms, const Term *a, const Term *b);
const Term *term_clamp(Terms *terms, const Term *a, double low, double high);
/* 1 where a whole number is from `first` to `last`. */
const Term *term_between(Terms *terms, const Term *a, const Term *first, const Term *last);
/* Which of `count` pictures a number picks: its whole part, wrapped round. */
const Term *term_picture(Terms *terms, const Term *a, size_t count);
/* The same for pictures that each last some frames. */
const Term *term_picture_by_time(Terms *terms, const uint32_t *durations, size_t count);

/* As the spec has it, for a comment. */
const char *value_words(Program *program, const Value *value);
