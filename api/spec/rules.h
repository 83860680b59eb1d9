/* A shape's rules, as checks on a spec and as keywords of the JSON Schema. */
#pragma once

#include "api/spec/shape.h"

/* Refuses the first rule that the object at `pointer` breaks. */
bool rules_check(Reader *reader, const Shape *shape, json_t *json, const char *pointer);

/* Adds them to the shape's schema, which has its "properties" already. */
void rules_describe(const Shape *shape, json_t *schema);
