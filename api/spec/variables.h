/* A spec's "vars", and the option "set" that replaces them. */
#pragma once

#include "api/spec/shape.h"

/* Fills reader->spec->variables. */
bool read_variables(Reader *reader, json_t *json, const char *pointer);

/* Refuses settings that are malformed, or that name no variable of the spec. */
bool check_settings(Reader *reader);
