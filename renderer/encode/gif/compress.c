#include "renderer/encode/gif/parts.h"

#include "renderer/encode/bitmap.h"
#include "renderer/encode/change.h"
#include "renderer/encode/gif/lzw.h"
#include "support/memory.h"

#include <gif_lib.h>
#include <string.h>

/* A delay is 16 bits of centiseconds, so equal frames may not merge without end. */
enum { MOST_MERGED_FRAMES = 30000 };

struct GifCompressor {
    unsigned scale;
    bool transparent; /* each image is then whole, and is wiped before the next */
    Lzw *lzw;
    ChangeScratch change;
    Buffer before, masks, unscaled, images[SEQUENCE_MAX_BATCH];
};

GifCompressor *gif_compressor_new(PictureStyle style) {
    GifCompressor *compressor = memory_zeroed(1, sizeof *compressor);
    compressor->scale = style.scale;
    compressor->transparent = style.transparent;
    compressor->lzw = lzw_new();
    return compressor;
}

void gif_compressor_free(GifCompressor *compressor) {
    if (!compressor) return;
    lzw_free(compressor->lzw);
    change_scratch_free(&compressor->change);
    buffer_free(&compressor->before);
    buffer_free(&compressor->masks);
    buffer_free(&compressor->unscaled);
    for (size_t k = 0; k < SEQUENCE_MAX_BATCH; k++) buffer_free(&compressor->images[k]);
    memory_free(compressor);
}

static uint8_t *crop(uint8_t *to, const uint8_t *pixels, unsigned stride, Region region) {
    for (unsigned y = 0; y < region.height; y++)
        memcpy(&to[y * region.width], &pixels[(region.y + y) * stride + region.x], region.width);
    return to;
}

/* Sets the subimage's colours, and writes its pixels. */
static void draw_subimage(GifCompressor *compressor, const Bitmap *bitmap, Change change,
                          Subimage *subimage, uint8_t *to) {
    const Region region = change.region;
    subimage->transparent = NO_TRANSPARENT_COLOR;
    if (bitmap->kind == BITMAP_DEEP) {
        reduce_colors(bitmap, region, &subimage->table, to);
        return;
    }
    subimage->table = bitmap->table;
    const unsigned width = bitmap->extent.width;
    crop(to, bitmap->pixels.data, width, region);
    const int clear = change.before ? color_table_add(&subimage->table, STEPS_CLEAR) : -1;
    if (clear < 0) return;
    const size_t area = region.width * region.height;
    const uint8_t *before = &change.before[region.y * width];
    if (region.width < width)
        before = crop(padded_room(&compressor->before, area), change.before, width, region);
    if (clear_unchanged(to, before, area, (uint8_t)clear, &compressor->masks))
        subimage->transparent = clear;
}

/* The bits that the highest of the pixels needs; GIF allows no fewer than 2. */
static unsigned code_size_for(const uint8_t *pixels, size_t count) {
    typedef uint8_t Bytes __attribute__((vector_size(16)));
    Bytes all = {0}, some;
    for (size_t at = 0; at < count; at += sizeof some) {
        memcpy(&some, &pixels[at], sizeof some);
        all |= some;
    }
    int bits = 3;
    for (size_t k = 0; k < sizeof all; k++) bits |= all[k];
    return (unsigned)GifBitSize(bits + 1);
}

static void scale_image(uint8_t *to, const uint8_t *from, Region region, unsigned scale) {
    const size_t stride = region.width * scale;
    for (unsigned y = 0; y < region.height; y++, to += stride * scale) {
        scale_row(to, &from[y * region.width], region.width, scale);
        for (unsigned copy = 1; copy < scale; copy++) memcpy(to + copy * stride, to, stride);
    }
}

static Change change_to_show(GifCompressor *compressor, const FramePair *pair) {
    /* What shows of a deep bitmap is not exact, so an exact one leaves none of it standing. */
    const bool covers_deep =
        pair->before && pair->before->kind == BITMAP_DEEP && pair->bitmap->kind != BITMAP_DEEP;
    const bool fresh = covers_deep || pair->frame % MOST_MERGED_FRAMES == 0;
    const Change change =
        change_between(fresh ? NULL : pair->before, pair->bitmap, &compressor->change);
    return compressor->transparent && change.region.width
               ? (Change){region_of(pair->bitmap->extent)}
               : change;
}

void gif_compress(GifCompressor *compressor, const FramePair *pairs, Subimage *subimages,
                  size_t count) {
    const unsigned scale = compressor->scale;
    LzwImage images[SEQUENCE_MAX_BATCH];
    size_t image_count = 0;
    for (size_t k = 0; k < count; k++) {
        Subimage *subimage = &subimages[k];
        const Change change = change_to_show(compressor, &pairs[k]);
        subimage->region = change.region;
        const size_t area = change.region.width * change.region.height;
        if (!area) continue;
        uint8_t *pixels = padded_room(&compressor->images[k], area * scale * scale);
        uint8_t *unscaled = scale > 1 ? padded_room(&compressor->unscaled, area) : pixels;
        draw_subimage(compressor, pairs[k].bitmap, change, subimage, unscaled);
        if (compressor->transparent)
            subimage->transparent = color_table_find(&subimage->table, STEPS_CLEAR);
        subimage->bits = code_size_for(unscaled, area);
        if (scale > 1) scale_image(pixels, unscaled, change.region, scale);
        buffer_extend(&subimage->data, 1);
        images[image_count++] =
            (LzwImage){{pixels, area * scale * scale}, subimage->bits, &subimage->data};
    }
    lzw_compress(compressor->lzw, images, image_count);
}
