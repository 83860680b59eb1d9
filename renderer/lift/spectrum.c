#include "renderer/lift/spectrum.h"

#include "renderer/spec/elementary.h"
#include "support/memory.h"

#include <math.h>

/* Bins to a turn over the whole series. With fewer, a refinement may start in the wrong trough. */
enum { OVERSAMPLING = 3 };

static size_t reversed(size_t index, size_t size) {
    size_t result = 0;
    for (; size > 1; size /= 2, index /= 2) result = result * 2 + index % 2;
    return result;
}

/* A Fourier transform of bins that are in bit-reversed order. */
static void transform(Phasor *bins, size_t size) {
    double *sine = memory_resized(NULL, size, sizeof *sine), *cosine = sine + size / 2;
    for (size_t k = 0; k < size / 2; k++)
        sine[k] = cosine[k] = -2 * M_PI * (double)k / (double)size;
    sines(sine, size / 2);
    cosines(cosine, size / 2);
    for (size_t half = 1, step = size / 2; half < size; half *= 2, step /= 2)
        for (Phasor *group = bins; group < bins + size; group += 2 * half)
            for (size_t k = 0; k < half; k++) {
                const Phasor a = group[k], b = group[k + half];
                const double c = cosine[k * step], s = sine[k * step];
                const Phasor turned = {b.real * c - b.imaginary * s, b.real * s + b.imaginary * c};
                group[k] = (Phasor){a.real + turned.real, a.imaginary + turned.imaginary};
                group[k + half] = (Phasor){a.real - turned.real, a.imaginary - turned.imaginary};
            }
    memory_free(sine);
}

static double power(Phasor bin) {
    return bin.real * bin.real + bin.imaginary * bin.imaginary;
}

Peak spectrum_peak(const Phasor *series, const double *places, size_t count) {
    const size_t span = places ? (size_t)(places[count - 1] - places[0]) + 1 : count;
    size_t size = 4, best = 0;
    while (size < OVERSAMPLING * span) size *= 2;
    Phasor *bins = memory_zeroed(size, sizeof *bins);
    for (size_t k = 0; k < count; k++)
        bins[reversed(places ? (size_t)(places[k] - places[0]) : k, size)] = series[k];
    transform(bins, size);
    /* Of a real series' two equal peaks, the first stays. */
    for (size_t k = 1; k < size; k++)
        if (power(bins[k]) > power(bins[best]) * (1 + 1e-9)) best = k;
    const Peak peak = {(double)best / (double)size - (best > size / 2),
                       {bins[best].real / (double)count, bins[best].imaginary / (double)count}};
    memory_free(bins);
    return peak;
}
