/* The steps from a frame to a GIF image. */
#pragma once

#include "renderer/encode/bitmap.h"
#include "renderer/encode/sequence.h"
#include "support/bytes.h"

/* Frames as GIF images: cropped, made transparent where that pays, scaled and compressed. */
typedef struct GifCompressor GifCompressor;

GifCompressor *gif_compressor_new(PictureStyle style);
/* Takes NULL too. */
void gif_compressor_free(GifCompressor *compressor);
/* A subimage's data is one spare byte and then its LZW codes. */
void gif_compress(GifCompressor *compressor, const FramePair *pairs, Subimage *subimages,
                  size_t count);

/* The nearest that 256 colours come to a bitmap with more. Writes the region's pixels to `indices`,
 * row after row. Each takes the nearest colour of a new table, chosen from the region's own so that
 * the error is small. */
void reduce_colors(const Bitmap *deep, Region region, ColorTable *table, uint8_t *indices);

/* Makes unchanged pixels transparent where that helps LZW. Sets runs of `pixels` that are as in
 * `before` to `clear`, and returns whether it set any. Both are read up to 64 bytes past `count`.
 */
bool clear_unchanged(uint8_t *pixels, const uint8_t *before, size_t count, uint8_t clear,
                     Buffer *scratch);
