/* Which colours one line of a frame shows, without drawing it. */
#pragma once

#include "renderer/scene/parts.h"

/* Adds its pixels of each palette entry to `counts`. It only has to rank them, so it leaves out the
 * window and note lanes, and takes sprites to hide nothing. `sprites` is as sprites_table made it.
 */
void line_pixels(const Scene *scene, const Pose *pose, const SpriteTable *sprites, int32_t line,
                 uint16_t counts[CRAM_ENTRIES]);
