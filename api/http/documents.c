#include "api/http/documents.h"

#include "api/json_text.h"
#include "api/render/player_pages.h"
#include "api/spec/read.h"
#include "support/embedded.h"
#include "support/nearest.h"

#include <string.h>

static bool ends_with(const char *text, const char *end) {
    const size_t length = strlen(text), end_length = strlen(end);
    return length >= end_length && strcmp(text + length - end_length, end) == 0;
}

/* NAME where the file is examples/NAME.json, else NULL. */
static const char *preset_name(const EmbeddedFile *file, Arena *arena) {
    static const char FOLDER[] = "examples/";
    if (!span_starts_with(span_of_text(file->path), FOLDER)) return NULL;
    const char *name = file->path + strlen(FOLDER);
    const size_t length = strcspn(name, "./");
    return strcmp(name + length, ".json") ? NULL : arena_printf(arena, "%.*s", (int)length, name);
}

bool preset_find(const char *name, Span *spec, Job *job) {
    Arena arena = {0};
    Nearest nearest = {.typed = name};
    const EmbeddedFile *file = EMBEDDED_FILES;
    for (; file->path; file++) {
        const char *known = preset_name(file, &arena);
        if (known && strcmp(known, name) == 0) break;
        if (known) nearest_consider(&nearest, known);
    }
    *spec = file->bytes;
    if (!file->path)
        job_record_problem(job, PROBLEM_NOT_FOUND, NULL,
                           "There is no preset \"%.60s\".%s /v1/presets lists them.", name,
                           suggest(nearest, "\"", "\"").text);
    arena_free(&arena);
    return file->path != NULL;
}

static json_t *list_presets(Arena *arena) {
    json_t *list = json_array();
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++) {
        const char *name = preset_name(file, arena);
        if (!name) continue;
        const char *title = name, *description = "";
        json_t *spec = json_loadb((const char *)file->bytes.data, file->bytes.size, 0, NULL);
        json_unpack(spec, "{s?s s?s}", "title", &title, "description", &description);
        json_array_append_new(list, json_pack("{ss ss ss}", "name", name, "title", title,
                                              "description", description));
        json_decref(spec);
    }
    return list;
}

static json_t *list_builtins(void) {
    static const char FOLDER[] = "examples/art/";
    json_t *list = json_array();
    for (const EmbeddedFile *file = EMBEDDED_FILES; file->path; file++) {
        if (!span_starts_with(span_of_text(file->path), FOLDER)) continue;
        const char *name = file->path + strlen(FOLDER);
        const size_t length = strlen(name) - (ends_with(name, ".png") ? strlen(".png") : 0);
        json_array_append_new(list, json_pack("{ss+%}", "name", "builtin:", name, length));
    }
    return list;
}

static const char *web_media_type(const char *name) {
    static const char *const TYPES[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".json", "application/json"},
        {".md", "text/plain; charset=utf-8"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
        {".gif", "image/gif"},
        {".ico", "image/vnd.microsoft.icon"},
        {".woff2", "font/woff2"},
    };
    for (size_t k = 0; k < COUNT_OF(TYPES); k++)
        if (ends_with(name, TYPES[k][0])) return TYPES[k][1];
    return "application/octet-stream";
}

static bool answer_web_file(Answer *answer, const char *name, Job *job) {
    /* The tutorial links to this page of the manual. */
    const char *folder = strcmp(name, "sgdk.md") == 0 ? "docs" : "web";
    const Span file = embedded_file(arena_printf(&answer->arena, "%s/%s", folder, name));
    if (!file.data)
        return job_fail(job, PROBLEM_NOT_FOUND, NULL, "The page has no file \"%.100s\".", name);
    buffer_append(&answer->body, file.data, file.size);
    answer_header(answer, "Content-Security-Policy",
                  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; "
                  "img-src 'self' blob: data:; object-src 'none'; "
                  "base-uri 'none'; form-action 'self'; frame-ancestors 'self'");
    return true;
}

bool answer_document(Answer *answer, const Request *request, Job *job) {
    Span spec;
    switch (route_id(request->route)) {
    case ROUTE_PAGE: return answer_web_file(answer, "index.html", job);
    case ROUTE_TUTORIAL: return answer_web_file(answer, "tutorial.html", job);
    case ROUTE_WEB:
        answer_header(answer, "Content-Type", web_media_type(request->file));
        return answer_web_file(answer, request->file, job);
    case ROUTE_PRESET:
        if (!preset_find(request->subject, &spec, job)) return false;
        buffer_append(&answer->body, spec.data, spec.size);
        break;
    case ROUTE_PLAYER:
        buffer_append(&answer->body, player_script().data, player_script().size);
        break;
    case ROUTE_PRESETS: json_text_append(&answer->body, list_presets(&answer->arena)); break;
    case ROUTE_BUILTINS: json_text_append(&answer->body, list_builtins()); break;
    case ROUTE_SCHEMA: json_text_append(&answer->body, spec_schema()); break;
    default: json_text_append(&answer->body, openapi_document()); break;
    }
    return true;
}
