/* Two bands whose edge moves: level lines above, and a ripple below. */
#pragma once

#include "renderer/lift/band.h"

/* The bands are as on the first row, and `edge` gives the lower one's first item. Their cost is
 * infinite where the samples are not of that kind. */
Bands bands_at_water_line(Fitter *fitter, const Samples *samples, Driver *edge);
