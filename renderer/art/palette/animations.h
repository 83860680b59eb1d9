/* Gathers the painted pictures of animated tiles into an animation for each clock. */
#pragma once

#include "renderer/art/cut/cutting.h"

typedef struct {
    Tile tile;
    Cell attributes; /* its palette line and priority */
} PaintedTile;

/* Once the pool has all still tiles. The arrays go by raw tile; `cells` gets the animated ones'. */
void animations_gather(Art *art, const Cutting *cutting, const uint32_t *uses,
                       const PaintedTile *painted, Cell *cells);
