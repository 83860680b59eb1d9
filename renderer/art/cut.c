#include "renderer/art/cut.h"

#include "renderer/art/map.h"
#include "renderer/art/strip.h"
#include "renderer/support/memory.h"

#include <inttypes.h>
#include <sys/param.h>

bool cutting_size_grid(Cutting *cutting, uint64_t columns, uint64_t rows, CellGrid *grid) {
    if (columns == 0 || rows == 0)
        return job_refuse(cutting->job, cutting->pointer,
                          "This art is empty. Give it at least one tile.");
    if (columns > ART_MAX_CELLS || rows > ART_MAX_CELLS ||
        cutting->cell_count + columns * rows > ART_MAX_CELLS)
        return job_refuse(cutting->job, cutting->pointer,
                          "This art is %" PRIu64 "x%" PRIu64 " cells of 8x8 pixels, and the limit "
                          "is %d cells for all of a spec's art. Make it smaller: a world repeats "
                          "by itself.",
                          columns, rows, ART_MAX_CELLS);
    cutting->cell_count += columns * rows;
    grid->columns = (uint32_t)columns;
    grid->rows = (uint32_t)rows;
    return true;
}

/* Layers and tints make more patches than the images hold; twice as many are allowed. */
bool cutting_continues(Cutting *cutting) {
    const uint32_t pixels = cutting->job->limits->image_pixels;
    const uint32_t limit = MAX(pixels / 32, 65536);
    if (cutting->patches.count <= limit) return job_continues(cutting->job);
    return job_refuse(cutting->job, cutting->pointer,
                      "The art makes more than the limit of %u different 8x8 tiles. Use fewer "
                      "layers or tints, or a smaller world.",
                      limit);
}

void cutting_free(Cutting *cutting) {
    shelf_free(&cutting->shelf);
    catalog_free(&cutting->patches);
}

static bool fits_one_line(const Picture *picture) {
    bool seen[PICTURE_COLOR + 1] = {0};
    unsigned count = 0;
    for (size_t k = 0; k < (size_t)picture->width * picture->height; k++) {
        const uint16_t pixel = picture->pixels[k];
        if (!(pixel & PICTURE_OPAQUE) || seen[pixel & PICTURE_COLOR]) continue;
        seen[pixel & PICTURE_COLOR] = true;
        count++;
    }
    return count <= LINE_COLORS;
}

static bool cut_picture(Cutting *cutting, const Picture *picture, const CellGrid *grid) {
    Cell *cell = grid->cells;
    for (uint32_t row = 0; row < grid->rows; row++) {
        if (!cutting_continues(cutting)) return false;
        for (uint32_t column = 0; column < grid->columns; column++) {
            const uint16_t *pixels = picture->pixels + 8 * ((size_t)row * picture->width + column);
            Patch patch;
            for (Ink *inks = patch.inks; inks < patch.inks + 64;
                 inks += 8, pixels += picture->width)
                for (unsigned x = 0; x < 8; x++)
                    inks[x] =
                        pixels[x] & PICTURE_OPAQUE ? INK_LOOSE | rgb9_from_color(pixels[x]) : 0;
            *cell++ = cutting_add(cutting, &patch);
        }
    }
    return true;
}

bool cutting_measure(Cutting *cutting, const ArtPiece *piece, CellGrid *grid) {
    cutting->pointer = piece->pointer;
    if (piece->kind == ART_IMAGES) return strip_measure(cutting, piece, grid);
    if (piece->kind == ART_TILE_MAP) return map_measure(cutting, piece->map, grid);
    return cutting_size_grid(cutting, piece->drawn->width / 8, piece->drawn->height / 8, grid);
}

static bool keeps_to_one_line(const ArtPiece *piece) {
    return piece->sprite || (piece->kind == ART_DRAWN && fits_one_line(piece->drawn));
}

static bool cut_piece(Cutting *cutting, const ArtPiece *piece, CellGrid *grid) {
    if (piece->kind == ART_IMAGES && !strip_decode(cutting, piece)) return false;
    if (!cutting_measure(cutting, piece, grid)) return false;
    grid->cells = memory_zeroed((size_t)grid->columns * grid->rows, sizeof *grid->cells);
    if (piece->kind == ART_IMAGES) return strip_cut(cutting, piece, grid);
    if (piece->kind == ART_TILE_MAP) return map_cut(cutting, piece->map, grid);
    return cut_picture(cutting, piece->drawn, grid);
}

bool cut_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, CellGrid *grids) {
    /* Every file is held to the limits before any is decoded. */
    for (const ArtPiece *piece = pieces; piece < pieces + count; piece++)
        if ((piece->kind == ART_IMAGES && !strip_shelve(cutting, piece)) ||
            (piece->kind == ART_TILE_MAP && !map_shelve(cutting, piece->map)))
            return false;
    for (uint32_t k = 0; k < count; k++) {
        cutting->owner = keeps_to_one_line(&pieces[k]) ? k + 1 : 0;
        if (!cut_piece(cutting, &pieces[k], &grids[k])) return false;
    }
    shelf_drop_sheets(&cutting->shelf);
    return true;
}
