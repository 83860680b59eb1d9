#include "renderer/art/cut/tileset.h"

Sheet *tileset_add_sheets(SheetSet *sheets, const TileMap *map, const Tileset *tileset, Job *job) {
    SheetOptions options = {.key = tileset->key, .as_viewed = map->tiled};
    if (!tileset->single)
        options.layout = (TileLayout){tileset->margin, tileset->spacing, tileset->tile_width,
                                      tileset->tile_height};
    return sheets_add(sheets, &tileset->image, options, USE_TILESET, job);
}

static uint32_t room_after(uint32_t start, uint32_t size) {
    return start < size ? size - start : 0;
}

static uint32_t tiles_in(uint32_t room, uint32_t tile, uint32_t spacing) {
    return tile && room >= tile ? (room - tile) / (tile + spacing) + 1 : 0;
}

bool tileset_open(SheetSet *sheets, const TileMap *map, const Tileset *tileset, OpenTileset *open,
                  Job *job) {
    Sheet *sheet = tileset_add_sheets(sheets, map, tileset, job);
    if (!sheet || !sheets_decode(sheets, sheet, job)) return false;
    const uint32_t across = room_after(tileset->left + tileset->margin, sheet->width),
                   down = room_after(tileset->top + tileset->margin, sheet->height),
                   width = tileset->tile_width ? tileset->tile_width : across,
                   height = tileset->tile_height ? tileset->tile_height : down,
                   columns = tiles_in(across, width, tileset->spacing),
                   rows = tiles_in(down, height, tileset->spacing);
    if (!columns || !rows)
        return job_refuse(job, tileset->image.pointer,
                          "The tileset image is %ux%u pixels, too small for one tile of %ux%u. "
                          "Check the tile size.",
                          sheet->width, sheet->height, width, height);
    if (tileset->fills_block && (width != map->block_width || height != map->block_height))
        return job_refuse(job, tileset->image.pointer,
                          "The map scales tiles of %ux%u to its grid, which the console cannot do. "
                          "Set the tileset's Tile Render Size to Tile Size.",
                          width, height);
    if (tileset->columns && tileset->columns != columns)
        job_warn(job, "tileset-resized",
                 "The map at %s was saved with %u tiles across a tileset, but its image of %ux%u "
                 "pixels has %u. If tiles look wrong, open the map in Tiled, let it adjust them, "
                 "and save it.",
                 map->pointer, tileset->columns, sheet->width, sheet->height, columns);
    *open =
        (OpenTileset){tileset, sheet, width, height, columns, tileset->single ? 1 : columns * rows};
    return true;
}

static void put_pixel(const Canvas *canvas, int32_t x, int32_t y, ArtPixel pixel, LayerRole role) {
    ArtPixel *under = &canvas->pixels[y * canvas->width + x];
    /* A transparent pixel still carries its priority, onto nothing. */
    if (pixel & ART_PIXEL_MASK || !*under)
        *under = role == LAYER_HIGH ? pixel | ART_PIXEL_PRIORITY : pixel;
}

static void give_priority(const Canvas *canvas, int32_t x, int32_t y) {
    ArtPixel *cell = &canvas->pixels[(y & ~7) * canvas->width + (x & ~7)];
    for (int32_t k = 0; k < 64; k++) cell[k / 8 * canvas->width + k % 8] |= ART_PIXEL_PRIORITY;
}

/* As in Tiled, the diagonal flip comes first, and the other two act on its result. */
void tileset_draw(const OpenTileset *set, Stamp stamp, const Canvas *canvas) {
    const Tileset *given = set->given;
    const uint32_t number = tileset_number(set, stamp.block);
    const uint32_t left = given->left + given->margin +
                          number % set->columns * (set->tile_width + given->spacing),
                   top = given->top + given->margin +
                         number / set->columns * (set->tile_height + given->spacing);
    const int32_t right = stamp.x + stamp_width(set, stamp.block) - 1,
                  bottom = stamp.y + stamp_height(set, stamp.block) - 1;
    for (int32_t y = stamp.y > 0 ? stamp.y : 0; y <= bottom && y < canvas->height; y++)
        for (int32_t x = stamp.x > 0 ? stamp.x : 0; x <= right && x < canvas->width; x++) {
            const uint32_t u = (uint32_t)(stamp.block & BLOCK_FLIP_X ? right - x : x - stamp.x),
                           v = (uint32_t)(stamp.block & BLOCK_FLIP_Y ? bottom - y : y - stamp.y);
            const bool turned = stamp.block & BLOCK_FLIP_DIAGONAL;
            const uint32_t from_x = left + (turned ? v : u), from_y = top + (turned ? u : v);
            if (stamp.role != LAYER_MASK)
                put_pixel(canvas, x, y, sheet_pixel(set->sheet, from_x, from_y), stamp.role);
            else if (!set->sheet || sheet_marks(set->sheet, from_x, from_y))
                give_priority(canvas, x, y);
        }
}
