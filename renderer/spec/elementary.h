/* Powers of e, logarithms and inverse sines, from the four operations and roots alone. The last bit
 * of libm's depends on the processor, which a table's bytes must not. */
#pragma once

#include <stddef.h>

double exponential(double x);
double logarithm(double x);

/* In radians. */
double arc_tangent(double y, double x);
double arc_sine(double x);
double arc_cosine(double x);

/* Sines of many angles at once. libm's are a call each, and their last bit depends on the
 * processor, which a table's bytes must not. In place, in radians. */
void sines(double *angles, size_t count);
void cosines(double *angles, size_t count);

double sine_of(double angle);
double cosine_of(double angle);
double tangent(double angle);
