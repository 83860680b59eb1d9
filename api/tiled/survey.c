#include "api/tiled/survey.h"

#include "api/tiled/names.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum { MOST_PARALLAX = 100 };

typedef struct {
    const Document *document;
    LayerSurvey *survey;
    LayerNames names;
} Surveying;

/* The tile layers of one group. As in rescomp, a name's case does not count, and its first holder
 * has it. */
typedef struct {
    Memo layers;
    Buffer name;
} Siblings;

static void warn(const Document *document, const json_t *layer, const char *what) {
    document_warn(document, "layer \"%.80s\" %s", field_text(layer, "name"), what);
}

static bool shows_object_with(const json_t *layer, const char *key) {
    const json_t *objects = json_object_get(layer, "objects");
    for (size_t k = 0; k < json_array_size(objects); k++) {
        const json_t *object = json_array_get(objects, k);
        if (json_object_get(object, key) && layer_is_visible(object)) return true;
    }
    return false;
}

/* Shapes only mark places for a game, so nothing is lost with them. */
static void warn_of_objects(const Document *document, const json_t *layer, bool scenery) {
    if (!scenery && shows_object_with(layer, "gid"))
        warn(document, layer,
             "holds tile objects, which are not shown. Use `sprites` for them, or name it in "
             "`layers`.");
    else if (shows_object_with(layer, "template"))
        warn(document, layer,
             "holds objects from templates, which are not shown. Use `sprites` for them.");
    if (shows_object_with(layer, "text"))
        warn(document, layer, "holds text, which is not shown. Draw it with tiles.");
}

static void warn_of_losses(const Document *document, const json_t *layer, bool scenery) {
    if (field_is(layer, "type", "objectgroup")) {
        warn_of_objects(document, layer, scenery);
        if (!scenery) return;
    }
    if (field_number(layer, "opacity", 1) < 1)
        warn(document, layer, "is translucent, but is shown opaque: the console cannot blend.");
    if (!field_is(layer, "mode", "") && !field_is(layer, "mode", "normal"))
        warn(document, layer,
             "has a blend mode, but is shown without it: the console cannot blend.");
    const char *tint = field_text(layer, "tintcolor");
    if (tint[strspn(tint, "#fF")]) warn(document, layer, "has a tint, but is shown without it.");
}

static void **sibling_named(Siblings *siblings, const char *stem, size_t length,
                            const char *suffix) {
    Buffer *name = &siblings->name;
    name->size = 0;
    uint8_t *lower = buffer_extend(name, length);
    for (size_t k = 0; k < length; k++) lower[k] = (uint8_t)tolower((unsigned char)stem[k]);
    buffer_append(name, suffix, strlen(suffix) + 1);
    return memo_slot(&siblings->layers, name->data, name->size);
}

static bool list_siblings(Siblings *siblings, const json_t *layers, Job *job) {
    for (size_t k = 0; k < json_array_size(layers); k++) {
        json_t *layer = json_array_get(layers, k);
        if (!job_continues(job)) return false;
        if (!field_is(layer, "type", "tilelayer")) continue;
        const char *name = field_text(layer, "name");
        void **holder = sibling_named(siblings, name, strlen(name), "");
        if (!*holder) *holder = layer;
    }
    return true;
}

/* False for a mask that gives way to another. */
static bool find_role(Siblings *siblings, FoundLayer *found) {
    static const struct {
        const char *suffix, *partner_suffix;
        LayerRole role;
        const char *gives_way_to;
    } NAMES[] = {
        {" high", " low", LAYER_HIGH, NULL},
        {" priority", "", LAYER_MASK, NULL},
        {" prio", "", LAYER_MASK, " priority"},
    };
    const char *name = field_text(found->layer, "name"), *suffix = strrchr(name, ' ');
    for (size_t k = 0; suffix && k < COUNT_OF(NAMES); k++) {
        if (strcasecmp(suffix, NAMES[k].suffix) != 0) continue;
        const size_t stem = (size_t)(suffix - name);
        found->partner = *sibling_named(siblings, name, stem, NAMES[k].partner_suffix);
        if (!found->partner) break;
        found->role = NAMES[k].role;
        if (NAMES[k].gives_way_to && *sibling_named(siblings, name, stem, NAMES[k].gives_way_to))
            return false;
    }
    return true;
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

static bool multiply_parallax(const Document *document, const json_t *layer, const char *key,
                              double *product) {
    *product *= field_number(layer, key, 1);
    return fabs(*product) <= MOST_PARALLAX ||
           document_refuse(document, "has a \"%s\" that is not a number from -%d to %d.", key,
                           MOST_PARALLAX, MOST_PARALLAX);
}

static bool survey_group(const Surveying *surveying, FoundLayer group);

/* `found` comes with what its group passes on. */
static bool survey_layer(const Surveying *surveying, FoundLayer found, Siblings *siblings) {
    const Document *document = surveying->document;
    LayerSurvey *survey = surveying->survey;
    const json_t *layer = found.layer;
    const bool tiles = field_is(layer, "type", "tilelayer"),
               group = field_is(layer, "type", "group");
    if (tiles && !find_role(siblings, &found)) return true;
    /* People hide a mask to see their map, so it comes and goes with the layer that it is for. */
    const json_t *decider = found.role == LAYER_MASK ? found.partner : layer;
    found.visible &= layer_is_visible(decider);
    const bool named = names_mean(document, &surveying->names, decider, found.visible);
    found.shown = named || (found.shown && layer_is_visible(decider));
    if (!found.visible && !found.shown && !(group && document->choice->layer_count)) return true;
    found.plane = plane_named_by(layer, found.plane);
    if (!add_offset(document, layer, "offsetx", &found.offset_x) ||
        !add_offset(document, layer, "offsety", &found.offset_y) ||
        !multiply_parallax(document, layer, "parallaxx", &found.parallax[AXIS_X]) ||
        !multiply_parallax(document, layer, "parallaxy", &found.parallax[AXIS_Y]))
        return false;
    /* Most tile objects are a game's actors, but those with parallax can only be scenery. */
    const bool scenery = field_is(layer, "type", "objectgroup") &&
                         shows_object_with(layer, "gid") &&
                         (named || found.parallax[AXIS_X] != 1 || found.parallax[AXIS_Y] != 1);
    const size_t count = survey->count;
    if (group && !survey_group(surveying, found)) return false;
    if (found.role != LAYER_MASK && (found.shown || survey->count > count))
        warn_of_losses(document, layer, scenery);
    for (Axis axis = AXIS_X; tiles && axis < AXES; axis++) {
        const int32_t offset = axis == AXIS_X ? found.offset_x : found.offset_y;
        survey->least_offset[axis] = MIN(survey->least_offset[axis], offset);
        survey->most_offset[axis] = MAX(survey->most_offset[axis], offset);
    }
    const bool image = field_is(layer, "type", "imagelayer") && *field_text(layer, "image");
    if (!found.shown || !(tiles || image || scenery)) return true;
    if (count == TILED_MAX_LAYERS)
        return document_refuse(document, "shows more than the limit of %d layers. Merge some.",
                               TILED_MAX_LAYERS);
    survey->layers[survey->count++] = found;
    return true;
}

static bool survey_group(const Surveying *surveying, FoundLayer group) {
    Job *job = surveying->document->job;
    const json_t *layers = json_object_get(group.layer, "layers");
    Siblings siblings = {0};
    bool read = list_siblings(&siblings, layers, job);
    for (size_t k = 0; read && k < json_array_size(layers); k++) {
        FoundLayer found = group;
        found.layer = json_array_get(layers, k);
        read = job_continues(job) && survey_layer(surveying, found, &siblings);
    }
    memo_free(&siblings.layers);
    buffer_free(&siblings.name);
    return read;
}

bool survey_layers(const Document *document, const json_t *root, LayerSurvey *survey) {
    *survey = (LayerSurvey){0};
    Surveying surveying = {document, survey};
    const FoundLayer all = {root, .parallax = {1, 1}, .visible = true,
                            .shown = !document->choice->layer_count};
    if (!names_find(document, root, &surveying.names) || !survey_group(&surveying, all))
        return false;
    if (!survey->count)
        document_warn(document, "there is no visible tile layer or image, so the plane is empty.");
    return true;
}
