/* The tilesets that a map's layers use. The others' files are not asked for. */
#pragma once

#include "api/tiled/document.h"
#include "renderer/spec/tile_map.h"

/* Each used image of a collection counts as one. */
enum { TILED_MAX_TILESETS = 4096 };

/* Once the map has its layers. */
bool tilesets_read(const Document *document, const json_t *root, TileMap *map);
