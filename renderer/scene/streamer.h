/* Writes into the planes the cells, and the tiles, that come into view. */
#pragma once

#include "renderer/scene/parts.h"
#include "renderer/scene/write_list.h"

typedef struct Streamer Streamer;

/* NULL where the scene streams nothing. */
Streamer *streamer_new(const Scene *scene);
void streamer_free(Streamer *streamer);

bool streamer_next(Streamer *streamer, const Scroller *scroller, WriteList *writes, Job *job);
