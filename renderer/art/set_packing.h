/* Packs sets of up to 64 things into four bins, where sets in one bin share what they have in
 * common. */
#pragma once

#include "renderer/art/palette.h"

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
