#include "renderer/export/label.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static const char DEFAULT_NAME[] = "effect";

Identifier label_identifier(ExportLabel label, Job *job) {
    const char *name = label.name ? label.name : DEFAULT_NAME;
    char plain[IDENTIFIER_BYTES - sizeof DEFAULT_NAME] = "";
    size_t length = 0;
    for (const char *at = name; *at && length + 1 < sizeof plain; at++) {
        if (isalnum((unsigned char)*at) || *at == '_')
            plain[length++] = *at;
        else if (length && plain[length - 1] != '_')
            plain[length++] = '_';
    }
    Identifier identifier;
    if (isalpha((unsigned char)plain[0]))
        snprintf(identifier.text, sizeof identifier.text, "%s", plain);
    else
        snprintf(identifier.text, sizeof identifier.text, "%s%s%s", DEFAULT_NAME,
                 isdigit((unsigned char)plain[0]) ? "_" : "", plain);
    if (strcmp(identifier.text, name) != 0)
        job_warn(job, "name-changed",
                 "The tables are called %s. A name is a letter, then up to %zu letters, digits or "
                 "underscores.",
                 identifier.text, sizeof plain - 2);
    return identifier;
}

/* The length of a character that breaks a line or changes the direction of text, or else 0. */
static size_t control_length(const uint8_t *at) {
    if (at[0] < ' ' || at[0] == 0x7F) return 1;
    if ((at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) || (at[0] == 0xD8 && at[1] == 0x9C))
        return 2;
    if (at[0] != 0xE2 || (at[1] != 0x80 && at[1] != 0x81)) return 0;
    const unsigned code = 0x2000 | (at[1] & 1U) << 6 | (at[2] & 0x3FU);
    return code == 0x200E || code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
                   (code >= 0x2066 && code <= 0x2069)
               ? 3
               : 0;
}

/* Whether the two would open or close a comment, or begin a trigraph. */
static bool must_part(uint8_t left, uint8_t right) {
    return (left == '*' && right == '/') || (left == '/' && right == '*') ||
           (left == '?' && right == '?');
}

void label_append_title(Buffer *out, const char *title) {
    buffer_printf(out, "\"");
    for (const uint8_t *at = (const uint8_t *)title; *at;) {
        const size_t control = control_length(at);
        if (control || must_part(out->data[out->size - 1], *at)) buffer_append(out, " ", 1);
        if (!control) buffer_append(out, at, 1);
        at += control ? control : 1;
    }
    buffer_printf(out, "\"");
}
