#include "tests/renderer/art/support/png_file.h"

#include "support/memory.h"
#include "tests/support/test.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int left, top, across, down;
} Pass;

/* The one pass of a plain file, then Adam7's. */
static const Pass PASSES[] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                              {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

int png_file_channels(const PngFile *file) {
    return file->type == INDEXED ? 1 : 1 + (int)(file->type & RGB) + (file->type >= GREY_ALPHA);
}

PngFile png_file_new(int width, int height, ColorType type, int depth) {
    PngFile file = {width, height, type, depth};
    file.samples = memory_zeroed((size_t)width * (size_t)height,
                                 (size_t)png_file_channels(&file) * sizeof *file.samples);
    file.palette_size = type == INDEXED ? 1 << depth : 0;
    for (int index = 0; index < file.palette_size; index++)
        for (int channel = 0; channel < 3; channel++)
            file.palette[index][channel] = (uint8_t)((index + 1) * 37 >> 3 * channel << 5 | 17);
    return file;
}

void png_file_free(PngFile *file) {
    memory_free(file->samples);
    buffer_free(&file->chunks);
}

uint16_t *png_file_at(const PngFile *file, int x, int y) {
    return file->samples + (y * file->width + x) * png_file_channels(file);
}

void png_file_put(const PngFile *file, int x, int y, int color) {
    uint16_t *samples = png_file_at(file, x, y);
    for (unsigned channel = 0; channel < 3; channel++)
        samples[channel] = (uint16_t)(color_level((Color)color, channel) * 255 / 7);
    samples[3] = color == CLEAR ? 0 : 255;
}

static uint8_t as_byte(const PngFile *file, uint16_t sample) {
    return (uint8_t)(file->depth == 16 ? sample >> 8 : sample * 255 / ((1 << file->depth) - 1));
}

int png_file_color(const PngFile *file, int x, int y) {
    const uint16_t *at = png_file_at(file, x < file->width ? x : file->width - 1,
                                     y < file->height ? y : file->height - 1);
    if (file->type == INDEXED) {
        const uint8_t *rgb = file->palette[*at];
        if (*at < file->trns_size && file->trns[*at] < 128) return CLEAR;
        return color_from_rgb(rgb[0], rgb[1], rgb[2]);
    }
    const int channels = png_file_channels(file), step = file->type & RGB ? 1 : 0;
    bool keyed = file->trns_size > 0;
    for (int k = 0; k < channels; k++)
        keyed = keyed && at[k] == (file->trns[2 * k] << 8 | file->trns[2 * k + 1]);
    if (keyed || (file->type >= GREY_ALPHA && as_byte(file, at[channels - 1]) < 128)) return CLEAR;
    return color_from_rgb(as_byte(file, at[0]), as_byte(file, at[step]),
                          as_byte(file, at[2 * step]));
}

static int predicted(int filter, int left, int above, int corner) {
    if (filter < 4) return (const int[]){0, left, above, (left + above) / 2}[filter];
    const int a = abs(above - corner), b = abs(left - corner), c = abs(left + above - 2 * corner);
    return a <= b && a <= c ? left : b <= c ? above : corner;
}

static void unfilter(int filter, uint8_t *row, const uint8_t *above, int size, int back) {
    for (int k = 0; k < size; k++)
        row[k] += (uint8_t)predicted(filter, k < back ? 0 : row[k - back], above ? above[k] : 0,
                                     above && k >= back ? above[k - back] : 0);
}

static void move_row(const PngFile *file, const Pass *pass, int y, uint8_t *row, bool reading) {
    for (int x = pass->left, bit = 0; x < file->width; x += pass->across)
        for (int k = 0; k < png_file_channels(file); k++, bit += file->depth) {
            uint16_t *sample = png_file_at(file, x, y) + k;
            const int shift = 16 - file->depth - bit % 8, mask = (1 << file->depth) - 1;
            uint8_t *pair = row + bit / 8;
            if (reading) *sample = (uint16_t)((pair[0] << 8 | pair[1]) >> shift & mask);
            pair[0] |= (uint8_t)(*sample << shift >> 8);
            pair[1] |= (uint8_t)(*sample << shift);
        }
}

/* Between the samples and the scanlines. Returns the scanlines' size. */
static size_t move_rows(const PngFile *file, uint8_t *lines, bool reading) {
    const int bits = png_file_channels(file) * file->depth;
    uint8_t *line = lines;
    for (int k = file->interlaced; k < (file->interlaced ? 8 : 1); k++) {
        const Pass *pass = &PASSES[k];
        const int size =
            ((file->width - pass->left + pass->across - 1) / pass->across * bits + 7) / 8;
        for (int y = pass->top; size && y < file->height; y += pass->down, line += size + 1) {
            unfilter(*line, line + 1, y > pass->top ? line - size : NULL, size, (bits + 7) / 8);
            move_row(file, pass, y, line + 1, reading);
        }
    }
    return (size_t)(line - lines);
}

static size_t room_for_rows(const PngFile *file) {
    return (size_t)(file->width * 8 + 16) * (size_t)(file->height + 1);
}

void append_png_chunk(Buffer *out, const char *name, const void *data, size_t size) {
    buffer_append_be32(out, (uint32_t)size);
    buffer_append(out, name, 4);
    buffer_append(out, data, size);
    buffer_append_be32(out, libdeflate_crc32(0, out->data + out->size - size - 4, size + 4));
}

void png_file_write(const PngFile *file, Buffer *out) {
    Buffer part = {0};
    out->size = 0;
    buffer_append(out, "\x89PNG\r\n\x1A\n", 8);
    buffer_append_be32(&part, (uint32_t)file->width);
    buffer_append_be32(&part, (uint32_t)file->height);
    buffer_append(
        &part, (const uint8_t[]){(uint8_t)file->depth, (uint8_t)file->type, 0, 0, file->interlaced},
        5);
    append_png_chunk(out, "IHDR", part.data, part.size);
    buffer_append(out, file->chunks.data, file->chunks.size);
    if (file->palette_size)
        append_png_chunk(out, "PLTE", file->palette, 3 * (size_t)file->palette_size);
    if (file->trns_size) append_png_chunk(out, "tRNS", file->trns, (size_t)file->trns_size);

    uint8_t *lines = memory_zeroed(room_for_rows(file), 1);
    const size_t size = move_rows(file, lines, false), room = 2 * size + 64;
    struct libdeflate_compressor *packer = libdeflate_alloc_compressor(1);
    uint8_t *packed = buffer_reserve(&part, room);
    append_png_chunk(out, "IDAT", packed,
                     libdeflate_zlib_compress(packer, lines, size, packed, room));
    append_png_chunk(out, "IEND", "", 0);
    libdeflate_free_compressor(packer);
    memory_free(lines);
    buffer_free(&part);
}

static int number_at(const uint8_t *bytes) {
    return bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

PngFile png_file_read(Span bytes) {
    const uint8_t *header = bytes.data + 16;
    PngFile file = png_file_new(number_at(header), number_at(header + 4), header[9], header[8]);
    file.interlaced = header[12];
    Buffer packed = {0};
    for (const uint8_t *chunk = bytes.data + 8; chunk < bytes.data + bytes.size;
         chunk += 12 + number_at(chunk)) {
        const int size = number_at(chunk);
        if (memcmp(chunk + 4, "IDAT", 4) == 0) buffer_append(&packed, chunk + 8, (size_t)size);
        if (memcmp(chunk + 4, "PLTE", 4) == 0) memcpy(file.palette, chunk + 8, (size_t)size);
        if (memcmp(chunk + 4, "tRNS", 4) == 0)
            memcpy(file.trns, chunk + 8, (size_t)(file.trns_size = size));
    }
    uint8_t *lines = memory_zeroed(room_for_rows(&file), 1);
    size_t size = 0;
    struct libdeflate_decompressor *unpacker = libdeflate_alloc_decompressor();
    CHECK_EQUAL(libdeflate_zlib_decompress(unpacker, packed.data, packed.size, lines,
                                           room_for_rows(&file), &size),
                LIBDEFLATE_SUCCESS);
    CHECK_EQUAL(move_rows(&file, lines, true), size);
    libdeflate_free_decompressor(unpacker);
    memory_free(lines);
    buffer_free(&packed);
    return file;
}
