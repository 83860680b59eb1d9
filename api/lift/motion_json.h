/* An explanation as a spec. */
#pragma once

#include "renderer/lift/explanation.h"
#include "renderer/lift/leftover.h"

#include <jansson.h>

extern const char *const PLANE_KEYS[ALL_PLANES];

/* It lists both planes. */
json_t *motion_json(const Explanation *explanation, Arena *arena);

/* Adds a table effect that plays the recording, from `file`. */
void add_recording(json_t *spec, const Footage *footage, const Recording *recording,
                   const char *file);

/* Leaves out a plane that stays at 0, whose ruler would only be in the way. */
void drop_still_plane(json_t *spec, const Footage *footage);

/* `time` is an expression, or NULL for the frame. */
json_t *driver_json(const Driver *driver, double scale, const char *time, Arena *arena);
