#include "api/tiled/names.h"
#include "api/tiled/readers.h"

#include <sys/param.h>

static bool read_tile_object(const Document *document, const json_t *json, TileObject *object) {
    const double block = field_number(json, "gid", 0);
    if (!(block >= 0 && block <= UINT32_MAX))
        return document_refuse(document, "has an object whose \"gid\" is no tile's.");
    object->block = (uint32_t)block;
    return field_whole(document, json, "x", -TILED_MAX_PIXELS, TILED_MAX_PIXELS, &object->x) &&
           field_whole(document, json, "y", -TILED_MAX_PIXELS, TILED_MAX_PIXELS, &object->y) &&
           field_count(document, json, "width", 0, TILED_MAX_PIXELS, &object->width) &&
           field_count(document, json, "height", 0, TILED_MAX_PIXELS, &object->height);
}

/* Their tilesets are not read yet, so this goes by the usual anchor, at the bottom left. */
static void fit_around(TileLayer *layer, TileObject *objects) {
    int32_t left = 0, top = 0, right = 1, bottom = 1;
    for (const TileObject *object = objects; object < objects + layer->object_count; object++) {
        left = MIN(left, object->x);
        top = MIN(top, object->y - (int32_t)object->height);
        right = MAX(right, object->x + (int32_t)object->width);
        bottom = MAX(bottom, object->y);
    }
    for (TileObject *object = objects; object < objects + layer->object_count; object++)
        object->x -= left, object->y -= top;
    layer->offset_x += left;
    layer->offset_y += top;
    layer->extent[AXIS_X] = (uint32_t)(right - left);
    layer->extent[AXIS_Y] = (uint32_t)(bottom - top);
}

bool objects_read(const Document *document, const json_t *group, TileLayer *layer) {
    const json_t *list = json_object_get(group, "objects");
    const size_t most = MIN(json_array_size(list), (size_t)TILED_MAX_OBJECTS);
    TileObject *objects = arena_zeroed(document->arena, most, sizeof *objects);
    const bool by_height = !field_is(group, "draworder", "index");
    bool too_many = json_object_get(json_array_get(list, 0), "too many");
    size_t count = 0;
    for (size_t k = 0; k < json_array_size(list); k++) {
        const json_t *json = json_array_get(list, k), *gid = json_object_get(json, "gid");
        if (!gid || json_is_boolean(gid) || !layer_is_visible(json)) continue;
        TileObject object;
        if (!job_continues(document->job) || !read_tile_object(document, json, &object))
            return false;
        too_many |= count == most;
        if (fmod(field_number(json, "rotation", 0), 360) != 0) {
            document_warn(document, "layer \"%.80s\" has rotated objects, which are not shown.",
                          layer->name);
        } else if (count < most) {
            size_t at = count++;
            for (; by_height && at && objects[at - 1].y > object.y; at--)
                objects[at] = objects[at - 1];
            objects[at] = object;
        }
    }
    if (too_many)
        document_warn(document,
                      "layer \"%.80s\" has tile objects past the limit of %d, which are not shown.",
                      layer->name, TILED_MAX_OBJECTS);
    layer->objects = objects;
    layer->object_count = count;
    fit_around(layer, objects);
    return true;
}
