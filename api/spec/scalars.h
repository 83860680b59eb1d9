/* Readers of single JSON values. Each refuses anything else, saying what would be right. */
#pragma once

#include "api/spec/shape.h"

/* "This must be <wanted>, not <what it is>." Always false. */
bool refuse_kind(Reader *reader, json_t *json, const char *pointer, const char *wanted);

const char *pointer_to_key(Reader *reader, const char *parent, const char *key);
const char *pointer_to_item(Reader *reader, const char *parent, size_t index);

bool is_whole(json_t *json, double min, double max);
bool read_integer(Reader *reader, const Field *field, json_t *json, const char *pointer,
                  int32_t *integer);
bool read_number(Reader *reader, const Field *field, json_t *json, const char *pointer,
                 double *number);
bool read_choice(Reader *reader, const char *const *choices, json_t *json, const char *pointer,
                 int32_t *choice);
bool read_color(Reader *reader, json_t *json, const char *pointer, Color *color);
bool read_entry(Reader *reader, json_t *json, const char *pointer, EntrySpec *entry);
