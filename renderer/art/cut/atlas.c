#include "renderer/art/cut/cutters.h"

static const char EXPORT_AGAIN[] = "Export the PNG and the JSON together again.";

bool atlas_measure(Cutting *cutting, const ArtPiece *piece, CellGrid *grid) {
    const Atlas *atlas = piece->atlas;
    Sheet *sheet = strip_sheet(cutting, piece->images);
    if (!sheet || !sheets_measure(&cutting->sheets, sheet, cutting->job)) return false;
    const int32_t width = (int32_t)sheet->width, height = (int32_t)sheet->height;
    if (atlas->sheet_width && (atlas->sheet_width != width || atlas->sheet_height != height))
        return job_refuse(cutting->job, atlas->pointer,
                          "This describes a sheet of %dx%d, but \"sheet\" is %dx%d. %s",
                          atlas->sheet_width, atlas->sheet_height, width, height, EXPORT_AGAIN);
    for (size_t k = 0; k < atlas->count; k++) {
        const AtlasFrame *frame = &atlas->frames[k];
        if (frame->left + frame->width > width || frame->top + frame->height > height)
            return job_refuse(cutting->job, atlas->pointer,
                              "Picture %zu lies outside the %dx%d sheet. %s", k, width, height,
                              EXPORT_AGAIN);
    }
    return cutting_size_grid(cutting, cells_across((uint64_t)atlas->width),
                             atlas->count * cells_across((uint64_t)atlas->height), grid);
}

static RawTile frame_cell(const Sheet *sheet, const AtlasFrame *frame, uint32_t column,
                          uint32_t row) {
    RawTile raw_tile = {0};
    for (uint32_t k = 0; k < 64; k++) {
        const int32_t x = (int32_t)(8 * column + k % 8) - frame->x,
                      y = (int32_t)(8 * row + k / 8) - frame->y;
        if (x >= 0 && x < frame->width && y >= 0 && y < frame->height)
            raw_tile.pixels[k] =
                sheet_pixel(sheet, (uint32_t)(frame->left + x), (uint32_t)(frame->top + y));
    }
    return raw_tile;
}

bool atlas_cut(Cutting *cutting, const ArtPiece *piece, CellGrid *grid) {
    const Sheet *sheet = strip_sheet(cutting, piece->images);
    const uint32_t high = cells_across((uint64_t)piece->atlas->height);
    Cell *cell = grid->cells;
    for (uint32_t row = 0; row < grid->rows; row++) {
        if (!sheet || !cutting_continues(cutting)) return false;
        for (uint32_t column = 0; column < grid->columns; column++) {
            RawTile raw_tile =
                frame_cell(sheet, &piece->atlas->frames[row / high], column, row % high);
            *cell++ = cutting_add(cutting, &raw_tile);
        }
    }
    return true;
}
