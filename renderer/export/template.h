/* Fills in the `.in` files under this folder.
 *
 * `${key}` is a field's text; alone on a line, it stands for whole lines, or for none. The lines
 * `@if key`, `@else` and `@end` choose by whether the field has text, and may nest. */
#pragma once

#include "support/bytes.h"

enum { TEMPLATE_MAX_FIELDS = 80 };

/* A zeroed Fields has none. */
typedef struct {
    const char *keys[TEMPLATE_MAX_FIELDS];
    Buffer texts[TEMPLATE_MAX_FIELDS];
    size_t count;
} Fields;

/* The field's text, to append to. `key` must outlive the fields. */
Buffer *field(Fields *fields, const char *key);
void field_set_flag(Fields *fields, const char *key, bool value);
void fields_free(Fields *fields);

/* Appends the template NAME.in, filled in. */
void template_fill(const char *name, const Fields *fields, Buffer *out);

/* Stands for a dollar sign of the user's, in text that template_name is to read. */
enum { TEMPLATE_DOLLAR = 1 };

/* Appends the text with the name and an underscore for each `$`. */
void template_name(Span text, const char *name, Buffer *out);
