/* The formula of each effect. */
#pragma once

#include "renderer/spec/spec.h"

typedef struct {
    const EffectSpec *effect;
    Axis axis;
    Scope scope; /* the frame, and the effect's span; a uniform effect needs only its first item */
    Math math;
    double first_camera_x;
    const double *travelled; /* see travel.h */
    int32_t row_shift;       /* from a line to the art's row on it, for an effect on rows */
} EffectFrame;

/* Whether it needs `travelled`, and so every frame in order. */
static inline bool effect_remembers(const EffectSpec *effect) {
    return effect->type == EFFECT_SCROLL && effect->speed.varies & VARIES_IN_TIME;
}

/* Whether its terms stand in for the camera's, rather than add to it. */
static inline bool effect_replaces_camera(const EffectSpec *effect) {
    return effect->type == EFFECT_PARALLAX || effect->type == EFFECT_FLOOR;
}

static inline double camera_term(const Scope *time, Axis axis) {
    return axis == AXIS_X ? -time->camera[AXIS_X] : time->camera[AXIS_Y];
}

/* One term for each item of the scope. */
bool effect_terms(const EffectFrame *frame, double *terms, Job *job);

/* Cuts numbers, one for each item of the scope, to what the spec's `math` can hold. */
void effect_cut_to_math(const EffectFrame *frame, double *numbers);

/* How far a scroll effect whose speed changes has come: the sum of its speeds so far. Each of its
 * lines, rows or columns has a sum of its own, which runs on while it is out of sight. How many
 * sums the effect needs. */
size_t travel_count(const EffectSpec *effect);

/* Points frame->travelled to the sums for the items of its scope. */
bool travel_look_up(EffectFrame *frame, const double *sums, Job *job);

/* Adds this frame's speeds. The frame's scope is the effect's whole span, as lines_at gives it. */
bool travel_on(const EffectFrame *frame, double *sums, Job *job);
