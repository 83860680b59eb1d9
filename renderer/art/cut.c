#include "renderer/art/cut.h"

#include "renderer/art/map.h"
#include "renderer/art/road_images.h"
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
                          "is %d cells for all of a spec's art. %s",
                          columns, rows, ART_MAX_CELLS, advice_for(cutting->use)->many_cells);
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
                      "The art makes more than the limit of %u different 8x8 tiles. %s", limit,
                      advice_for(cutting->use)->many_tiles);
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

static bool cut_picture(Cutting *cutting, const Picture *picture, uint32_t owner,
                        const CellGrid *grid) {
    if (fits_one_line(picture)) cutting->owner = owner;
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

static void turn_to(Cutting *cutting, const ArtPiece *piece) {
    cutting->pointer = piece->pointer;
    cutting->use = piece->use;
}

static bool has_images(const ArtPiece *piece) {
    return piece->kind == ART_IMAGES || piece->kind == ART_ROAD;
}

/* Holds every file to the limits before any is decoded. A map's size needs none of its files. */
static bool shelve_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, bool tilesets) {
    for (const ArtPiece *piece = pieces; piece < pieces + count; piece++) {
        turn_to(cutting, piece);
        if ((has_images(piece) && !strip_shelve(cutting, piece)) ||
            (tilesets && piece->kind == ART_TILE_MAP && !map_shelve(cutting, piece->map)))
            return false;
    }
    return true;
}

static bool measure_piece(Cutting *cutting, const ArtPiece *piece, CellGrid *grid) {
    if (piece->kind == ART_IMAGES) return strip_measure(cutting, piece, grid);
    if (piece->kind == ART_TILE_MAP) return map_measure(cutting, piece->map, grid);
    if (piece->kind == ART_ROAD) return road_images_measure(cutting, piece, grid);
    return cutting_size_grid(cutting, piece->drawn->width / 8, piece->drawn->height / 8, grid);
}

bool measure_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, CellGrid *grids) {
    if (!shelve_pieces(cutting, pieces, count, false)) return false;
    for (size_t k = 0; k < count; k++) {
        turn_to(cutting, &pieces[k]);
        if (pieces[k].kind != ART_DRAWN && !measure_piece(cutting, &pieces[k], &grids[k]))
            return false;
    }
    return true;
}

/* `owner` is for patches that must keep to one palette line. */
static bool cut_piece(Cutting *cutting, const ArtPiece *piece, uint32_t owner, CellGrid *grid) {
    turn_to(cutting, piece);
    if ((has_images(piece) && !strip_decode(cutting, piece)) ||
        !measure_piece(cutting, piece, grid))
        return false;
    const size_t cells = (size_t)grid->columns * grid->rows;
    if (!job_affords(cutting->job, cells, sizeof *grid->cells)) return false;
    grid->cells = memory_zeroed(cells, sizeof *grid->cells);
    cutting->owner = piece->use == USE_SPRITE ? owner : 0;
    if (piece->kind == ART_IMAGES) return strip_cut(cutting, piece, grid);
    if (piece->kind == ART_TILE_MAP) return map_cut(cutting, piece->map, grid);
    if (piece->kind == ART_DRAWN) return cut_picture(cutting, piece->drawn, owner, grid);
    Picture road = {0};
    const bool cut =
        road_images_draw(cutting, piece, &road) && cut_picture(cutting, &road, owner, grid);
    picture_free(&road);
    return cut;
}

bool cut_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, CellGrid *grids) {
    if (!shelve_pieces(cutting, pieces, count, true)) return false;
    for (uint32_t k = 0; k < count; k++)
        if (!cut_piece(cutting, &pieces[k], k + 1, &grids[k])) return false;
    shelf_drop_sheets(&cutting->shelf);
    return true;
}
