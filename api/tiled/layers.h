/* A map's visible tile layers, out of their groups and chunks. */
#pragma once

#include "api/tiled/document.h"
#include "renderer/spec/tile_map.h"

/* Layers times the map's tiles. */
enum { TILED_MAX_BLOCKS = 1 << 24 };

/* Sets the map's layers and its size. */
bool layers_read(const Document *document, const json_t *root, TileMap *map);
