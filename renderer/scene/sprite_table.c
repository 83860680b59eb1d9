#include "renderer/scene/sprite_motion.h"
#include "renderer/scene/sprites.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { MASKING_X = -SPRITE_ORIGIN };

typedef struct {
    SpriteCopy copy;
    size_t sprite, order;
} RoadCopy;

/* Counts on past the table's end, so that a refusal can give the number. */
static void add_entry(SpriteTable *table, const int32_t at[AXES], const uint8_t cells[AXES],
                      uint16_t word, SpritePicture *picture) {
    const size_t k = table->count++;
    if (k >= MOST_SPRITES) return;
    const uint16_t entry[SPRITE_WORDS] = {
        (uint16_t)(at[AXIS_Y] + SPRITE_ORIGIN),
        (uint16_t)((cells[AXIS_X] - 1) << 10 | (cells[AXIS_Y] - 1) << 8), word,
        (uint16_t)(at[AXIS_X] + SPRITE_ORIGIN)};
    memcpy(table->entries[k], entry, sizeof entry);
    table->pictures[k] = picture;
}

/* A sprite at the table's x of 0 hides all later ones on its lines, provided that another has come
 * before it there. No part that begins above the crest reaches past these lines. */
static void add_mask(SpriteTable *table, int32_t crest) {
    static const uint8_t TALLEST[AXES] = {1, 4};
    add_entry(table, (const int32_t[AXES]){MASKING_X + 1, crest}, TALLEST, 0, NULL);
    add_entry(table, (const int32_t[AXES]){MASKING_X, crest}, TALLEST, 0, NULL);
}

SpritePicture *sprites_picture_of_height(const SceneSprites *set, size_t index, int32_t height) {
    const SpriteSpec *sprite = &set->plan->spec->sprites.items[index];
    SpritePicture *best = NULL;
    for (size_t step = 0; step < sprite_steps(sprite, &set->sheets[index]); step++) {
        SpritePicture *picture = &set->pictures[index][sprite_step_picture(sprite, step)];
        if (picture->count && picture->height <= 2 * height &&
            (!best || abs(picture->height - height) < abs(best->height - height)))
            best = picture;
    }
    return best;
}

/* `masked` is the crest that the last mask was for. */
static void add_copy(SpriteTable *table, const SceneSprites *set, size_t index,
                     const SpriteCopy *copy, int32_t *masked) {
    const Spec *spec = set->plan->spec;
    SpritePicture *picture = copy->height ? sprites_picture_of_height(set, index, copy->height)
                                          : &set->pictures[index][copy->picture];
    const int32_t end[AXES] = {spec->screen.width, copy->crest};
    const Cell attributes = (copy->flip[AXIS_X] ? CELL_FLIP_X : 0) |
                            (copy->flip[AXIS_Y] ? CELL_FLIP_Y : 0) |
                            (spec->sprites.items[index].priority ? CELL_PRIORITY : 0);
    for (size_t k = 0; picture && k < picture->count; k++) {
        const SpritePart *part = &picture->parts[k];
        int32_t at[AXES];
        bool shows = true;
        for (Axis axis = AXIS_X; axis < AXES; axis++) {
            const int32_t near = 8 * part->at[axis], size = 8 * part->size[axis];
            at[axis] = copy->at[axis] +
                       (copy->flip[axis] ? set->sheets[index].pixels[axis] - near - size : near);
            shows &= at[axis] < end[axis] && at[axis] > -size;
        }
        if (!shows) continue;
        if (copy->crest < MIN(*masked, at[AXIS_Y] + 8 * part->size[AXIS_Y])) {
            add_mask(table, copy->crest);
            *masked = copy->crest;
        }
        add_entry(table, at, part->size, part->word | name_table_word(attributes, 0), picture);
    }
}

static int nearest_first(const void *left, const void *right) {
    const RoadCopy *a = left, *b = right;
    if (a->copy.ahead != b->copy.ahead) return a->copy.ahead < b->copy.ahead ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

/* Those on a road come last, where their masks hide only what is further off. */
static bool add_sprites(SpriteTable *table, const SceneSprites *set, const Pose *pose,
                        Buffer *on_road, Job *job) {
    const Spec *spec = set->plan->spec;
    int32_t masked = spec->screen.height;
    for (size_t index = 0; index < spec->sprites.count; index++) {
        const SpriteSpec *sprite = &spec->sprites.items[index];
        SpriteCopies copies;
        if (!sprite_copies(sprite, &set->sheets[index], set->plan, pose, &copies, job))
            return false;
        for (const SpriteCopy *copy = copies.items; copy < copies.items + copies.count; copy++)
            if (sprite->road.pointer)
                buffer_append(on_road, &(RoadCopy){*copy, index, on_road->size}, sizeof(RoadCopy));
            else
                add_copy(table, set, index, copy, &masked);
    }
    RoadCopy *standing = (RoadCopy *)on_road->data;
    const size_t count = on_road->size / sizeof *standing;
    if (count) qsort(standing, count, sizeof *standing, nearest_first);
    for (size_t k = 0; k < count; k++)
        add_copy(table, set, standing[k].sprite, &standing[k].copy, &masked);
    return true;
}

bool sprites_table(const SceneSprites *set, const Pose *pose, SpriteTable *table, Job *job) {
    const size_t most = (size_t)set->plan->spec->screen.width / 4;
    Buffer on_road = {0};
    table->count = 0;
    const bool added = add_sprites(table, set, pose, &on_road, job);
    buffer_free(&on_road);
    if (!added) return false;
    if (table->count > most)
        return job_refuse(
            job, "/sprites",
            "Frame %.0f shows %zu hardware sprites, each at most 32x32, and the VDP has %zu. "
            "Use fewer copies or smaller pictures.",
            pose->time.t, table->count, most);
    /* With nothing to show, the table still needs an entry: one above the screen. */
    if (!table->count)
        add_entry(table, (const int32_t[AXES]){-SPRITE_ORIGIN, -SPRITE_ORIGIN},
                  (const uint8_t[AXES]){1, 1}, 0, NULL);
    for (size_t k = 1; k < table->count; k++) table->entries[k - 1][1] |= (uint16_t)k;
    return true;
}
