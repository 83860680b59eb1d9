#pragma once

#include "renderer/scene/cast.h"

/* The length of the shortest run that repeats with no jump. It needs no art but its size. */
bool loop_length(const MotionPlan *plan, const Cast *cast, uint32_t *length, Job *job);
