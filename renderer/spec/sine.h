/* Sines of many angles at once. libm's are a call each, and their last bit depends on the
 * processor, which a table's bytes must not. */
#pragma once

#include <stddef.h>

/* In place, in radians. */
void sines(double *angles, size_t count);
void cosines(double *angles, size_t count);

double sine_of(double angle);
double cosine_of(double angle);
double tangent(double angle);
