/* libmicrohttpd's form reader is not used: it fails on a parameter after the boundary and on a
 * name without quotes, both of which RFC 7578 allows and HTTP libraries send. */
#include "api/http/body.h"

#include "api/percent.h"

#include <string.h>
#include <strings.h>

enum { MAX_BOUNDARY = 200, MAX_PART_HEADERS = 4096 };

static bool starts_in_any_case(const char *text, const char *prefix) {
    return strncasecmp(text, prefix, strlen(prefix)) == 0;
}

/* Libraries put a backslash before these. Before anything else it is a Windows path's own. */
static bool is_escape(const char *text) {
    return *text == '\\' && text[1] && strchr("\"\\ \t", text[1]);
}

static size_t quoted_length(const char *text) {
    size_t length = 0;
    while (!strchr("\"\r", text[length])) length += 1 + (size_t)is_escape(text + length);
    return length;
}

static void unescape(char *text) {
    char *out = text;
    for (const char *in = text; *in; in++) {
        in += is_escape(in);
        *out++ = *in;
    }
    *out = '\0';
}

/* The value of `key=` in a header line such as `form-data; name="spec"`, or NULL. */
static char *parameter(const char *line, const char *key, Arena *arena) {
    for (line += strcspn(line, ";\r"); *line == ';'; line += strcspn(line, ";\r")) {
        const char *name = line + 1 + strspn(line + 1, " \t");
        line = name + strcspn(name, "=;\r");
        if (*line != '=') continue;
        const bool quoted = *++line == '"';
        const char *value = line + quoted;
        line = value + (quoted ? quoted_length(value) : strcspn(value, "; \t\r"));
        if (!starts_in_any_case(name, key)) continue;
        char *copy = arena_printf(arena, "%.*s", (int)(line - value), value);
        if (quoted) unescape(copy);
        return copy;
    }
    return NULL;
}

/* RFC 8187's form, as in `filename*=UTF-8''caf%C3%A9.png`, goes before the plain one. */
static const char *label(const char *line, const char *extended_key, const char *plain_key,
                         Arena *arena) {
    char *extended = parameter(line, extended_key, arena);
    char *after_charset = extended ? strchr(extended, '\'') : NULL;
    char *after_language = after_charset ? strchr(after_charset + 1, '\'') : NULL;
    if (after_language) {
        percent_decode(after_language + 1);
        return after_language + 1;
    }
    const char *plain = parameter(line, plain_key, arena);
    return plain ? plain : "";
}

/* Moves `rest` past the next `mark`, and gives what came before it. */
static bool split_at(Span *rest, const char *mark, Span *before) {
    const size_t length = strlen(mark);
    const uint8_t *found = rest->size ? memmem(rest->data, rest->size, mark, length) : NULL;
    if (!found) return false;
    *before = (Span){rest->data, (size_t)(found - rest->data)};
    *rest = (Span){found + length, rest->size - before->size - length};
    return true;
}

/* `text` runs from the end of one boundary to the start of the next. */
static bool read_part(Span text, Arena *arena, Part *part, Job *job) {
    static const char DISPOSITION[] = "\r\nContent-Disposition:";
    char headers[MAX_PART_HEADERS + 1] = "";
    Span head = {0};
    if (split_at(&text, "\r\n\r\n", &head) && head.size <= MAX_PART_HEADERS)
        memcpy(headers, head.data, head.size);
    const char *line = strcasestr(headers, DISPOSITION);
    if (!line)
        return job_fail(job, PROBLEM_UNREADABLE, NULL,
                        "Each part of a form needs a Content-Disposition header with its name, "
                        "within %d bytes of headers, and then an empty line.",
                        MAX_PART_HEADERS);
    line += strlen(DISPOSITION);
    *part = (Part){label(line, "name*=", "name=", arena),
                   label(line, "filename*=", "filename=", arena), text};
    return true;
}

static bool read_form(Span rest, const char *boundary, Arena *arena, Bundle *bundle, Job *job) {
    const char *delimiter = arena_printf(arena, "\r\n--%s", boundary);
    Part *parts = arena_zeroed(arena, BUNDLE_MAX_PARTS, sizeof *parts);
    size_t count = 0;
    Span text;
    /* The first delimiter may begin the body, with no line end before it. */
    bool whole = split_at(&rest, delimiter + strlen("\r\n"), &text);
    while (whole && !span_starts_with(rest, "--")) {
        if (!job_continues(job)) return false;
        if (count == BUNDLE_MAX_PARTS)
            return job_refuse(job, NULL, "A form may have at most %d parts.", BUNDLE_MAX_PARTS);
        whole = split_at(&rest, delimiter, &text);
        if (whole && !read_part(text, arena, &parts[count++], job)) return false;
    }
    if (!whole)
        return job_fail(job, PROBLEM_UNREADABLE, NULL,
                        "The form does not end with the line --%s--. It was cut short, has another "
                        "boundary, or does not end its lines with CR LF.",
                        boundary);
    return bundle_from_form(parts, count, arena, bundle, job);
}

bool body_read(Span body, const char *content_type, Arena *arena, Bundle *bundle, Job *job) {
    *bundle = (Bundle){.main = body};
    if (!content_type || !starts_in_any_case(content_type, "multipart/form-data")) return true;
    const char *boundary = parameter(content_type, "boundary=", arena);
    if (!boundary || !*boundary || strlen(boundary) > MAX_BOUNDARY)
        return job_fail(job, PROBLEM_UNREADABLE, NULL,
                        "The Content-Type multipart/form-data needs a boundary of 1 to %d "
                        "characters. Leave that header to curl -F or to FormData.",
                        MAX_BOUNDARY);
    return read_form(body, boundary, arena, bundle, job);
}

const char *body_advice(Span body, const char *content_type) {
    if (!content_type || !starts_in_any_case(content_type, "application/x-www-form-urlencoded"))
        return "";
    /* -d drops zero bytes. With a brace first, it is a spec that arrived as it was written. */
    const bool mangled = (!body.size || !memchr(body.data, 0, body.size)) &&
                         !span_starts_with(span_without_byte_order_mark(body), "{");
    return mangled ? " The body must be the file itself. With curl that is --data-binary @FILE: -d "
                     "damages a ROM or a chart, and without the @ only the name is sent."
                   : "";
}
