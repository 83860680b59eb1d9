#include "api/spec/read.h"

#include "api/json_text.h"
#include "api/spec/parts.h"
#include "api/spec/scalars.h"
#include "api/spec/shape.h"
#include "support/nearest.h"

#include <string.h>

_Static_assert(sizeof(Axis) == sizeof(int32_t), "choices are stored as 32-bit numbers");

static bool read_field(Reader *reader, const Field *field, json_t *json, const char *pointer,
                       void *target);

static void store_integer(void *target, int32_t integer) {
    memcpy(target, &integer, sizeof integer);
}

static void set_defaults(const Shape *shape, void *object) {
    const Field *field = NULL;
    for (size_t k = 0; (field = shape_field(shape, k)); k++) {
        void *target = (char *)object + field->offset;
        switch (field->kind) {
        case FIELD_INTEGER:
        case FIELD_CHOICE:
        case FIELD_FRAMES: store_integer(target, (int32_t)field->fallback); break;
        case FIELD_NUMBER: *(double *)target = field->fallback; break;
        case FIELD_VALUE:
        case FIELD_SWITCH: ((Value *)target)->number = field->fallback; break;
        case FIELD_OBJECT: set_defaults(field->shape, target); break;
        default: break;
        }
    }
}

static bool check_keys(Reader *reader, const Shape *shape, json_t *json, const char *pointer) {
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(json, key, member) {
        const Field *field = NULL;
        for (size_t k = 0; (field = shape_field(shape, k)) && strcmp(field->name, key) != 0;) k++;
        if (field) continue;
        Nearest nearest = {.typed = key};
        const char *all = "";
        for (size_t k = 0; (field = shape_field(shape, k)); k++) {
            nearest_consider(&nearest, field->name);
            all = arena_printf(reader->arena, "%s%s%s", all, k ? ", " : "", field->name);
        }
        return job_refuse(reader->job, pointer_to_key(reader, pointer, key),
                          "There is no key \"%.40s\" in %s.%s Its keys are: %s.", key, shape->name,
                          suggest(nearest, "\"", "\"").text, all);
    }
    return true;
}

static bool read_member(Reader *reader, const Shape *shape, const Field *field, json_t *json,
                        const char *pointer, void *object) {
    json_t *member = json_object_get(json, field->name);
    if (member)
        return read_field(reader, field, member, pointer_to_key(reader, pointer, field->name),
                          (char *)object + field->offset);
    return !field->required || job_refuse(reader->job, pointer, "\"%s\" is missing from %s. %s",
                                          field->name, shape->name, field->description);
}

bool read_object(Reader *reader, const Shape *shape, json_t *json, const char *pointer,
                 void *object) {
    if (!json_is_object(json)) return refuse_kind(reader, json, pointer, "an object, {...}");
    if (shape->keeps_pointer) *(const char **)object = pointer;
    const Shape *general = shape;
    if (shape->kinds) {
        if (!read_member(reader, shape, shape->fields, json, pointer, object)) return false;
        int32_t kind = 0;
        memcpy(&kind, (char *)object + shape->fields->offset, sizeof kind);
        shape = shape->kinds[kind];
    }
    set_defaults(shape, object);
    if (!check_keys(reader, shape, json, pointer)) return false;
    const Field *field = NULL;
    for (size_t k = 0; (field = shape_field(shape, k)); k++)
        if (!read_member(reader, shape, field, json, pointer, object)) return false;
    return rules_check(reader, shape, json, pointer) &&
           (!general->finish || general->finish(reader, shape, json, object));
}

static bool read_list(Reader *reader, const Field *field, json_t *json, const char *pointer,
                      void *target) {
    const size_t count = json_array_size(json);
    if (!json_is_array(json) || (double)count < field->min || (double)count > field->max)
        return refuse_kind(reader, json, pointer,
                           arena_printf(reader->arena, "a list, [...], of %.0f to %.0f items",
                                        field->min, field->max));
    const LIST_OF(char) list = {arena_zeroed(reader->arena, count, field->item_size), count};
    memcpy(target, &list, sizeof list);
    for (size_t k = 0; k < count; k++)
        if (!read_field(reader, field->item, json_array_get(json, k),
                        pointer_to_item(reader, pointer, k), list.items + k * field->item_size))
            return false;
    return true;
}

static bool read_pair(Reader *reader, const Field *field, json_t *json, const char *pointer,
                      void *target) {
    const bool is_range = field->kind == FIELD_RANGE;
    if (json_array_size(json) != 2)
        return refuse_kind(reader, json, pointer, is_range ? "[first, last]" : "[width, height]");
    /* A range's real end depends on the screen, so its shape checks that. */
    const Field any = {.min = INT32_MIN, .max = INT32_MAX};
    int32_t pair[2];
    for (size_t k = 0; k < 2; k++)
        if (!read_integer(reader, is_range ? &any : field, json_array_get(json, k),
                          pointer_to_item(reader, pointer, k), &pair[k]))
            return false;
    if (is_range)
        *(Range *)target = (Range){true, pair[0], pair[1]};
    else
        *(Size *)target = (Size){true, pair[0], pair[1]};
    return true;
}

static bool read_frames(Reader *reader, const Field *field, json_t *json, const char *pointer,
                        int32_t *frames) {
    const double most = fmin(field->max, reader->job->limits->last_frame + 1.0);
    *frames = FRAMES_LOOP;
    if (json_is_string(json) && strcmp(json_string_value(json), "loop") == 0) return true;
    if (!is_whole(json, field->min, most))
        return refuse_kind(
            reader, json, pointer,
            arena_printf(reader->arena, "\"loop\" or a whole number from 1 to %.0f", most));
    *frames = (int32_t)json_number_value(json);
    return true;
}

static bool read_field(Reader *reader, const Field *field, json_t *json, const char *pointer,
                       void *target) {
    const char *text = json_string_value(json);
    int32_t choice = 0;
    switch (field->kind) {
    case FIELD_NOTE: return text || refuse_kind(reader, json, pointer, "text");
    case FIELD_TEXT:
        if (!text) return refuse_kind(reader, json, pointer, "text");
        *(const char **)target = arena_copy(reader->arena, text, strlen(text) + 1);
        return true;
    case FIELD_BOOLEAN:
        *(bool *)target = json_is_true(json);
        return json_is_boolean(json) || refuse_kind(reader, json, pointer, "true or false");
    case FIELD_CHOICE:
        if (!read_choice(reader, field->choices, json, pointer, &choice)) return false;
        store_integer(target, choice);
        return true;
    case FIELD_FILE:
        if (!text) return refuse_kind(reader, json, pointer, "the name of a file");
        return files_fetch(reader->files, text, pointer, reader->arena, target, reader->job);
    case FIELD_INTEGER: return read_integer(reader, field, json, pointer, target);
    case FIELD_NUMBER: return read_number(reader, field, json, pointer, target);
    case FIELD_FRAMES: return read_frames(reader, field, json, pointer, target);
    case FIELD_COLOR: return read_color(reader, json, pointer, target);
    case FIELD_ENTRY: return read_entry(reader, json, pointer, target);
    case FIELD_LINES: return read_lines(reader, json, pointer, target);
    case FIELD_VARIABLES: return read_variables(reader, json, pointer);
    case FIELD_RANGE:
    case FIELD_SIZE: return read_pair(reader, field, json, pointer, target);
    case FIELD_VALUE:
    case FIELD_SWITCH: return read_value(reader, field, json, pointer, target);
    case FIELD_OBJECT: return read_object(reader, field->shape, json, pointer, target);
    case FIELD_LIST: return read_list(reader, field, json, pointer, target);
    default: return true;
    }
}

const Spec *spec_read_setting(Span text, const char *settings, const FileSource *files,
                              Arena *arena, Job *job) {
    json_t *json = json_text_parse(text, "The spec", NULL, job);
    if (!json) return NULL;
    Reader reader = {arena_zeroed(arena, 1, sizeof(Spec)), files, arena, job, settings};
    const bool read =
        read_object(&reader, &SPEC_SHAPE, json, "", reader.spec) && check_settings(&reader);
    tiled_cache_free(&reader.tiled);
    json_decref(json);
    return read ? reader.spec : NULL;
}

const Spec *spec_read(Span text, const FileSource *files, Arena *arena, Job *job) {
    return spec_read_setting(text, NULL, files, arena, job);
}
