#include "renderer/art/sheet.h"

#include "renderer/art/swatches.h"
#include "renderer/support/memory.h"
#include "renderer/support/vector.h"

#include <inttypes.h>
#include <string.h>

static bool same_file(const Sheet *sheet, const Asset *file) {
    const Span a = sheet->file.bytes, b = file->bytes;
    return (a.data == b.data && a.size == b.size) || span_equal(a, b);
}

/* Tiles that lie on the image's own grid are read as a plain image is. */
static TileLayout simplest(TileLayout layout) {
    const uint32_t sizes = layout.margin | layout.spacing | layout.tile_width | layout.tile_height;
    return sizes % 8 ? layout : (TileLayout){0};
}

Sheet *shelf_add(Shelf *shelf, const Asset *file, SheetOptions options, Job *job) {
    options.layout = simplest(options.layout);
    for (Sheet *sheet = shelf->sheets; sheet; sheet = sheet->next)
        if (sheet->options.key == options.key && sheet->options.keeps_top == options.keeps_top &&
            memcmp(&sheet->options.layout, &options.layout, sizeof options.layout) == 0 &&
            same_file(sheet, file))
            return sheet;
    Raster raster;
    if (!job_continues(job) || !raster_inspect(file, &raster, job)) return NULL;
    shelf->area += (uint64_t)raster.width * raster.height;
    if (shelf->area > job->limits->image_pixels) {
        job_record_problem(job, PROBLEM_IMPOSSIBLE, file->pointer,
                           "With this one of %ux%u, the spec's images have %" PRIu64
                           " pixels, and the limit is %u in all. Use smaller images, or a "
                           "`tilemap` for a large world.",
                           raster.width, raster.height, shelf->area, job->limits->image_pixels);
        return NULL;
    }
    Sheet *sheet = memory_zeroed(1, sizeof *sheet);
    sheet->next = shelf->sheets;
    sheet->file = *file;
    sheet->options = options;
    sheet->width = raster.width;
    sheet->height = raster.height;
    sheet->indexed = raster.indexed;
    return shelf->sheets = sheet;
}

static void apply_key(Rgba *colors, size_t count, uint32_t key) {
    for (Rgba *color = colors; color < colors + count; color++)
        if ((0xFF000000U | (uint32_t)(color->red << 16 | color->green << 8 | color->blue)) == key)
            color->alpha = 0;
}

/* In place, since an ink is half an Rgba; in batches, which the compiler makes into vectors. */
VECTORISED static void *inks_from_rgba(void *pixels, size_t count) {
    enum { BATCH = 512 };
    Rgba colors[BATCH] = {0};
    Ink inks[BATCH];
    for (size_t done = 0; done < count; done += BATCH) {
        const size_t batch = count - done < BATCH ? count - done : BATCH;
        memcpy(colors, (const Rgba *)pixels + done, batch * sizeof *colors);
        for (size_t k = 0; k < BATCH; k++) inks[k] = ink_from_rgba(colors[k]);
        memcpy((Ink *)pixels + done, inks, batch * sizeof *inks);
    }
    return memory_resized(pixels, count, sizeof(Ink));
}

bool shelf_decode(Shelf *shelf, Sheet *sheet, Job *job) {
    if (sheet->pixels) return true;
    Raster raster;
    if (!raster_decode(&sheet->file, UINT32_MAX, &raster, job)) {
        memory_free(raster.pixels);
        return false;
    }
    const SheetOptions *options = &sheet->options;
    if (!options->keeps_top) swatches_apply(&raster, sheet->file.pointer, job);
    const size_t area = (size_t)raster.width * raster.height;
    if (options->key)
        apply_key(raster.indexed ? raster.palette : raster.pixels, raster.indexed ? 256 : area,
                  options->key);
    if (raster.indexed) {
        indexed_inks(&raster, options->layout, &shelf->banks, sheet->inks, sheet->file.pointer,
                     job);
        sheet->backdrop = indexed_backdrop(&raster, sheet->inks);
    }
    sheet->height = raster.height;
    sheet->indexed = raster.indexed;
    sheet->pixels = raster.indexed ? raster.pixels : inks_from_rgba(raster.pixels, area);
    return true;
}

bool shelf_measure(Shelf *shelf, Sheet *sheet, Job *job) {
    Raster top = {.width = sheet->width, .height = sheet->height, .indexed = sheet->indexed};
    if (sheet->pixels || !swatches_possible(&top)) return true;
    const bool read = raster_decode(&sheet->file, SWATCH_HEADER_HEIGHT, &top, job);
    const bool likely = read && swatches_likely(&top);
    memory_free(top.pixels);
    return likely ? shelf_decode(shelf, sheet, job) : read;
}

void shelf_drop_sheets(Shelf *shelf) {
    while (shelf->sheets) {
        Sheet *sheet = shelf->sheets;
        shelf->sheets = sheet->next;
        memory_free(sheet->pixels);
        memory_free(sheet);
    }
}

void shelf_free(Shelf *shelf) {
    shelf_drop_sheets(shelf);
    catalog_free(&shelf->banks);
}

void sheet_cell(const Sheet *sheet, uint32_t column, uint32_t row, Ink inks[64]) {
    const uint32_t left = 8 * column, top = 8 * row;
    if (left + 8 > sheet->width || top + 8 > sheet->height) {
        for (uint32_t k = 0; k < 64; k++) inks[k] = sheet_ink(sheet, left + k % 8, top + k / 8);
        return;
    }
    size_t at = (size_t)top * sheet->width + left;
    for (Ink *out = inks; out < inks + 64; out += 8, at += sheet->width) {
        if (!sheet->indexed) {
            memcpy(out, (const Ink *)sheet->pixels + at, 8 * sizeof *out);
            continue;
        }
        const uint8_t *indices = (const uint8_t *)sheet->pixels + at;
#pragma GCC unroll 8
        for (unsigned x = 0; x < 8; x++) out[x] = sheet->inks[indices[x]];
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
