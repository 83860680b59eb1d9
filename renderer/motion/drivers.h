/* What drives everything else on a frame: the variables, the camera, and where lines have moved. */
#pragma once

#include "renderer/spec/spec.h"

/* From time->t and time->key_time, sets time->camera, in whole pixels, and fills `variables`, which
 * `time` then points to. */
bool drivers_at(const Spec *spec, Scope *time, double variables[VARIABLES_MAX], Job *job);

/* `time`, over those of the lines that are on the screen. They may be none. */
bool lines_at(const Lines *lines, const Scope *time, Scope *span, Job *job);
