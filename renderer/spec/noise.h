/* The expressions' random() and noise(). Specs rely on their values, so these never change. */
#pragma once

#include <stdint.h>

/* Two MULUs and three shifts on a 68000. Every result comes exactly once. */
static inline uint16_t noise_hash(uint16_t word) {
    word = (uint16_t)((word ^ word >> 8U) * 0x88B5U);
    word = (uint16_t)((word ^ word >> 7U) * 0xDB2DU);
    return (uint16_t)(word ^ word >> 9U);
}

/* random(place, seed) in 65,536ths. */
static inline uint16_t noise_word(uint16_t place, uint16_t seed) {
    return noise_hash((uint16_t)(place + noise_hash((uint16_t)(seed + 0x9E37U))));
}

/* From 0 up to 1. Only the whole parts of x and the seed count, modulo 65,536. */
double noise_random(double x, double seed);

/* From -1 to 1: 2 * random - 1 at whole numbers, joined by 3p² - 2p³. It repeats after the period's
 * whole part, where that is 1 or more. */
double noise_smooth(double x, double seed, double period);
