/* Turns fitted numbers into those that a programmer would have typed. */
#pragma once

#include "renderer/lift/formula.h"

/* The simplest number in an interval that is not empty; of equals, the nearest to its middle. */
double roundest_in(Interval interval);

/* Fits the free terms, the offset among them, and makes each as round as the samples allow, 0 if
 * it can be. Returns the miss, which it never raises past `most` for roundness' sake. */
double fit_round(Fitter *fitter, const Samples *samples, Formula *formula, double most);
