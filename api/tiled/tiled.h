/* Reads maps saved by the Tiled editor. */
#pragma once

#include "api/files.h"
#include "renderer/spec/spec.h"
#include "support/catalog.h"

/* What the maps of one spec have in common, so that nothing is read twice. Zeroed, it is empty. */
typedef struct {
    Memo files;     /* an Asset in the arena, by name */
    Memo documents; /* a JSON value, by the place of its bytes */
    Memo layers;    /* blocks in the arena, by the address of their layer's JSON value */
    Memo tiles;     /* a list in the arena, by the address of its tileset's JSON value */
} TiledCache;

/* The maps outlive it. */
void tiled_cache_free(TiledCache *cache);

enum { TILED_MAX_LAYERS = 256 };

/* What a plane takes of a map. Zeroed, it is all that shows in Tiled. */
typedef struct {
    const char *const *layers; /* names of layers or groups */
    size_t layer_count;
    const char *layers_pointer;
    bool still; /* no tile animations */
    bool pal;   /* durations are for 50 frames a second */
} TiledChoice;

/* `file` is a .tmx or a .tmj, told apart by its bytes, and `name` is what the spec calls it. Its
 * tilesets and images are fetched by the names that it gives them. The map lives in the arena. */
bool tiled_read(const Asset *file, const char *name, const TiledChoice *choice,
                const FileSource *files, TiledCache *cache, Arena *arena, TileMap *map, Job *job);

/* The size in pixels of what the layer shows once: its image or objects, or else the map's blocks.
 */
int64_t tiled_layer_size(const TileMap *map, const TileLayer *layer, Axis axis);
/* That of a world which holds the map's layers: where they all repeat, how soon they do. */
uint32_t tiled_world_size(const TileMap *map, Axis axis);

/* Makes the world start at `corner`, and gives it each side of `size` that is not 0. */
void tiled_crop(TileMap *map, const int32_t corner[AXES], const int32_t size[AXES], Arena *arena);

/* Names something that a plane cannot show. The text goes on from "In the map at POINTER, ". */
__attribute__((format(printf, 3, 4))) void tiled_warn(Job *job, const char *pointer,
                                                      const char *format, ...);
