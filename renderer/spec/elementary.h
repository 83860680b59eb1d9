/* Powers of e, logarithms and inverse sines, from the four operations and roots alone. The last bit
 * of libm's depends on the processor, which a table's bytes must not. */
#pragma once

double exponential(double x);
double logarithm(double x);

/* In radians. */
double arc_tangent(double y, double x);
double arc_sine(double x);
double arc_cosine(double x);
