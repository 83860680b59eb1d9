#include "renderer/art/set_packing.h"

typedef struct {
    uint64_t *sets;
    int64_t budget;
} Search;

static bool is_held(const Bins *bins, uint64_t set) {
    for (unsigned bin = 0; bin < PALETTE_LINES; bin++)
        if (!(set & ~bins->held[bin])) return true;
    return false;
}

static bool search_from(Search *search, Bins *bins, uint32_t count) {
    uint64_t chosen = 0;
    unsigned best = 0;
    search->budget -= count;
    for (uint32_t k = 0; k < count;) {
        const uint64_t set = search->sets[k];
        if (is_held(bins, set)) {
            search->sets[k] = search->sets[--count];
            search->sets[count] = set;
            continue;
        }
        unsigned choices = 0;
        for (unsigned bin = 0; bin < PALETTE_LINES; bin++)
            choices += bit_count(bins->held[bin] | set) <= bins->size[bin];
        if (!choices) return false;
        const unsigned score = (PALETTE_LINES - choices) * 64 + bit_count(set);
        if (score > best) best = score, chosen = set;
        k++;
    }
    if (!count) return true;
    for (unsigned added = 1; added <= LINE_COLORS; added++)
        for (unsigned bin = 0; bin < PALETTE_LINES && search->budget > 0; bin++) {
            if (bit_count(chosen & ~bins->held[bin]) != added) continue;
            Bins next = *bins;
            next.held[bin] |= chosen;
            if (bit_count(next.held[bin]) > next.size[bin] || !search_from(search, &next, count))
                continue;
            *bins = next;
            return true;
        }
    return false;
}

bool pack_sets(Bins *bins, uint64_t *sets, uint32_t count) {
    Search search = {sets, 2000000 + 64 * (int64_t)count};
    return search_from(&search, bins, count);
}
