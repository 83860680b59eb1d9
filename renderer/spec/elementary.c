#include "renderer/spec/elementary.h"

#include <math.h>

/* ln 2 in two parts. The first has 32 bits, so its multiples are exact. */
static const double LN2_HIGH = 0x1.62e42feep-1, LN2_LOW = 0x1.a39ef35793c76p-33;

/* 1/3 + z/5 + z²/7 + ..., which both series below are made of. */
static double odd_reciprocals(double z, int terms) {
    double sum = 0;
#pragma GCC unroll 32
    for (int k = terms; k > 0; k--) sum = sum * z + 1.0 / (2 * k + 1);
    return sum;
}

double exponential(double x) {
    if (!(fabs(x) < 800)) return x < 0 ? 0 : x * INFINITY;
    const double twos = floor(x * M_LOG2E + 0.5), r = (x - twos * LN2_HIGH) - twos * LN2_LOW;
    double sum = 1;
#pragma GCC unroll 16
    for (int k = 14; k > 0; k--) sum = 1 + sum * (r * (1.0 / k));
    return ldexp(sum, (int)twos);
}

double logarithm(double x) {
    if (x <= 0) return x == 0 ? -INFINITY : NAN;
    if (!isfinite(x)) return x;
    int twos = 0;
    double near_one = frexp(x, &twos);
    if (near_one < M_SQRT1_2) near_one *= 2, twos--;
    const double s = (near_one - 1) / (near_one + 1), z = s * s;
    return twos * LN2_HIGH + (2 * s + (2 * s * z * odd_reciprocals(z, 11) + twos * LN2_LOW));
}

/* Of a slope from 0 to 1. */
static double shallow_angle(double slope) {
    const double from = slope > M_SQRT2 - 1 ? M_PI_4 : 0;
    const double r = from > 0 ? (slope - 1) / (slope + 1) : slope, z = -r * r;
    return from + (r + r * z * odd_reciprocals(z, 20));
}

double arc_tangent(double y, double x) {
    const double rise = fabs(y), run = fabs(x);
    if (rise == 0 && run == 0) return 0;
    double angle = rise > run ? M_PI_2 - shallow_angle(run / rise) : shallow_angle(rise / run);
    if (x < 0) angle = M_PI - angle;
    return y < 0 ? -angle : angle;
}

double arc_sine(double x) {
    return arc_tangent(x, sqrt((1 - x) * (1 + x)));
}

double arc_cosine(double x) {
    return arc_tangent(sqrt((1 - x) * (1 + x)), x);
}
