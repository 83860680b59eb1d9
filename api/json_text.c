#include "api/json_text.h"

#include <ctype.h>
#include <string.h>

/* Before main, since a value must be freed by the allocator that made it. */
__attribute__((constructor)) static void charge_jansson_to_jobs(void) {
    json_set_alloc_funcs(memory_for_library, memory_free);
}

/* What people type into JSON that it does not allow. `end` is just past the token at fault. */
static const char *likely_cause(Span text, size_t end, enum json_error_code code) {
    if (span_starts_with(text, "\xFF\xFE") || span_starts_with(text, "\xFE\xFF") ||
        (text.size > 1 && (!text.data[0] || !text.data[1])))
        return " It looks like UTF-16; save it as UTF-8.";
    if (code == json_error_invalid_utf8) return " Save it as UTF-8.";
    if (code == json_error_premature_end_of_input) return " It ends too soon: is a bracket open?";
    if (end == 0 || end > text.size) return "";
    const uint8_t last = text.data[end - 1];
    if (last == '/' || last == '#') return " JSON has no comments; remove this one.";
    if (last == '\'') return " JSON takes double quotes, not single ones.";
    if (end >= 3 && span_starts_with((Span){text.data + end - 3, 3}, "\xE2\x80"))
        return " JSON takes straight double quotes, not typographic ones.";
    if (end >= 2 && span_starts_with((Span){text.data + end - 2, 2}, "\xC2\xA0"))
        return " That is a no-break space; use a plain one.";
    if (last != '}' && last != ']') return "";
    for (end--; end > 0 && isspace(text.data[end - 1]);) end--;
    return end > 0 && text.data[end - 1] == ',' ? " JSON allows no trailing comma; remove it." : "";
}

typedef struct {
    Span rest;
    Job *job;
} Feed;

/* In pieces, so that an expired job ends the text early. */
static size_t feed_piece(void *out, size_t room, void *data) {
    Feed *feed = data;
    const size_t size = room < feed->rest.size ? room : feed->rest.size;
    if (!size || !job_continues(feed->job)) return 0;
    memcpy(out, feed->rest.data, size);
    feed->rest = (Span){feed->rest.data + size, feed->rest.size - size};
    return size;
}

json_t *json_text_parse(Span text, const char *what, const char *pointer, Job *job) {
    text = span_without_byte_order_mark(text);
    json_error_t error;
    json_t *value = json_load_callback(feed_piece, &(Feed){text, job},
                                       JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error);
    if (value && !job_continues(job)) {
        json_decref(value);
        return NULL;
    }
    if (!value)
        job_record_problem(job, PROBLEM_UNREADABLE, pointer,
                           "%s is not valid JSON at line %d, column %d: %s.%s", what, error.line,
                           error.column, error.text,
                           likely_cause(text, (size_t)error.position, json_error_code(&error)));
    return value;
}

json_t *json_text_string(const char *text) {
    json_t *string = json_string(text);
    if (string) return string;
    const size_t size = strlen(text) + 1;
    char *ascii = memcpy(memory_zeroed(size, 1), text, size);
    for (char *at = ascii; *at; at++)
        if (!isascii((unsigned char)*at)) *at = '?';
    string = json_string(ascii);
    memory_free(ascii);
    return string;
}

static int append_piece(const char *piece, size_t size, void *out) {
    buffer_append(out, piece, size);
    return 0;
}

void json_text_append(Buffer *out, json_t *value) {
    json_dump_callback(value, append_piece, out,
                       JSON_INDENT(2) | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    buffer_append(out, "\n", 1);
    json_decref(value);
}
