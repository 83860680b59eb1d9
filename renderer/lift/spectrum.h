/* Finds the strongest sine in a series. */
#pragma once

#include <stddef.h>

typedef struct {
    double real, imaginary;
} Phasor;

typedef struct {
    double frequency; /* turns a step, from -1/2 to 1/2 */
    Phasor mean;      /* of the series, turned back at that frequency to its first place */
} Peak;

/* `places` are whole and rising, or NULL for 0, 1, 2 and so on. */
Peak spectrum_peak(const Phasor *series, const double *places, size_t count);
