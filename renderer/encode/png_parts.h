/* The chunks and image data that PNG and APNG files are made of. */
#pragma once

#include "renderer/encode/change.h"
#include "renderer/encode/deflate.h"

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
} PngPacker;

/* Appends the zlib stream of a region. A deep still needs PNG_RGB. */
void png_pack(PngPacker *packer, const Still *still, Region region, unsigned depth,
              PictureStyle style, Buffer *out);
/* The reverse, for indices: fills `still->pixels`, given its extent. */
void png_unpack(PngPacker *packer, Span stream, unsigned depth, unsigned scale, Still *still);
/* Appends a whole file. */
void png_pack_file(PngPacker *packer, const Still *still, PictureStyle style, Buffer *out);
void png_packer_free(PngPacker *packer);
