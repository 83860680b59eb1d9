#include "api/spec/read.h"
#include "api/spec/shape.h"

#define COLOR_PATTERN "^#[0-9a-fA-F]{6}$"

static json_t *shape_schema(const Shape *shape, const char *kind);

/* So that 2 is not written as 2.0. */
static json_t *number(double value) {
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *reference(const char *name) {
    return json_pack("{s:s+}", "$ref", "#/$defs/", name);
}

static json_t *names(const char *const *choices) {
    json_t *list = json_array();
    for (; *choices; choices++) json_array_append_new(list, json_string(*choices));
    return list;
}

static json_t *bounded(const char *type, const Field *field) {
    if (field->step && field->min + field->step == field->max)
        return json_pack("{s:s, s:[oo]}", "type", type, "enum", number(field->min),
                         number(field->max));
    return json_pack("{s:s, s:o, s:o, s:o*}", "type", type, "minimum", number(field->min),
                     "maximum", number(field->max), "multipleOf",
                     field->step ? number(field->step) : NULL);
}

static json_t *list_of(json_t *items, double least, double most) {
    return json_pack("{s:s, s:o, s:o, s:o*}", "type", "array", "items", items, "minItems",
                     number(least), "maxItems", most > 0 ? number(most) : NULL);
}

/* The range that suits a slider binds nothing, so it is a definition that nothing refers to. Strict
 * validators would refuse a keyword of our own. */
static json_t *value_schema(const Field *field) {
    json_t *schema = reference(field->per_line ? "spanValue" : "value");
    json_object_set_new(schema, "$defs",
                        json_pack("{s:{s:o, s:o}}", "slider", "minimum", number(field->min),
                                  "maximum", number(field->max)));
    return schema;
}

static json_t *variables_schema(void) {
    return json_pack("{s:s, s:i, s:{s:s, s:i}, s:{s:[oo]}}", "type", "object", "maxProperties",
                     VARIABLES_MAX, "propertyNames", "pattern", "^[A-Za-z][A-Za-z0-9_]*$",
                     "maxLength", VARIABLE_MAX_NAME, "additionalProperties", "anyOf",
                     reference("value"), reference("input"));
}

static json_t *type_schema(const Field *field) {
    switch (field->kind) {
    case FIELD_BOOLEAN: return json_pack("{s:s}", "type", "boolean");
    case FIELD_INTEGER: return bounded("integer", field);
    case FIELD_NUMBER: return bounded("number", field);
    case FIELD_CHOICE:
        return json_pack("{s:s, s:o}", "type", "string", "enum", names(field->choices));
    case FIELD_FRAMES:
        return json_pack("{s:[o{s:s}]}", "anyOf", bounded("integer", field), "const", "loop");
    case FIELD_COLOR: return reference("color");
    case FIELD_ENTRY: return reference("paletteEntry");
    case FIELD_FILE: return reference("file");
    case FIELD_LINES:
        return list_of(
            json_pack("{s:[oo]}", "anyOf", bounded("integer", field), reference("value")), 2, 2);
    case FIELD_VARIABLES: return variables_schema();
    case FIELD_RANGE:
    case FIELD_SIZE: return list_of(bounded("integer", field), 2, 2);
    case FIELD_VALUE: return value_schema(field);
    case FIELD_SWITCH: return reference("switch");
    case FIELD_ROWS: return reference("tileRows");
    case FIELD_OBJECT:
        return field->shape == &EFFECT_SHAPE ? reference("effect")
                                             : shape_schema(field->shape, NULL);
    case FIELD_LIST: return list_of(type_schema(field->item), field->min, field->max);
    default: return json_pack("{s:s}", "type", "string");
    }
}

static json_t *fallback(const Field *field) {
    switch (field->kind) {
    case FIELD_BOOLEAN:
    case FIELD_SWITCH: return json_boolean(field->fallback);
    case FIELD_CHOICE:
        return field->unset ? NULL : json_string(field->choices[(int)field->fallback]);
    case FIELD_COLOR: return json_string("#000000");
    case FIELD_ENTRY: return json_string("backdrop");
    case FIELD_INTEGER: return field->unset ? NULL : number(field->fallback);
    case FIELD_NUMBER:
    case FIELD_FRAMES:
    case FIELD_VALUE: return number(field->fallback);
    default: return NULL;
    }
}

static json_t *field_schema(const Field *field) {
    json_t *schema = type_schema(field), *usual = fallback(field);
    json_object_set_new(schema, "description", json_string(field->description));
    if (usual && (field->required || field->unset))
        json_object_set_new(schema, "examples", json_pack("[o]", usual));
    else if (usual)
        json_object_set_new(schema, "default", usual);
    return schema;
}

/* `kind` names the shape where it is one of its base's kinds. */
static json_t *shape_schema(const Shape *shape, const char *kind) {
    if (shape->kinds) {
        json_t *kinds = json_array();
        for (size_t k = 0; shape->fields->choices[k]; k++)
            json_array_append_new(kinds, shape_schema(shape->kinds[k], shape->fields->choices[k]));
        return json_pack("{s:s, s:o}", "description", shape->description, "oneOf", kinds);
    }
    json_t *properties = json_object(), *required = json_array();
    const Field *field = NULL;
    for (size_t k = 0; (field = shape_field(shape, k)); k++) {
        json_object_set_new(properties, field->name,
                            kind && k == 0 ? json_pack("{s:s}", "const", kind)
                                           : field_schema(field));
        if (field->required) json_array_append_new(required, json_string(field->name));
    }
    json_t *schema = json_pack("{s:s*, s:s*, s:s, s:o, s:o, s:b}", "title", kind, "description",
                               shape->description, "type", "object", "properties", properties,
                               "required", required, "additionalProperties", false);
    rules_describe(shape, schema);
    return schema;
}

static json_t *any_of(json_t *first, json_t *second) {
    return json_pack("{s:[oo]}", "anyOf", first, second);
}

static json_t *of_type(const char *type) {
    return json_pack("{s:s}", "type", type);
}

static json_t *tuple(json_t *members) {
    const int count = (int)json_array_size(members);
    return json_pack("{s:s, s:o, s:i, s:i}", "type", "array", "prefixItems", members, "minItems",
                     count, "maxItems", count);
}

static json_t *keyframes_schema(void) {
    json_t *key = any_of(tuple(json_pack("[oo]", of_type("number"), of_type("number"))),
                         tuple(json_pack("[oo{s:o}]", of_type("number"), of_type("number"), "enum",
                                         names(EASE_NAMES))));
    return json_pack("{s:s, s:{s:o, s:{s:s, s:s}}, s:[s], s:b}", "type", "object", "properties",
                     "keys", list_of(key, 1, 0), "by", "type", "string", "description",
                     "An expression that takes the frame's place.", "required", "keys",
                     "additionalProperties", false);
}

static json_t *definitions(void) {
    const Field tile = {.min = -1, .max = BLOCK_ID_MASK - 1}, index = {.max = CRAM_ENTRIES - 1};
    json_t *cell = any_of(bounded("integer", &tile), list_of(bounded("integer", &tile), 1, 0));
    json_t *all = json_object();
    json_object_set_new(all, "value",
                        json_pack("{s:[o{s:s, s:i}o]}", "anyOf", of_type("number"), "type",
                                  "string", "maxLength", EXPRESSION_MAX_LENGTH,
                                  keyframes_schema()));
    json_object_set_new(all, "spanValue",
                        any_of(reference("value"), list_of(of_type("number"), 1, 0)));
    json_object_set_new(all, "switch", any_of(of_type("boolean"), reference("value")));
    json_object_set_new(all, "color",
                        json_pack("{s:s, s:s}", "type", "string", "pattern", COLOR_PATTERN));
    json_object_set_new(all, "paletteEntry",
                        json_pack("{s:[o{s:s}o]}", "anyOf", reference("color"), "const", "backdrop",
                                  bounded("integer", &index)));
    json_object_set_new(all, "file", of_type("string"));
    json_object_set_new(all, "tileRows", list_of(list_of(cell, 1, 0), 1, 0));
    json_object_set_new(all, "input", shape_schema(&INPUT_SHAPE, NULL));
    json_object_set_new(all, "effect", shape_schema(&EFFECT_SHAPE, NULL));
    return all;
}

json_t *spec_schema(void) {
    json_t *schema =
        json_pack("{s:s, s:s}", "$schema", "https://json-schema.org/draft/2020-12/schema", "title",
                  "scrolld spec");
    json_object_update_new(schema, shape_schema(&SPEC_SHAPE, NULL));
    json_object_set_new(schema, "$defs", definitions());
    return schema;
}
