/* The colours that a PNG gives for a palette swap. */
#pragma once

#include "renderer/spec/asset.h"
#include "renderer/spec/color.h"
#include "support/job.h"

enum { SECOND_PALETTE_SIZE = 64 };

/* Changes `colors` to the indexed image's first 64. `changed` gets a bit for each that it has. */
bool second_palette_by_index(const Asset *image, Color colors[SECOND_PALETTE_SIZE],
                             uint64_t *changed, Job *job);

/* Changes each of `colors` that `original` has to what `image` has in the same place: at the same
 * pixel or, where two indexed images differ in size, at the same index. */
bool second_palette_by_color(const Asset *original, const Asset *image,
                             Color colors[SECOND_PALETTE_SIZE], uint64_t *changed, Job *job);
