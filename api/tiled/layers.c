#include "api/tiled/layers.h"

#include "api/tiled/layer_data.h"

#include <string.h>

/* A layer with what its groups pass on to it. */
typedef struct {
    const json_t *layer;
    int32_t offset_x, offset_y;
    LayerRole role;
} Found;

typedef struct {
    const Document *document;
    Found layers[TILED_MAX_LAYERS];
    size_t count;
} Survey;

/* In tiles. */
typedef struct {
    int32_t x, y, width, height;
} Area;

static void warn(const Survey *survey, const json_t *layer, const char *what) {
    Job *job = survey->document->job;
    /* A map of many such layers must leave room for the rest of the job's warnings. */
    if (job->warning_count < JOB_MAX_WARNINGS / 4 || !job_has_warning(job, "tiled-left-out"))
        job_warn(job, "tiled-left-out", "In the map at %s, layer \"%.80s\" %s",
                 survey->document->pointer, field_text(layer, "name"), what);
}

static bool shows_tile_objects(const json_t *layer) {
    const json_t *objects = json_object_get(layer, "objects");
    for (size_t k = 0; k < json_array_size(objects); k++) {
        const json_t *object = json_array_get(objects, k);
        if (json_object_get(object, "gid") && field_number(object, "visible", 1) != 0) return true;
    }
    return false;
}

static void warn_of_losses(const Survey *survey, const json_t *layer) {
    if (field_is(layer, "type", "objectgroup")) {
        if (shows_tile_objects(layer))
            warn(survey, layer, "holds tile objects, which are not shown. Use `sprites` for them.");
        return;
    }
    if (field_is(layer, "type", "imagelayer")) {
        if (*field_text(layer, "image"))
            warn(survey, layer, "is an image, which is not shown. Give it to the other plane.");
        return;
    }
    if (field_number(layer, "opacity", 1) < 1)
        warn(survey, layer, "is translucent, but is shown opaque: the console cannot blend.");
    const char *tint = field_text(layer, "tintcolor");
    if (tint[strspn(tint, "#fF")]) warn(survey, layer, "has a tint, but is shown without it.");
    if (field_number(layer, "parallaxx", 1) != 1 || field_number(layer, "parallaxy", 1) != 1)
        warn(survey, layer,
             "has a parallax factor, but moves with the rest. Put it on the other plane, with a "
             "`parallax` effect.");
}

/* Whether the layer's name is another's with `suffix` in place of `other_suffix`. */
static bool pairs_with(const json_t *layer, const char *suffix, const json_t *siblings,
                       const char *other_suffix) {
    const char *name = field_text(layer, "name"), *space = strrchr(name, ' ');
    if (!space || strcmp(space, suffix) != 0) return false;
    const size_t stem = (size_t)(space - name);
    for (size_t k = 0; k < json_array_size(siblings); k++) {
        const char *other = field_text(json_array_get(siblings, k), "name");
        if (strncmp(other, name, stem) == 0 && strcmp(other + stem, other_suffix) == 0) return true;
    }
    return false;
}

/* By the names that rescomp goes by. */
static LayerRole role_of(const json_t *layer, const json_t *siblings) {
    if (pairs_with(layer, " priority", siblings, "") || pairs_with(layer, " prio", siblings, ""))
        return LAYER_MASK;
    return pairs_with(layer, " high", siblings, " low") ? LAYER_HIGH : LAYER_PLAIN;
}

static bool add_offset(const Document *document, const json_t *layer, const char *key,
                       int32_t *sum) {
    int32_t offset = 0;
    if (!field_whole(document, layer, key, -TILED_MAX_PIXELS - *sum, TILED_MAX_PIXELS - *sum,
                     &offset))
        return false;
    *sum += offset;
    return true;
}

static bool survey_group(Survey *survey, Found group) {
    const Document *document = survey->document;
    const json_t *layers = json_object_get(group.layer, "layers");
    for (size_t k = 0; k < json_array_size(layers); k++) {
        Found found = group;
        const json_t *layer = found.layer = json_array_get(layers, k);
        const bool tiles = field_is(layer, "type", "tilelayer");
        if (!job_continues(document->job)) return false;
        found.role = tiles ? role_of(layer, layers) : LAYER_PLAIN;
        /* People hide a priority mask to see their map. */
        if (found.role != LAYER_MASK) {
            if (field_number(layer, "visible", 1) == 0 || field_number(layer, "opacity", 1) == 0)
                continue;
            warn_of_losses(survey, layer);
        }
        if (!add_offset(document, layer, "offsetx", &found.offset_x) ||
            !add_offset(document, layer, "offsety", &found.offset_y) ||
            (field_is(layer, "type", "group") && !survey_group(survey, found)))
            return false;
        if (!tiles) continue;
        if (survey->count == TILED_MAX_LAYERS)
            return document_refuse(document,
                                   "shows more than the limit of %d tile layers. Merge some.",
                                   TILED_MAX_LAYERS);
        survey->layers[survey->count++] = found;
    }
    return true;
}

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

/* `part` is a chunk, or the whole of a finite layer. */
static bool read_part(const Document *document, const json_t *layer, const json_t *part,
                      Area bounds, uint32_t *blocks) {
    Area area;
    if (!job_continues(document->job) || !read_area(document, part, &area)) return false;
    if (area.x < bounds.x || area.x + area.width > bounds.x + bounds.width || area.y < bounds.y ||
        area.y + area.height > bounds.y + bounds.height)
        return document_refuse(document, "is %dx%d tiles, but its layer \"%.80s\" reaches outside.",
                               bounds.width, bounds.height, field_text(layer, "name"));
    const size_t width = (size_t)area.width, height = (size_t)area.height;
    uint32_t *to =
        blocks + (size_t)(area.y - bounds.y) * (size_t)bounds.width + (area.x - bounds.x);
    uint32_t *ids = area.width == bounds.width ? to : memory_zeroed(width * height, sizeof *ids);
    const bool read =
        layer_data_read(document, layer, json_object_get(part, "data"), ids, width * height);
    if (ids == to) return read;
    for (size_t row = 0; row < height; row++)
        memcpy(to + row * (size_t)bounds.width, ids + row * width, width * sizeof *ids);
    memory_free(ids);
    return read;
}

static bool read_layer(const Document *document, const Found *found, Area bounds, bool infinite,
                       TileLayer *layer) {
    uint32_t *blocks =
        arena_zeroed(document->arena, (size_t)bounds.width * (size_t)bounds.height, sizeof *blocks);
    *layer =
        (TileLayer){blocks, arena_printf(document->arena, "%s", field_text(found->layer, "name")),
                    found->offset_x, found->offset_y, found->role};
    const json_t *chunks = json_object_get(found->layer, "chunks");
    if (!infinite && !chunks)
        return read_part(document, found->layer, found->layer, bounds, blocks);
    for (size_t k = 0; k < json_array_size(chunks); k++)
        if (!read_part(document, found->layer, json_array_get(chunks, k), bounds, blocks))
            return false;
    return true;
}

bool layers_read(const Document *document, const json_t *root, TileMap *map) {
    Survey survey = {.document = document};
    Area bounds = {0};
    if (!survey_group(&survey, (Found){.layer = root})) return false;
    if (!survey.count)
        return document_refuse(document, "has no visible tile layer. Add one, or show one.");
    if (!cover_chunks(document, root, &bounds) ||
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
    const bool infinite = field_number(root, "infinite", 0) != 0;
    /* Masks go last, so that they act on all the others. */
    for (int masks = 0; masks <= 1; masks++)
        for (const Found *found = survey.layers; found < survey.layers + survey.count; found++)
            if ((found->role == LAYER_MASK) == masks &&
                !read_layer(document, found, bounds, infinite, &layers[map->layer_count++]))
                return false;
    return true;
}
