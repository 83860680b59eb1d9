/* JSON to a typed spec. */
#pragma once

#include "api/files.h"
#include "renderer/spec/spec.h"

#include <jansson.h>

/* The spec lives in the arena. `files` may be NULL. */
const Spec *spec_read(Span text, const FileSource *files, Arena *arena, Job *job);
/* The same, with variables replaced as `settings` say: "wind:2,tide:100", or NULL. */
const Spec *spec_read_setting(Span text, const char *settings, const FileSource *files,
                              Arena *arena, Job *job);

/* The JSON Schema, made from the tables that spec_read reads by. */
json_t *spec_schema(void);
