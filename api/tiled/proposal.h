/* A spec for a map that is given by itself: it scrolls as in Tiled, as far as a console can. */
#pragma once

#include "api/files.h"
#include "support/bytes.h"

/* `files` must have the map under `name`. Warns of all that the spec leaves out. */
bool tiled_propose_spec(const char *name, const FileSource *files, Buffer *spec, Job *job);
