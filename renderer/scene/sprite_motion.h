/* Where a sprite's copies are on one frame. */
#pragma once

#include "renderer/scene/art_list.h"

typedef struct {
    int32_t at[AXES]; /* on the screen */
    uint32_t picture;
    bool flip[AXES];
    int32_t crest; /* the first line on which the road hides it, or the screen's height */

    /* On a road. */
    double ahead;
    int32_t height; /* in pixels. Where it is not 0, it picks the picture instead */
} SpriteCopy;

typedef struct {
    size_t count;
    SpriteCopy items[SPAN_MAX];
} SpriteCopies;

/* Only those that are visible and touch the screen. */
bool sprite_copies(const SpriteSpec *sprite, const SpriteSheet *sheet, const MotionPlan *plan,
                   const Pose *pose, SpriteCopies *copies, Job *job);

/* How many pictures the sprite goes through, and the sheet's number for each. */
static inline size_t sprite_steps(const SpriteSpec *sprite, const SpriteSheet *sheet) {
    return sprite->frames.count ? sprite->frames.count : sheet->pictures;
}

static inline uint32_t sprite_step_picture(const SpriteSpec *sprite, size_t step) {
    return sprite->frames.count ? (uint32_t)sprite->frames.items[step] : (uint32_t)step;
}
