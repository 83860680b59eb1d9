#include "renderer/art/cut/cutting.h"

#include "renderer/art/cut/cutters.h"
#include "support/memory.h"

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
            RawTile raw_tile;
            for (ArtPixel *out = raw_tile.pixels; out < raw_tile.pixels + 64;
                 out += 8, pixels += picture->width)
                for (unsigned x = 0; x < 8; x++)
                    out[x] = pixels[x] & PICTURE_OPAQUE
                                 ? ART_PIXEL_LOOSE | rgb9_from_color(pixels[x])
                                 : 0;
            *cell++ = cutting_add(cutting, &raw_tile);
        }
    }
    return true;
}

static bool cut_blank(Cutting *cutting, const CellGrid *grid) {
    const Cell empty = cutting_add(cutting, &(RawTile){0});
    for (size_t k = 0; k < (size_t)grid->columns * grid->rows; k++) grid->cells[k] = empty;
    return true;
}

static void turn_to(Cutting *cutting, const ArtPiece *piece) {
    cutting->pointer = piece->pointer;
    cutting->use = piece->use;
}

static bool has_images(const ArtPiece *piece) {
    return piece->kind == ART_IMAGES || piece->kind == ART_ROAD || piece->kind == ART_ATLAS;
}

/* Holds every file to the limits before any is decoded. A map's size needs none of its files. */
static bool add_sheets(Cutting *cutting, const ArtPiece *pieces, size_t count, bool tilesets) {
    for (const ArtPiece *piece = pieces; piece < pieces + count; piece++) {
        turn_to(cutting, piece);
        if ((has_images(piece) && !strip_add_sheets(cutting, piece)) ||
            (piece->overlays && !overlays_add_sheets(cutting, piece)) ||
            (tilesets && piece->kind == ART_TILE_MAP && !map_add_sheets(cutting, piece->map)))
            return false;
    }
    return true;
}

static bool measure_piece(Cutting *cutting, const ArtPiece *piece, CellGrid *grid) {
    if (piece->kind == ART_IMAGES) return strip_measure(cutting, piece, grid);
    if (piece->kind == ART_TILE_MAP) return map_measure(cutting, piece->map, grid);
    if (piece->kind == ART_ATLAS) return atlas_measure(cutting, piece, grid);
    if (piece->kind == ART_ROAD) return road_images_measure(cutting, piece, grid);
    if (piece->kind == ART_BLANK) return overlays_measure(cutting, piece, grid);
    return cutting_size_grid(cutting, piece->drawn->width / 8, piece->drawn->height / 8, grid);
}

bool measure_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, CellGrid *grids) {
    if (!add_sheets(cutting, pieces, count, false)) return false;
    for (size_t k = 0; k < count; k++) {
        turn_to(cutting, &pieces[k]);
        if (pieces[k].kind != ART_DRAWN && !measure_piece(cutting, &pieces[k], &grids[k]))
            return false;
    }
    return true;
}

/* `owner` is for raw tiles that must keep to one palette line. */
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
    if (piece->kind == ART_ATLAS) return atlas_cut(cutting, piece, grid);
    if (piece->kind == ART_DRAWN) return cut_picture(cutting, piece->drawn, owner, grid);
    if (piece->kind == ART_BLANK) return cut_blank(cutting, grid);
    Picture road = {0};
    const bool cut =
        road_images_draw(cutting, piece, &road) && cut_picture(cutting, &road, owner, grid);
    picture_free(&road);
    return cut;
}

bool cut_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, CellGrid *grids) {
    if (!add_sheets(cutting, pieces, count, true)) return false;
    for (uint32_t k = 0; k < count; k++)
        if (!cut_piece(cutting, &pieces[k], k + 1, &grids[k]) ||
            (pieces[k].overlays && !overlays_draw(cutting, &pieces[k], k, &grids[k])))
            return false;
    sheets_drop_pixels(&cutting->sheets);
    return true;
}
