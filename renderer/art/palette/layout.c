#include "renderer/art/palette/layout.h"

#include "renderer/art/palette/solvers.h"
#include "support/memory.h"

/* In a sprite, entry 14 of any line ignores or lifts shadow, and entry 63 casts it. */
#define SHADOW_HIGHLIGHT_ENTRIES 0xC000400040004000U
enum { OPERATOR_LINE = 3, OPERATOR_ENTRIES = 0xC000 };

/* Art that is exact may hold this many entries against art that must be fitted. With more, it gives
 * way where that leaves less than a FAR_BETTER-th of the error. */
enum { FAIR_SHARE = 30, FAR_BETTER = 4 };

typedef struct {
    const Groups *groups;
    BankPlace *no_places;
    const Group **scratch;
    Job *job;
} Planning;

/* Good until the next call. */
static GroupList loose_groups(const Planning *planning, const PaletteLayout *layout,
                              unsigned kinds) {
    GroupList list = {planning->scratch, 0};
    for (uint32_t k = 0; k < planning->groups->count; k++) {
        const Group *group = &planning->groups->items[k];
        if (group->kind & kinds && group->share_count && layout_line_of(layout, group) == NO_LINE)
            list.items[list.count++] = group;
    }
    return list;
}

static void try_pinning(PaletteLayout *layout, const Bank *bank, BankPlace *place, unsigned line) {
    if (place->line != NO_LINE || !place->entries) return;
    if (place->operators && (line == OPERATOR_LINE) != (bank->line == OPERATOR_LINE)) return;
    Palette *palette = &layout->palette;
    const unsigned first = line * LINE_ENTRIES;
    FOR_EACH_BIT(entry, place->entries & palette->taken >> first) {
        if (palette->colors[first + entry] != bank->colors[entry]) return;
    }
    FOR_EACH_BIT(entry, place->entries) palette_put(palette, first + entry, bank->colors[entry]);
    place->line = (uint8_t)line;
    layout->pinned = palette->taken;
}

static void note_bank_uses(const Groups *groups, bool shadow_highlight, BankPlace *places) {
    for (const Group *group = groups->items; group < groups->items + groups->count; group++) {
        if (group->bank == NO_BANK) continue;
        places[group->bank].entries |= group->entries;
        if (shadow_highlight && group->kind == GROUP_SPRITE && group->entries & OPERATOR_ENTRIES)
            places[group->bank].operators = true;
    }
}

/* Each bank in its own line if it can be, those with operators first; else in an empty one; else in
 * any that agrees with it. */
static void pin_banks(const Catalog *banks, PaletteLayout *layout) {
    for (unsigned turn = 0; turn < 2; turn++)
        for (uint32_t k = 0; k < banks->count; k++)
            if (turn == 1 || layout->places[k].operators)
                try_pinning(layout, bank_at(banks, k), &layout->places[k], bank_at(banks, k)->line);
    for (uint32_t k = 0; k < banks->count; k++)
        for (unsigned turn = 0; turn < 2 * PALETTE_LINES; turn++)
            if (turn >= PALETTE_LINES || !(layout->pinned & line_entries(turn)))
                try_pinning(layout, bank_at(banks, k), &layout->places[k], turn % PALETTE_LINES);
}

/* Where loose sprites are kept from some entries, it is simplest to keep all loose art away. */
static uint64_t entries_for_all(const Planning *planning, const PaletteLayout *layout,
                                unsigned kinds) {
    return loose_groups(planning, layout, kinds & GROUP_SPRITE).count ? layout->sprite_entries
                                                                      : COLOR_ENTRIES;
}

static bool pack_within(const Planning *planning, PaletteLayout *layout, unsigned kinds,
                        uint64_t entries) {
    if (job_expired(planning->job)) return false;
    const uint64_t allowed = entries & entries_for_all(planning, layout, kinds);
    if (pack_exactly(&layout->palette, allowed, loose_groups(planning, layout, kinds),
                     planning->job))
        return true;
    if (allowed == entries) return false;
    Palette palette = layout->palette;
    if (!pack_exactly(&palette, allowed, loose_groups(planning, layout, GROUP_SPRITE),
                      planning->job) ||
        !pack_exactly(&palette, entries,
                      loose_groups(planning, layout, kinds & ~(unsigned)GROUP_SPRITE),
                      planning->job))
        return false;
    layout->palette = palette;
    return true;
}

static PaletteLayout unpinned(const Planning *planning, const PaletteLayout *layout) {
    return (PaletteLayout){.places = planning->no_places, .sprite_entries = layout->sprite_entries};
}

/* Loose art keeps away from the banks' lines and entries if it can, since those may be cycled. */
static bool pack_kinds(const Planning *planning, PaletteLayout *layout, unsigned kinds) {
    uint64_t other_lines = 0;
    for (unsigned line = 0; line < PALETTE_LINES; line++)
        if (!(layout->pinned & line_entries(line))) other_lines |= line_entries(line);
    if (layout->pinned && (pack_within(planning, layout, kinds, other_lines) ||
                           pack_within(planning, layout, kinds, COLOR_ENTRIES & ~layout->pinned)))
        return true;
    return pack_within(planning, layout, kinds, COLOR_ENTRIES);
}

/* Right colours come before kept indices. */
static bool pack_at_any_price(const Planning *planning, PaletteLayout *layout, unsigned kinds) {
    if (pack_kinds(planning, layout, kinds)) return true;
    PaletteLayout loose = unpinned(planning, layout);
    if (!layout->pinned || !pack_kinds(planning, &loose, kinds)) return false;
    *layout = loose;
    return true;
}

static bool fit_rest(const Planning *planning, PaletteLayout *layout, uint64_t *error) {
    const uint64_t allowed = entries_for_all(planning, layout, GROUP_ANY);
    return fit_closely(&layout->palette, allowed, loose_groups(planning, layout, GROUP_ANY), error,
                       planning->job);
}

static bool fit_around_drawn(const Planning *planning, PaletteLayout *layout, uint64_t *error) {
    PaletteLayout trial = *layout;
    if (pack_kinds(planning, &trial, GROUP_DRAWN) && bit_count(trial.palette.taken) <= FAIR_SHARE)
        *layout = trial;
    return fit_rest(planning, layout, error);
}

static bool choose_colors(const Planning *planning, PaletteLayout *layout) {
    if (pack_at_any_price(planning, layout, GROUP_ANY)) return true;
    uint64_t error = 0, loose_error = 0;
    /* The user's art does not give way to ours. */
    if (loose_groups(planning, layout, GROUP_DRAWN).count &&
        pack_at_any_price(planning, layout, GROUP_PLANE | GROUP_SPRITE))
        return fit_rest(planning, layout, &error);
    if (!fit_around_drawn(planning, layout, &error)) return false;
    if (bit_count(layout->pinned) <= FAIR_SHARE) return true;
    PaletteLayout loose = unpinned(planning, layout);
    if (!fit_around_drawn(planning, &loose, &loose_error)) return false;
    if (loose_error < error / FAR_BETTER) *layout = loose;
    return true;
}

static BankPlace *places_new(uint32_t count) {
    BankPlace *places = memory_zeroed(count, sizeof *places);
    for (uint32_t k = 0; k < count; k++) places[k].line = NO_LINE;
    return places;
}

bool palette_lay_out(PaletteLayout *layout, const Groups *groups, const Catalog *banks,
                     bool shadow_highlight, Job *job) {
    if (!job_affords(job, groups->count, sizeof(const Group *))) return false;
    const Planning planning = {groups, places_new(banks->count),
                               memory_zeroed(groups->count, sizeof(const Group *)), job};
    BankPlace *places = places_new(banks->count);
    *layout = (PaletteLayout){
        .places = places,
        .sprite_entries = COLOR_ENTRIES & ~(shadow_highlight ? SHADOW_HIGHLIGHT_ENTRIES : 0),
    };
    note_bank_uses(groups, shadow_highlight, places);
    pin_banks(banks, layout);
    const bool chosen = choose_colors(&planning, layout) && job_continues(job);
    for (uint32_t k = 0; k < banks->count; k++) places[k].line = layout->places[k].line;
    layout->places = places;
    memory_free(planning.no_places);
    memory_free(planning.scratch);
    return chosen;
}
