#include "renderer/art/cut/cutters.h"

#include "support/memory.h"

Sheet *strip_sheet(Cutting *cutting, const Asset *image) {
    return sheets_add(&cutting->sheets, image, (SheetOptions){0}, cutting->use, cutting->job);
}

bool strip_add_sheets(Cutting *cutting, const ArtPiece *piece) {
    for (size_t k = 0; k < piece->image_count; k++)
        if (!strip_sheet(cutting, &piece->images[k])) return false;
    return true;
}

bool strip_decode(Cutting *cutting, const ArtPiece *piece) {
    for (size_t k = 0; k < piece->image_count; k++) {
        Sheet *sheet = strip_sheet(cutting, &piece->images[k]);
        if (!sheet || !sheets_decode(&cutting->sheets, sheet, cutting->job)) return false;
    }
    return true;
}

static uint32_t breadth_of(const Sheet *sheet, bool stacked) {
    return cells_across(stacked ? sheet->width : sheet->height);
}

static uint32_t length_of(const Sheet *sheet, bool stacked) {
    return breadth_of(sheet, !stacked);
}

bool strip_measure(Cutting *cutting, const ArtPiece *piece, CellGrid *grid) {
    const bool stacked = piece->stacked;
    const Sheet *first = NULL;
    uint64_t length = 0;
    for (size_t k = 0; k < piece->image_count; k++) {
        Sheet *sheet = strip_sheet(cutting, &piece->images[k]);
        if (!sheet || !sheets_measure(&cutting->sheets, sheet, cutting->job)) return false;
        if (!first) first = sheet;
        if (breadth_of(sheet, stacked) != breadth_of(first, stacked))
            return job_refuse(cutting->job, piece->images[k].pointer,
                              "This screen is %ux%u pixels, but the first is %ux%u. Screens %s.",
                              sheet->width, sheet->height, first->width, first->height,
                              stacked ? "that are stacked need the same width"
                                      : "side by side need the same height");
        length += length_of(sheet, stacked);
    }
    if (piece->tint_count) length *= piece->tint_count;
    const uint32_t breadth = first ? breadth_of(first, stacked) : 0;
    return cutting_size_grid(cutting, stacked ? breadth : length, stacked ? length : breadth, grid);
}

static bool cut_sheet(Cutting *cutting, const Sheet *sheet, Cell *cells, size_t stride) {
    for (uint32_t row = 0; row < cells_across(sheet->height); row++) {
        if (!cutting_continues(cutting)) return false;
        for (uint32_t column = 0; column < cells_across(sheet->width); column++) {
            RawTile raw_tile;
            sheet_cell(sheet, column, row, raw_tile.pixels);
            cells[row * stride + column] = cutting_add(cutting, &raw_tile);
        }
    }
    return true;
}

static bool cut_tinted(Cutting *cutting, const Sheet *sheet, Color tint, Cell *cells,
                       size_t stride) {
    Sheet tinted = *sheet;
    Catalog *banks = &cutting->sheets.banks;
    if (sheet->indexed) {
        for (unsigned k = 0; k < 256; k++)
            tinted.palette.pixels[k] = pixel_tinted(banks, sheet->palette.pixels[k], tint);
        return cut_sheet(cutting, &tinted, cells, stride);
    }
    ArtPixel by_pixel[ART_PIXEL_BANKED] = {0};
    for (unsigned pixel = ART_PIXEL_LOOSE; pixel < ART_PIXEL_BANKED; pixel++)
        by_pixel[pixel] = pixel_tinted(banks, (ArtPixel)pixel, tint);
    const size_t area = (size_t)sheet->width * sheet->height;
    if (!job_affords(cutting->job, area, sizeof(ArtPixel))) return false;
    ArtPixel *pixels = tinted.pixels = memory_zeroed(area, sizeof *pixels);
    for (size_t k = 0; k < area; k++) pixels[k] = by_pixel[((const ArtPixel *)sheet->pixels)[k]];
    const bool cut = cut_sheet(cutting, &tinted, cells, stride);
    memory_free(pixels);
    return cut;
}

bool strip_cut(Cutting *cutting, const ArtPiece *piece, CellGrid *grid) {
    const size_t laps = piece->tint_count ? piece->tint_count : 1, stride = grid->columns;
    size_t start = 0;
    for (size_t lap = 0; lap < laps; lap++)
        for (const Asset *image = piece->images; image < piece->images + piece->image_count;
             image++) {
            const Sheet *sheet = strip_sheet(cutting, image);
            if (!sheet) return false;
            warn_of_growth("image", sheet->pointer, sheet->width, sheet->height, cutting->job);
            if (start == 0) grid->backdrop = sheet->palette.backdrop;
            Cell *cells = grid->cells + start;
            if (!(piece->tint_count ? cut_tinted(cutting, sheet, piece->tints[lap], cells, stride)
                                    : cut_sheet(cutting, sheet, cells, stride)))
                return false;
            start += length_of(sheet, piece->stacked) * (piece->stacked ? stride : 1);
        }
    return true;
}
