/* JSON text in and out. */
#pragma once

#include "support/bytes.h"
#include "support/job.h"

#include <jansson.h>

/* Skips a byte order mark. A syntax error is PROBLEM_UNREADABLE with its line, column and cause;
 * `what` names the file there, such as "The spec". `pointer` may be NULL. */
json_t *json_text_parse(Span text, const char *what, const char *pointer, Job *job);

/* A JSON string of any text. Where that is not UTF-8, its bytes outside ASCII become "?". */
json_t *json_text_string(const char *text);

/* Appends the value, indented, and releases it. */
void json_text_append(Buffer *out, json_t *value);
