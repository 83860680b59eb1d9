#include "renderer/encode/png.h"

#include "renderer/encode/png_parts.h"
#include "renderer/encode/scale.h"

#include <endian.h>
#include <libdeflate.h>
#include <string.h>

enum { TYPE_RGB = 2, TYPE_INDEXED = 3, FILTER_NONE = 0, FILTER_UP = 2 };
enum { FRAME_LEVEL = 4, ART_LEVEL = 6 };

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

void png_append_head(Buffer *out, Extent extent, unsigned depth, const ColorTable *table,
                     PictureStyle style) {
    append_header(out, extent.width * style.scale, extent.height * style.scale, depth);
    if (depth == PNG_RGB) return;
    const size_t chunk = png_chunk_begin(out, "PLTE");
    for (unsigned k = 0; k < table->count; k++)
        steps_to_rgb(table->colors[k], style.colors, buffer_extend(out, 3));
    png_chunk_end(out, chunk);
}

void png_append_end(Buffer *out) {
    png_chunk_end(out, png_chunk_begin(out, "IEND"));
}

static void rgb_row(uint8_t *to, const Still *still, const uint8_t *from, unsigned width,
                    PictureStyle style) {
    for (unsigned x = 0; x < width; x++) {
        uint8_t rgb[3];
        steps_to_rgb(still->kind == STILL_DEEP ? steps_at(from, x) : still->table.colors[from[x]],
                     style.colors, rgb);
        for (unsigned copy = 0; copy < style.scale; copy++, to += 3) memcpy(to, rgb, 3);
    }
}

void png_pack(PngPacker *packer, const Still *still, Region region, unsigned depth,
              PictureStyle style, Buffer *out) {
    const size_t stride = 1 + ((size_t)region.width * style.scale * depth + 7) / 8;
    packer->rows.size = 0;
    for (unsigned y = 0; y < region.height; y++) {
        const uint8_t *from = still_at(still, region.x, region.y + y);
        uint8_t *to = buffer_extend(&packer->rows, stride * style.scale);
        to[0] = FILTER_NONE;
        if (depth == PNG_RGB)
            rgb_row(to + 1, still, from, region.width, style);
        else
            scale_row(to + 1, from, region.width, style.scale);
        for (unsigned copy = 1; copy < style.scale; copy++) {
            to[copy * stride] = FILTER_UP;
            memset(&to[copy * stride + 1], 0, stride - 1);
        }
    }
    packer->deflater.level = FRAME_LEVEL;
    deflater_append(&packer->deflater, DEFLATE_ZLIB, buffer_span(&packer->rows), out);
}

void png_pack_file(PngPacker *packer, const Still *still, PictureStyle style, Buffer *out) {
    const unsigned depth = still->kind == STILL_DEEP ? PNG_RGB : 8;
    png_append_head(out, still->extent, depth, &still->table, style);
    const size_t chunk = png_chunk_begin(out, "IDAT");
    png_pack(packer, still, region_of(still->extent), depth, style, out);
    png_chunk_end(out, chunk);
    png_append_end(out);
}

void png_packer_free(PngPacker *packer) {
    deflater_free(&packer->deflater);
    buffer_free(&packer->rows);
    change_scratch_free(&packer->change);
}

void png_append_indexed(Buffer *out, const IndexedImage *image) {
    append_header(out, image->width, image->height, 8);
    size_t chunk = png_chunk_begin(out, "PLTE");
    buffer_append(out, image->palette, image->colors * sizeof *image->palette);
    png_chunk_end(out, chunk);

    PngPacker packer = {.deflater.level = ART_LEVEL};
    for (size_t y = 0; y < image->height; y++) {
        *buffer_extend(&packer.rows, 1) = FILTER_NONE;
        buffer_append(&packer.rows, &image->pixels[y * image->width], image->width);
    }
    chunk = png_chunk_begin(out, "IDAT");
    deflater_append(&packer.deflater, DEFLATE_ZLIB, buffer_span(&packer.rows), out);
    png_chunk_end(out, chunk);
    png_append_end(out);
    png_packer_free(&packer);
}
