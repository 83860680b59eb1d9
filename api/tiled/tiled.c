#include "api/tiled/tiled.h"

#include "api/tiled/layers.h"
#include "api/tiled/tilesets.h"

#include <string.h>

static bool read_map(const Document *document, const json_t *root, TileMap *map) {
    const char *orientation = field_text(root, "orientation");
    if (*orientation && strcmp(orientation, "orthogonal") != 0)
        return document_refuse(document,
                               "is %.20s, but a plane is a square grid. Use an orthogonal map, or "
                               "export this one as an image.",
                               orientation);
    const char *order = field_text(root, "renderorder");
    map->leftward = strstr(order, "left") != NULL;
    map->upward = strstr(order, "up") != NULL;
    return field_count(document, root, "tilewidth", 1, TILED_MAX_PIXELS, &map->block_width) &&
           field_count(document, root, "tileheight", 1, TILED_MAX_PIXELS, &map->block_height) &&
           layers_read(document, root, map) && tilesets_read(document, root, map);
}

bool tiled_read(const Asset *file, const char *name, const FileSource *files, Arena *arena,
                TileMap *map, Job *job) {
    const Document document = {name, "The map", file->pointer, files, arena, job};
    *map = (TileMap){.pointer = file->pointer, .tiled = true};
    json_t *root = document_parse(&document, file->bytes, "map");
    const bool read = root && read_map(&document, root, map);
    json_decref(root);
    return read;
}
