/* The header by which rescomp gives an RGB image its palette: four rows of sixteen flat 8x8
 * swatches above the art. */
#pragma once

#include "renderer/art/decode/raster.h"

enum { SWATCH_HEADER_HEIGHT = 32 };

/* By the size and colour type alone. */
bool swatches_possible(const Raster *raster);

/* By the first SWATCH_HEADER_HEIGHT rows alone. */
bool swatches_likely(const Raster *raster);

/* Where the raster has a header and its art keeps to it, cuts it off and makes the art indexed.
 * `pointer` names the image in warnings. Does nothing once the job has expired. */
void swatches_apply(Raster *raster, const char *pointer, Job *job);
