#include "renderer/export/template.h"

#include "support/embedded.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

static size_t find_key(const Fields *fields, Span key) {
    size_t k = 0;
    while (k < fields->count && !span_equal(span_of_text(fields->keys[k]), key)) k++;
    return k;
}

Buffer *field(Fields *fields, const char *key) {
    const size_t k = find_key(fields, span_of_text(key));
    assert(k < TEMPLATE_MAX_FIELDS);
    if (k == fields->count) fields->keys[fields->count++] = key;
    return &fields->texts[k];
}

void field_set_flag(Fields *fields, const char *key, bool value) {
    if (value) buffer_append(field(fields, key), "1", 1);
}

void fields_free(Fields *fields) {
    for (size_t k = 0; k < fields->count; k++) buffer_free(&fields->texts[k]);
}

static Span text_of(const Fields *fields, const char *key, const char *end) {
    const size_t k = find_key(fields, (Span){(const uint8_t *)key, (size_t)(end - key)});
    return k < fields->count ? buffer_span(&fields->texts[k]) : (Span){0};
}

static void fill_line(const char *line, const char *end, const Fields *fields, Buffer *out) {
    const char *at = line;
    for (const char *mark; (mark = memmem(at, (size_t)(end - at), "${", 2));) {
        const char *close = strchr(mark, '}');
        const Span text = text_of(fields, mark + 2, close);
        buffer_append(out, at, (size_t)(mark - at));
        buffer_append(out, text.data, text.size);
        at = close + 1;
        if (mark == line && at == end) return;
    }
    buffer_append(out, at, (size_t)(end + 1 - at));
}

void template_fill(const char *name, const Fields *fields, Buffer *out) {
    char path[64];
    snprintf(path, sizeof path, "renderer/export/%s.in", name);
    const char *line = (const char *)embedded_file(path).data;
    unsigned skipping = 0; /* a bit for each open @if, the innermost lowest */
    for (const char *end; (end = strchr(line, '\n')); line = end + 1) {
        if (strncmp(line, "@if ", 4) == 0)
            skipping = skipping << 1 | !text_of(fields, line + 4, end).size;
        else if (strncmp(line, "@else", 5) == 0)
            skipping ^= 1;
        else if (strncmp(line, "@end", 4) == 0)
            skipping >>= 1;
        else if (!skipping)
            fill_line(line, end, fields, out);
    }
}

void template_name(Span text, const char *name, Buffer *out) {
    for (size_t at = 0, plain = 0; at <= text.size; at++) {
        if (at < text.size && text.data[at] != '$' && text.data[at] != TEMPLATE_DOLLAR) continue;
        buffer_append(out, text.data + plain, at - plain);
        if (at < text.size) buffer_printf(out, text.data[at] == '$' ? "%s_" : "$", name);
        plain = at + 1;
    }
}
