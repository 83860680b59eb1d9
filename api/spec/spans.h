/* The lines and columns that effects cover. */
#pragma once

#include "api/spec/shape.h"

enum { ROWS_LAST = (1 << 20) - 1 };

/* A row for the tables. */
#define LINES_KEY(Type)                                                                            \
    KEY("lines", LINES, Type, lines,                                                               \
        "The first and last screen line; by default all. Each may be a value."),                   \
        .max = SCREEN_MAX_HEIGHT - 1

bool read_lines(Reader *reader, json_t *json, const char *pointer, Lines *lines);

/* Each makes a range that was left out cover the screen, and refuses plain numbers that leave it.
 */
bool finish_lines(Reader *reader, const char *owner, Lines *lines);
bool finish_columns(Reader *reader, const char *owner, Range *columns);
bool finish_rows(Reader *reader, const char *owner, const Range *rows);
