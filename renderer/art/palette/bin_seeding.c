/* Takes each set for a draw from one of four urns, and finds the urns by expectation and
 * maximisation. It only adds, multiplies and divides doubles, which every processor rounds alike.
 */
#include "renderer/art/palette/bin_packing.h"

#include "support/random.h"

enum { ROUNDS = 40, SAMPLE_SIZE = 2048 };

/* No urn rules a thing out for good. */
static const double LEAST_COUNT = 0.05;

typedef struct {
    double odds[64][PALETTE_LINES];
} Urns;

static Urns improved(const Urns *urns, const Bins *bins, const uint64_t *sets, uint32_t count) {
    const uint32_t stride = count / SAMPLE_SIZE + 1;
    Urns next;
    for (unsigned thing = 0; thing < 64; thing++)
        for (unsigned bin = 0; bin < PALETTE_LINES; bin++)
            next.odds[thing][bin] =
                bins->held[bin] >> thing & 1 ? count / (16.0 * stride) : LEAST_COUNT;
    for (uint32_t k = 0; k < count; k += stride) {
        double shares[PALETTE_LINES], total = 0;
        for (unsigned bin = 0; bin < PALETTE_LINES; bin++)
            shares[bin] = bit_count(sets[k] | bins->held[bin]) <= bins->size[bin];
        FOR_EACH_BIT(thing, sets[k]) {
            for (unsigned bin = 0; bin < PALETTE_LINES; bin++)
                shares[bin] *= urns->odds[thing][bin];
        }
        for (unsigned bin = 0; bin < PALETTE_LINES; bin++) total += shares[bin];
        for (unsigned bin = 0; total > 0 && bin < PALETTE_LINES; bin++) shares[bin] /= total;
        FOR_EACH_BIT(thing, sets[k]) {
            for (unsigned bin = 0; bin < PALETTE_LINES; bin++) next.odds[thing][bin] += shares[bin];
        }
    }
    for (unsigned bin = 0; bin < PALETTE_LINES; bin++) {
        double total = 0;
        for (unsigned thing = 0; thing < 64; thing++) total += next.odds[thing][bin];
        for (unsigned thing = 0; thing < 64; thing++) next.odds[thing][bin] /= total;
    }
    return next;
}

void bins_seed(Bins *bins, const uint64_t *sets, uint32_t count, uint64_t *random) {
    Urns urns;
    for (unsigned thing = 0; thing < 64; thing++)
        for (unsigned bin = 0; bin < PALETTE_LINES; bin++)
            urns.odds[thing][bin] = 1 + random_below(random, 16);
    for (unsigned round = 0; round < ROUNDS; round++) urns = improved(&urns, bins, sets, count);

    uint64_t things = 0;
    for (uint32_t k = 0; k < count; k++) things |= sets[k];
    for (unsigned bin = 0; bin < PALETTE_LINES; bin++) {
        uint64_t *held = &bins->held[bin];
        while (things & ~*held && bit_count(*held) < bins->size[bin]) {
            uint64_t likeliest = lowest_bit(things & ~*held);
            FOR_EACH_BIT(thing, things & ~*held) {
                if (urns.odds[thing][bin] > urns.odds[likeliest][bin]) likeliest = thing;
            }
            *held |= (uint64_t)1 << likeliest;
        }
    }
}
