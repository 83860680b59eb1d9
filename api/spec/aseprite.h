/* The JSON that Aseprite exports beside a sprite sheet, in its hash or its array form. */
#pragma once

#include "api/spec/shape.h"

/* Fills in the sprite's atlas and size, its frames unless it has them, and their holds. */
bool aseprite_read(Reader *reader, SpriteSpec *sprite);
