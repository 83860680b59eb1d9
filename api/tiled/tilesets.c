#include "api/tiled/tilesets.h"

#include <stdlib.h>
#include <string.h>

/* Tiled numbers tiles without gaps, so no real map comes near. */
enum { MOST_ID = (1 << 24) - 1 };

typedef struct {
    const TileMap *map;
    const uint8_t *used; /* a bit for each id */
    uint32_t used_end;
    Buffer tilesets;
} Reading;

/* A tileset, and the ids up to the next one's. */
typedef struct {
    const Document *document;
    const json_t *object;
    uint32_t first_id, end_id;
} Listed;

static bool is_used(const Reading *reading, uint32_t id) {
    return id < reading->used_end && reading->used[id / 8] >> id % 8 & 1;
}

static bool any_used(const Reading *reading, Listed listed) {
    for (uint32_t id = listed.first_id; id < listed.end_id && id < reading->used_end; id++)
        if (is_used(reading, id)) return true;
    return false;
}

static bool read_key(const Document *document, const json_t *owner, uint32_t *key) {
    const char *text = field_text(owner, "transparentcolor");
    if (!*text) return true;
    text += *text == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8))
        return document_refuse(document, "has a transparent colour that is not #rrggbb.");
    *key = 0xFF000000U | (uint32_t)strtoul(text, NULL, 16);
    return true;
}

/* `owner` names the image: the tileset, or one tile of a collection. */
static bool add_image(Reading *reading, Listed listed, const json_t *owner, Tileset set) {
    const Document *document = listed.document;
    const json_t *offset = json_object_get(listed.object, "tileoffset");
    if (!*field_text(owner, "image"))
        return document_refuse(document, "has tiles with no image file. Save their image as a PNG "
                                         "beside it, not embedded.");
    if (field_is(listed.object, "tilerendersize", "grid") &&
        (set.tile_width != reading->map->block_width ||
         set.tile_height != reading->map->block_height))
        return document_refuse(document, "scales tiles to the map's grid, which the console cannot "
                                         "do. Set Tile Render Size to Tile Size.");
    if (reading->tilesets.size == TILED_MAX_TILESETS * sizeof set)
        return document_refuse(document, "takes the map past the limit of %d tileset images.",
                               TILED_MAX_TILESETS);
    if (!field_whole(document, offset, "x", -TILED_MAX_PIXELS, TILED_MAX_PIXELS, &set.offset_x) ||
        !field_whole(document, offset, "y", -TILED_MAX_PIXELS, TILED_MAX_PIXELS, &set.offset_y) ||
        !read_key(document, owner, &set.key) ||
        !document_fetch(document, field_text(owner, "image"), &set.image, NULL))
        return false;
    buffer_append(&reading->tilesets, &set, sizeof set);
    return true;
}

static bool read_size(const Document *document, const json_t *object, const char *key,
                      int32_t least, uint32_t *size) {
    return field_count(document, object, key, least, TILED_MAX_PIXELS, size);
}

static bool add_sheet(Reading *reading, Listed listed) {
    const Document *document = listed.document;
    Tileset set = {.first_id = listed.first_id};
    return read_size(document, listed.object, "tilewidth", 1, &set.tile_width) &&
           read_size(document, listed.object, "tileheight", 1, &set.tile_height) &&
           read_size(document, listed.object, "margin", 0, &set.margin) &&
           read_size(document, listed.object, "spacing", 0, &set.spacing) &&
           read_size(document, listed.object, "columns", 0, &set.columns) &&
           add_image(reading, listed, listed.object, set);
}

static bool add_single(Reading *reading, Listed listed, const json_t *tile, uint32_t id) {
    const Document *document = listed.document;
    Tileset set = {.first_id = id, .single = true};
    return read_size(document, tile, "x", 0, &set.left) &&
           read_size(document, tile, "y", 0, &set.top) &&
           read_size(document, tile, "width", 0, &set.tile_width) &&
           read_size(document, tile, "height", 0, &set.tile_height) &&
           add_image(reading, listed, tile, set);
}

static bool read_tileset(Reading *reading, Listed listed) {
    const Document *document = listed.document;
    const json_t *tiles = json_object_get(listed.object, "tiles");
    const bool collection = !json_object_get(listed.object, "image") && json_array_size(tiles);
    for (size_t k = 0; k < json_array_size(tiles); k++) {
        const json_t *tile = json_array_get(tiles, k);
        uint32_t id = 0;
        if (!field_count(document, tile, "id", 0, MOST_ID, &id)) return false;
        id += listed.first_id;
        if (id >= listed.end_id || !is_used(reading, id)) continue;
        if (json_object_get(tile, "animation"))
            job_warn(document->job, "tiled-left-out",
                     "The map at %s has animated tiles, which stand still. A `palette` cycle can "
                     "animate water or lights.",
                     document->pointer);
        if (collection && !add_single(reading, listed, tile, id)) return false;
    }
    return collection || add_sheet(reading, listed);
}

static bool read_listed(Reading *reading, Listed listed) {
    const char *source = field_text(listed.object, "source");
    if (!*source) return read_tileset(reading, listed);
    Document external = *listed.document;
    Asset file;
    if (!document_fetch(listed.document, source, &file, &external.name)) return false;
    external.what = arena_printf(external.arena, "The tileset \"%.80s\"", source);
    json_t *root = document_parse(&external, file.bytes, "tileset");
    listed.document = &external;
    listed.object = root;
    const bool read = root && read_tileset(reading, listed);
    json_decref(root);
    return read;
}

static bool read_all(Reading *reading, const Document *document, const json_t *list) {
    for (size_t k = 0; k < json_array_size(list); k++) {
        Listed listed = {document, json_array_get(list, k), 0, MOST_ID + 1};
        const json_t *next = json_array_get(list, k + 1);
        if (!field_count(document, listed.object, "firstgid", 1, MOST_ID, &listed.first_id) ||
            (next && !field_count(document, next, "firstgid", (int32_t)listed.first_id, MOST_ID,
                                  &listed.end_id)) ||
            (any_used(reading, listed) && !read_listed(reading, listed)))
            return false;
    }
    return true;
}

static int by_first_id(const void *a, const void *b) {
    return (int)((const Tileset *)a)->first_id - (int)((const Tileset *)b)->first_id;
}

/* An id that no tileset has is left for the import to refuse, with its place. */
static uint8_t *find_used(const TileMap *map, uint32_t *end) {
    uint8_t *used = memory_zeroed(MOST_ID / 8 + 1, 1);
    for (const TileLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        for (size_t k = 0; k < (size_t)map->columns * map->rows; k++) {
            const uint32_t id = layer->blocks[k] & BLOCK_ID_MASK;
            if (id > MOST_ID) continue;
            used[id / 8] |= (uint8_t)(1 << id % 8);
            if (id >= *end) *end = id + 1;
        }
    return used;
}

bool tilesets_read(const Document *document, const json_t *root, TileMap *map) {
    Reading reading = {.map = map};
    uint8_t *used = find_used(map, &reading.used_end);
    reading.used = used;
    const bool read = read_all(&reading, document, json_object_get(root, "tilesets"));
    Tileset *tilesets = arena_copy(document->arena, reading.tilesets.data, reading.tilesets.size);
    map->tilesets = tilesets;
    map->tileset_count = reading.tilesets.size / sizeof *tilesets;
    qsort(tilesets, map->tileset_count, sizeof *tilesets, by_first_id);
    buffer_free(&reading.tilesets);
    memory_free(used);
    return read;
}
