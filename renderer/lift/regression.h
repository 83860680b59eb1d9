/* Fits a formula's free terms by least squares, on a spread of at most some thousand samples. */
#pragma once

#include "renderer/lift/formula.h"

/* Scratch space, and the equations of the last fit. Free it with memory_free. */
struct Regression *regression_new(void);

/* Waves must start near their answer. Returns the mean squared error. */
double regress(Fitter *fitter, const Samples *samples, Formula *formula);

/* Seeks the strongest wave in what the formula leaves, and fits all again with it. `parts` has a
 * bit for each of the wave's terms that is free. False where it is not worth calling a wave. */
bool regress_with_wave(Fitter *fitter, const Samples *samples, Formula *formula, unsigned wave,
                       unsigned parts);

/* After regress gave `best`: sets the terms that are still free in `formula` to suit the others. */
void regress_again(const Fitter *fitter, const Formula *best, Formula *formula);

/* Goes on from least squares toward the smallest miss, and stops at an exact fit. */
void regress_to_corridors(Fitter *fitter, const Samples *samples, Formula *formula);
