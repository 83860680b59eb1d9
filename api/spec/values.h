/* Numbers, expressions, keyframes and arrays. */
#pragma once

#include "api/spec/shape.h"

bool read_value(Reader *reader, const Field *field, json_t *json, const char *pointer,
                Value *value);
