/* Tiles whose pixels are replaced in VRAM, which changes every cell that names them at once. */
#pragma once

#include "renderer/scene/art_list.h"
#include "renderer/scene/scene.h"
#include "renderer/scene/write_list.h"

/* They come first in VRAM, after the transparent tile. */
enum { FIRST_ANIMATED_SLOT = 1 };

/* One for each of the art's animations. */
const TileAnimation *tile_animations_list(const ArtList *art_list, const Art *art, Arena *arena);

/* Which of its pictures shows at that time. */
bool tile_animation_picture(const TileAnimation *animation, const Scope *time, uint32_t *picture,
                            Job *job);

/* Sends the pictures that VRAM does not hold. `held` has 1 + that picture for each, or 0. */
bool tile_animations_write(const SceneFacts *facts, const Scope *time, uint32_t *held,
                           WriteList *writes, Job *job);
