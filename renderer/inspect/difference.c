#include "renderer/inspect/difference.h"

#include "renderer/encode/png/parts.h"

#include <png.h>
#include <string.h>
#include <sys/param.h>

enum {
    SIGNATURE_BYTES = 8,
    CHUNK_FRAMING = 12, /* length, type and CRC */
    HEADER_BYTES = 13,
    CONTROL_BYTES = 26,
    SEQUENCE_BYTES = 4,
    STRIDE = 3 * SCREEN_MAX_WIDTH,
};

typedef struct {
    uint32_t width, height;
    uint8_t rgb[SCREEN_MAX_HEIGHT][SCREEN_MAX_WIDTH][3];
} Canvas;

/* What is needed to make a PNG of the frame in hand, which is all that libpng reads. */
typedef struct {
    Span header, palette, control;
    Buffer data;
} Animation;

static uint32_t long_at(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static void append_chunk(Buffer *out, const char *type, Span content) {
    const size_t chunk = png_chunk_begin(out, type);
    buffer_append(out, content.data, content.size);
    png_chunk_end(out, chunk);
}

static bool paint_frame(const Animation *animation, Canvas *canvas) {
    if (animation->header.size != HEADER_BYTES || animation->control.size != CONTROL_BYTES)
        return false;
    const uint8_t *control = animation->control.data;
    const uint64_t width = long_at(control + 4), height = long_at(control + 8);
    const uint32_t x = long_at(control + 12), y = long_at(control + 16);
    canvas->width = long_at(animation->header.data);
    canvas->height = long_at(animation->header.data + 4);
    if (canvas->width > SCREEN_MAX_WIDTH || canvas->height > SCREEN_MAX_HEIGHT ||
        x + width > canvas->width || y + height > canvas->height || !width || !height)
        return false;

    uint8_t header[HEADER_BYTES];
    memcpy(header, animation->header.data, sizeof header);
    memcpy(header, control + 4, 8);
    Buffer file = {0};
    buffer_append(&file, "\x89PNG\r\n\x1A\n", SIGNATURE_BYTES);
    append_chunk(&file, "IHDR", (Span){header, sizeof header});
    if (animation->palette.size) append_chunk(&file, "PLTE", animation->palette);
    append_chunk(&file, "IDAT", buffer_span(&animation->data));
    png_append_end(&file);
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool painted = png_image_begin_read_from_memory(&image, file.data, file.size);
    image.format = PNG_FORMAT_RGB;
    painted = painted && png_image_finish_read(&image, NULL, canvas->rgb[y][x], STRIDE, NULL);
    buffer_free(&file);
    return painted;
}

/* Each frame is painted over the one before. */
static bool read_frame(Span file, uint32_t frame, Canvas *canvas, Job *job) {
    Animation animation = {0};
    uint32_t painted = 0;
    bool good = true;
    for (size_t at = SIGNATURE_BYTES; good && painted <= frame;) {
        good = at + CHUNK_FRAMING <= file.size &&
               long_at(file.data + at) <= file.size - at - CHUNK_FRAMING && job_continues(job);
        if (!good) break;
        const Span type = {file.data + at + 4, 4}, chunk = {type.data + 4, long_at(file.data + at)};
        at += CHUNK_FRAMING + chunk.size;
        const bool is_control = span_starts_with(type, "fcTL");
        if (animation.data.size && (is_control || span_starts_with(type, "IEND"))) {
            good = paint_frame(&animation, canvas);
            animation.data.size = 0;
            painted++;
        }
        if (is_control) animation.control = chunk;
        if (span_starts_with(type, "IHDR")) animation.header = chunk;
        if (span_starts_with(type, "PLTE")) animation.palette = chunk;
        if (span_starts_with(type, "IDAT")) buffer_append(&animation.data, chunk.data, chunk.size);
        if (span_starts_with(type, "fdAT") && chunk.size > SEQUENCE_BYTES)
            buffer_append(&animation.data, chunk.data + SEQUENCE_BYTES,
                          chunk.size - SEQUENCE_BYTES);
    }
    buffer_free(&animation.data);
    return good || job_fail(job, PROBLEM_UNREADABLE, NULL,
                            "It is not the animation that scrolld wrote. Is it held in Git LFS, or "
                            "has a tool rewritten it?");
}

static void write_canvas(const Canvas *canvas, Buffer *out) {
    png_image image = {NULL, PNG_IMAGE_VERSION, canvas->width, canvas->height, PNG_FORMAT_RGB};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    if (png_image_write_to_memory(&image, buffer_reserve(out, size), &size, false, canvas->rgb,
                                  STRIDE, NULL))
        out->size += size;
}

/* What differs is magenta, on a dim grey copy of the picture. */
static void mark(const Canvas *expected, const Canvas *got, Canvas *marked, Difference *found) {
    static const uint8_t MAGENTA[3] = {255, 0, 255};
    marked->width = MAX(expected->width, got->width);
    marked->height = MAX(expected->height, got->height);
    found->left = found->top = UINT32_MAX;
    for (uint32_t y = 0; y < marked->height; y++)
        for (uint32_t x = 0; x < marked->width; x++) {
            const uint8_t *rgb = got->rgb[y][x];
            const bool in_both =
                x < MIN(expected->width, got->width) && y < MIN(expected->height, got->height);
            memset(marked->rgb[y][x], (rgb[0] + 2 * rgb[1] + rgb[2]) / 10, 3);
            if (in_both && memcmp(expected->rgb[y][x], rgb, 3) == 0) continue;
            memcpy(marked->rgb[y][x], MAGENTA, sizeof MAGENTA);
            found->pixels++;
            found->left = MIN(found->left, x);
            found->right = MAX(found->right, x);
            found->top = MIN(found->top, y);
            found->bottom = y;
        }
}

bool difference_find(Span expected, Span got, uint32_t frame, Difference *difference, Job *job) {
    Canvas *canvases = memory_zeroed(3, sizeof *canvases);
    *difference = (Difference){0};
    const bool read =
        read_frame(expected, frame, &canvases[0], job) && read_frame(got, frame, &canvases[1], job);
    if (read) {
        mark(&canvases[0], &canvases[1], &canvases[2], difference);
        write_canvas(&canvases[0], &difference->expected);
        write_canvas(&canvases[1], &difference->got);
        write_canvas(&canvases[2], &difference->difference);
    }
    memory_free(canvases);
    return read;
}

void difference_free(Difference *difference) {
    buffer_free(&difference->expected);
    buffer_free(&difference->got);
    buffer_free(&difference->difference);
}
