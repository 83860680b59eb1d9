/* The chunks and image data that PNG and APNG files are made of. */
#pragma once

#include "renderer/encode/change.h"
#include "renderer/encode/deflate.h"
#include "support/bytes.h"

/* Bits in a pixel: 4 or 8 for indices, or this. */
enum { PNG_RGB = 24 };

static inline unsigned png_depth_for(const ColorTable *table) {
    return table->count <= 16 ? 4 : 8;
}

/* A chunk's content is whatever is appended between these two. */
size_t png_chunk_begin(Buffer *out, const char type[4]);
void png_chunk_end(Buffer *out, size_t begun);

/* The signature, the header and, unless the depth is PNG_RGB, the palette. */
void png_append_head(Buffer *out, Extent extent, unsigned depth, const ColorTable *table,
                     PictureStyle style);
void png_append_end(Buffer *out);

typedef enum { PNG_USUAL, PNG_QUICK, PNG_THOROUGH, PNG_EFFORTS } PngEffort;

/* One thread's scratch space. A zeroed one is ready. Set `effort` to PNG_USUAL at the start of each
 * task, or the bytes would depend on which thread had which. */
typedef struct {
    Deflater deflaters[PNG_EFFORTS];
    PngEffort effort; /* for the next image, going by the last */
    Buffer rows, scaled;
    ChangeScratch change;
} PngCompressor;

/* Appends the zlib stream of a region. A deep bitmap needs PNG_RGB. */
void png_compress(PngCompressor *compressor, const Bitmap *bitmap, Region region, unsigned depth,
                  PictureStyle style, Buffer *out);
/* The reverse, for indices: fills `bitmap->pixels`, given its extent. */
void png_decompress(PngCompressor *compressor, Span stream, unsigned depth, unsigned scale,
                    Bitmap *bitmap);
/* Appends a whole file. */
void png_compress_file(PngCompressor *compressor, const Bitmap *bitmap, PictureStyle style,
                       Buffer *out);
void png_compressor_free(PngCompressor *compressor);

/* Single PNG files from plain indexed pixels. */
typedef struct {
    uint32_t width, height;
    const uint8_t *pixels; /* rows are `width` bytes apart */
    const uint8_t (*palette)[3];
    unsigned colors;
} IndexedImage;

/* Keeps the indices and the palette as they are. */
void png_append_indexed(Buffer *out, const IndexedImage *image);
