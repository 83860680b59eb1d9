/* The spec's sprites as SGDK's sprite engine takes them. */
#include "renderer/export/sgdk/game.h"

#include "renderer/export/sgdk/header.h"

#include <sys/param.h>

/* What rescomp and the engine allow. */
enum { WIDEST_FRAME = 31, MOST_PARTS = 16, MOST_FRAMES = 255, MASKS = 2, MASK_LINES = 32 };

/* rescomp cuts a frame in its own way, and may shift the parts by less than a cell. */
static uint32_t most_tiles(const SpritePicture *picture) {
    uint32_t tiles = 1;
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        uint32_t first = UINT32_MAX, end = 0;
        for (const SpritePart *part = picture->parts;
             part && part < picture->parts + picture->count; part++)
            first = MIN(first, part->at[axis]), end = MAX(end, part->at[axis] + part->size[axis]);
        tiles *= end - first;
    }
    return tiles;
}

static bool list_frames(Game *game, size_t index) {
    const SpriteSheet *art = &game->facts->sprites->sheets[index];
    const SpritePicture *pictures = game->facts->sprites->pictures[index];
    GameSheet *sheet = &game->sprites[index].sheet;
    sheet->frames = arena_zeroed(&game->arena, art->pictures, sizeof *sheet->frames);
    bool fits = MAX(art->picture[AXIS_X], art->picture[AXIS_Y]) <= WIDEST_FRAME;
    for (uint32_t k = 0; k < art->pictures; k++) {
        const SpritePicture *picture = &pictures[k];
        sheet->frames[k] = picture->count ? (int32_t)sheet->frame_count++ : NO_FRAME;
        if (!picture->count) continue;
        if (sheet->frame_count == 1) sheet->palette_line = picture->parts->word >> 13 & 3;
        for (size_t part = 0; part < picture->count; part++)
            fits &= (picture->parts[part].word >> 13 & 3) == sheet->palette_line;
        sheet->most_parts = MAX(sheet->most_parts, (uint32_t)picture->count);
        sheet->all_tiles += most_tiles(picture);
        sheet->frame_tiles = MAX(sheet->frame_tiles, most_tiles(picture));
    }
    return (fits && sheet->most_parts <= MOST_PARTS && sheet->frame_count <= MOST_FRAMES) ||
           game_record(game, NULL,
                       "%s: SGDK's sprite engine takes up to 255 pictures in one palette line, "
                       "each within 248x248 and 16 hardware sprites.",
                       game->facts->spec->sprites.items[index].pointer);
}

static bool count_copies(Game *game, const Pose *pose, void *unused, Job *job) {
    (void)unused;
    const Spec *spec = game->facts->spec;
    uint32_t shown = 0;
    for (size_t k = 0; k < spec->sprites.count; k++) {
        SpriteCopies copies;
        if (!sprite_copies(&spec->sprites.items[k], &game->facts->sprites->sheets[k],
                           game->facts->motion, pose, &copies, job))
            return false;
        game->sprites[k].most_shown = MAX(game->sprites[k].most_shown, (uint32_t)copies.count);
        shown += (uint32_t)copies.count;
    }
    game->most_shown = MAX(game->most_shown, shown);
    return true;
}

/* Each copy has a slot, or where those run out, as many as the spec's own run shows. */
static bool share_slots(Game *game) {
    const Spec *spec = game->facts->spec;
    int32_t spare = MOST_SPRITES - (game->mask_lines ? MASKS : 0);
    for (size_t k = 0; k < spec->sprites.count; k++) spare -= (int32_t)game->sprites[k].most_shown;
    if (spare < 0)
        return game_record(game, NULL, "The sprites have more copies than SGDK's engine has, 80.");
    for (size_t k = 0; k < spec->sprites.count; k++) {
        GameSprite *sprite = &game->sprites[k];
        const int32_t more = MIN(spare, spec->sprites.items[k].count - (int32_t)sprite->most_shown);
        if (!game->sprites[sprite->owner].sheet.frame_count) continue;
        sprite->slots = sprite->most_shown + (uint32_t)more;
        spare -= more;
    }
    return true;
}

bool sheets_plan(Game *game, Job *job) {
    const Spec *spec = game->facts->spec;
    const SceneSprites *set = game->facts->sprites;
    game->sprites = arena_zeroed(&game->arena, spec->sprites.count, sizeof *game->sprites);
    for (size_t k = 0; k < spec->sprites.count; k++) {
        size_t *owner = &game->sprites[k].owner;
        while (set->pictures[*owner] != set->pictures[k]) ++*owner;
        if (*owner == k && !list_frames(game, k)) return false;
        const RoadPlaceSpec *place = &spec->sprites.items[k].road;
        if (!place->pointer) continue;
        const Value *hill = &spec->planes[place->plane].road.hill;
        const uint32_t lines = (uint32_t)roundup(set->sheets[k].pixels[AXIS_Y], MASK_LINES);
        if (hill->kind != VALUE_NUMBER || hill->number < 0)
            game->mask_lines = MAX(game->mask_lines, MIN(lines, 7 * MASK_LINES));
    }
    return !spec->sprites.count || (game_play(game, count_copies, NULL, job) && share_slots(game));
}

static uint32_t tiles_if_uploaded(const Game *game, size_t owner) {
    uint32_t slots = 0;
    for (size_t k = owner; k < game->facts->spec->sprites.count; k++)
        if (game->sprites[k].owner == owner) slots += game->sprites[k].slots;
    return slots * game->sprites[owner].sheet.frame_tiles;
}

uint32_t sheets_fit(Game *game, uint32_t room) {
    const size_t count = game->facts->spec->sprites.count;
    uint32_t tiles = count ? 2 : 0; /* the engine keeps some in any case */
    game->upload_tiles = 0;
    for (size_t k = 0; k < count; k++) {
        game->sprites[k].sheet.uploaded = false;
        tiles += game->sprites[k].sheet.all_tiles;
    }
    while (tiles > room) {
        size_t best = count;
        uint32_t most_saved = 0;
        for (size_t k = 0; k < count; k++) {
            const GameSheet *sheet = &game->sprites[k].sheet;
            const uint32_t saved =
                sheet->all_tiles - MIN(tiles_if_uploaded(game, k), sheet->all_tiles);
            if (!sheet->uploaded && saved > most_saved) best = k, most_saved = saved;
        }
        if (best == count) break;
        game->sprites[best].sheet.uploaded = true;
        game->upload_tiles += tiles_if_uploaded(game, best);
        tiles -= most_saved;
    }
    return tiles;
}
