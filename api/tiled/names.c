#include "api/tiled/names.h"

#include "support/nearest.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>
#include <sys/param.h>

enum { LISTED_BYTES = 300 };

bool layer_is_visible(const json_t *layer) {
    return field_number(layer, "visible", 1) != 0 && field_number(layer, "opacity", 1) != 0;
}

static bool is_priority_suffix(const char *text) {
    return strcasecmp(text, " low") == 0 || strcasecmp(text, " high") == 0;
}

/* 0 for no match. As in rescomp, case need not agree, and a name also means its low and high
 * layers. Of layers that are named alike, hidden ones give way. */
static uint8_t match(const char *name, const json_t *layer, bool visible) {
    const char *own = field_text(layer, "name");
    const size_t length = strlen(name);
    if (strncasecmp(own, name, length) != 0) return 0;
    if (own[length]) return is_priority_suffix(own + length) ? 1 + visible : 0;
    return (uint8_t)((strcmp(own, name) == 0 ? 5 : 3) + visible);
}

static bool match_group(const Document *document, const json_t *group, bool visible,
                        LayerNames *names) {
    const json_t *layers = json_object_get(group, "layers");
    for (size_t at = 0; at < json_array_size(layers); at++) {
        const json_t *layer = json_array_get(layers, at);
        const bool shows = visible && layer_is_visible(layer);
        for (size_t k = 0; k < document->choice->layer_count; k++)
            names->best[k] = MAX(names->best[k], match(document->choice->layers[k], layer, shows));
        if (!job_continues(document->job) || !match_group(document, layer, shows, names))
            return false;
    }
    return true;
}

static void list_names(const json_t *group, Nearest *nearest, Buffer *list, const Job *job) {
    const json_t *layers = json_object_get(group, "layers");
    for (size_t k = 0; k < json_array_size(layers) && !job_expired(job); k++) {
        const char *name = field_text(json_array_get(layers, k), "name");
        nearest_consider(nearest, name);
        if (list->size < LISTED_BYTES)
            buffer_printf(list, "%s\"%.40s\"", list->size ? ", " : "", name);
        list_names(json_array_get(layers, k), nearest, list, job);
    }
}

bool names_find(const Document *document, const json_t *root, LayerNames *names) {
    const TiledChoice *choice = document->choice;
    *names = (LayerNames){0};
    if (choice->layer_count && !match_group(document, root, true, names)) return false;
    const uint8_t *missing = memchr(names->best, 0, choice->layer_count);
    if (!missing) return true;
    const size_t index = (size_t)(missing - names->best);
    Nearest nearest = {.typed = choice->layers[index]};
    Buffer list = {0};
    list_names(root, &nearest, &list, document->job);
    job_record_problem(document->job, PROBLEM_IMPOSSIBLE,
                       arena_printf(document->arena, "%s/%zu", choice->layers_pointer, index),
                       "The map has no layer or group \"%.80s\".%s It has %s.", nearest.typed,
                       suggest(nearest, "\"", "\"").text, list.size ? (char *)list.data : "none");
    buffer_free(&list);
    return false;
}

bool names_mean(const Document *document, const LayerNames *names, const json_t *layer,
                bool visible) {
    for (size_t k = 0; k < document->choice->layer_count; k++)
        if (match(document->choice->layers[k], layer, visible) == names->best[k]) return true;
    return false;
}

char plane_named_by(const json_t *layer, char otherwise) {
    static const char *const STEMS[] = {"layer", "plane", "plan", "bg", ""};
    for (size_t k = 0; k < COUNT_OF(STEMS); k++) {
        const char *rest = field_text(layer, "name");
        if (strncasecmp(rest, STEMS[k], strlen(STEMS[k])) != 0) continue;
        rest += strlen(STEMS[k]);
        rest += strspn(rest, " _-");
        const char plane = (char)tolower((unsigned char)*rest);
        if ((plane == 'a' || plane == 'b') && (!rest[1] || is_priority_suffix(rest + 1)))
            return plane;
    }
    return otherwise;
}
