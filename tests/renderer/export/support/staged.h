/* A spec compiled for the export tests. Its files may be `noise-WIDTHxHEIGHT`, a picture in which
 * every tile differs. */
#pragma once

#include "renderer/export/export.h"

typedef struct {
    Arena arena;
    Job job;
    Scene *scene; /* NULL where the spec is refused */
} Staged;

void stage(Staged *staged, const char *spec, FrameRange range);
void staged_free(Staged *staged);

/* A valid spec of any kind, the same for the same seed. The caller frees it. */
Buffer random_export_spec(uint64_t seed);
