/* Reads maps saved by the Tiled editor. */
#pragma once

#include "api/files.h"
#include "renderer/spec/tile_map.h"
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

/* What a plane takes of a map. Zeroed, it is all that shows in Tiled. */
typedef struct {
    bool still; /* no tile animations */
    bool pal;   /* durations are for 50 frames a second */
} TiledChoice;

/* `file` is a .tmx or a .tmj, told apart by its bytes, and `name` is what the spec calls it. Its
 * tilesets and images are fetched by the names that it gives them. The map lives in the arena. */
bool tiled_read(const Asset *file, const char *name, const TiledChoice *choice,
                const FileSource *files, TiledCache *cache, Arena *arena, TileMap *map, Job *job);
