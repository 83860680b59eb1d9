#include "renderer/spec/elementary.h"
#include "renderer/spec/noise.h"
#include "tests/support/test.h"

#include <float.h>
#include <math.h>

static bool is_close(double ours, double theirs) {
    return fabs(ours - theirs) <= 4 * DBL_EPSILON * fabs(theirs);
}

TEST(elementary_functions_are_within_a_few_last_bits_of_the_c_librarys) {
    for (int k = -5000; k <= 5000; k++) {
        const double x = k / 5000.0, wide = 700 * x * x * x;
        REQUIRE(is_close(exponential(wide), exp(wide)));
        REQUIRE(is_close(logarithm(exp(wide)), log(exp(wide))));
        REQUIRE(is_close(arc_sine(x), asin(x)) && is_close(arc_cosine(x), acos(x)));
        REQUIRE(is_close(arc_tangent(wide, k % 7), atan2(wide, k % 7)));
    }
    CHECK(exponential(0) == 1 && logarithm(1) == 0 && arc_tangent(1, 1) == M_PI_4);
    CHECK(exponential(-1e9) == 0 && isinf(exponential(1e9)) && isnan(exponential(NAN)));
    CHECK(isinf(logarithm(0)) && isnan(logarithm(-1)) && isnan(arc_sine(1.01)));
    CHECK(isnan(arc_tangent(NAN, 0)) && arc_tangent(0, 0) == 0);
}

TEST(random_gives_every_word_once_and_its_neighbours_are_unrelated) {
    static bool seen[1 << 16];
    double along = 0, across = 0;
    for (int x = 0; x < 1 << 16; x++) {
        const double number = noise_random(x, 0);
        REQUIRE(!seen[(int)(number * 65536)]);
        seen[(int)(number * 65536)] = true;
        along += (number - 0.5) * (noise_random(x + 1, 0) - 0.5);
        across += (number - 0.5) * (noise_random(x, 1) - 0.5);
    }
    CHECK(fabs(along * 12 / 65536) < 0.02 && fabs(across * 12 / 65536) < 0.02);
    CHECK(noise_random(-0.5, 3.9) == noise_random(65535, 3));
    CHECK(noise_random(1e300, -1e300) < 1 && isnan(noise_random(INFINITY, 0)));
    CHECK_EQUAL(noise_word(1, 2), 57564);
}

TEST(noise_is_smooth_and_repeats_with_its_period) {
    for (int k = -400; k < 400; k++) {
        const double x = k / 32.0, here = noise_smooth(x, 5, 4);
        CHECK(fabs(here) <= 1 && here == noise_smooth(x + 4, 5, 4));
        CHECK(fabs(noise_smooth(x + 1 / 32.0, 5, 4) - here) <= 3 / 32.0);
    }
    CHECK(noise_smooth(7, 5, 0) == 2 * noise_random(7, 5) - 1);
}
