#include "renderer/scene/sprite_motion.h"
#include "renderer/scene/sprites.h"

enum { SPRITE_ORIGIN = 128 };

/* False where the part is off the screen. */
static bool place_part(const SceneSprites *set, size_t index, const SpriteCopy *copy,
                       const SpritePart *part, uint16_t entry[SPRITE_WORDS]) {
    const int32_t view[AXES] = {set->spec->screen.width, set->spec->screen.height};
    int32_t at[AXES];
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const int32_t mirrored =
            (int32_t)set->sheets[index].picture[axis] - part->at[axis] - part->size[axis];
        at[axis] = copy->at[axis] + 8 * (copy->flip[axis] ? mirrored : part->at[axis]);
        if (at[axis] >= view[axis] || at[axis] <= -8 * part->size[axis]) return false;
    }
    const Cell attributes = (copy->flip[AXIS_X] ? CELL_FLIP_X : 0) |
                            (copy->flip[AXIS_Y] ? CELL_FLIP_Y : 0) |
                            (set->spec->sprites.items[index].priority ? CELL_PRIORITY : 0);
    entry[0] = (uint16_t)(at[AXIS_Y] + SPRITE_ORIGIN);
    entry[1] = (uint16_t)((part->size[AXIS_X] - 1) << 10 | (part->size[AXIS_Y] - 1) << 8);
    entry[2] = (uint16_t)(part->word + set->first_tile) | name_table_word(attributes, 0);
    entry[3] = (uint16_t)(at[AXIS_X] + SPRITE_ORIGIN);
    return true;
}

bool sprites_table(const SceneSprites *set, const Scope *time, SpriteTable *table, Job *job) {
    const Spec *spec = set->spec;
    const size_t most = (size_t)spec->screen.width / 4;
    size_t count = 0;
    /* With nothing to show, the table still needs an entry: one above the screen. */
    *table = (SpriteTable){.count = SPRITE_WORDS};
    for (size_t index = 0; index < spec->sprites.count; index++) {
        SpriteCopies copies;
        if (!sprite_copies(&spec->sprites.items[index], &set->sheets[index], &spec->screen, time,
                           &copies, job))
            return false;
        for (const SpriteCopy *copy = copies.items; copy < copies.items + copies.count; copy++) {
            const SpritePicture *picture = &set->pictures[index][copy->picture];
            for (size_t k = 0; k < picture->count; k++) {
                uint16_t spare[SPRITE_WORDS];
                count += place_part(set, index, copy, &picture->parts[k],
                                    count < most ? &table->words[count * SPRITE_WORDS] : spare);
            }
        }
    }
    if (count > most)
        return job_refuse(
            job, "/sprites",
            "Frame %.0f shows %zu hardware sprites, each at most 32x32, and the VDP has %zu. "
            "Use fewer copies or smaller pictures.",
            time->t, count, most);
    for (size_t k = 1; k < count; k++) table->words[(k - 1) * SPRITE_WORDS + 1] |= (uint16_t)k;
    if (count) table->count = (uint16_t)(count * SPRITE_WORDS);
    return true;
}
