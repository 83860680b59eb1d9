#include "renderer/spec/elementary.h"

#include "support/vector.h"

#include <math.h>

/* A quarter turn in three parts. The first two have 33 bits, so their multiples are exact. */
static const double QUARTER_HIGH = 0x1.921fb544p+0, QUARTER_MIDDLE = 0x1.0b4611a6p-34,
                    QUARTER_LOW = 0x1.3198a2e037073p-69;

/* Taylor series of r + rest, within an eighth of a turn of 0; `rest` is below r's last bit. */
static inline double sine_near_zero(double r, double rest) {
    const double z = r * r;
    double sum = 1 / 355687428096000.0;
    sum = sum * z - 1 / 1307674368000.0;
    sum = sum * z + 1 / 6227020800.0;
    sum = sum * z - 1 / 39916800.0;
    sum = sum * z + 1 / 362880.0;
    sum = sum * z - 1 / 5040.0;
    sum = sum * z + 1 / 120.0;
    sum = sum * z - 1 / 6.0;
    return r + (r * z * sum + rest * (1 - z / 2));
}

static inline double cosine_near_zero(double r, double rest) {
    const double z = r * r, rough = 1 - z / 2, lost = (1 - rough) - z / 2;
    double sum = 1 / 20922789888000.0;
    sum = sum * z - 1 / 87178291200.0;
    sum = sum * z + 1 / 479001600.0;
    sum = sum * z - 1 / 3628800.0;
    sum = sum * z + 1 / 40320.0;
    sum = sum * z - 1 / 720.0;
    sum = sum * z + 1 / 24.0;
    return rough + (lost + (z * z * sum - r * rest));
}

VECTORISED static void shifted_sines(double *angles, size_t count, double quarters_ahead) {
    for (size_t k = 0; k < count; k++) {
        const double quarters = floor(angles[k] * M_2_PI + 0.5);
        const double high = angles[k] - quarters * QUARTER_HIGH, middle = quarters * QUARTER_MIDDLE;
        const double r = high - middle, rest = (high - r) - middle - quarters * QUARTER_LOW;
        const double quadrant =
            quarters + quarters_ahead - 4 * floor((quarters + quarters_ahead) / 4);
        const double sine = sine_near_zero(r, rest), cosine = cosine_near_zero(r, rest);
        const double size = fabs(quadrant - 2) == 1 ? cosine : sine;
        angles[k] = quadrant >= 2 ? -size : size;
    }
}

void sines(double *angles, size_t count) {
    shifted_sines(angles, count, 0);
}

void cosines(double *angles, size_t count) {
    shifted_sines(angles, count, 1);
}

double sine_of(double angle) {
    sines(&angle, 1);
    return angle;
}

double cosine_of(double angle) {
    cosines(&angle, 1);
    return angle;
}

double tangent(double angle) {
    return sine_of(angle) / cosine_of(angle);
}
