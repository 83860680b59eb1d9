/* What the indices of an indexed PNG stand for. */
#pragma once

#include "renderer/art/ink.h"
#include "renderer/art/raster.h"

/* Where an image's tiles lie, each to be cut into cells. All 0: the image is one tile. */
typedef struct {
    uint32_t margin, spacing, tile_width, tile_height;
} TileLayout;

static inline Ink ink_from_rgba(Rgba color) {
    if (!rgba_is_opaque(color)) return 0;
    return (Ink)(INK_LOOSE | color.blue >> 5 << 6 | color.green >> 5 << 3 | color.red >> 5);
}

/* Banked inks where the image keeps rescomp's rules, else loose ones by its palette and alpha.
 * `pointer` names the image in warnings. */
void indexed_inks(const Raster *raster, TileLayout layout, Catalog *banks, Ink inks[256],
                  const char *pointer, Job *job);
