#include "renderer/art/palette/groups.h"

#include "support/memory.h"

#include <math.h>

/* Sprites draw the eye. */
enum { SPRITE_EMPHASIS = 4, MOST_WEIGHT = (1 << 23) - 1, BANK_UNSET = NO_BANK - 1 };

typedef struct {
    Group group;
    uint64_t weights[RGB9_COUNT];
    Rgb9 colors[RGB9_COUNT];
} Tally;

static void tally_run(Tally *tally, const Catalog *banks, ArtPixel pixel, uint64_t weight) {
    Group *group = &tally->group;
    const Rgb9 color = pixel_color(banks, pixel);
    if (!tally->weights[color]) tally->colors[group->share_count++] = color;
    tally->weights[color] += weight;
    const uint16_t bank = pixel < ART_PIXEL_BANKED ? NO_BANK : (uint16_t)pixel_bank(pixel);
    group->bank = group->bank == BANK_UNSET || group->bank == bank ? bank : NO_BANK;
    group->entries |= (uint16_t)(1U << pixel % LINE_ENTRIES);
}

/* A raw tile weighs by the root of its uses, or a field of grass would outvote all detail. */
static void tally_raw_tile(Tally *tally, const Catalog *banks, const RawTile *raw_tile,
                           uint32_t uses) {
    if (!uses) return;
    const uint64_t weight =
        (uint64_t)sqrt(uses) * (tally->group.kind == GROUP_PLANE ? 1 : SPRITE_EMPHASIS);
    for (unsigned k = 0, start = 0; k < 64; k++) {
        if (k < 63 && raw_tile->pixels[k + 1] == raw_tile->pixels[k]) continue;
        const ArtPixel pixel = raw_tile->pixels[k] & ART_PIXEL_MASK;
        if (pixel) tally_run(tally, banks, pixel, weight * (k + 1 - start));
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
    if (!owner || owner >= ANIMATED_OWNER) return GROUP_PLANE;
    return pieces[owner - 1].use == USE_SPRITE ? GROUP_SPRITE : GROUP_DRAWN;
}

/* Cells name only an animated tile's first picture. */
static void share_uses_among_pictures(Groups *groups, const Cutting *cutting) {
    const Buffer *list = &cutting->animated.pictures;
    const uint32_t *first = (const uint32_t *)list->data;
    for (size_t done = 0; done < list->size / sizeof *first;) {
        const uint32_t count = cutting_pictures(cutting, &first[done]).count;
        for (uint32_t k = 1; k < count; k++)
            groups->uses[first[done + k]] = groups->uses[first[done]];
        done += count;
    }
}

bool groups_collect(Groups *groups, const Cutting *cutting, const ArtPiece *pieces,
                    const CellGrid *grids, size_t count) {
    const uint32_t raw_tile_count = cutting->raw_tiles.count;
    if (!job_affords(cutting->job, raw_tile_count, sizeof(Group) + 2 * sizeof(uint32_t)))
        return false;
    *groups = (Groups){
        .items = memory_zeroed(raw_tile_count, sizeof(Group)),
        .of_raw_tile = memory_zeroed(raw_tile_count, sizeof(uint32_t)),
        .uses = memory_zeroed(raw_tile_count, sizeof(uint32_t)),
    };
    for (const CellGrid *grid = grids; grid < grids + count; grid++)
        for (size_t k = 0; k < (size_t)grid->columns * grid->rows; k++)
            groups->uses[grid->cells[k]]++;
    share_uses_among_pictures(groups, cutting);

    /* One owner's raw tiles were all made while its piece was cut, so they are neighbours. */
    Tally tally = {0};
    for (uint32_t k = 0; k < raw_tile_count;) {
        const uint32_t owner = raw_tile_at(cutting, k)->owner;
        tally.group = (Group){.bank = BANK_UNSET, .kind = (uint8_t)kind_of(pieces, owner)};
        do {
            if (k % 1024 == 0 && !job_continues(cutting->job)) return false;
            tally_raw_tile(&tally, &cutting->sheets.banks, raw_tile_at(cutting, k),
                           groups->uses[k]);
            groups->of_raw_tile[k++] = groups->count;
        } while (owner && k < raw_tile_count && raw_tile_at(cutting, k)->owner == owner);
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
    memory_free(groups->of_raw_tile);
    memory_free(groups->uses);
    buffer_free(&groups->shares);
}
