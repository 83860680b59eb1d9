#include "api/tiled/tiled.h"

#include "api/tiled/readers.h"

#include <string.h>

static bool read_background(const Document *document, const json_t *root, TileMap *map) {
    uint32_t color = 0;
    if (!field_color(document, root, "backgroundcolor", &color)) return false;
    map->has_background = color >> 24 >= 128;
    map->background = color_from_rgb((uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color);
    return true;
}

static bool is_square_grid(const json_t *root) {
    return field_is(root, "orientation", "orthogonal") || field_is(root, "orientation", "") ||
           (field_is(root, "orientation", "oblique") && field_number(root, "skewx", 0) == 0 &&
            field_number(root, "skewy", 0) == 0);
}

static bool read_map(const Document *document, const json_t *root, TileMap *map) {
    if (!is_square_grid(root))
        return document_refuse(document,
                               "is %.20s, but a plane is a square grid. Use an orthogonal map, or "
                               "export this one as an image.",
                               field_text(root, "orientation"));
    const char *order = field_text(root, "renderorder");
    map->leftward = strstr(order, "left") != NULL;
    map->upward = strstr(order, "up") != NULL;
    return field_count(document, root, "tilewidth", 1, TILED_MAX_PIXELS, &map->block_width) &&
           field_count(document, root, "tileheight", 1, TILED_MAX_PIXELS, &map->block_height) &&
           read_background(document, root, map) && layers_read(document, root, map) &&
           tilesets_read(document, root, map);
}

bool tiled_read(const Asset *file, const char *name, const TiledChoice *choice,
                const FileSource *files, TiledCache *cache, Arena *arena, TileMap *map, Job *job) {
    const Document document = {name, "The map", file->pointer, files, cache, arena, job, choice};
    *map = (TileMap){.pointer = file->pointer, .tiled = true};
    const json_t *root = document_parse(&document, file->bytes, "map");
    if (!root || !read_map(&document, root, map)) return false;
    for (Axis axis = AXIS_X; axis < AXES; axis++) map->size[axis] = tiled_world_size(map, axis);
    return true;
}

void tiled_cache_free(TiledCache *cache) {
    json_t **roots = (json_t **)cache->documents.values.data;
    for (uint32_t k = 0; k < cache->documents.keys.count; k++) json_decref(roots[k]);
    memo_free(&cache->documents);
    memo_free(&cache->files);
    memo_free(&cache->layers);
    memo_free(&cache->tiles);
}
