#include "api/spec/scalars.h"
#include "api/spec/shape.h"

/* The first of `keys` that the object has; the list's end if it has none. */
static const char *const *first_given(json_t *json, const char *const *keys) {
    while (*keys && !json_object_get(json, *keys)) keys++;
    return keys;
}

static const char *alternatives(Arena *arena, const char *const *keys) {
    const char *all = arena_printf(arena, "\"%s\"", *keys);
    while (*++keys) all = arena_printf(arena, "%s%s\"%s\"", all, keys[1] ? ", " : " or ", *keys);
    return all;
}

static bool check_rule(Reader *reader, const Shape *shape, const Rule *rule, json_t *json,
                       const char *pointer) {
    const char *const *keys = rule->keys, *const *given = first_given(json, keys);
    const char *second = *given ? *first_given(json, given + 1) : NULL;
    switch (rule->kind) {
    case RULE_RIVALS:
        return !second ||
               job_refuse(reader->job, pointer_to_key(reader, pointer, second),
                          "Give \"%s\" or \"%s\", not both. %s", *given, second, rule->advice);
    case RULE_ONE_OF:
        return (*given && !second) ||
               job_refuse(reader->job, pointer, "Give %s %s, and only one. %s", shape->name,
                          alternatives(reader->arena, keys), rule->advice);
    case RULE_NEEDS:
        return !*given || given == keys ||
               job_refuse(reader->job, pointer_to_key(reader, pointer, *given),
                          "\"%s\" needs \"%s\" beside it. %s", *given, keys[0], rule->advice);
    case RULE_FIXES: {
        const char *text = json_string_value(json_object_get(json, keys[1]));
        return given != keys || !text || span_equal(span_of_text(text), span_of_text(keys[2])) ||
               job_refuse(reader->job, pointer_to_key(reader, pointer, keys[1]),
                          "%s Leave out \"%s\" or \"%s\".", rule->advice, keys[1], keys[0]);
    }
    default:
        return !*given || job_refuse(reader->job, pointer_to_key(reader, pointer, *given),
                                     "%s Leave \"%s\" out.", rule->advice, *given);
    }
}

bool rules_check(Reader *reader, const Shape *shape, json_t *json, const char *pointer) {
    for (const Shape *owner = shape; owner; owner = owner->base)
        for (const Rule *rule = owner->rules; rule && rule->keys; rule++)
            if (!check_rule(reader, shape, rule, json, pointer)) return false;
    return true;
}

/* Starts it as `empty` where the parent has none. */
static json_t *member(json_t *parent, const char *key, json_t *(*empty)(void)) {
    if (!json_object_get(parent, key)) json_object_set_new(parent, key, empty());
    return json_object_get(parent, key);
}

static bool has_property(json_t *schema, const char *key) {
    return json_object_get(json_object_get(schema, "properties"), key) != NULL;
}

/* Beside `key`, `other` must match `allowed`. */
static void restrict_beside(json_t *schema, const char *key, const char *other, json_t *allowed) {
    if (has_property(schema, key) && has_property(schema, other)) {
        json_t *beside = member(member(schema, "dependentSchemas", json_object), key, json_object);
        json_object_set(member(beside, "properties", json_object), other, allowed);
    }
    json_decref(allowed);
}

static void describe_rivals(const char *const *keys, json_t *schema) {
    for (const char *const *key = keys; *key; key++)
        for (const char *const *other = keys; *other; other++)
            if (other != key) restrict_beside(schema, *key, *other, json_false());
}

/* Strict validators want each required key among the same object's properties. */
static json_t *any_required(const char *const *keys) {
    json_t *branches = json_array();
    for (; *keys; keys++)
        json_array_append_new(
            branches, json_pack("{s:{s:b}, s:[s]}", "properties", *keys, true, "required", *keys));
    return json_pack("{s:o}", "anyOf", branches);
}

static void describe_rule(const Rule *rule, json_t *schema) {
    const char *const *keys = rule->keys;
    switch (rule->kind) {
    case RULE_RIVALS: describe_rivals(keys, schema); break;
    case RULE_ONE_OF:
        describe_rivals(keys, schema);
        json_array_append_new(member(schema, "allOf", json_array), any_required(keys));
        break;
    case RULE_NEEDS:
        for (const char *const *key = keys + 1; *key; key++)
            json_array_append_new(
                member(member(schema, "dependentRequired", json_object), *key, json_array),
                json_string(keys[0]));
        break;
    case RULE_FIXES:
        restrict_beside(schema, keys[0], keys[1], json_pack("{s:s}", "const", keys[2]));
        break;
    default:
        for (; *keys; keys++) json_object_del(json_object_get(schema, "properties"), *keys);
    }
}

void rules_describe(const Shape *shape, json_t *schema) {
    for (const Shape *owner = shape; owner; owner = owner->base)
        for (const Rule *rule = owner->rules; rule && rule->keys; rule++)
            describe_rule(rule, schema);
}

static const Field *count_down(const Shape *shape, size_t *index) {
    const Field *inherited = shape->base ? count_down(shape->base, index) : NULL;
    if (inherited) return inherited;
    for (const Field *field = shape->fields; field->name; field++)
        if ((*index)-- == 0) return field;
    return NULL;
}

const Field *shape_field(const Shape *shape, size_t index) {
    return count_down(shape, &index);
}
