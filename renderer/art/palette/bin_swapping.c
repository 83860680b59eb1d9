/* A set costs its weight for each member that its best bin lacks. Each step makes the exchange in
 * one bin that saves most. Where none saves, the sets still left out grow heavier, which reshapes
 * the landscape until one does. */
#include "renderer/art/palette/bin_packing.h"

#include "support/memory.h"
#include "support/random.h"

#include <string.h>

enum { NOTHING = 64, STEPS_PER_START = 60, STALLS_PER_FADE = 10 };

/* In looks at a set; a step costs some besides. Huge art gets a few steps all the same. */
enum { BUDGET = 2000000, STEP_OVERHEAD = 64, FEWEST_STEPS = 16 };

typedef struct {
    Bins bins;
    const Bins *start;
    const uint64_t *sets;
    int32_t *weights;
    uint32_t count;
    uint64_t random;
    const Job *job;

    /* What each bin would save by taking a thing in, and lose by putting one out. */
    int32_t gains[PALETTE_LINES][64], losses[PALETTE_LINES][NOTHING + 1];
    /* What is wrongly counted as saved when both belong to one set: [bin][in][out]. */
    int32_t overlaps[PALETTE_LINES][64][NOTHING + 1];
    uint64_t wanted[PALETTE_LINES];
} Swapping;

static void score_in_bin(Swapping *search, unsigned bin, uint64_t set, int32_t weight, bool alone) {
    const uint64_t lacking = set & ~search->bins.held[bin], present = set ^ lacking;
    FOR_EACH_BIT(in, lacking) {
        if (!(search->wanted[bin] >> in & 1)) {
            search->wanted[bin] |= (uint64_t)1 << in;
            search->gains[bin][in] = 0;
            memset(search->overlaps[bin][in], 0, sizeof search->overlaps[bin][in]);
        }
        search->gains[bin][in] += weight;
        FOR_EACH_BIT(out, alone ? 0 : present) search->overlaps[bin][in][out] += weight;
    }
    FOR_EACH_BIT(out, alone ? present : 0) search->losses[bin][out] += weight;
}

/* False where every set is held. */
static bool score_exchanges(Swapping *search) {
    memset(search->wanted, 0, sizeof search->wanted);
    memset(search->losses, 0, sizeof search->losses);
    bool any_lacking = false;
    for (uint32_t k = 0; k < search->count; k++) {
        if (k % 4096 == 4095 && job_expired(search->job)) return true;
        unsigned least = NOTHING, best = 0;
        for (unsigned bin = 0; bin < PALETTE_LINES; bin++) {
            const unsigned lacking = bit_count(search->sets[k] & ~search->bins.held[bin]);
            best = (lacking < least ? 0 : best) | (unsigned)(lacking <= least) << bin;
            least = lacking < least ? lacking : least;
        }
        any_lacking |= least > 0;
        FOR_EACH_BIT(bin, best) {
            score_in_bin(search, (unsigned)bin, search->sets[k], search->weights[k],
                         !(best & (best - 1)));
        }
    }
    return any_lacking;
}

typedef struct {
    int64_t score; /* the saving, above a random tie-break */
    uint64_t bin, change;
} Exchange;

static void consider(Swapping *search, uint64_t bin, uint64_t in, uint64_t out, Exchange *best) {
    const int64_t saving =
        search->gains[bin][in] - search->losses[bin][out] - search->overlaps[bin][in][out];
    if (saving < best->score / 256) return;
    const int64_t score = saving * 256 + random_below(&search->random, 256);
    if (score > best->score)
        *best =
            (Exchange){score, bin, (uint64_t)1 << in | (out < NOTHING ? (uint64_t)1 << out : 0)};
}

static void take_step(Swapping *search) {
    Bins *bins = &search->bins;
    Exchange best = {0};
    for (unsigned bin = 0; bin < PALETTE_LINES; bin++) {
        const bool full = bit_count(bins->held[bin]) == bins->size[bin];
        FOR_EACH_BIT(in, search->wanted[bin]) {
            if (!full) consider(search, bin, in, NOTHING, &best);
            FOR_EACH_BIT(out, full ? bins->held[bin] & ~search->start->held[bin] : 0) {
                consider(search, bin, in, out, &best);
            }
        }
    }
    bins->held[best.bin] ^= best.change;
    if (best.score >= 256) return;
    const bool fading = random_below(&search->random, STALLS_PER_FADE) == 0;
    for (uint32_t k = 0; k < search->count; k++)
        if (!bins_hold(bins, search->sets[k]))
            search->weights[k]++;
        else if (fading && search->weights[k] > 1)
            search->weights[k]--;
}

bool pack_by_swapping(Bins *bins, const uint64_t *sets, uint32_t count, const Job *job) {
    Swapping *search = memory_zeroed(1, sizeof *search);
    search->start = bins;
    search->job = job;
    search->sets = sets;
    search->count = count;
    search->weights = memory_zeroed(count, sizeof *search->weights);
    bool packed = false;
    const uint32_t steps = FEWEST_STEPS + BUDGET / (count + STEP_OVERHEAD);
    for (uint32_t step = 0; step < steps && !packed && !job_expired(job); step++) {
        if (step % STEPS_PER_START == 0) {
            search->bins = *bins;
            bins_seed(&search->bins, sets, count, &search->random);
            for (uint32_t k = 0; k < count; k++) search->weights[k] = 1;
        }
        packed = !score_exchanges(search);
        if (!packed) take_step(search);
    }
    if (packed) *bins = search->bins;
    memory_free(search->weights);
    memory_free(search);
    return packed;
}
