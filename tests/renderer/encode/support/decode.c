#include "tests/renderer/encode/support/decode.h"

#include "tests/support/test.h"

#include <gif_lib.h>
#include <libdeflate.h>
#include <png.h>
#include <string.h>

/* No colour of ours, so a pixel that no frame painted shows up. */
enum { UNPAINTED = 1 };

static void add_frame(Decoded *decoded, double delay) {
    const size_t size = 3 * decoded->width * decoded->height;
    uint8_t *canvas = buffer_extend(&decoded->rgb, size);
    if (decoded->count++)
        memcpy(canvas, canvas - size, size);
    else
        memset(canvas, UNPAINTED, size);
    buffer_append(&decoded->delays, &delay, sizeof delay);
}

int read_span(GifFileType *gif, GifByteType *to, int count) {
    Span *left = gif->UserData;
    if ((size_t)count > left->size) return 0;
    memcpy(to, left->data, (size_t)count);
    *left = (Span){left->data + count, left->size - (size_t)count};
    return count;
}

static void add_gif_image(Decoded *decoded, GifFileType *gif, int number) {
    const GifImageDesc *image = &gif->SavedImages[number].ImageDesc;
    const ColorMapObject *map = image->ColorMap ? image->ColorMap : gif->SColorMap;
    GraphicsControlBlock control;
    REQUIRE(DGifSavedExtensionToGCB(gif, number, &control));
    REQUIRE(control.DisposalMode == DISPOSE_DO_NOT && control.TransparentColor < map->ColorCount);
    REQUIRE(image->Left + image->Width <= gif->SWidth &&
            image->Top + image->Height <= gif->SHeight);
    add_frame(decoded, control.DelayTime / 100.0);
    const GifByteType *index = gif->SavedImages[number].RasterBits;
    for (int y = image->Top; y < image->Top + image->Height; y++)
        for (int x = image->Left; x < image->Left + image->Width; x++, index++) {
            if (*index >= map->ColorCount) REQUIRE(!"an index is outside the colour map");
            if (*index != control.TransparentColor)
                memcpy(decoded_at(decoded, (size_t)number, (size_t)x, (size_t)y),
                       &map->Colors[*index], 3);
        }
}

Decoded decode_gif(Span file) {
    REQUIRE(span_starts_with(file, "GIF89a"));
    REQUIRE(memmem(file.data, file.size, "NETSCAPE2.0\3\1\0\0", 16));
    GifFileType *gif = DGifOpen(&file, read_span, NULL);
    REQUIRE(gif && DGifSlurp(gif) == GIF_OK && file.size == 0);
    Decoded decoded = {.width = (unsigned)gif->SWidth, .height = (unsigned)gif->SHeight};
    for (int k = 0; k < gif->ImageCount; k++) add_gif_image(&decoded, gif, k);
    DGifCloseFile(gif, NULL);
    return decoded;
}

Decoded decode_png(Span file) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_memory(&image, file.data, file.size));
    Decoded decoded = {.width = image.width,
                       .height = image.height,
                       .indexed = image.format & PNG_FORMAT_FLAG_COLORMAP};
    add_frame(&decoded, 0);
    image.format = PNG_FORMAT_RGB;
    REQUIRE(png_image_finish_read(&image, NULL, decoded.rgb.data, 0, NULL));
    REQUIRE(!image.warning_or_error);
    return decoded;
}

static uint32_t big(const uint8_t *at, size_t bytes) {
    uint32_t value = 0;
    while (bytes--) value = value << 8 | *at++;
    return value;
}

static void add_chunk(Buffer *png, const char *type, Span content) {
    buffer_append_be32(png, (uint32_t)content.size);
    const size_t start = png->size;
    buffer_append(png, type, 4);
    buffer_append(png, content.data, content.size);
    buffer_append_be32(png, libdeflate_crc32(0, png->data + start, png->size - start));
}

/* libpng reads no APNG, so it gets each frame as a file of its own. */
static void add_apng_frame(Decoded *decoded, Span file, Span palette, const uint8_t *control,
                           Span data) {
    uint8_t header[13];
    memcpy(header, control + 4, 8);
    memcpy(header + 8, file.data + 24, 5);
    Buffer png = {0};
    buffer_append(&png, file.data, 8);
    add_chunk(&png, "IHDR", (Span){header, sizeof header});
    if (palette.size) add_chunk(&png, "PLTE", palette);
    add_chunk(&png, "IDAT", data);
    add_chunk(&png, "IEND", (Span){0});
    Decoded part = decode_png(buffer_span(&png));
    const uint32_t left = big(control + 12, 4), top = big(control + 16, 4);
    REQUIRE(left + part.width <= decoded->width && top + part.height <= decoded->height);
    REQUIRE(decoded->count || (part.width == decoded->width && part.height == decoded->height));
    REQUIRE(control[24] == 0 && control[25] == 0);
    add_frame(decoded, (double)big(control + 20, 2) / big(control + 22, 2));
    for (size_t y = 0; y < part.height; y++)
        memcpy(decoded_at(decoded, decoded->count - 1, left, top + y), decoded_at(&part, 0, 0, y),
               3 * part.width);
    decoded_free(&part);
    buffer_free(&png);
}

Decoded decode_apng(Span file) {
    Decoded bitmap = decode_png(file);
    Decoded decoded = {.width = bitmap.width, .height = bitmap.height, .indexed = bitmap.indexed};
    decoded_free(&bitmap);
    Span palette = {0};
    const uint8_t *control = NULL;
    uint32_t sequence = 0, frames = 0;
    for (const uint8_t *at = file.data + 8; at < file.data + file.size; at += 12 + big(at, 4)) {
        const Span type = {at + 4, 4}, content = {at + 8, big(at, 4)};
        REQUIRE(libdeflate_crc32(0, at + 4, 4 + content.size) == big(at + 8 + content.size, 4));
        const size_t numbered = span_starts_with(type, "f") ? 4 : 0;
        if (numbered) REQUIRE(big(content.data, 4) == sequence++);
        if (span_starts_with(type, "PLTE")) palette = content;
        if (span_starts_with(type, "acTL") && !big(at + 12, 4)) frames = big(content.data, 4);
        if (span_starts_with(type, "fcTL")) control = content.data;
        if (!span_starts_with(type, decoded.count ? "fdAT" : "IDAT")) continue;
        REQUIRE(control);
        add_apng_frame(&decoded, file, palette, control,
                       (Span){content.data + numbered, content.size - numbered});
        control = NULL;
    }
    REQUIRE(frames == decoded.count);
    return decoded;
}

void decoded_free(Decoded *decoded) {
    buffer_free(&decoded->rgb);
    buffer_free(&decoded->delays);
}

static uint32_t little(const uint8_t *at, size_t bytes) {
    uint32_t value = 0;
    while (bytes--) value = value << 8 | at[bytes];
    return value;
}

static const uint8_t *zip_end(Span archive) {
    REQUIRE(archive.size >= 22);
    const uint8_t *end = archive.data + archive.size - 22;
    REQUIRE(memcmp(end, "PK\5\6", 4) == 0);
    REQUIRE(little(end + 12, 4) + little(end + 16, 4) == archive.size - 22);
    return end;
}

unsigned decode_zip_count(Span archive) {
    return little(zip_end(archive) + 10, 2);
}

Buffer decode_zip_file(Span archive, const char *name) {
    const uint8_t *end = zip_end(archive), *entry = archive.data + little(end + 16, 4);
    for (;; entry += 46 + little(entry + 28, 2)) {
        REQUIRE(entry < end && memcmp(entry, "PK\1\2", 4) == 0);
        if (span_equal((Span){entry + 46, little(entry + 28, 2)}, span_of_text(name))) break;
    }
    const uint8_t *local = archive.data + little(entry + 42, 4), *data = local + 30 + strlen(name);
    REQUIRE(memcmp(local, "PK\3\4", 4) == 0 && memcmp(local + 4, entry + 6, 26) == 0);
    Buffer content = {0};
    buffer_extend(&content, little(entry + 24, 4));
    if (little(entry + 10, 2) == 0) {
        memcpy(content.data, data, content.size);
    } else {
        struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
        CHECK(!libdeflate_deflate_decompress(inflater, data, little(entry + 20, 4), content.data,
                                             content.size, NULL));
        libdeflate_free_decompressor(inflater);
    }
    CHECK_EQUAL(libdeflate_crc32(0, content.data, content.size), little(entry + 16, 4));
    return content;
}
