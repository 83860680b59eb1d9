/* The nearest that 256 colours come to a still with more. */
#pragma once

#include "renderer/encode/still.h"

/* Writes the region's pixels to `indices`, row after row. Each takes the nearest colour of a new
 * table, chosen from the region's own so that the error is small. */
void reduce_colors(const Still *deep, Region region, ColorTable *table, uint8_t *indices);
