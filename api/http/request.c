#include "api/http/request.h"

#include "api/percent.h"
#include "support/bytes.h"
#include "support/nearest.h"

#include <string.h>

/* In place. libmicrohttpd's own decoding would let %00 cut a path short unnoticed. */
static bool decode(char *text, bool plus_is_space, Job *job) {
    for (char *at = text; *at; at++) {
        if (plus_is_space && *at == '+') *at = ' ';
        if (*at == '%' && !percent_escaped_byte(at))
            return job_fail(job, PROBLEM_UNREADABLE, NULL,
                            "The URL has \"%.3s\", where %% must be followed by two hex digits "
                            "other than 00. A percent sign itself is %%25.",
                            at);
    }
    percent_decode(text);
    return true;
}

typedef struct {
    Span subject, file, suffix;
} Captures;

static bool matches(const char *template, const char *path, Captures *captures) {
    *captures = (Captures){0};
    while (*template) {
        if (*template != '{') {
            if (*template ++ != *path++) return false;
            continue;
        }
        const Span rest = span_of_text(template);
        Span *capture = span_starts_with(rest, "{suffix}") ? &captures->suffix
                        : span_starts_with(rest, "{file}") ? &captures->file
                                                           : &captures->subject;
        /* A slash in {encoded} is a mistake that its decoder can explain. */
        const char *ends = capture != &captures->subject         ? ""
                           : span_starts_with(rest, "{encoded}") ? "."
                                                                 : "./";
        *capture = (Span){(const uint8_t *)path, strcspn(path, ends)};
        if (!capture->size) return false;
        path += capture->size;
        template = strchr(template, '}') + 1;
    }
    return !*path;
}

static const char *text_of(Span span, Arena *arena) {
    return span.size ? arena_printf(arena, "%.*s", (int)span.size, (const char *)span.data) : "";
}

static bool refuse_path(const char *path, Job *job) {
    Nearest nearest = {.typed = path};
    for (const Route *route = ROUTES; route < ROUTES + ROUTE_COUNT; route++) {
        const size_t fixed = strcspn(route->path, "{");
        const bool begins_alike = route->path[fixed] && !strncmp(route->path, path, fixed - 1);
        if (begins_alike) {
            nearest.name = route->path;
            break;
        }
        nearest_consider(&nearest, route->path);
    }
    return job_fail(job, PROBLEM_NOT_FOUND, NULL,
                    "There is nothing at %.100s.%s /v1/openapi.json has every route.", path,
                    suggest(nearest, "", "").text);
}

static bool read_path(const char *path, Arena *arena, Request *request, Job *job) {
    for (const Route *route = ROUTES; route < ROUTES + ROUTE_COUNT; route++) {
        Captures captures;
        if (!matches(route->path, path, &captures)) continue;
        request->route = route;
        request->subject = text_of(captures.subject, arena);
        request->file = text_of(captures.file, arena);
        if (!captures.suffix.size) return true;
        request->output = output_with_suffix((const char *)captures.suffix.data, job);
        return request->output != NULL;
    }
    return refuse_path(path, job);
}

static bool read_query(char *query, Request *request, Job *job) {
    /* The page has queries of its own, and monitors add theirs. */
    if (!span_starts_with(span_of_text(request->route->path), "/v1/")) return true;
    for (char *value; (value = strsep(&query, "&"));) {
        if (!*value) continue;
        char *name = strsep(&value, "=");
        if (!decode(name, true, job) || (value && !decode(value, true, job))) return false;
        if (!request->output)
            return job_refuse(job, NULL, "%s renders nothing, so it takes no option \"%.60s\".",
                              request->route->path, name);
        if (!options_set(&request->options, name, value ? value : "", job)) return false;
    }
    return true;
}

bool request_read(const char *target, Arena *arena, Request *request, Job *job) {
    *request = (Request){.subject = "", .file = ""};
    /* RFC 9112 has a server accept a whole URL here too. */
    const char *scheme_end = *target == '/' ? NULL : strstr(target, "://");
    if (scheme_end) target = strchrnul(scheme_end + strlen("://"), '/');
    char *query = arena_copy(arena, target, strlen(target) + 1);
    char *path = strsep(&query, "?");
    return decode(path, false, job) && read_path(path, arena, request, job) &&
           read_query(query, request, job);
}
