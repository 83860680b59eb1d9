#pragma once

#include "renderer/spec/spec.h"

/* Sets time->camera, in whole pixels, from the rest of `time`. */
bool camera_locate(const Spec *spec, Scope *time, Job *job);
