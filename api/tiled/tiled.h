/* Reads maps saved by the Tiled editor. */
#pragma once

#include "api/files.h"
#include "renderer/spec/tile_map.h"

/* `file` is a .tmx or a .tmj, told apart by its bytes, and `name` is what the spec calls it. Its
 * tilesets and images are fetched by the names that it gives them. The map lives in the arena. */
bool tiled_read(const Asset *file, const char *name, const FileSource *files, Arena *arena,
                TileMap *map, Job *job);
