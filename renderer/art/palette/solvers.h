/* The ways to fill the palette lines: exactly where that can be done, or else closely. */
#pragma once

#include "renderer/art/palette/distance.h"
#include "renderer/art/palette/palette.h"

/* Looks for palette lines that show art exactly. Fills free entries so that each group finds all
 * its colours among the `allowed` entries of one line. False, with the palette as it was, where a
 * bounded search finds no way or the job expires.
 */
bool pack_exactly(Palette *palette, uint64_t allowed, GroupList groups, const Job *job);

/* Chooses palette lines for art that has too many colours. Fills the free `allowed` entries so that
 * the groups, each in the line that suits it best, change little, and says by how much. False once
 * the job has expired. */
bool fit_closely(Palette *palette, uint64_t allowed, GroupList groups, uint64_t *error, Job *job);

/* Chooses one palette line's colours for the pixels that it must show. Improves the `open` entries
 * of one line, starting from those of them that are taken, and frees any that it has no use for.
 * The `fixed` ones stay. `weights` is indexed by Rgb9. */
void fit_line(Palette *palette, uint64_t fixed, uint64_t open, const uint64_t *weights);
