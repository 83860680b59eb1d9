#include "renderer/art/plan.h"

#include "renderer/art/fit.h"
#include "renderer/art/pack.h"
#include "renderer/support/memory.h"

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
static GroupList loose_groups(const Planning *planning, const Plan *plan, unsigned kinds) {
    GroupList list = {planning->scratch, 0};
    for (uint32_t k = 0; k < planning->groups->count; k++) {
        const Group *group = &planning->groups->items[k];
        if (group->kind & kinds && group->share_count && plan_line_of(plan, group) == NO_LINE)
            list.items[list.count++] = group;
    }
    return list;
}

static void try_pinning(Plan *plan, const Bank *bank, BankPlace *place, unsigned line) {
    if (place->line != NO_LINE || !place->entries) return;
    if (place->operators && (line == OPERATOR_LINE) != (bank->line == OPERATOR_LINE)) return;
    Palette *palette = &plan->palette;
    const unsigned first = line * LINE_ENTRIES;
    FOR_EACH_BIT(entry, place->entries & palette->taken >> first) {
        if (palette->colors[first + entry] != bank->colors[entry]) return;
    }
    FOR_EACH_BIT(entry, place->entries) palette_put(palette, first + entry, bank->colors[entry]);
    place->line = (uint8_t)line;
    plan->pinned = palette->taken;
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
static void pin_banks(const Catalog *banks, Plan *plan) {
    for (unsigned turn = 0; turn < 2; turn++)
        for (uint32_t k = 0; k < banks->count; k++)
            if (turn == 1 || plan->places[k].operators)
                try_pinning(plan, bank_at(banks, k), &plan->places[k], bank_at(banks, k)->line);
    for (uint32_t k = 0; k < banks->count; k++)
        for (unsigned turn = 0; turn < 2 * PALETTE_LINES; turn++)
            if (turn >= PALETTE_LINES || !(plan->pinned & line_entries(turn)))
                try_pinning(plan, bank_at(banks, k), &plan->places[k], turn % PALETTE_LINES);
}

/* Where loose sprites are kept from some entries, it is simplest to keep all loose art away. */
static uint64_t entries_for_all(const Planning *planning, const Plan *plan, unsigned kinds) {
    return loose_groups(planning, plan, kinds & GROUP_SPRITE).count ? plan->sprite_entries
                                                                    : COLOR_ENTRIES;
}

static bool pack_within(const Planning *planning, Plan *plan, unsigned kinds, uint64_t entries) {
    if (job_expired(planning->job)) return false;
    const uint64_t allowed = entries & entries_for_all(planning, plan, kinds);
    if (pack_exactly(&plan->palette, allowed, loose_groups(planning, plan, kinds), planning->job))
        return true;
    if (allowed == entries) return false;
    Palette palette = plan->palette;
    if (!pack_exactly(&palette, allowed, loose_groups(planning, plan, GROUP_SPRITE),
                      planning->job) ||
        !pack_exactly(&palette, entries,
                      loose_groups(planning, plan, kinds & ~(unsigned)GROUP_SPRITE), planning->job))
        return false;
    plan->palette = palette;
    return true;
}

static Plan unpinned(const Planning *planning, const Plan *plan) {
    return (Plan){.places = planning->no_places, .sprite_entries = plan->sprite_entries};
}

/* Loose art keeps away from the banks' lines and entries if it can, since those may be cycled. */
static bool pack_kinds(const Planning *planning, Plan *plan, unsigned kinds) {
    uint64_t other_lines = 0;
    for (unsigned line = 0; line < PALETTE_LINES; line++)
        if (!(plan->pinned & line_entries(line))) other_lines |= line_entries(line);
    if (plan->pinned && (pack_within(planning, plan, kinds, other_lines) ||
                         pack_within(planning, plan, kinds, COLOR_ENTRIES & ~plan->pinned)))
        return true;
    return pack_within(planning, plan, kinds, COLOR_ENTRIES);
}

/* Right colours come before kept indices. */
static bool pack_at_any_price(const Planning *planning, Plan *plan, unsigned kinds) {
    if (pack_kinds(planning, plan, kinds)) return true;
    Plan loose = unpinned(planning, plan);
    if (!plan->pinned || !pack_kinds(planning, &loose, kinds)) return false;
    *plan = loose;
    return true;
}

static bool fit_rest(const Planning *planning, Plan *plan, uint64_t *error) {
    const uint64_t allowed = entries_for_all(planning, plan, GROUP_ANY);
    return fit_closely(&plan->palette, allowed, loose_groups(planning, plan, GROUP_ANY), error,
                       planning->job);
}

static bool fit_around_drawn(const Planning *planning, Plan *plan, uint64_t *error) {
    Plan trial = *plan;
    if (pack_kinds(planning, &trial, GROUP_DRAWN) && bit_count(trial.palette.taken) <= FAIR_SHARE)
        *plan = trial;
    return fit_rest(planning, plan, error);
}

static bool choose_colors(const Planning *planning, Plan *plan) {
    if (pack_at_any_price(planning, plan, GROUP_ANY)) return true;
    uint64_t error = 0, loose_error = 0;
    /* The user's art does not give way to ours. */
    if (loose_groups(planning, plan, GROUP_DRAWN).count &&
        pack_at_any_price(planning, plan, GROUP_PLANE | GROUP_SPRITE))
        return fit_rest(planning, plan, &error);
    if (!fit_around_drawn(planning, plan, &error)) return false;
    if (bit_count(plan->pinned) <= FAIR_SHARE) return true;
    Plan loose = unpinned(planning, plan);
    if (!fit_around_drawn(planning, &loose, &loose_error)) return false;
    if (loose_error < error / FAR_BETTER) *plan = loose;
    return true;
}

static BankPlace *places_new(uint32_t count) {
    BankPlace *places = memory_zeroed(count, sizeof *places);
    for (uint32_t k = 0; k < count; k++) places[k].line = NO_LINE;
    return places;
}

bool plan_palette(Plan *plan, const Groups *groups, const Catalog *banks, bool shadow_highlight,
                  Job *job) {
    if (!job_affords(job, groups->count, sizeof(const Group *))) return false;
    const Planning planning = {groups, places_new(banks->count),
                               memory_zeroed(groups->count, sizeof(const Group *)), job};
    BankPlace *places = places_new(banks->count);
    *plan = (Plan){
        .places = places,
        .sprite_entries = COLOR_ENTRIES & ~(shadow_highlight ? SHADOW_HIGHLIGHT_ENTRIES : 0),
    };
    note_bank_uses(groups, shadow_highlight, places);
    pin_banks(banks, plan);
    const bool chosen = choose_colors(&planning, plan) && job_continues(job);
    for (uint32_t k = 0; k < banks->count; k++) places[k].line = plan->places[k].line;
    plan->places = places;
    memory_free(planning.no_places);
    memory_free(planning.scratch);
    return chosen;
}
