#include "renderer/art/groups.h"

#include "renderer/support/memory.h"

#include <math.h>

/* Sprites draw the eye. */
enum { SPRITE_EMPHASIS = 4, MOST_WEIGHT = (1 << 23) - 1, BANK_UNSET = NO_BANK - 1 };

typedef struct {
    Group group;
    uint64_t weights[RGB9_COUNT];
    Rgb9 colors[RGB9_COUNT];
} Tally;

static void tally_run(Tally *tally, const Catalog *banks, Ink ink, uint64_t weight) {
    Group *group = &tally->group;
    const Rgb9 color = ink_color(banks, ink);
    if (!tally->weights[color]) tally->colors[group->share_count++] = color;
    tally->weights[color] += weight;
    const uint16_t bank = ink < INK_BANKED ? NO_BANK : (uint16_t)ink_bank(ink);
    group->bank = group->bank == BANK_UNSET || group->bank == bank ? bank : NO_BANK;
    group->entries |= (uint16_t)(1U << ink % LINE_ENTRIES);
}

/* A patch weighs by the root of its uses, or a field of grass would outvote all detail. */
static void tally_patch(Tally *tally, const Catalog *banks, const Patch *patch, uint32_t uses) {
    const uint64_t weight =
        (uint64_t)sqrt(uses) * (tally->group.kind == GROUP_PLANE ? 1 : SPRITE_EMPHASIS);
    for (unsigned k = 0, start = 0; k < 64; k++) {
        if (k < 63 && patch->inks[k + 1] == patch->inks[k]) continue;
        const Ink ink = patch->inks[k] & INK_MASK;
        if (ink) tally_run(tally, banks, ink, weight * (k + 1 - start));
        start = k + 1;
    }
}

static void close_group(Tally *tally, Groups *groups) {
    Group *group = &tally->group;
    Share *shares = (Share *)buffer_extend(&groups->shares, group->share_count * sizeof *shares);
    for (unsigned k = 0; k < group->share_count; k++) {
        uint64_t *weight = &tally->weights[tally->colors[k]];
        shares[k] = (Share){tally->colors[k] & (RGB9_COUNT - 1U),
                            (*weight < MOST_WEIGHT ? *weight : MOST_WEIGHT) & MOST_WEIGHT};
        *weight = 0;
    }
    if (group->bank == BANK_UNSET) group->bank = NO_BANK;
    groups->items[groups->count++] = *group;
}

static GroupKind kind_of(const ArtPiece *pieces, uint32_t owner) {
    if (!owner) return GROUP_PLANE;
    return pieces[owner - 1].use == USE_SPRITE ? GROUP_SPRITE : GROUP_DRAWN;
}

bool groups_collect(Groups *groups, const Cutting *cutting, const ArtPiece *pieces,
                    const CellGrid *grids, size_t count) {
    const uint32_t patch_count = cutting->patches.count;
    if (!job_affords(cutting->job, patch_count, sizeof(Group) + 2 * sizeof(uint32_t))) return false;
    *groups = (Groups){
        .items = memory_zeroed(patch_count, sizeof(Group)),
        .of_patch = memory_zeroed(patch_count, sizeof(uint32_t)),
        .uses = memory_zeroed(patch_count, sizeof(uint32_t)),
    };
    for (const CellGrid *grid = grids; grid < grids + count; grid++)
        for (size_t k = 0; k < (size_t)grid->columns * grid->rows; k++)
            groups->uses[grid->cells[k]]++;

    /* One owner's patches were all made while its piece was cut, so they are neighbours. */
    Tally tally = {0};
    for (uint32_t k = 0; k < patch_count;) {
        const uint32_t owner = patch_at(cutting, k)->owner;
        tally.group = (Group){.bank = BANK_UNSET, .kind = (uint8_t)kind_of(pieces, owner)};
        do {
            if (k % 1024 == 0 && !job_continues(cutting->job)) return false;
            tally_patch(&tally, &cutting->shelf.banks, patch_at(cutting, k), groups->uses[k]);
            groups->of_patch[k++] = groups->count;
        } while (owner && k < patch_count && patch_at(cutting, k)->owner == owner);
        close_group(&tally, groups);
    }
    const Share *shares = (const Share *)groups->shares.data;
    for (Group *group = groups->items; group < groups->items + groups->count; group++) {
        group->shares = shares;
        shares += group->share_count;
    }
    return true;
}

void groups_free(Groups *groups) {
    memory_free(groups->items);
    memory_free(groups->of_patch);
    memory_free(groups->uses);
    buffer_free(&groups->shares);
}
