#include "renderer/art/import/rows.h"

#include "renderer/art/cut/cutting.h"

enum { ROW_HAS_GAP = 8, NO_COLOR = RGB9_COUNT };

static unsigned color_of(const Cutting *cutting, ArtPixel pixel) {
    return pixel & ART_PIXEL_MASK ? pixel_color(&cutting->sheets.banks, pixel) : NO_COLOR;
}

/* `first` is the raw tile at the left end of its row of cells. */
static void add_raw_tile(const Cutting *cutting, const RawTile *first, const RawTile *raw_tile,
                         uint8_t rows[8]) {
    for (size_t k = 0; k < COUNT_OF(raw_tile->pixels); k++) {
        const unsigned color = color_of(cutting, raw_tile->pixels[k]);
        rows[k / 8] |= color == NO_COLOR ? ROW_HAS_GAP : ROW_DRAWN;
        if (color != color_of(cutting, first->pixels[k / 8 * 8])) rows[k / 8] |= ROW_VARIED;
    }
}

static void describe_cells(const Cutting *cutting, const Cell *cells, size_t count,
                           uint8_t rows[8]) {
    for (size_t k = 0; k < count; k++) {
        if (k && cells[k] == cells[k - 1]) continue;
        const Pictures pictures = cutting_pictures(cutting, &cells[k]);
        for (uint32_t picture = 0; picture < pictures.count; picture++)
            add_raw_tile(cutting, raw_tile_at(cutting, *cells),
                         raw_tile_at(cutting, pictures.raw_tiles[picture]), rows);
    }
    for (size_t y = 0; y < 8; y++)
        rows[y] = rows[y] & ROW_HAS_GAP ? rows[y] ^ ROW_HAS_GAP : rows[y] | ROW_SOLID;
}

bool art_describe_rows(const ArtPiece *piece, uint8_t *rows, size_t count, Job *job) {
    Cutting cutting = {.job = job};
    CellGrid grid = {0};
    bool described = cut_pieces(&cutting, piece, 1, &grid);
    for (size_t row = 0; described && row < grid.rows; row++) {
        uint8_t eight[8] = {0};
        describe_cells(&cutting, grid.cells + row * grid.columns, grid.columns, eight);
        for (size_t y = 8 * row; y < 8 * row + 8 && y < count; y++) rows[y] = eight[y % 8];
        described = job_continues(job);
    }
    memory_free(grid.cells);
    cutting_free(&cutting);
    return described;
}
