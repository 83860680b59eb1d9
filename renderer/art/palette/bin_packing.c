/* Backtracking settles most art at once, either way. What it cannot goes to a local search. */
#include "renderer/art/palette/bin_packing.h"

/* In looks at a set: this many, and some passes over all of them. */
enum { BUDGET = 200000, PASSES = 64 };

/* So few are quicker to look at than the clock. */
enum { FEW_SETS = 256 };

typedef struct {
    uint64_t *sets;
    int64_t budget;
    const Job *job;
} Search;

/* Moves the sets that are held past `count`, and picks the one with the fewest bins left, then the
 * most to add. False where the bins are a dead end. */
static bool pick_set(Search *search, const Bins *bins, uint32_t *count, uint64_t *picked) {
    uint64_t unplaced = 0;
    unsigned best = 0, room = 0;
    search->budget -= *count;
    for (uint32_t k = 0; k < *count;) {
        const uint64_t set = search->sets[k];
        if (bins_hold(bins, set)) {
            search->sets[k] = search->sets[--*count];
            search->sets[*count] = set;
            continue;
        }
        unsigned closed = 0, least = 63;
        for (unsigned bin = 0; bin < PALETTE_LINES; bin++) {
            const unsigned added = bit_count(set & ~bins->held[bin]);
            if (bit_count(bins->held[bin]) + added > bins->size[bin])
                closed++;
            else if (added < least)
                least = added;
        }
        if (closed == PALETTE_LINES) return false;
        if (closed * 64 + least > best) {
            best = closed * 64 + least;
            *picked = set;
        }
        unplaced |= set;
        k++;
    }
    for (unsigned bin = 0; bin < PALETTE_LINES; bin++) {
        unplaced &= ~bins->held[bin];
        room += bins->size[bin] - bit_count(bins->held[bin]);
    }
    return bit_count(unplaced) <= room;
}

static bool repeats_earlier_bin(const Bins *bins, unsigned bin) {
    for (unsigned other = 0; other < bin; other++)
        if (bins->held[other] == bins->held[bin] && bins->size[other] == bins->size[bin])
            return true;
    return false;
}

static bool search_from(Search *search, Bins *bins, uint32_t count) {
    uint64_t set = 0;
    if (count > FEW_SETS && job_expired(search->job)) search->budget = 0;
    if (!pick_set(search, bins, &count, &set)) return false;
    if (!count) return true;
    for (unsigned added = 1; added <= bit_count(set); added++)
        for (unsigned bin = 0; bin < PALETTE_LINES && search->budget > 0; bin++) {
            if (bit_count(set & ~bins->held[bin]) != added || repeats_earlier_bin(bins, bin))
                continue;
            Bins next = *bins;
            next.held[bin] |= set;
            if (bit_count(next.held[bin]) > next.size[bin] || !search_from(search, &next, count))
                continue;
            *bins = next;
            return true;
        }
    return false;
}

bool pack_sets(Bins *bins, uint64_t *sets, uint32_t count, const Job *job) {
    Search search = {sets, BUDGET + PASSES * (int64_t)count, job};
    if (search_from(&search, bins, count)) return true;
    const bool impossible = search.budget > 0;
    return !impossible && pack_by_swapping(bins, sets, count, job);
}
