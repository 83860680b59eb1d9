/* Chooses one palette line's colours for the pixels that it must show. */
#pragma once

#include "renderer/art/distance.h"
#include "renderer/art/palette.h"

/* Improves the `open` entries of one line, starting from those of them that are taken, and frees
 * any that it has no use for. The `fixed` ones stay. `weights` is indexed by Rgb9. */
void fit_line(Palette *palette, uint64_t fixed, uint64_t open, const uint64_t *weights);
