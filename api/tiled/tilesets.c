#include "api/tiled/readers.h"

#include "renderer/art/decode/raster.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Tiled numbers tiles without gaps, so no real map comes near. */
enum { MOST_ID = (1 << 24) - 1 };
enum { MOST_FRAMES = 512 }; /* of one tile's animation */

typedef struct {
    uint8_t *used; /* a bit for each id */
    uint32_t used_end;
    Buffer tilesets, animations;
} Reading;

/* A tileset, and the ids up to the next one's. */
typedef struct {
    const Document *document;
    const json_t *object;
    uint32_t first_id, end_id;
} Listed;

/* A tile with an image or an animation of its own. Its number counts within the tileset. */
typedef struct {
    const json_t *object;
    uint32_t number;
} Described;

static bool is_used(const Reading *reading, uint32_t id) {
    return id < reading->used_end && reading->used[id / 8] >> id % 8 & 1;
}

static void mark_used(Reading *reading, uint32_t id) {
    reading->used[id / 8] |= (uint8_t)(1 << id % 8);
    if (id >= reading->used_end) reading->used_end = id + 1;
}

static bool any_used(const Reading *reading, Listed listed) {
    for (uint32_t id = listed.first_id; id < listed.end_id && id < reading->used_end; id++)
        if (is_used(reading, id)) return true;
    return false;
}

static bool read_image(const Document *document, const json_t *owner, Tileset *set) {
    if (!field_color(document, owner, "transparentcolor", &set->key)) return false;
    if (set->key) set->key |= 0xFF000000U;
    return document_fetch(document, field_text(owner, "image"), &set->image, NULL);
}

bool image_layer_read(const Document *document, const json_t *layer, Tileset *set) {
    Raster raster = {0};
    if (!read_image(document, layer, set) ||
        !raster_inspect(&set->image, USE_UNKNOWN, &raster, document->job))
        return false;
    set->single = true;
    set->tile_width = raster.width;
    set->tile_height = raster.height;
    return true;
}

/* `owner` names the image: the tileset, or one tile of a collection. */
static bool add_image(Reading *reading, Listed listed, const json_t *owner, Tileset set) {
    const Document *document = listed.document;
    const json_t *offset = json_object_get(listed.object, "tileoffset");
    if (!*field_text(owner, "image"))
        return document_refuse(document, "has tiles with no image. Give them a PNG.");
    const char *anchor = field_text(listed.object, "objectalignment");
    if (*anchor && strcmp(anchor, "unspecified") != 0) {
        set.anchor[AXIS_X] = strstr(anchor, "left") ? 0 : strstr(anchor, "right") ? 2 : 1;
        set.anchor[AXIS_Y] = strstr(anchor, "bottom") ? 0 : strstr(anchor, "top") ? 2 : 1;
    }
    set.fills_block = field_is(listed.object, "tilerendersize", "grid");
    if (reading->tilesets.size == TILED_MAX_TILESETS * sizeof set)
        return document_refuse(document, "brings the tileset images past their limit of %d.",
                               TILED_MAX_TILESETS);
    if (!field_whole(document, offset, "x", -TILED_MAX_PIXELS, TILED_MAX_PIXELS, &set.offset_x) ||
        !field_whole(document, offset, "y", -TILED_MAX_PIXELS, TILED_MAX_PIXELS, &set.offset_y) ||
        !read_image(document, owner, &set))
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

/* Each picture ends on the frame nearest its time, so one that is too short is never shown. As in
 * Tiled, a picture with no duration ends the animation. */
static bool add_animation(Reading *reading, Listed listed, const Described *tile) {
    const Document *document = listed.document;
    const json_t *frames = json_object_get(tile->object, "animation");
    const size_t most = json_array_size(frames);
    if (!most) return true;
    if (most > MOST_FRAMES)
        return document_refuse(document, "has an animation of %zu frames, and the limit is %d.",
                               most, MOST_FRAMES);
    uint32_t *ids = arena_zeroed(document->arena, most, sizeof *ids),
             *durations = arena_zeroed(document->arena, most, sizeof *durations);
    uint64_t milliseconds = 0;
    uint32_t count = 0, end = 0;
    for (size_t k = 0; k < most && end < DURATION_FOR_EVER; k++) {
        const json_t *frame = json_array_get(frames, k);
        uint32_t number = 0, duration = 0;
        if (!field_count(document, frame, "tileid", 0, MOST_ID, &number) ||
            !field_count(document, frame, "duration", 0, INT32_MAX, &duration))
            return false;
        milliseconds += duration;
        const uint64_t nearest = (milliseconds * (document->choice->pal ? 50 : 60) + 500) / 1000;
        const uint32_t start = end;
        end = duration ? (uint32_t)MIN(nearest, DURATION_FOR_EVER) : DURATION_FOR_EVER;
        if (end == start) continue;
        /* No tileset has id 0, so the import finds that picture missing. */
        ids[count] = number < listed.end_id - listed.first_id ? listed.first_id + number : 0;
        durations[count++] = end - start;
    }
    const BlockAnimation animation = {listed.first_id + tile->number, count, ids, durations};
    if (count) buffer_append(&reading->animations, &animation, sizeof animation);
    for (uint32_t k = 0; k < count; k++) mark_used(reading, ids[k]);
    return true;
}

static bool is_collection(const json_t *tileset) {
    return !*field_text(tileset, "image") && json_object_get(tileset, "tiles");
}

static int by_number(const void *a, const void *b) {
    return (int)((const Described *)a)->number - (int)((const Described *)b)->number;
}

/* The tiles that the tileset describes, by rising number, and after them one with no object. */
static const Described *described_tiles(const Document *document, const json_t *tileset) {
    const uintptr_t address = (uintptr_t)tileset;
    void **known = memo_slot(&document->cache->tiles, &address, sizeof address);
    if (*known) return *known;
    json_t *tiles = json_object_get(tileset, "tiles"), *tile = NULL;
    const size_t most = json_array_size(tiles) + json_object_size(tiles);
    if (!job_affords(document->job, most + 1, sizeof(Described))) return NULL;
    Described *all = arena_zeroed(document->arena, most + 1, sizeof *all);
    size_t count = 0;
    for (; count < json_array_size(tiles); count++) {
        all[count].object = json_array_get(tiles, count);
        if (!job_continues(document->job) ||
            !field_count(document, all[count].object, "id", 0, MOST_ID, &all[count].number))
            return NULL;
    }
    /* Before Tiled 1.2, JSON had the numbers as keys. */
    const char *key = NULL;
    json_object_foreach(tiles, key, tile) {
        const unsigned long number = strtoul(key, NULL, 10);
        if (number <= MOST_ID) all[count++] = (Described){tile, (uint32_t)number};
    }
    qsort(all, count, sizeof *all, by_number);
    return *known = all;
}

static bool add_collected(Reading *reading, Listed listed, const Described *tile) {
    return add_single(reading, listed, tile->object, listed.first_id + tile->number);
}

static bool for_used_tiles(Reading *reading, Listed listed,
                           bool (*add)(Reading *, Listed, const Described *)) {
    const Described *tile = described_tiles(listed.document, listed.object);
    if (!tile) return false;
    for (; tile->object && tile->number < listed.end_id - listed.first_id; tile++)
        if (is_used(reading, listed.first_id + tile->number) &&
            !(job_continues(listed.document->job) && add(reading, listed, tile)))
            return false;
    return true;
}

/* Animations go first, since they use tiles too. */
static bool read_tileset(Reading *reading, Listed listed) {
    if (!listed.document->choice->still && !for_used_tiles(reading, listed, add_animation))
        return false;
    return is_collection(listed.object) ? for_used_tiles(reading, listed, add_collected)
                                        : add_sheet(reading, listed);
}

static bool read_listed(Reading *reading, Listed listed) {
    const char *source = field_text(listed.object, "source");
    if (!*source) return read_tileset(reading, listed);
    Document external = *listed.document;
    Asset file;
    if (!document_fetch(listed.document, source, &file, &external.name)) return false;
    external.what = arena_printf(external.arena, "The tileset \"%.80s\"", source);
    listed.document = &external;
    listed.object = document_parse(&external, file.bytes, "tileset");
    return listed.object && read_tileset(reading, listed);
}

/* Of two that start at one id, the earlier is empty. `end_id` holds their places meanwhile. */
static int by_listed_id(const void *left, const void *right) {
    const Listed *a = left, *b = right;
    return a->first_id != b->first_id ? (int)a->first_id - (int)b->first_id
                                      : (int)a->end_id - (int)b->end_id;
}

static bool read_all(Reading *reading, const Document *document, const json_t *list) {
    const size_t count = json_array_size(list);
    if (!job_affords(document->job, count, sizeof(Listed))) return false;
    Listed *all = memory_zeroed(count, sizeof *all);
    bool read = true;
    for (size_t k = 0; read && k < count; k++) {
        all[k] = (Listed){document, json_array_get(list, k), 0, (uint32_t)k};
        read = field_count(document, all[k].object, "firstgid", 1, MOST_ID, &all[k].first_id);
    }
    if (read) qsort(all, count, sizeof *all, by_listed_id);
    for (size_t k = 0; read && k < count; k++) {
        all[k].end_id = k + 1 < count ? all[k + 1].first_id : MOST_ID + 1;
        read = !any_used(reading, all[k]) || read_listed(reading, all[k]);
    }
    memory_free(all);
    return read;
}

static int by_first_id(const void *a, const void *b) {
    return (int)((const Tileset *)a)->first_id - (int)((const Tileset *)b)->first_id;
}

/* An id that no tileset has is left for the import to refuse, with its place. */
static void find_used(Reading *reading, const TileMap *map) {
    for (const TileLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        const size_t count = layer->blocks ? (size_t)map->columns * map->rows : layer->object_count;
        for (size_t k = 0; k < count; k++) {
            const uint32_t id =
                (layer->blocks ? layer->blocks[k] : layer->objects[k].block) & BLOCK_ID_MASK;
            if (id <= MOST_ID) mark_used(reading, id);
        }
    }
}

bool tilesets_read(const Document *document, const json_t *root, TileMap *map) {
    Reading reading = {.used = memory_zeroed(MOST_ID / 8 + 1, 1)};
    find_used(&reading, map);
    const bool read = read_all(&reading, document, json_object_get(root, "tilesets"));
    if (map->tileset_count)
        buffer_append(&reading.tilesets, map->tilesets, map->tileset_count * sizeof(Tileset));
    Tileset *tilesets = arena_copy(document->arena, reading.tilesets.data, reading.tilesets.size);
    map->tilesets = tilesets;
    map->tileset_count = reading.tilesets.size / sizeof *tilesets;
    qsort(tilesets, map->tileset_count, sizeof *tilesets, by_first_id);
    buffer_free(&reading.tilesets);
    map->animations = arena_copy(document->arena, reading.animations.data, reading.animations.size);
    map->animation_count = reading.animations.size / sizeof *map->animations;
    buffer_free(&reading.animations);
    memory_free(reading.used);
    return read;
}
