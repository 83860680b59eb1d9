/* A PNG's pixels as the file has them. */
#pragma once

#include "renderer/art/advice.h"
#include "renderer/spec/asset.h"
#include "support/job.h"

typedef struct {
    uint8_t red, green, blue, alpha;
} Rgba;

static inline bool rgba_is_opaque(Rgba color) {
    return color.alpha >= 128;
}

typedef struct {
    uint32_t width, height;
    bool indexed;
    void *pixels;      /* row by row: a byte each where indexed, else an Rgba */
    Rgba palette[256]; /* opaque black from `palette_size` on */
    unsigned palette_size;
} Raster;

/* Reads the size and `indexed` alone, and holds the sides to their limit. */
bool raster_inspect(const Asset *file, ArtUse use, Raster *raster, Job *job);

/* Decodes the first `rows` of a file that passed inspection. Where that is only part of an
 * interlaced file, each half of a cell is filled with its first pixel. The caller frees the pixels,
 * also after a failure. */
bool raster_decode(const Asset *file, uint32_t rows, Raster *raster, Job *job);
