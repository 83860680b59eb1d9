#include "api/spec/scalars.h"

#include "support/nearest.h"

#include <stdlib.h>
#include <string.h>

static const char *described(Reader *reader, json_t *json) {
    switch (json_typeof(json)) {
    case JSON_OBJECT: return "an object";
    case JSON_ARRAY: return arena_printf(reader->arena, "a list of %zu", json_array_size(json));
    case JSON_STRING:
        return arena_printf(reader->arena, "the text \"%.40s\"", json_string_value(json));
    case JSON_TRUE: return "true";
    case JSON_FALSE: return "false";
    case JSON_NULL: return "null";
    default: return arena_printf(reader->arena, "%.12g", json_number_value(json));
    }
}

bool refuse_kind(Reader *reader, json_t *json, const char *pointer, const char *wanted) {
    return job_refuse(reader->job, pointer, "%s must be %s, not %s.", *pointer ? "This" : "A spec",
                      wanted, described(reader, json));
}

const char *pointer_to_key(Reader *reader, const char *parent, const char *key) {
    char escaped[128];
    size_t length = 0;
    for (; *key && length < sizeof escaped - 2; key++) {
        if (*key == '~' || *key == '/') escaped[length++] = '~';
        escaped[length++] = (char)(*key == '~' ? '0' : *key == '/' ? '1' : *key);
    }
    return arena_printf(reader->arena, "%s/%.*s", parent, (int)length, escaped);
}

const char *pointer_to_item(Reader *reader, const char *parent, size_t index) {
    return arena_printf(reader->arena, "%s/%zu", parent, index);
}

bool is_whole(json_t *json, double min, double max) {
    const double number = json_number_value(json);
    return json_is_number(json) && number == floor(number) && number >= min && number <= max;
}

static const char *integers_wanted(Reader *reader, const Field *field) {
    Arena *arena = reader->arena;
    if (field->min == field->max) return arena_printf(arena, "%.0f", field->min);
    if (field->min + field->step == field->max)
        return arena_printf(arena, "%.0f or %.0f", field->min, field->max);
    const char *kind =
        field->step ? arena_printf(arena, "multiple of %d", field->step) : "whole number";
    return arena_printf(arena, "a %s from %.0f to %.0f", kind, field->min, field->max);
}

bool read_integer(Reader *reader, const Field *field, json_t *json, const char *pointer,
                  int32_t *integer) {
    const double number = json_number_value(json);
    if (!is_whole(json, field->min, field->max) ||
        (field->step && fmod(number - field->min, field->step) != 0))
        return refuse_kind(reader, json, pointer, integers_wanted(reader, field));
    *integer = (int32_t)number;
    return true;
}

bool read_number(Reader *reader, const Field *field, json_t *json, const char *pointer,
                 double *number) {
    *number = json_number_value(json);
    if (json_is_number(json) && *number >= field->min && *number <= field->max) return true;
    return refuse_kind(
        reader, json, pointer,
        arena_printf(reader->arena, "a number from %g to %g", field->min, field->max));
}

bool read_choice(Reader *reader, const char *const *choices, json_t *json, const char *pointer,
                 int32_t *choice) {
    const char *text = json_string_value(json);
    for (*choice = 0; text && choices[*choice]; ++*choice)
        if (strcmp(choices[*choice], text) == 0) return true;
    const char *all = "one of";
    for (const char *const *name = choices; *name; name++)
        all = arena_printf(reader->arena, "%s%s \"%s\"", all, name == choices ? "" : ",", *name);
    if (!text) return refuse_kind(reader, json, pointer, all);
    return job_refuse(reader->job, pointer, "\"%.40s\" is not %s.%s", text, all,
                      suggest(nearest_among(text, choices), "\"", "\"").text);
}

static bool parse_color(json_t *json, Color *color) {
    const char *text = json_string_value(json);
    if (!text || text[0] != '#' || strspn(text + 1, "0123456789abcdefABCDEF") != 6 || text[7])
        return false;
    const unsigned long rgb = strtoul(text + 1, NULL, 16);
    *color = color_from_rgb((uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb);
    return true;
}

bool read_color(Reader *reader, json_t *json, const char *pointer, Color *color) {
    return parse_color(json, color) || refuse_kind(reader, json, pointer, "a colour, \"#rrggbb\"");
}

bool read_entry(Reader *reader, json_t *json, const char *pointer, EntrySpec *entry) {
    *entry = (EntrySpec){.pointer = pointer, .by = ENTRY_INDEX};
    if (json_is_string(json) && strcmp(json_string_value(json), "backdrop") == 0) return true;
    if (is_whole(json, 0, CRAM_ENTRIES - 1)) {
        entry->value = (uint16_t)json_number_value(json);
        return true;
    }
    entry->by = ENTRY_COLOR;
    return parse_color(json, &entry->value) ||
           refuse_kind(reader, json, pointer,
                       "a colour of the art (\"#rrggbb\"), \"backdrop\" or an index from 0 to 63");
}
