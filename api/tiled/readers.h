/* The readers of a map's parts. */
#pragma once

#include "api/tiled/document.h"
#include "renderer/spec/tile_map.h"

/* The tilesets that a map's layers use. The others' files are not asked for. Each used image of a
 * collection counts as one. */
enum { TILED_MAX_TILESETS = 4096 };

/* Once the map has its layers. They go before the tilesets of its images. */
bool tilesets_read(const Document *document, const json_t *root, TileMap *map);

/* A map's visible tile layers, out of their groups and chunks. Layers times the map's tiles. */
enum { TILED_MAX_BLOCKS = 1 << 24 };

/* Sets the map's layers, their images and its size in blocks. */
bool layers_read(const Document *document, const json_t *root, TileMap *map);

/* Fetches an image layer's file, as a tileset of one tile. */
bool image_layer_read(const Document *document, const json_t *layer, Tileset *set);

/* An object layer's tile objects. It moves the layer's offset to their top left corner. */
bool objects_read(const Document *document, const json_t *group, TileLayer *layer);

/* A tile layer's ids, in any of Tiled's encodings. `data` is the layer's own or one of its chunks',
 * and must hold exactly `count` ids. */
bool layer_data_read(const Document *document, const json_t *layer, const json_t *data,
                     uint32_t *ids, size_t count);
