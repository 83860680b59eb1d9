#pragma once

#include "renderer/scene/cast.h"

/* Whether the art's pixels could make the loop shorter than its size does. */
bool loop_needs_art(const Spec *spec, const Cast *cast);

/* The length of the shortest run that repeats with no jump. With no `art`, it goes by the size. */
bool loop_length(const MotionPlan *plan, const Cast *cast, const Art *art, uint32_t *length,
                 Job *job);
