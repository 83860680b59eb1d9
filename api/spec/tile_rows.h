/* A tilemap written in the spec as rows of tile numbers. */
#pragma once

#include "api/spec/shape.h"

/* Fills in `tilemap->map`, with each list of variants settled by the seed. */
bool read_tile_rows(Reader *reader, json_t *rows, TileMapSpec *tilemap);
