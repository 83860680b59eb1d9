#include "api/tiled/document.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static json_t *parse_by_content(const Document *document, Span bytes) {
    /* Past spaces, a byte order mark, and the zeros of UTF-16. */
    size_t at = 0;
    while (at < bytes.size && (bytes.data[at] <= ' ' || !isascii(bytes.data[at]))) at++;
    if (at < bytes.size && bytes.data[at] == '<') return xml_parse(document, bytes);
    /* The JSON reader explains a leading comment too. */
    if (at < bytes.size && strchr("{/#", bytes.data[at])) {
        json_t *root = json_text_parse(bytes, document->what, document->pointer, document->job);
        /* It is the spec's file that is broken: the request itself was readable. */
        if (!root) document->job->problem.kind = PROBLEM_IMPOSSIBLE;
        return root;
    }
    if (span_starts_with(bytes, "version https://git-lfs"))
        document_record_problem(document, "is a Git LFS pointer. Fetch it with `git lfs pull`.");
    else
        document_record_problem(document, "is %s. Save it from Tiled as one of them.",
                                at == bytes.size ? "empty, not XML or JSON" : "not XML or JSON");
    return NULL;
}

const json_t *document_parse(const Document *document, Span bytes, const char *type) {
    void **known = memo_slot(&document->cache->documents, &bytes, sizeof bytes);
    if (!*known) *known = parse_by_content(document, bytes);
    const json_t *root = *known;
    if (!job_continues(document->job)) return NULL;
    /* Early versions wrote no type in JSON. */
    if (!root || field_is(root, "type", type) ||
        (!json_object_get(root, "type") && json_object_get(root, "tilewidth")))
        return root;
    if (*field_text(root, "type"))
        document_record_problem(document, "holds a \"%.40s\", not a Tiled %s.",
                                field_text(root, "type"), type);
    else
        document_record_problem(document, "is JSON, but not a Tiled %s.", type);
    return NULL;
}

static bool has_scheme(const char *name) {
    const Span text = span_of_text(name);
    return span_starts_with(text, "data:") || span_starts_with(text, "stored:") ||
           span_starts_with(text, "builtin:");
}

/* How much of a document's name its neighbours share. Built-in files lie side by side. */
static int folder_length(const char *name) {
    const char *end = span_starts_with(span_of_text(name), "builtin:") ? strchr(name, ':')
                      : has_scheme(name)                               ? NULL
                                                                       : strrchr(name, '/');
    return end ? (int)(end + 1 - name) : 0;
}

bool document_fetch(const Document *document, const char *source, Asset *asset, const char **name) {
    const int folder = *source == '/' || has_scheme(source) ? 0 : folder_length(document->name);
    const char *path =
        folder ? arena_printf(document->arena, "%.*s%s", folder, document->name, source) : source;
    if (name) *name = path;
    Job *job = document->job;
    if (!job_continues(job)) return false;
    void **known = memo_slot(&document->cache->files, path, strlen(path));
    if (!*known &&
        files_fetch(document->files, path, document->pointer, document->arena, asset, job))
        *known = arena_copy(document->arena, asset, sizeof *asset);
    if (*known) {
        *asset = (Asset){((const Asset *)*known)->bytes, document->pointer};
        return true;
    }
    const Problem cause = job->problem;
    job->problem.kind = PROBLEM_NONE;
    return job_fail(job, cause.kind, document->pointer, "%s needs \"%.80s\". %s", document->what,
                    source, cause.detail);
}

const char *field_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

bool field_is(const json_t *object, const char *key, const char *text) {
    return strcmp(field_text(object, key), text) == 0;
}

double field_number(const json_t *object, const char *key, double fallback) {
    const json_t *value = json_object_get(object, key);
    if (!value) return fallback;
    if (json_is_number(value)) return json_number_value(value);
    if (json_is_boolean(value)) return json_is_true(value);
    const char *text = field_text(object, key);
    char *end = NULL;
    const double number = strtod(text, &end);
    return end > text && !*end ? number : NAN;
}

bool field_color(const Document *document, const json_t *object, const char *key, uint32_t *color) {
    const char *text = field_text(object, key);
    *color = 0;
    if (!*text) return true;
    text += *text == '#';
    const size_t digits = strspn(text, "0123456789abcdefABCDEF");
    if (text[digits] || (digits != 6 && digits != 8))
        return document_refuse(document, "has a \"%s\" that is not #rrggbb.", key);
    *color = (digits == 6 ? 0xFF000000U : 0) | (uint32_t)strtoul(text, NULL, 16);
    return true;
}

bool field_whole(const Document *document, const json_t *object, const char *key, int32_t least,
                 int32_t most, int32_t *value) {
    const double number = floor(field_number(object, key, 0) + 0.5);
    if (number >= least && number <= most) {
        *value = (int32_t)number;
        return true;
    }
    if (!json_object_get(object, key)) return document_refuse(document, "lacks a \"%s\".", key);
    if (isnan(number)) return document_refuse(document, "has a \"%s\" that is no number.", key);
    return document_refuse(document, "has a \"%s\" of %.10g; it must be from %d to %d.", key,
                           number, least, most);
}

bool field_count(const Document *document, const json_t *object, const char *key, int32_t least,
                 int32_t most, uint32_t *value) {
    return field_whole(document, object, key, least, most, (int32_t *)value);
}
