/* What the indices of an indexed PNG stand for. */
#pragma once

#include "renderer/art/decode/pixel.h"
#include "renderer/art/decode/raster.h"

/* Where an image's tiles lie, each to be cut into cells. All 0: the image is one tile. */
typedef struct {
    uint32_t margin, spacing, tile_width, tile_height;
} TileLayout;

static inline Rgb9 rgb9_from_rgba(Rgba color) {
    return (Rgb9)(color.blue >> 5 << 6 | color.green >> 5 << 3 | color.red >> 5);
}

static inline ArtPixel pixel_from_rgba(Rgba color) {
    return (ArtPixel)((ART_PIXEL_LOOSE | rgb9_from_rgba(color)) * rgba_is_opaque(color));
}

typedef struct {
    ArtPixel pixels[256];
    bool banked; /* the image keeps rescomp's rules */
    /* The colour of index 0 where the file shows it but the pixels make it transparent, or black.
     */
    Color backdrop;
} IndexMeanings;

/* Banked pixels where the image keeps rescomp's rules, else loose ones by its palette and alpha.
 * With `as_viewed`, only alpha makes an index transparent. `pointer` names the image in warnings.
 * The result is worthless once the job has expired. */
IndexMeanings index_meanings(const Raster *raster, TileLayout layout, bool as_viewed,
                             Catalog *banks, const char *pointer, Job *job);
