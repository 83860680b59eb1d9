#include "renderer/art/cut/cutters.h"

#include <sys/param.h>

bool road_images_measure(Cutting *cutting, const ArtPiece *piece, CellGrid *grid) {
    Sheet *light = strip_sheet(cutting, piece->images);
    return light && sheets_measure(&cutting->sheets, light, cutting->job) &&
           cutting_size_grid(cutting, cells_across(light->width),
                             2 * (uint64_t)cells_across(light->height), grid);
}

static uint16_t darker(uint16_t pixel) {
    unsigned levels[3];
    for (unsigned channel = 0; channel < 3; channel++)
        levels[channel] = MAX(color_level(pixel, channel), 1) - 1;
    return pixel ? PICTURE_OPAQUE | color_from_levels(levels[0], levels[1], levels[2]) : 0;
}

static bool copy_sheet(Cutting *cutting, const Sheet *sheet, bool darken, uint16_t *out) {
    warn_of_growth("image", sheet->pointer, sheet->width, sheet->height, cutting->job);
    for (uint32_t y = 0; y < 8 * cells_across(sheet->height); y++) {
        if (!job_continues(cutting->job)) return false;
        for (uint32_t x = 0; x < 8 * cells_across(sheet->width); x++, out++) {
            const ArtPixel pixel = sheet_pixel(sheet, x, y) & ART_PIXEL_MASK;
            if (pixel)
                *out = PICTURE_OPAQUE | rgb9_to_color(pixel_color(&cutting->sheets.banks, pixel));
            if (darken) *out = darker(*out);
        }
    }
    return true;
}

bool road_images_draw(Cutting *cutting, const ArtPiece *piece, Picture *picture) {
    const Asset *last = &piece->images[piece->image_count - 1];
    const Sheet *light = strip_sheet(cutting, piece->images), *dark = strip_sheet(cutting, last);
    if (!light || !dark) return false;
    const uint32_t width = 8 * cells_across(light->width), depth = 8 * cells_across(light->height),
                   dark_width = 8 * cells_across(dark->width),
                   dark_depth = 8 * cells_across(dark->height);
    if (dark_width != width || dark_depth != depth)
        return job_refuse(cutting->job, last->pointer,
                          "This image is %ux%u, and the light one %ux%u. Make them the same size.",
                          dark_width, dark_depth, width, depth);
    const size_t area = (size_t)width * depth;
    if (!job_affords(cutting->job, 2 * area, sizeof *picture->pixels)) return false;
    *picture = picture_new(width, 2 * depth);
    return copy_sheet(cutting, light, false, picture->pixels) &&
           copy_sheet(cutting, dark, piece->image_count == 1, picture->pixels + area);
}
