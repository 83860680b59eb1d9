#include "renderer/art/decode/raster.h"

#include "support/memory.h"

#include <png.h>
#include <string.h>

typedef struct {
    const Asset *file;
    size_t position;
    Job *job;
} Reading;

static const char *other_format(Span bytes) {
    static const struct {
        size_t offset;
        const char *mark, *name;
    } FORMATS[] = {
        {0, "\xFF\xD8\xFF", "a JPEG"},
        {0, "GIF8", "a GIF"},
        {0, "BM", "a BMP"},
        {0, "8BPS", "a Photoshop document"},
        {0, "gimp xcf", "a GIMP document"},
        {0, "II*", "a TIFF"},
        {8, "WEBP", "a WebP"},
        {4, "\xE0\xA5", "an Aseprite document"},
    };
    for (size_t k = 0; k < COUNT_OF(FORMATS); k++) {
        const size_t offset = FORMATS[k].offset;
        if (bytes.size > offset &&
            span_starts_with((Span){bytes.data + offset, bytes.size - offset}, FORMATS[k].mark))
            return FORMATS[k].name;
    }
    return NULL;
}

static bool check_signature(const Asset *file, Job *job) {
    if (span_starts_with(file->bytes, "\x89PNG")) return true;
    if (file->bytes.size == 0)
        return job_refuse(job, file->pointer, "The image file is empty. Give a PNG.");
    if (span_starts_with(file->bytes, "version https://git-lfs"))
        return job_refuse(job, file->pointer,
                          "The image is a Git LFS pointer, not the PNG that it stands for. Fetch "
                          "that with `git lfs pull`.");
    const char *format = other_format(file->bytes);
    if (format)
        return job_refuse(job, file->pointer, "The image is %s. Export it as a PNG.", format);
    return job_refuse(job, file->pointer, "The image is not a PNG. Export it as one.");
}

static void on_error(png_structp png, const char *message) {
    const Reading *reading = png_get_error_ptr(png);
    job_record_problem(reading->job, PROBLEM_IMPOSSIBLE, reading->file->pointer,
                       "The PNG is damaged (%s). Export it again.", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

static void on_read(png_structp png, uint8_t *out, size_t size) {
    Reading *reading = png_get_io_ptr(png);
    const Span bytes = reading->file->bytes;
    /* libpng inflates all that follows the last row within one call. */
    if (!job_continues(reading->job)) png_longjmp(png, 1);
    if (size > bytes.size - reading->position) {
        job_record_problem(reading->job, PROBLEM_IMPOSSIBLE, reading->file->pointer,
                           "The PNG is truncated: it ends after %zu bytes, before its last pixel. "
                           "Copy or export it again.",
                           bytes.size);
        png_longjmp(png, 1);
    }
    memcpy(out, bytes.data + reading->position, size);
    reading->position += size;
}

static void read_header(png_structp png, png_infop info, Raster *raster) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    /* All chunks but pixels, palette and transparency are skipped, whatever their size. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_chunk_malloc_max(png, 0);
    /* Tools that raw tile a palette's transparency often leave its checksum stale. */
    png_set_crc_action(png, PNG_CRC_DEFAULT, PNG_CRC_QUIET_USE);
#ifdef PNG_IGNORE_ADLER32
    /* The chunks' checksums cover the pixels already, and this one costs a third of decoding. */
    png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(png, info);
    raster->width = png_get_image_width(png, info);
    raster->height = png_get_image_height(png, info);
    raster->indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
}

static void read_palette(png_structp png, png_infop info, Raster *raster) {
    png_color *colors = NULL;
    uint8_t *alphas = NULL;
    int color_count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colors, &color_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    for (int k = 0; k < 256; k++) {
        const png_color color = k < color_count ? colors[k] : (png_color){0};
        raster->palette[k] =
            (Rgba){color.red, color.green, color.blue, k < alpha_count ? alphas[k] : 255};
    }
    raster->palette_size = (unsigned)color_count;
}

static bool read_pixels(png_structp png, png_infop info, uint32_t rows, Raster *raster, Job *job) {
    if (raster->indexed) {
        read_palette(png, info, raster);
        png_set_packing(png);
        png_set_check_for_invalid_index(png, 0);
    } else {
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const bool whole = rows >= raster->height;
    if (whole) rows = raster->height;
    const size_t stride = png_get_rowbytes(png, info);
    if (!job_affords(job, rows, stride)) return false;
    uint8_t *pixels = raster->pixels = memory_zeroed(rows, stride);
    const int last_pass = whole || passes == 1 ? passes - 1 : 1;
    for (int pass = 0; pass <= last_pass; pass++)
        for (uint32_t y = 0; y < (pass < last_pass ? raster->height : rows); y++) {
            if (y % 64 == 0 && !job_continues(job)) return false;
            uint8_t *row = y < rows ? pixels + y * stride : NULL;
            png_read_row(png, whole ? row : NULL, whole ? NULL : row);
        }
    return true;
}

/* Where libpng's errors land. */
static bool read_guarded(png_structp png, png_infop info, uint32_t rows, Raster *raster, Job *job) {
    if (setjmp(png_jmpbuf(png))) return false;
    read_header(png, info, raster);
    return rows == 0 || read_pixels(png, info, rows, raster, job);
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    (void)png;
    return memory_for_library(size);
}

static void on_free(png_structp png, png_voidp memory) {
    (void)png;
    memory_free(memory);
}

bool raster_decode(const Asset *file, uint32_t rows, Raster *raster, Job *job) {
    Reading reading = {.file = file, .job = job};
    raster->pixels = NULL;
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &reading, on_error,
                                               on_warning, NULL, on_allocate, on_free);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &reading, on_read);
    const bool read = info ? read_guarded(png, info, rows, raster, job)
                           : job_refuse(job, file->pointer, "There is no memory to read the PNG.");
    png_destroy_read_struct(&png, &info, NULL);
    return read;
}

bool raster_inspect(const Asset *file, ArtUse use, Raster *raster, Job *job) {
    if (!check_signature(file, job) || !raster_decode(file, 0, raster, job)) return false;
    const uint32_t limit = job->limits->image_side;
    if (raster->width <= limit && raster->height <= limit) return true;
    return job_refuse(job, file->pointer,
                      "The image is %ux%u pixels, and the limit is %u a side. %s", raster->width,
                      raster->height, limit, advice_for(use)->long_side);
}
