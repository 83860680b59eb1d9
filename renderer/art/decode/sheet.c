#include "renderer/art/decode/sheet.h"

#include "renderer/art/decode/swatches.h"
#include "support/memory.h"
#include "support/vector.h"

#include <inttypes.h>
#include <string.h>

struct ImageFile {
    ImageFile *next;
    Asset asset;
    Raster raster; /* has pixels from its first sheet's decoding until its last takes them */
    Sheet *sheets;
    size_t undecoded;
};

static ImageFile *file_for(SheetSet *sheets, const Asset *asset, ArtUse use, Job *job) {
    void **known = memo_slot(&sheets->file_at, &asset->bytes, sizeof asset->bytes);
    for (ImageFile *file = sheets->files; file && !*known; file = file->next)
        if (same_asset(&file->asset, asset)) *known = file;
    if (*known) return *known;
    Raster raster = {0};
    if (!raster_inspect(asset, use, &raster, job)) return NULL;
    ImageFile *file = *known = memory_zeroed(1, sizeof *file);
    *file = (ImageFile){sheets->files, *asset, raster};
    return sheets->files = file;
}

/* Tiles that lie on the image's own grid are read as a plain image is. */
static TileLayout simplest(TileLayout layout) {
    const uint32_t sizes = layout.margin | layout.spacing | layout.tile_width | layout.tile_height;
    return sizes % 8 ? layout : (TileLayout){0};
}

Sheet *sheets_add(SheetSet *sheets, const Asset *file, SheetOptions options, ArtUse use, Job *job) {
    ImageFile *image = job_continues(job) ? file_for(sheets, file, use, job) : NULL;
    if (!image) return NULL;
    options.layout = simplest(options.layout);
    for (Sheet *sheet = image->sheets; sheet; sheet = sheet->next)
        if (sheet->options.key == options.key && sheet->options.as_viewed == options.as_viewed &&
            memcmp(&sheet->options.layout, &options.layout, sizeof options.layout) == 0)
            return sheet;
    const Raster *raster = &image->raster;
    sheets->area += (uint64_t)raster->width * raster->height;
    if (sheets->area > job->limits->image_pixels) {
        job_record_problem(job, PROBLEM_IMPOSSIBLE, file->pointer,
                           "With this one of %ux%u, the spec's images have %" PRIu64
                           " pixels, and the limit is %u in all. %s",
                           raster->width, raster->height, sheets->area, job->limits->image_pixels,
                           advice_for(use)->many_pixels);
        return NULL;
    }
    Sheet *sheet = memory_zeroed(1, sizeof *sheet);
    *sheet = (Sheet){image->sheets, image,          file->pointer,  options,
                     raster->width, raster->height, raster->indexed};
    image->undecoded++;
    return image->sheets = sheet;
}

static void apply_key(Rgba *colors, size_t count, uint32_t key) {
    for (Rgba *color = colors; color < colors + count; color++)
        if ((0xFF000000U | (uint32_t)(color->red << 16 | color->green << 8 | color->blue)) == key)
            color->alpha = 0;
}

/* In place, since a pixel is half an Rgba; in batches, which the compiler makes into vectors. */
VECTORISED static void *pixels_from_rgba(void *pixels, size_t count) {
    enum { BATCH = 512 };
    Rgba colors[BATCH] = {0};
    ArtPixel made[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t batch = count - done < BATCH ? count - done : BATCH;
        memcpy(colors, (const Rgba *)pixels + done, batch * sizeof *colors);
        for (size_t k = 0; k < BATCH; k++) made[k] = pixel_from_rgba(colors[k]);
        memcpy((ArtPixel *)pixels + done, made, batch * sizeof *made);
    }
    return memory_resized(pixels, count, sizeof(ArtPixel));
}

/* The file is decoded once. A sheet takes its pixels to change them, and leaves a copy for the
 * next. */
static bool take_raster(ImageFile *file, Raster *raster, Job *job) {
    if (!file->raster.pixels && !raster_decode(&file->asset, UINT32_MAX, &file->raster, job))
        return false;
    const size_t size = (size_t)file->raster.width * file->raster.height *
                        (file->raster.indexed ? 1 : sizeof(Rgba));
    if (file->undecoded > 1 && !job_affords(job, 1, size)) return false;
    *raster = file->raster;
    Buffer copy = {0};
    if (--file->undecoded) buffer_append(&copy, raster->pixels, size);
    file->raster.pixels = copy.data;
    return true;
}

bool sheets_decode(SheetSet *sheets, Sheet *sheet, Job *job) {
    if (sheet->pixels) return true;
    Raster raster;
    if (!take_raster(sheet->file, &raster, job)) return false;
    const SheetOptions *options = &sheet->options;
    if (!options->as_viewed) swatches_apply(&raster, sheet->pointer, job);
    const size_t area = (size_t)raster.width * raster.height;
    if (options->key)
        apply_key(raster.indexed ? raster.palette : raster.pixels, raster.indexed ? 256 : area,
                  options->key);
    if (raster.indexed)
        sheet->palette = index_meanings(&raster, options->layout, options->as_viewed,
                                        &sheets->banks, sheet->pointer, job);
    sheet->height = raster.height;
    sheet->indexed = raster.indexed;
    sheet->measured = true;
    sheet->pixels = raster.indexed ? raster.pixels : pixels_from_rgba(raster.pixels, area);
    return job_continues(job);
}

bool sheets_measure(SheetSet *sheets, Sheet *sheet, Job *job) {
    Raster top = {.width = sheet->width, .height = sheet->height, .indexed = sheet->indexed};
    if (sheet->measured || !swatches_possible(&top)) return true;
    const bool read = raster_decode(&sheet->file->asset, SWATCH_HEADER_HEIGHT, &top, job);
    const bool likely = read && swatches_likely(&top);
    memory_free(top.pixels);
    sheet->measured = true;
    return likely ? sheets_decode(sheets, sheet, job) : read;
}

void sheets_drop_pixels(SheetSet *sheets) {
    while (sheets->files) {
        ImageFile *file = sheets->files;
        sheets->files = file->next;
        while (file->sheets) {
            Sheet *sheet = file->sheets;
            file->sheets = sheet->next;
            memory_free(sheet->pixels);
            memory_free(sheet);
        }
        memory_free(file->raster.pixels);
        memory_free(file);
    }
    memo_free(&sheets->file_at);
}

void sheets_free(SheetSet *sheets) {
    sheets_drop_pixels(sheets);
    catalog_free(&sheets->banks);
}

void sheet_cell(const Sheet *sheet, uint32_t column, uint32_t row, ArtPixel pixels[64]) {
    const uint32_t left = 8 * column, top = 8 * row;
    if (left + 8 > sheet->width || top + 8 > sheet->height) {
        for (uint32_t k = 0; k < 64; k++) pixels[k] = sheet_pixel(sheet, left + k % 8, top + k / 8);
        return;
    }
    size_t at = (size_t)top * sheet->width + left;
    for (ArtPixel *out = pixels; out < pixels + 64; out += 8, at += sheet->width) {
        if (!sheet->indexed) {
            memcpy(out, (const ArtPixel *)sheet->pixels + at, 8 * sizeof *out);
            continue;
        }
        const uint8_t *indices = (const uint8_t *)sheet->pixels + at;
#pragma GCC unroll 8
        for (unsigned x = 0; x < 8; x++) out[x] = sheet->palette.pixels[indices[x]];
    }
}

void warn_of_growth(const char *what, const char *pointer, uint64_t width, uint64_t height,
                    Job *job) {
    if (width % 8 == 0 && height % 8 == 0) return;
    job_warn(job, "image-grown",
             "The %s at %s is %" PRIu64 "x%" PRIu64 " pixels, but tiles are 8x8. It grew to %ux%u "
             "by repeating its last row or column.",
             what, pointer, width, height, 8 * cells_across(width), 8 * cells_across(height));
}
