#include "api/tiled/proposal.h"

#include "api/json_text.h"
#include "api/tiled/staging.h"

#include <string.h>
#include <sys/param.h>

/* The camera goes there and back, at no more than 4 pixels a frame. */
enum { LONGEST_TRAVEL = 1500, FRAMES_GRAIN = 120, PIXELS_A_GRAIN = 150, LEAST_GRAINS = 2 };

static const char *const AXIS_NAMES[] = {"x", "y"};

/* Sums and products of what was typed, without their last bits' noise. */
static json_t *number(double value) {
    value = round(value * 1e9) / 1e9;
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *unless_empty(json_t *value) {
    if (json_array_size(value) || json_object_size(value)) return value;
    json_decref(value);
    return NULL;
}

/* `band` is NULL for the whole plane. */
static void add_effect(json_t *effects, const char *type, Axis axis, const Band *band,
                       const char *key, double value) {
    json_t *effect = json_pack("{ss}", "type", type);
    if (axis == AXIS_Y) json_object_set_new(effect, "axis", json_string("y"));
    if (band) {
        json_object_set_new(effect, "name", json_text_string(band->leader->name));
        json_object_set_new(effect, "rows", json_pack("[ii]", band->first, band->last));
    }
    json_object_set_new(effect, key, number(value));
    json_array_append_new(effects, effect);
}

static void add_motion(json_t *effects, const Staging *staging, const StagedPlane *plane,
                       const TileLayer *leader, Axis axis, const Band *band) {
    const double shift = parallax_shift(staging, leader, axis) + plane->area.corner[axis];
    if (leader->parallax[axis] != 1)
        add_effect(effects, "parallax", axis, band, "factor", leader->parallax[axis]);
    if (shift != 0)
        add_effect(effects, "scroll", axis, band, "offset", axis == AXIS_X ? shift : -shift);
}

static json_t *layer_names(const StagedPlane *plane) {
    json_t *names = json_array();
    for (size_t k = 0; k < plane->stratum_count; k++)
        for (size_t layer = 0; layer < plane->strata[k].layer_count; layer++)
            json_array_append_new(names, json_text_string(plane->strata[k].layers[layer].name));
    return names;
}

static json_t *plane_spec(const Staging *staging, const StagedPlane *plane, const char *name) {
    static const char *const WRAPS[2][2] = {{"none", "y"}, {"x", "both"}};
    const MapArea *area = &plane->area;
    json_t *tilemap = json_pack("{ss}", "tiled", name), *effects = json_array();
    if (staging->planes[PLANE_B].stratum_count)
        json_object_set_new(tilemap, "layers", layer_names(plane));
    if (plane->stratum_count && !area->is_default)
        json_object_update_new(tilemap, json_pack("{si si s[ii]}", "left", area->corner[AXIS_X],
                                                  "top", area->corner[AXIS_Y], "size",
                                                  area->size[AXIS_X], area->size[AXIS_Y]));
    for (const Band *band = plane->bands.items;
         band && band < plane->bands.items + plane->bands.count; band++)
        add_motion(effects, staging, plane, band->leader, AXIS_X,
                   plane->bands.count > 1 ? band : NULL);
    if (plane->leader) add_motion(effects, staging, plane, plane->leader, AXIS_Y, NULL);
    return json_pack("{so ss so*}", "tilemap", tilemap, "wrap",
                     WRAPS[area->repeats[AXIS_X]][area->repeats[AXIS_Y]], "effects",
                     unless_empty(effects));
}

static json_t *whole_spec(const Staging *staging, const char *name) {
    const int32_t furthest = MAX(staging->travel[AXIS_X], staging->travel[AXIS_Y]);
    const int frames = FRAMES_GRAIN * MAX(howmany(furthest, PIXELS_A_GRAIN), LEAST_GRAINS);
    const char *suffix = strrchr(name, '.');
    json_t *spec =
        json_pack("{ss%}", "title", name, suffix ? (size_t)(suffix - name) : strlen(name));
    if (staging->losses.size)
        json_object_set_new(spec, "description", json_text_string((char *)staging->losses.data));
    json_t *camera = json_object(), *planes = json_object();
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        if (staging->travel[axis])
            json_object_set_new(camera, AXIS_NAMES[axis],
                                json_pack("{s[[ii][iis][iis]]}", "keys", 0, 0, frames / 2,
                                          staging->travel[axis], "in-out", frames, 0, "in-out"));
    /* A lone plane goes at the back, which leaves the other for what comes next. */
    const bool both = staging->planes[PLANE_B].stratum_count > 0;
    json_object_set_new(planes, both ? "a" : "b",
                        plane_spec(staging, &staging->planes[PLANE_A], name));
    if (both)
        json_object_set_new(planes, "b", plane_spec(staging, &staging->planes[PLANE_B], name));
    json_object_update_new(spec, json_pack("{si so* so}", "frames", frames, "camera",
                                           unless_empty(camera), "planes", planes));
    return spec;
}

static void plan_travel(Staging *staging) {
    TileMap blocks = *staging->map;
    blocks.layer_count = 0;
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const int64_t beyond = (int64_t)tiled_world_size(&blocks, axis) - staging->screen[axis];
        staging->travel[axis] = (int32_t)MIN(MAX(beyond, 0), LONGEST_TRAVEL);
    }
}

bool tiled_propose_spec(const char *name, const FileSource *files, Buffer *spec, Job *job) {
    Arena arena = {0};
    TiledCache cache = {0};
    Asset file;
    TileMap map;
    Staging staging = {&map, {320, 224}};
    bool made = files_fetch(files, name, "", &arena, &file, job) &&
                tiled_read(&file, name, &(TiledChoice){0}, files, &cache, &arena, &map, job);
    tiled_cache_free(&cache);
    if (made) plan_travel(&staging);
    made = made && stage_map(&staging, &arena, job);
    if (made) json_text_append(spec, whole_spec(&staging, name));
    buffer_free(&staging.losses);
    arena_free(&arena);
    return made;
}
