#include "tests/renderer/art/support/imported.h"

#include "support/random.h"

#include <string.h>

const Art *import_png(Span png, Job *job) {
    const Asset file = {png, "/image"};
    const ArtPiece piece = {file.pointer, ART_IMAGES, .images = &file, .image_count = 1};
    return art_import(NULL, &piece, 1, false, job);
}

const Art *staged_art(const Stage *stage, bool opened, const char *file, unsigned line) {
    if (!opened) test_stop(stage->job.problem.detail, file, line);
    return stage->facts->art;
}

Cell art_cell(const Art *art, size_t piece, int x, int y) {
    const CellGrid *grid = &art->grids[piece];
    return grid->cells[y / 8 * (int)grid->columns + x / 8];
}

int art_entry(const Art *art, size_t piece, int x, int y) {
    const Cell cell = art_cell(art, piece, x, y);
    const int row = cell & CELL_FLIP_Y ? 7 - y % 8 : y % 8,
              from_right = cell & CELL_FLIP_X ? x % 8 : 7 - x % 8;
    const uint32_t pixel =
        art->pool.tiles[cell >> CELL_TILE_SHIFT].rows[row] >> 4 * from_right & 15;
    return pixel ? (int)(16 * (cell >> CELL_LINE_SHIFT & 3) + pixel) : CLEAR;
}

int art_color(const Art *art, size_t piece, int x, int y) {
    const int entry = art_entry(art, piece, x, y);
    return entry == CLEAR ? CLEAR : art->palette[entry];
}

int count_differences(const Art *art, size_t piece, const PngFile *file) {
    const int columns = (file->width + 7) / 8, rows = (file->height + 7) / 8;
    REQUIRE((int)art->grids[piece].columns == columns && (int)art->grids[piece].rows == rows);
    int count = 0;
    for (int y = 0; y < 8 * rows; y++)
        for (int x = 0; x < 8 * columns; x++)
            count += art_color(art, piece, x, y) != png_file_color(file, x, y);
    return count;
}

uint16_t as_frame_color(int color) {
    return (uint16_t)(color == CLEAR ? 0 : (color & 0xE) << 8 | (color & 0xE0) | color >> 8);
}

PngFile noise_file(int width, int height, uint32_t colors, uint64_t seed) {
    const PngFile file = png_file_new(width, height, RGB_ALPHA, 8);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const unsigned number = random_below(&seed, colors + 1), bits = number * 83;
            png_file_put(&file, x, y,
                         number ? color_from_levels(bits & 7, bits >> 3 & 7, bits >> 6 & 7)
                                : CLEAR);
        }
    return file;
}

const char *warning_text(const Job *job, const char *code) {
    for (size_t k = 0; k < job->warning_count; k++)
        if (strcmp(job->warnings[k].code, code) == 0) return job->warnings[k].detail;
    return "";
}
