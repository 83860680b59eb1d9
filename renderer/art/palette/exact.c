#include "renderer/art/palette/solvers.h"

#include "renderer/art/palette/bin_packing.h"

/* Gives each colour in play a bit. */
typedef struct {
    uint64_t bits[RGB9_COUNT];
    Rgb9 colors[PALETTE_ENTRIES];
    unsigned count;
} Numbering;

/* False once there are more colours than entries. */
static bool add_color(Numbering *numbering, Rgb9 color, uint64_t *set) {
    if (!numbering->bits[color]) {
        if (numbering->count == PALETTE_LINES * LINE_COLORS) return false;
        numbering->colors[numbering->count] = color;
        numbering->bits[color] = (uint64_t)1 << numbering->count++;
    }
    *set |= numbering->bits[color];
    return true;
}

static bool collect_sets(Numbering *numbering, GroupList groups, Catalog *sets, const Job *job) {
    for (uint32_t k = 0; k < groups.count; k++) {
        const Group *group = groups.items[k];
        if (group->share_count > LINE_COLORS || (k % 4096 == 0 && job_expired(job))) return false;
        uint64_t set = 0;
        for (unsigned share = 0; share < group->share_count; share++)
            if (!add_color(numbering, group->shares[share].color, &set)) return false;
        catalog_add(sets, &set, sizeof set);
    }
    return true;
}

bool pack_exactly(Palette *palette, uint64_t allowed, GroupList groups, const Job *job) {
    if (!groups.count) return true;
    Numbering numbering = {0};
    Bins bins = {0};
    const uint64_t vacant = allowed & ~palette->taken;
    FOR_EACH_BIT(entry, allowed & palette->taken) {
        add_color(&numbering, palette->colors[entry], &bins.held[entry / LINE_ENTRIES]);
    }
    for (unsigned line = 0; line < PALETTE_LINES; line++)
        bins.size[line] = bit_count(bins.held[line]) + bit_count(vacant & line_entries(line));

    const Bins before = bins;
    Catalog sets = {0};
    const bool packed = collect_sets(&numbering, groups, &sets, job) &&
                        pack_sets(&bins, (uint64_t *)sets.items.data, sets.count, job);
    catalog_free(&sets);
    if (!packed) return false;
    for (unsigned line = 0; line < PALETTE_LINES; line++)
        FOR_EACH_BIT(bit, bins.held[line] & ~before.held[line]) {
            palette_put(palette, lowest_bit(allowed & ~palette->taken & line_entries(line)),
                        numbering.colors[bit]);
        }
    return true;
}
