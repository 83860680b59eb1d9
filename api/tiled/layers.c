#include "api/tiled/readers.h"

#include "api/tiled/survey.h"

#include <string.h>
#include <sys/param.h>

enum { FURTHEST_CHUNK = 1 << 28 }; /* in pixels, so that sums fit 32 bits */

/* In tiles. */
typedef struct {
    int32_t x, y, width, height;
} Area;

static bool read_area(const Document *document, const json_t *object, Area *area) {
    return field_whole(document, object, "x", -TILED_MAX_BLOCKS, TILED_MAX_BLOCKS, &area->x) &&
           field_whole(document, object, "y", -TILED_MAX_BLOCKS, TILED_MAX_BLOCKS, &area->y) &&
           field_whole(document, object, "width", 1, TILED_MAX_BLOCKS, &area->width) &&
           field_whole(document, object, "height", 1, TILED_MAX_BLOCKS, &area->height);
}

static void cover(int32_t *start, int32_t *size, int32_t other_start, int32_t other_size) {
    const int32_t end = *size && *start + *size > other_start + other_size
                            ? *start + *size
                            : other_start + other_size;
    if (!*size || other_start < *start) *start = other_start;
    *size = end - *start;
}

/* As in Tiled, an infinite map is as large as its chunks reach, those of hidden layers too. */
static bool cover_chunks(const Document *document, const json_t *layer, Area *bounds) {
    const json_t *chunks = json_object_get(layer, "chunks"),
                 *layers = json_object_get(layer, "layers");
    if (!job_continues(document->job)) return false;
    for (size_t k = 0; k < json_array_size(chunks); k++) {
        Area area;
        if (!read_area(document, json_array_get(chunks, k), &area)) return false;
        cover(&bounds->x, &bounds->width, area.x, area.width);
        cover(&bounds->y, &bounds->height, area.y, area.height);
    }
    for (size_t k = 0; k < json_array_size(layers); k++)
        if (!cover_chunks(document, json_array_get(layers, k), bounds)) return false;
    return true;
}

/* What lies outside the map is left out. */
static void copy_within(const uint32_t *ids, Area area, Area bounds, uint32_t *blocks) {
    const int32_t left = MAX(area.x, bounds.x),
                  right = MIN(area.x + area.width, bounds.x + bounds.width),
                  bottom = MIN(area.y + area.height, bounds.y + bounds.height);
    for (int32_t y = MAX(area.y, bounds.y); left < right && y < bottom; y++)
        memcpy(blocks + (size_t)(y - bounds.y) * (size_t)bounds.width + (left - bounds.x),
               ids + (size_t)(y - area.y) * (size_t)area.width + (left - area.x),
               (size_t)(right - left) * sizeof *ids);
}

/* `part` is a chunk, or the whole of a finite layer. */
static bool read_part(const Document *document, const json_t *layer, const json_t *part,
                      Area bounds, uint32_t *blocks) {
    Area area;
    if (!job_continues(document->job) || !read_area(document, part, &area)) return false;
    const json_t *data = json_object_get(part, "data");
    const size_t count = (size_t)area.width * (size_t)area.height;
    if (!data) return true;
    if (memcmp(&area, &bounds, sizeof area) == 0)
        return layer_data_read(document, layer, data, blocks, count);
    const char *name = field_text(layer, "name");
    if (count > TILED_MAX_BLOCKS)
        return document_refuse(document,
                               "has a layer, \"%.80s\", of %dx%d tiles, and the limit is %d.", name,
                               area.width, area.height, TILED_MAX_BLOCKS);
    if (area.x < bounds.x || area.x + area.width > bounds.x + bounds.width || area.y < bounds.y ||
        area.y + area.height > bounds.y + bounds.height)
        document_warn(document, "layer \"%.80s\" reaches outside the map, and is cut off there.",
                      name);
    if (!job_affords(document->job, count, sizeof *blocks)) return false;
    uint32_t *ids = memory_zeroed(count, sizeof *ids);
    const bool read = layer_data_read(document, layer, data, ids, count);
    if (read) copy_within(ids, area, bounds, blocks);
    memory_free(ids);
    return read;
}

/* Blocks that a high layer will clear are kept apart from the layer's own. */
static uint32_t *read_blocks(const Document *document, const json_t *layer, const json_t *high,
                             Area bounds, bool infinite) {
    const uintptr_t addresses[] = {(uintptr_t)layer, (uintptr_t)high};
    void **known = memo_slot(&document->cache->layers, addresses, sizeof addresses);
    if (*known) return *known;
    const size_t count = (size_t)bounds.width * (size_t)bounds.height;
    if (!job_affords(document->job, count, sizeof(uint32_t))) return NULL;
    uint32_t *blocks = arena_zeroed(document->arena, count, sizeof *blocks);
    const json_t *chunks = json_object_get(layer, "chunks");
    if (!infinite && !chunks && !read_part(document, layer, layer, bounds, blocks)) return NULL;
    for (size_t k = 0; k < json_array_size(chunks); k++)
        if (!read_part(document, layer, json_array_get(chunks, k), bounds, blocks)) return NULL;
    return *known = blocks;
}

static const FoundLayer *partner_of(const LayerSurvey *survey, const FoundLayer *layer) {
    for (const FoundLayer *found = survey->layers; found < survey->layers + survey->count; found++)
        if (found->layer == layer->partner) return found;
    return NULL;
}

/* Back to front. A high layer lies in front of its low one, and masks go last, to act on all
 * others. */
static size_t turn_of(const LayerSurvey *survey, const FoundLayer *found) {
    if (found->role == LAYER_MASK) return survey->count + 1;
    const FoundLayer *low = partner_of(survey, found);
    return low && low > found ? (size_t)(low - survey->layers) + 1
                              : (size_t)(found - survey->layers);
}

/* As in rescomp, a high layer's tile takes the place of the low one's. */
static const uint32_t *shown_blocks(const Document *document, const LayerSurvey *survey,
                                    const FoundLayer *low, Area bounds, bool infinite) {
    const FoundLayer *high = survey->layers, *const end = high + survey->count;
    while (high < end && !(high->role == LAYER_HIGH && high->partner == low->layer &&
                           high->offset_x == low->offset_x && high->offset_y == low->offset_y))
        high++;
    if (high == end) return read_blocks(document, low->layer, NULL, bounds, infinite);
    const uint32_t *above = read_blocks(document, high->layer, NULL, bounds, infinite);
    uint32_t *blocks =
        above ? read_blocks(document, low->layer, high->layer, bounds, infinite) : NULL;
    for (size_t k = 0; blocks && k < (size_t)bounds.width * (size_t)bounds.height; k++)
        if (above[k] & BLOCK_ID_MASK) blocks[k] = 0;
    return blocks;
}

static int32_t in_whole_cells(int32_t pixels) {
    return (pixels + 7) / 8 * 8;
}

/* An infinite map has no edge, so it grows by its layers' offsets: in whole cells, which keeps the
 * other layers' tiles on the console's grid. */
static void make_room_for_offsets(TileMap *map, const LayerSurvey *survey, int32_t corner[AXES]) {
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        corner[axis] = in_whole_cells(-survey->least_offset[axis]);
        map->room[axis] = (uint32_t)(corner[axis] + in_whole_cells(survey->most_offset[axis]));
    }
}

/* The layers so far, and where they lie in the world. */
typedef struct {
    const Document *document;
    const LayerSurvey *survey;
    TileMap *map;
    Area bounds;
    int32_t corner[AXES]; /* of its blocks */
    int32_t origin[AXES]; /* of Tiled's pixels */
    TileLayer *layers;
    Tileset *images;
    Problem problem; /* the first with an image that the spec names */
} Reading;

/* A picture that only helps to draw the map is often missing or a JPEG, so one that cannot be had
 * stops nothing unless the spec names its layer. Later files are asked for all the same. */
static void add_image(Reading *reading, const FoundLayer *found, TileLayer layer) {
    const Document *document = reading->document;
    TileMap *map = reading->map;
    Job *job = document->job;
    Tileset set = {.first_id = FIRST_IMAGE_ID + (uint32_t)map->tileset_count};
    if (!image_layer_read(document, found->layer, &set)) {
        if (!document->choice->layer_count)
            document_warn(document, "layer \"%.80s\" is an image that is not shown. %.400s",
                          layer.name, job->problem.detail);
        else if (!reading->problem.kind)
            reading->problem = job->problem;
        job->problem = (Problem){0};
        return;
    }
    layer.image = set.first_id;
    layer.repeats[AXIS_X] = field_number(found->layer, "repeatx", 0) != 0;
    layer.repeats[AXIS_Y] = field_number(found->layer, "repeaty", 0) != 0;
    reading->images[map->tileset_count++] = set;
    reading->layers[map->layer_count++] = layer;
}

static bool add_layer(Reading *reading, const FoundLayer *found) {
    const Document *document = reading->document;
    const int32_t *start =
        field_is(found->layer, "type", "tilelayer") ? reading->corner : reading->origin;
    TileLayer layer = {.name =
                           arena_printf(document->arena, "%s", field_text(found->layer, "name")),
                       .offset_x = found->offset_x + start[AXIS_X],
                       .offset_y = found->offset_y + start[AXIS_Y],
                       .role = found->role,
                       .parallax = {found->parallax[AXIS_X], found->parallax[AXIS_Y]},
                       .plane = found->plane};
    if (field_is(found->layer, "type", "imagelayer")) {
        add_image(reading, found, layer);
        return job_continues(document->job);
    }
    if (field_is(found->layer, "type", "objectgroup")) {
        TileLayer *added = &reading->layers[reading->map->layer_count++];
        *added = layer;
        return objects_read(document, found->layer, added);
    }
    layer.blocks =
        shown_blocks(document, reading->survey, found, reading->bounds, reading->map->infinite);
    reading->layers[reading->map->layer_count++] = layer;
    return layer.blocks;
}

static bool find_origins(Reading *reading, const json_t *root) {
    static const char *const KEYS[] = {"parallaxoriginx", "parallaxoriginy"};
    TileMap *map = reading->map;
    if (map->infinite) make_room_for_offsets(map, reading->survey, reading->corner);
    const int64_t first[AXES] = {(int64_t)reading->bounds.x * map->block_width,
                                 (int64_t)reading->bounds.y * map->block_height};
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        reading->origin[axis] =
            reading->corner[axis] - (int32_t)MIN(MAX(first[axis], -FURTHEST_CHUNK), FURTHEST_CHUNK);
        int32_t given = 0;
        if (!field_whole(reading->document, root, KEYS[axis], -FURTHEST_CHUNK, FURTHEST_CHUNK,
                         &given))
            return false;
        map->parallax_origin[axis] = reading->origin[axis] + given;
    }
    return true;
}

bool layers_read(const Document *document, const json_t *root, TileMap *map) {
    LayerSurvey survey;
    Area bounds = {0};
    if (!survey_layers(document, root, &survey) || !cover_chunks(document, root, &bounds) ||
        (!bounds.width && !read_area(document, root, &bounds)))
        return false;
    if ((uint64_t)bounds.width * (uint64_t)bounds.height * survey.count > TILED_MAX_BLOCKS)
        return document_refuse(document,
                               "has %zu visible layers of %dx%d tiles, and the limit is %d tiles "
                               "in all. Make it smaller, or merge layers.",
                               survey.count, bounds.width, bounds.height, TILED_MAX_BLOCKS);
    Reading reading = {document, &survey, map, bounds};
    map->layers = reading.layers = arena_zeroed(document->arena, survey.count, sizeof(TileLayer));
    map->tilesets = reading.images = arena_zeroed(document->arena, survey.count, sizeof(Tileset));
    map->columns = (uint32_t)bounds.width;
    map->rows = (uint32_t)bounds.height;
    map->infinite = field_number(root, "infinite", 0) != 0;
    if (!find_origins(&reading, root)) return false;
    size_t turns[TILED_MAX_LAYERS];
    for (size_t k = 0; k < survey.count; k++) turns[k] = turn_of(&survey, &survey.layers[k]);
    for (size_t turn = 0; turn <= survey.count + 1; turn++)
        for (size_t k = 0; k < survey.count; k++)
            if (turns[k] == turn && !add_layer(&reading, &survey.layers[k])) return false;
    document->job->problem = reading.problem;
    return !reading.problem.kind;
}
