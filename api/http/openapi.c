#include "api/http/documents.h"

#include "api/http/answer.h"

#include <string.h>

static json_t *of_type(const char *type) {
    return json_pack("{ss}", "type", type);
}

static json_t *reference(const char *kind, const char *name) {
    return json_pack("{ss+++}", "$ref", "#/components/", kind, "/", name);
}

static json_t *parameter(const char *name, const char *place, const char *help, json_t *schema) {
    return json_pack("{ss ss sb ss so}", "name", name, "in", place, "required",
                     strcmp(place, "path") == 0, "description", help, "schema", schema);
}

static json_t *plain_schema(const Option *option) {
    if (option->kind == OPTION_IS_NUMBER)
        return json_pack("{ss sI sI}", "type", "integer", "minimum", (json_int_t)option->least,
                         "maximum", (json_int_t)option->most);
    if (option->kind == OPTION_IS_TEXT) return of_type("string");
    json_t *choices = json_array();
    for (const char *const *choice = option->choices; *choice; choice++)
        json_array_append_new(choices, json_string(*choice));
    return json_pack("{ss so}", "type", "string", "enum", choices);
}

static json_t *option_schema(const Option *option) {
    if (option != &OPTIONS[OPTION_START]) return plain_schema(option);
    return json_pack("{s[o {ss ss}]}", "oneOf", plain_schema(option), "type", "string", "pattern",
                     "^log:.");
}

static json_t *output_facts(const Output *output) {
    json_t *options = json_array();
    for (unsigned id = 0; id < OPTION_COUNT; id++)
        if (output->options >> id & 1)
            json_array_append_new(options, json_string(OPTIONS[id].name));
    return json_pack("{ss ss so sb sb}", "suffix", output->suffix, "summary", output->help,
                     "options", options, "needs_spec", output->needs_spec, "needs_rom",
                     output->needs_rom);
}

static json_t *suffix_parameter(void) {
    json_t *suffixes = json_array(), *outputs = json_array();
    Buffer help = {0};
    for (const Output *output = OUTPUTS; output < OUTPUTS + OUTPUT_COUNT; output++) {
        json_array_append_new(suffixes, json_string(output->suffix));
        json_array_append_new(outputs, output_facts(output));
        buffer_printf(&help, "- `%s`: %s\n", output->suffix, output->help);
    }
    json_t *made = parameter("suffix", "path", (const char *)help.data,
                             json_pack("{ss so}", "type", "string", "enum", suffixes));
    json_object_set_new(made, "x-outputs", outputs);
    buffer_free(&help);
    return made;
}

static const char *const PATH_PARAMETERS[][2] = {
    {"encoded", "The spec, packed with zlib and written as base64url. Padding is optional."},
    {"id", "The id that storing gave."},
    {"preset", "A name from /v1/presets."},
    {"file", "The file's name."},
};

static bool path_has(const Route *route, const char *name) {
    const char *found = strstr(route->path, name);
    while (found && found[-1] != '{') found = strstr(found + 1, name);
    return found != NULL;
}

static json_t *parameters_of(const Route *route) {
    json_t *list = json_array();
    for (size_t k = 0; k < COUNT_OF(PATH_PARAMETERS); k++)
        if (path_has(route, PATH_PARAMETERS[k][0]))
            json_array_append_new(list, parameter(PATH_PARAMETERS[k][0], "path",
                                                  PATH_PARAMETERS[k][1], of_type("string")));
    if (!path_has(route, "suffix")) return list;
    json_array_append_new(list, suffix_parameter());
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        json_array_append_new(
            list, parameter(option->name, "query", option->help, option_schema(option)));
    return list;
}

static json_t *rendered_response(void) {
    json_t *content = json_object(), *headers = json_object();
    for (const Output *output = OUTPUTS; output < OUTPUTS + OUTPUT_COUNT; output++)
        json_object_set_new(content, output->media_type, json_object());
    for (const HeaderHelp *header = RENDER_HEADERS; header->name; header++)
        json_object_set_new(
            headers, header->name,
            json_pack("{ss so}", "description", header->help, "schema", of_type("string")));
    return json_pack("{ss so so}", "description", "The output that the suffix picks", "headers",
                     headers, "content", content);
}

/* An object of required strings. `names` ends with NULL. */
static json_t *record_of(const char *const *names) {
    json_t *properties = json_object(), *required = json_array();
    for (; *names; names++) {
        json_object_set_new(properties, *names, of_type("string"));
        json_array_append_new(required, json_string(*names));
    }
    return json_pack("{ss so so}", "type", "object", "required", required, "properties",
                     properties);
}

static json_t *list_of(const char *const *names) {
    return json_pack("{ss so}", "type", "array", "items", record_of(names));
}

static json_t *spec_reference(void) {
    return json_pack("{ss}", "$ref", "schema.json");
}

/* NULL where the media type says all. */
static json_t *answer_schema(const Route *route) {
    switch (route_id(route)) {
    case ROUTE_STORE: return record_of((const char *[]){"id", "kind", NULL});
    case ROUTE_PRESETS: return list_of((const char *[]){"name", "title", "description", NULL});
    case ROUTE_BUILTINS: return list_of((const char *[]){"name", NULL});
    case ROUTE_PRESET: return spec_reference();
    default: return NULL;
    }
}

static json_t *problem_response(void) {
    json_t *schema = record_of((const char *[]){"title", "detail", NULL});
    json_object_update_new(json_object_get(schema, "properties"),
                           json_pack("{so s{ss ss}}", "status", of_type("integer"), "pointer",
                                     "type", "string", "format", "json-pointer"));
    return json_pack(
        "{ss s{s{so} s{}}}", "description",
        "An RFC 9457 problem, or a picture of it where Accept names an image type and "
        "not JSON. 400: unreadable. 401, 403: may not store. 404. 405. 413, 414: too "
        "large. 415: unknown Content-Encoding. 422: impossible or over a limit. 503: busy, "
        "with Retry-After. 507: the store is full.",
        "content", "application/problem+json", "schema", schema, "image/png");
}

static json_t *responses_of(const Route *route) {
    json_t *success = path_has(route, "suffix")
                          ? reference("responses", "Rendered")
                          : json_pack("{ss s{s{so*}}}", "description", route->summary, "content",
                                      route->media_type ? route->media_type : "*/*", "schema",
                                      answer_schema(route));
    const bool tagged = route->traits & ROUTE_CACHED && !(route->traits & ROUTE_TAKES_POST);
    return json_pack("{so so* so}", route_id(route) == ROUTE_STORE ? "201" : "200", success, "304",
                     tagged ? json_pack("{ss}", "description", "If-None-Match has the ETag") : NULL,
                     "default", reference("responses", "Problem"));
}

static json_t *request_body(void) {
    json_t *form = json_pack("{ss s[s] s{s{ss}} s{ss}}", "type", "object", "required", "spec",
                             "properties", "spec", "description", "A spec or a ROM",
                             "additionalProperties", "description", "A file that the spec names");
    return json_pack("{sb s{s{so} s{} s{s{ss}} s{so}}}", "required", true, "content",
                     "application/json", "schema", spec_reference(), "application/octet-stream",
                     "application/zip", "schema", "description",
                     "spec.json and the files that it names", "multipart/form-data", "schema",
                     form);
}

static json_t *path_item(const Route *route) {
    const bool post = route->traits & ROUTE_TAKES_POST;
    json_t *security = route_id(route) == ROUTE_STORE ? json_pack("[{} {s[]}]", "token") : NULL;
    return json_pack("{s{ss ss so so* so* so}}", post ? "post" : "get", "operationId", route->name,
                     "summary", route->summary, "parameters", parameters_of(route), "requestBody",
                     post ? request_body() : NULL, "security", security, "responses",
                     responses_of(route));
}

json_t *openapi_document(void) {
    json_t *paths = json_object();
    for (const Route *route = ROUTES; route < ROUTES + ROUTE_COUNT; route++)
        json_object_set_new(paths, route->path, path_item(route));
    json_t *info = json_pack("{ss ss ss s{ss ss}}", "title", "scrolld", "version", SCROLLD_VERSION,
                             "summary", "Renders Sega Mega Drive scroll effects", "license", "name",
                             "MIT", "identifier", "MIT");
    json_t *components = json_pack("{s{so so} s{s{ss ss}}}", "responses", "Rendered",
                                   rendered_response(), "Problem", problem_response(),
                                   "securitySchemes", "token", "type", "http", "scheme", "bearer");
    return json_pack("{ss so so so}", "openapi", "3.1.0", "info", info, "paths", paths,
                     "components", components);
}
