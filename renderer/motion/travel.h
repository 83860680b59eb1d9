/* How far a scroll effect whose speed changes has come: the sum of its speeds so far. Each of its
 * lines, rows or columns has a sum of its own, which runs on while it is out of sight. */
#pragma once

#include "renderer/motion/effect.h"

/* How many sums the effect needs. */
size_t travel_count(const EffectSpec *effect);

/* Points frame->travelled to the sums for the items of its scope. */
bool travel_look_up(EffectFrame *frame, const double *sums, Job *job);

/* Adds this frame's speeds. The frame's scope is the effect's whole span, as lines_at gives it. */
bool travel_on(const EffectFrame *frame, double *sums, Job *job);
