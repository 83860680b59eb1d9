#include "renderer/spec/noise.h"

#include "renderer/spec/value.h"

enum { WORDS = 1 << 16 };

static double wrapped(double whole, double period) {
    return whole - period * floor(whole / period);
}

static uint16_t low_word(double number) {
    return (uint16_t)wrapped(whole_pixels(number), WORDS);
}

double noise_random(double x, double seed) {
    if (!isfinite(x) || !isfinite(seed)) return NAN;
    return noise_word(low_word(x), low_word(seed)) / (double)WORDS;
}

double noise_smooth(double x, double seed, double period) {
    const double lap = period < 1 ? WORDS : whole_pixels(period), before = floor(x), p = x - before;
    const double from = noise_random(wrapped(before, lap), seed);
    const double to = noise_random(wrapped(before + 1, lap), seed);
    return 2 * (from + (to - from) * (p * p * (3 - 2 * p))) - 1;
}
