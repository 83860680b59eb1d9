#include "renderer/encode/png/parts.h"

#include "renderer/encode/bitmap.h"

#include <endian.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { TYPE_RGB = 2, TYPE_INDEXED = 3, FILTER_NONE = 0, FILTER_UP = 2 };
static const int LEVELS[] = {[PNG_QUICK] = 1, [PNG_USUAL] = 5, [PNG_THOROUGH] = 6};

size_t png_chunk_begin(Buffer *out, const char type[4]) {
    buffer_append_be32(out, 0);
    buffer_append(out, type, 4);
    return out->size;
}

void png_chunk_end(Buffer *out, size_t begun) {
    const size_t length = out->size - begun;
    memcpy(&out->data[begun - 8], &(uint32_t){htobe32((uint32_t)length)}, 4);
    buffer_append_be32(out, libdeflate_crc32(0, &out->data[begun - 4], 4 + length));
}

static void append_header(Buffer *out, uint32_t width, uint32_t height, unsigned depth) {
    buffer_append(out, "\x89PNG\r\n\x1A\n", 8);
    const size_t chunk = png_chunk_begin(out, "IHDR");
    buffer_append_be32(out, width);
    buffer_append_be32(out, height);
    const bool rgb = depth == PNG_RGB;
    const uint8_t format[5] = {(uint8_t)(rgb ? 8 : depth), rgb ? TYPE_RGB : TYPE_INDEXED};
    buffer_append(out, format, sizeof format);
    png_chunk_end(out, chunk);
}

/* Neither ramp has this level, so it can stand for no colour in an RGB image too. */
static const uint8_t CLEAR_RGB[3] = {254, 0, 254};

static void color_to_rgb(uint16_t steps, PictureStyle style, uint8_t rgb[3]) {
    if (steps == STEPS_CLEAR)
        memcpy(rgb, CLEAR_RGB, sizeof CLEAR_RGB);
    else
        steps_to_rgb(steps, style.colors, rgb);
}

static void append_transparency(Buffer *out, unsigned depth, const ColorTable *table) {
    const size_t chunk = png_chunk_begin(out, "tRNS");
    if (depth == PNG_RGB)
        for (size_t k = 0; k < sizeof CLEAR_RGB; k++) buffer_append_be16(out, CLEAR_RGB[k]);
    else
        for (unsigned k = 0; k < table->count; k++)
            *buffer_extend(out, 1) = table->colors[k] == STEPS_CLEAR ? 0 : 255;
    png_chunk_end(out, chunk);
}

void png_append_head(Buffer *out, Extent extent, unsigned depth, const ColorTable *table,
                     PictureStyle style) {
    append_header(out, extent.width * style.scale, extent.height * style.scale, depth);
    if (depth != PNG_RGB) {
        const size_t chunk = png_chunk_begin(out, "PLTE");
        for (unsigned k = 0; k < table->count; k++)
            color_to_rgb(table->colors[k], style, buffer_extend(out, 3));
        png_chunk_end(out, chunk);
    }
    if (style.transparent) append_transparency(out, depth, table);
}

void png_append_end(Buffer *out) {
    png_chunk_end(out, png_chunk_begin(out, "IEND"));
}

static void rgb_row(uint8_t *to, const Bitmap *bitmap, const uint8_t *from, unsigned width,
                    PictureStyle style) {
    for (unsigned x = 0; x < width; x++) {
        uint8_t rgb[3];
        color_to_rgb(bitmap->kind == BITMAP_DEEP ? steps_at(from, x)
                                                 : bitmap->table.colors[from[x]],
                     style, rgb);
        for (unsigned copy = 0; copy < style.scale; copy++, to += 3) memcpy(to, rgb, 3);
    }
}

static void nibble_row(uint8_t *to, const uint8_t *from, size_t count) {
    typedef uint16_t Pairs __attribute__((vector_size(32)));
    typedef uint8_t Bytes __attribute__((vector_size(16)));
    for (; count >= sizeof(Pairs); count -= sizeof(Pairs), from += sizeof(Pairs)) {
        Pairs pairs;
        memcpy(&pairs, from, sizeof pairs);
        pairs = BYTE_ORDER == LITTLE_ENDIAN ? pairs << 4 | pairs >> 8 : pairs >> 4 | pairs;
        const Bytes bytes = __builtin_convertvector(pairs, Bytes);
        to = mempcpy(to, &bytes, sizeof bytes);
    }
    for (size_t k = 0; k < count; k += 2)
        *to++ = (uint8_t)(from[k] << 4 | (k + 1 < count ? from[k + 1] : 0));
}

static size_t row_bytes(unsigned width, unsigned scale, unsigned depth) {
    return 1 + ((size_t)width * scale * depth + 7) / 8;
}

/* A longer search finds nothing more in noise, and most in art that repeats a great deal. */
static void compress_rows(PngCompressor *compressor, Buffer *out) {
    Deflater *deflater = &compressor->deflaters[compressor->effort];
    deflater->level = LEVELS[compressor->effort];
    const size_t start = out->size;
    deflater_append(deflater, DEFLATE_ZLIB, buffer_span(&compressor->rows), out);
    const size_t percent = 100 * (out->size - start) / compressor->rows.size;
    compressor->effort = percent >= 45 ? PNG_QUICK : percent >= 12 ? PNG_USUAL : PNG_THOROUGH;
}

void png_compress(PngCompressor *compressor, const Bitmap *bitmap, Region region, unsigned depth,
                  PictureStyle style, Buffer *out) {
    const size_t stride = row_bytes(region.width, style.scale, depth);
    uint8_t *scaled = buffer_reserve(&compressor->scaled, region.width * style.scale);
    compressor->rows.size = 0;
    for (unsigned y = 0; y < region.height; y++) {
        const uint8_t *from = bitmap_at(bitmap, region.x, region.y + y);
        uint8_t *to = buffer_extend(&compressor->rows, stride * style.scale);
        to[0] = FILTER_NONE;
        if (depth == PNG_RGB)
            rgb_row(to + 1, bitmap, from, region.width, style);
        else
            scale_row(depth == 8 ? to + 1 : scaled, from, region.width, style.scale);
        if (depth == 4) nibble_row(to + 1, scaled, region.width * style.scale);
        for (unsigned copy = 1; copy < style.scale; copy++) {
            to[copy * stride] = FILTER_UP;
            memset(&to[copy * stride + 1], 0, stride - 1);
        }
    }
    compress_rows(compressor, out);
}

void png_decompress(PngCompressor *compressor, Span stream, unsigned depth, unsigned scale,
                    Bitmap *bitmap) {
    const Extent extent = bitmap->extent;
    const size_t stride = row_bytes(extent.width, scale, depth) * scale;
    compressor->rows.size = 0;
    uint8_t *rows = buffer_extend(&compressor->rows, stride * extent.height);
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater || libdeflate_zlib_decompress(inflater, stream.data, stream.size, rows,
                                                compressor->rows.size, NULL))
        abort(); /* out of memory */
    libdeflate_free_decompressor(inflater);
    uint8_t *to = buffer_extend(&bitmap->pixels, extent.width * extent.height);
    for (size_t y = 0; y < extent.height; y++)
        for (size_t x = 0, bit = 0; x < extent.width; x++, bit += scale * depth)
            *to++ = (uint8_t)((rows[y * stride + 1 + bit / 8] << bit % 8 & 0xFF) >> (8 - depth));
}

void png_compress_file(PngCompressor *compressor, const Bitmap *bitmap, PictureStyle style,
                       Buffer *out) {
    const unsigned depth = bitmap->kind == BITMAP_DEEP ? PNG_RGB : png_depth_for(&bitmap->table);
    png_append_head(out, bitmap->extent, depth, &bitmap->table, style);
    const size_t chunk = png_chunk_begin(out, "IDAT");
    png_compress(compressor, bitmap, region_of(bitmap->extent), depth, style, out);
    png_chunk_end(out, chunk);
    png_append_end(out);
}

void png_compressor_free(PngCompressor *compressor) {
    for (size_t k = 0; k < PNG_EFFORTS; k++) deflater_free(&compressor->deflaters[k]);
    buffer_free(&compressor->scaled);
    buffer_free(&compressor->rows);
    change_scratch_free(&compressor->change);
}

void png_append_indexed(Buffer *out, const IndexedImage *image) {
    append_header(out, image->width, image->height, 8);
    size_t chunk = png_chunk_begin(out, "PLTE");
    buffer_append(out, image->palette, image->colors * sizeof *image->palette);
    png_chunk_end(out, chunk);

    PngCompressor compressor = {.effort = PNG_THOROUGH};
    for (size_t y = 0; y < image->height; y++) {
        *buffer_extend(&compressor.rows, 1) = FILTER_NONE;
        buffer_append(&compressor.rows, &image->pixels[y * image->width], image->width);
    }
    chunk = png_chunk_begin(out, "IDAT");
    compress_rows(&compressor, out);
    png_chunk_end(out, chunk);
    png_append_end(out);
    png_compressor_free(&compressor);
}
