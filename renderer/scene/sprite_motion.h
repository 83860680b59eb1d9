/* Where a sprite's copies are on one frame. */
#pragma once

#include "renderer/scene/art_list.h"

typedef struct {
    int32_t at[AXES]; /* on the screen */
    uint32_t picture;
    bool flip[AXES];
} SpriteCopy;

typedef struct {
    size_t count;
    SpriteCopy items[SPAN_MAX];
} SpriteCopies;

/* Only those that are visible and touch the screen. */
bool sprite_copies(const SpriteSpec *sprite, const SpriteSheet *sheet, const ScreenSpec *screen,
                   const Scope *time, SpriteCopies *copies, Job *job);
