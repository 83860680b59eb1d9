#include "api/spec/parts.h"

#include "api/spec/scalars.h"
#include "support/nearest.h"

#include <stdlib.h>
#include <string.h>

#define SMALLEST_STEP 1e-9

static bool finish_input(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape, (void)json;
    Variable *input = object;
    input->is_input = true;
    if (!input->value.pointer) input->value.number = input->min;
    if (input->min > input->max)
        return job_refuse(reader->job, input->pointer, "\"min\", %g, is more than \"max\", %g.",
                          input->min, input->max);
    return input->min == input->max ||
           input_from(input, input->min) < input_from(input, input->max) ||
           job_refuse(reader->job, input->pointer,
                      "In steps of %g, this input is always %g. Give it a smaller \"step\".",
                      input->step, input_from(input, input->min));
}

#define BOUND(member, description_)                                                                \
    KEY(#member, NUMBER, Variable, member, description_),                                          \
        .required = true, .min = -POSITION_LIMIT, .max = POSITION_LIMIT

const Shape INPUT_SHAPE = {
    "an input", "A variable that a game decides.",
    FIELDS({BOUND(min, "It is the least that the input can be.")},
           {BOUND(max, "It is the most that the input can be."), .fallback = 10},
           {KEY("step", NUMBER, Variable, step, "The input is always a multiple of this."),
            .min = SMALLEST_STEP, .max = POSITION_LIMIT, .fallback = 1},
           {KEY("value", VALUE, Variable, value,
                "Stands in for the game in previews; by default min."),
            .max = 10, .uses = USES_CAMERA, .unset = true},
           {KEY("description", TEXT, Variable, description, "What it does.")}),
    .keeps_pointer = true, .finish = finish_input};

typedef struct {
    Span name;
    double number;
} Setting;

/* Reads the "name:number" at *text, and moves on past its comma. */
static bool next_setting(const char **text, Setting *setting) {
    const char *at = *text + strspn(*text, " ");
    setting->name = (Span){(const uint8_t *)at, strcspn(at, ":=, ")};
    at += setting->name.size;
    at += strspn(at, " ");
    if (!setting->name.size || (*at != ':' && *at != '=')) return false;
    char *end = NULL;
    setting->number = strtod(++at, &end);
    const char *after = end + strspn(end, " ");
    if (end == at || !isfinite(setting->number) || (*after && *after != ',')) return false;
    *text = after + (*after == ',');
    return true;
}

/* The first setting of that name in the text, which may be NULL. */
static bool find_setting(const char *text, Span name, Setting *setting) {
    while (text && next_setting(&text, setting))
        if (span_equal(setting->name, name)) return true;
    return false;
}

static const Variable *variable_named(const Spec *spec, Span name) {
    for (size_t k = 0; k < spec->variables.count; k++)
        if (span_equal(span_of_text(spec->variables.items[k].name), name))
            return &spec->variables.items[k];
    return NULL;
}

static bool refuse_setting(Reader *reader, Span name) {
    const Spec *spec = reader->spec;
    Nearest nearest = {.typed = arena_printf(reader->arena, "%.*s", (int)name.size, name.data)};
    const char *all = spec->variables.count ? "It has" : "It has no \"vars\"";
    for (size_t k = 0; k < spec->variables.count; k++) {
        nearest_consider(&nearest, spec->variables.items[k].name);
        all = arena_printf(reader->arena, "%s%s %s", all, k ? "," : ":",
                           spec->variables.items[k].name);
    }
    return job_refuse(
        reader->job, NULL,
        "The option \"set\" names \"%.40s\", which is no variable of this spec.%s %s.",
        nearest.typed, suggest(nearest, "\"", "\"").text, all);
}

bool check_settings(Reader *reader) {
    Setting setting, again;
    for (const char *text = reader->settings; text && *text;) {
        if (!next_setting(&text, &setting))
            return job_refuse(reader->job, NULL,
                              "The option \"set\" takes names and numbers, such as "
                              "wind:2.5,tide:100, and cannot read \"%.40s\".",
                              text);
        const Variable *variable = variable_named(reader->spec, setting.name);
        if (!variable) return refuse_setting(reader, setting.name);
        if (find_setting(text, setting.name, &again))
            return job_refuse(reader->job, NULL, "The option \"set\" names \"%s\" twice. Keep one.",
                              variable->name);
        if (variable->is_input &&
            (setting.number < variable->min || setting.number > variable->max))
            job_warn(reader->job, "input-clamped",
                     "The input \"%s\" goes from %g to %g, so %g counts as %g.", variable->name,
                     variable->min, variable->max, setting.number,
                     input_from(variable, setting.number));
    }
    return true;
}

/* A variable that waits for those that it names to be read. */
typedef struct Waiting {
    const char *name;
    const struct Waiting *named_by;
} Waiting;

typedef struct {
    Reader *reader;
    json_t *all;
    const char *pointer;
} Variables;

static bool read_variable(const Variables *variables, Waiting waiting);

/* Reads the variables that the expressions in `json` name. */
static bool read_named(const Variables *variables, json_t *json, const Waiting *waiting) {
    if (json_is_object(json))
        return read_named(variables, json_object_get(json, "value"), waiting) &&
               read_named(variables, json_object_get(json, "by"), waiting);
    if (!json_is_string(json) || json_string_length(json) > EXPRESSION_MAX_LENGTH) return true;
    for (Span name = expression_next_name(json_string_value(json)); name.size;
         name = expression_next_name((const char *)name.data + name.size)) {
        const char *key = NULL;
        json_t *member = NULL;
        json_object_foreach(variables->all, key, member) {
            if (span_equal(span_of_text(key), name) &&
                !read_variable(variables, (Waiting){key, waiting}))
                return false;
        }
    }
    return true;
}

static bool check_for_circle(const Variables *variables, const Waiting *waiting) {
    Reader *reader = variables->reader;
    const Waiting *earlier = waiting->named_by;
    while (earlier && strcmp(earlier->name, waiting->name) != 0) earlier = earlier->named_by;
    if (!earlier) return true;
    const char *circle = waiting->name;
    for (const Waiting *link = waiting; link != earlier; link = link->named_by)
        circle = arena_printf(reader->arena, "%s needs %s", link->named_by->name, circle);
    return job_refuse(reader->job, pointer_to_key(reader, variables->pointer, waiting->name),
                      "This variable depends on itself, in a circle: %s.", circle);
}

static bool read_definition(Reader *reader, json_t *json, Variable *variable) {
    const bool has_keys = json_object_get(json, "keys") != NULL;
    if (json_is_object(json) && !has_keys)
        return read_object(reader, &INPUT_SHAPE, json, variable->pointer, variable);
    /* Only an expression can be written out where it is named. */
    const Field field = {.kind = FIELD_VALUE, .uses = USES_CAMERA | (has_keys ? 0 : USES_SPAN)};
    return read_value(reader, &field, json, variable->pointer, &variable->value);
}

static bool read_variable(const Variables *variables, Waiting waiting) {
    Reader *reader = variables->reader;
    Spec *spec = reader->spec;
    const Span name = span_of_text(waiting.name);
    json_t *json = json_object_get(variables->all, waiting.name);
    if (variable_named(spec, name)) return true;
    if (!check_for_circle(variables, &waiting) || !read_named(variables, json, &waiting))
        return false;
    Variable *variable = &spec->variables.items[spec->variables.count];
    variable->pointer = pointer_to_key(reader, variables->pointer, waiting.name);
    variable->name = arena_copy(reader->arena, waiting.name, name.size + 1);
    const double last_keyframe = spec->last_keyframe;
    if (!read_definition(reader, json, variable)) return false;
    Setting setting;
    if (find_setting(reader->settings, name, &setting)) {
        variable->value = (Value){.pointer = variable->pointer, .number = setting.number};
        variable->is_set = true;
        spec->last_keyframe = last_keyframe;
    }
    spec->variables.count++;
    return true;
}

static bool check_name(Reader *reader, const char *name, const char *pointer) {
    const size_t length = strlen(name);
    if (!length || length > VARIABLE_MAX_NAME || expression_next_name(name).size != length)
        return job_refuse(reader->job, pointer,
                          "A variable's name is a letter and then up to %d letters, digits or _.",
                          VARIABLE_MAX_NAME - 1);
    return !expression_is_built_in(name) ||
           job_refuse(reader->job, pointer,
                      "\"%s\" already means something in expressions. Choose another name.", name);
}

bool read_variables(Reader *reader, json_t *json, const char *pointer) {
    Spec *spec = reader->spec;
    const size_t count = json_object_size(json);
    if (!json_is_object(json))
        return refuse_kind(reader, json, pointer, "an object, such as {\"tide\": \"t / 2\"}");
    if (count > VARIABLES_MAX)
        return job_refuse(reader->job, pointer, "There are %zu variables, and the limit is %d.",
                          count, VARIABLES_MAX);
    const Variables variables = {reader, json, pointer};
    spec->variables.items = arena_zeroed(reader->arena, count, sizeof(Variable));
    const char *name = NULL;
    json_t *member = NULL;
    json_object_foreach(json, name, member) {
        if (!check_name(reader, name, pointer_to_key(reader, pointer, name))) return false;
    }
    uint32_t written = 0;
    json_object_foreach(json, name, member) {
        if (!read_variable(&variables, (Waiting){name, NULL})) return false;
        const Variable *read = variable_named(spec, span_of_text(name));
        spec->variables.items[read - spec->variables.items].written = written++;
    }
    return true;
}
