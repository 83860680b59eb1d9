/* The steps of a map's animated blocks where several lie on one another. */
#pragma once

#include "renderer/art/cut/cutting.h"

/* NULL for a still block. */
const BlockAnimation *animation_of_block(const TileMap *map, uint32_t block);

/* The block that shows in its place on a frame. */
uint32_t block_on_frame(const BlockAnimation *animation, uint32_t block, uint64_t frame);

/* A step wherever one of them changes, until all start again together. The caller frees it. NULL
 * where that takes more than ANIMATION_MAX_PICTURES steps. */
Clock *timeline_new(const BlockAnimation *const *animations, size_t count);
