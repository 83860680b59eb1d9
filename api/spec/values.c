#include "api/spec/parts.h"

#include "api/spec/scalars.h"

#include <string.h>

const char *const EASE_NAMES[] = {"linear", "in",     "in-cubic", "out", "in-out",
                                  "step",   "bounce", "elastic",  NULL};

/* As the value itself, or as what drives its keyframes. */
static bool read_expression(Reader *reader, const Field *field, json_t *json, const char *pointer,
                            Value *value) {
    const Spec *spec = reader->spec;
    const Vocabulary names = {USES_T | field->uses, spec->variables.items, spec->variables.count};
    value->expression =
        expression_compile(json_string_value(json), names, pointer, reader->arena, reader->job);
    if (!value->expression) return false;
    if (value->expression->uses & USES_TIME) value->varies |= VARIES_IN_TIME;
    if (value->expression->uses & USES_SPAN) value->varies |= VARIES_IN_SPAN;
    const Scope anywhere = {.count = 1, .kind = SPAN_OF_NOTHING};
    return value->varies || value_settle(value, &anywhere, reader->arena, reader->job);
}

static bool read_key(Reader *reader, json_t *json, const char *pointer, Keyframe *key) {
    json_t *frame = json_array_get(json, 0), *number = json_array_get(json, 1);
    if (!json_is_number(frame) || !json_is_number(number) || json_array_size(json) > 3)
        return refuse_kind(reader, json, pointer,
                           "[frame, value] or [frame, value, ease], with plain numbers");
    int32_t ease = EASE_LINEAR;
    if (json_array_size(json) == 3 && !read_choice(reader, EASE_NAMES, json_array_get(json, 2),
                                                   pointer_to_item(reader, pointer, 2), &ease))
        return false;
    *key = (Keyframe){json_number_value(frame), json_number_value(number), (Ease)ease};
    return true;
}

static bool read_keyframes(Reader *reader, const Field *field, json_t *json, Value *value) {
    const char *name = NULL;
    json_t *list = NULL;
    json_object_foreach(json, name, list) {
        if (strcmp(name, "keys") != 0 && strcmp(name, "by") != 0)
            return job_refuse(reader->job, pointer_to_key(reader, value->pointer, name),
                              "Keyframes have no key \"%.40s\". They have \"keys\" and \"by\".",
                              name);
    }
    list = json_object_get(json, "keys");
    const char *pointer = list ? pointer_to_key(reader, value->pointer, "keys") : value->pointer;
    value->count = json_array_size(list);
    if (value->count == 0)
        return job_refuse(reader->job, pointer,
                          "Keyframes need a list of keys, as in {\"keys\": [[0, 0], [60, 96]]}.");
    Keyframe *keys = arena_zeroed(reader->arena, value->count, sizeof *keys);
    for (size_t k = 0; k < value->count; k++) {
        const char *place = pointer_to_item(reader, pointer, k);
        if (!read_key(reader, json_array_get(list, k), place, &keys[k])) return false;
        if (k > 0 && keys[k].frame < keys[k - 1].frame)
            return job_refuse(reader->job, place,
                              "Keys must be in rising order of frame, but %g follows %g.",
                              keys[k].frame, keys[k - 1].frame);
    }
    value->kind = VALUE_KEYFRAMES;
    value->keys = keys;
    json_t *driver = json_object_get(json, "by");
    if (driver) {
        pointer = pointer_to_key(reader, value->pointer, "by");
        return json_is_string(driver)
                   ? read_expression(reader, field, driver, pointer, value)
                   : refuse_kind(reader, driver, pointer, "an expression such as \"cam_x\"");
    }
    value->varies = VARIES_IN_TIME;
    reader->spec->last_keyframe = fmax(reader->spec->last_keyframe, keys[value->count - 1].frame);
    return true;
}

static bool read_array(Reader *reader, json_t *json, Value *value) {
    value->count = json_array_size(json);
    double *items = arena_zeroed(reader->arena, value->count, sizeof *items);
    for (size_t k = 0; k < value->count; k++) {
        json_t *item = json_array_get(json, k);
        if (!json_is_number(item))
            return refuse_kind(reader, item, pointer_to_item(reader, value->pointer, k),
                               json_is_array(item) ? "a number (keyframes go in {\"keys\": [...]})"
                                                   : "a number");
        items[k] = json_number_value(item);
    }
    value->kind = VALUE_ARRAY;
    value->varies = VARIES_IN_SPAN;
    value->items = items;
    return true;
}

bool read_value(Reader *reader, const Field *field, json_t *json, const char *pointer,
                Value *value) {
    *value = (Value){.pointer = pointer, .number = json_number_value(json) + json_is_true(json)};
    if (json_is_number(json) || (json_is_boolean(json) && field->kind == FIELD_SWITCH)) return true;
    if (json_is_string(json)) {
        value->kind = VALUE_EXPRESSION;
        return read_expression(reader, field, json, pointer, value);
    }
    if (json_is_object(json)) return read_keyframes(reader, field, json, value);
    if (json_is_array(json) && field->per_line) return read_array(reader, json, value);
    return refuse_kind(reader, json, pointer,
                       "a number, an expression such as \"t / 2\", or {\"keys\": [...]}");
}
