/* What the indices of an indexed PNG stand for. */
#pragma once

#include "renderer/art/ink.h"
#include "renderer/art/raster.h"

/* Where an image's tiles lie, each to be cut into cells. All 0: the image is one tile. */
typedef struct {
    uint32_t margin, spacing, tile_width, tile_height;
} TileLayout;

static inline Rgb9 rgb9_from_rgba(Rgba color) {
    return (Rgb9)(color.blue >> 5 << 6 | color.green >> 5 << 3 | color.red >> 5);
}

static inline Ink ink_from_rgba(Rgba color) {
    return (Ink)((INK_LOOSE | rgb9_from_rgba(color)) * rgba_is_opaque(color));
}

/* The colour of index 0 where the file shows it but `inks` make it transparent, or else black. */
Color indexed_backdrop(const Raster *raster, const Ink inks[256]);

/* Banked inks where the image keeps rescomp's rules, else loose ones by its palette and alpha.
 * `pointer` names the image in warnings. */
void indexed_inks(const Raster *raster, TileLayout layout, Catalog *banks, Ink inks[256],
                  const char *pointer, Job *job);
