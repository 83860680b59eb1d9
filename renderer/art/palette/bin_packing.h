/* Packs sets of up to 64 things into four bins, where sets in one bin share what they have in
 * common. */
#pragma once

#include "renderer/art/palette/palette.h"

typedef struct {
    uint64_t held[PALETTE_LINES];
    unsigned size[PALETTE_LINES];
} Bins;

/* Adds to the bins until each set lies within one, or is false. Overwrites `sets`. The problem is
 * NP-hard, so the work is bounded: by steps, which keeps the answer the same on every machine. It
 * gives up once the job has expired. */
bool pack_sets(Bins *bins, uint64_t *sets, uint32_t count, const Job *job);

static inline bool bins_hold(const Bins *bins, uint64_t set) {
    for (unsigned bin = 0; bin < PALETTE_LINES; bin++)
        if (!(set & ~bins->held[bin])) return true;
    return false;
}

/* Set packing by local search. It can prove nothing, but it finds packings of many small sets,
 * where backtracking gets lost. As pack_sets. */
bool pack_by_swapping(Bins *bins, const uint64_t *sets, uint32_t count, const Job *job);

/* A start for that search, from which things tend to come together. Fills the bins' free room. Each
 * call fills it differently. */
void bins_seed(Bins *bins, const uint64_t *sets, uint32_t count, uint64_t *random);
