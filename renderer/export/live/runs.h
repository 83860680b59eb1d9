/* Code that works scroll values out into RAM, also where effects move about the screen. */
#pragma once

#include "renderer/export/live/tracks.h"

/* Each is a statement. `lines` is how many a frame has, for the cost. */
const char *fill_code(Routine *routine, const char *out, const char *count, double lines,
                      const char *value);
const char *slant_code(Routine *routine, const char *out, const char *count, double lines,
                       const char *first, const char *step);
/* How many of `count` items must be worked out, where the rest repeat those. */
int32_t items_to_make(Terms *terms, const Term *term, const Term *item, int32_t count);
/* Makes `count` more from `out` on, by repeating the `period` before them. */
const char *repeat_code(Routine *routine, const char *count, double lines, int32_t period);
/* For the body of a loop that has a pointer `out`. */
const char *store_code(Routine *routine, const Term *term);

/* Finds, on each frame, the runs of lines that the same effects cover, and works out each. `array`
 * has the values from the item's lowest to its highest. */
void runs_write(const LiveTrack *track, const Term *item, const char *array);
