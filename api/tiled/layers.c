#include "api/tiled/readers.h"

#include "api/tiled/survey.h"

#include <string.h>
#include <sys/param.h>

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

static uint32_t *read_blocks(const Document *document, const json_t *layer, Area bounds,
                             bool infinite) {
    const uintptr_t address = (uintptr_t)layer;
    void **known = memo_slot(&document->cache->layers, &address, sizeof address);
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
static bool clear_beneath(const Document *document, const FoundLayer *high, const uint32_t *blocks,
                          const FoundLayer *low, Area bounds, bool infinite) {
    if (!low || low->offset_x != high->offset_x || low->offset_y != high->offset_y) return true;
    uint32_t *beneath = read_blocks(document, low->layer, bounds, infinite);
    for (size_t k = 0; beneath && k < (size_t)bounds.width * (size_t)bounds.height; k++)
        if (blocks[k] & BLOCK_ID_MASK) beneath[k] = 0;
    return beneath;
}

static int32_t in_whole_cells(int32_t pixels) {
    return (pixels + 7) / 8 * 8;
}

/* An infinite map has no edge, so it grows by its layers' offsets: in whole cells, which keeps the
 * other layers' tiles on the console's grid. */
static void make_room_for_offsets(TileMap *map, TileLayer *layers) {
    int32_t left = 0, top = 0, right = 0, bottom = 0;
    for (const TileLayer *layer = layers; layer < layers + map->layer_count; layer++) {
        left = MAX(left, in_whole_cells(-layer->offset_x));
        top = MAX(top, in_whole_cells(-layer->offset_y));
        right = MAX(right, in_whole_cells(layer->offset_x));
        bottom = MAX(bottom, in_whole_cells(layer->offset_y));
    }
    map->extra_width = (uint32_t)(left + right);
    map->extra_height = (uint32_t)(top + bottom);
    for (TileLayer *layer = layers; layer < layers + map->layer_count; layer++) {
        layer->offset_x += left;
        layer->offset_y += top;
    }
}

static bool read_layer(const Document *document, const LayerSurvey *survey, const FoundLayer *found,
                       Area bounds, bool infinite, TileLayer *layer) {
    const uint32_t *blocks = read_blocks(document, found->layer, bounds, infinite);
    *layer = (TileLayer){blocks,
                         arena_printf(document->arena, "%.80s", field_text(found->layer, "name")),
                         found->offset_x, found->offset_y, found->role};
    return blocks &&
           (found->role != LAYER_HIGH ||
            clear_beneath(document, found, blocks, partner_of(survey, found), bounds, infinite));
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
    TileLayer *layers = arena_zeroed(document->arena, survey.count, sizeof *layers);
    map->columns = (uint32_t)bounds.width;
    map->rows = (uint32_t)bounds.height;
    map->layers = layers;
    map->infinite = field_number(root, "infinite", 0) != 0;
    size_t turns[TILED_MAX_LAYERS];
    for (size_t k = 0; k < survey.count; k++) turns[k] = turn_of(&survey, &survey.layers[k]);
    for (size_t turn = 0; turn <= survey.count + 1; turn++)
        for (size_t k = 0; k < survey.count; k++)
            if (turns[k] == turn && !read_layer(document, &survey, &survey.layers[k], bounds,
                                                map->infinite, &layers[map->layer_count++]))
                return false;
    if (map->infinite) make_room_for_offsets(map, layers);
    return true;
}
