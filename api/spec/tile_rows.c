#include "api/spec/parts.h"

#include "api/spec/scalars.h"
#include "support/random.h"

static bool is_tile_number(json_t *json) {
    return is_whole(json, -1, BLOCK_ID_MASK - 1);
}

/* The pick depends on the cell's place, so editing one cell leaves the others as they are. */
static bool read_cell(json_t *cell, int32_t seed, size_t column, size_t row, uint32_t *block) {
    const size_t variants = json_array_size(cell);
    for (size_t k = 0; k < variants; k++)
        if (!is_tile_number(json_array_get(cell, k))) return false;
    uint64_t state = random_mix((uint64_t)seed) ^ random_mix((uint64_t)row << 32 | column);
    if (variants) cell = json_array_get(cell, random_below(&state, (uint32_t)variants));
    if (!is_tile_number(cell)) return false;
    *block = (uint32_t)(json_number_value(cell) + 1);
    return true;
}

static bool check_rectangle(Reader *reader, json_t *rows, const char *pointer) {
    const size_t columns = json_array_size(json_array_get(rows, 0));
    if (columns == 0)
        return job_refuse(reader->job, pointer,
                          "This must be a list of rows of tile numbers, as in [[0, 1], [2, 3]].");
    for (size_t y = 1; y < json_array_size(rows); y++)
        if (json_array_size(json_array_get(rows, y)) != columns)
            return refuse_kind(
                reader, json_array_get(rows, y), pointer_to_item(reader, pointer, y),
                arena_printf(reader->arena, "a list of %zu, like the first row", columns));
    return true;
}

bool read_tile_rows(Reader *reader, json_t *rows, TileMapSpec *tilemap) {
    const char *pointer = pointer_to_key(reader, tilemap->pointer, "rows");
    if (!check_rectangle(reader, rows, pointer)) return false;
    const size_t height = json_array_size(rows), width = json_array_size(json_array_get(rows, 0));
    uint32_t *blocks = arena_zeroed(reader->arena, width * height, sizeof *blocks);
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            json_t *cell = json_array_get(json_array_get(rows, y), x);
            if (!read_cell(cell, tilemap->seed, x, y, &blocks[y * width + x]))
                return refuse_kind(reader, cell,
                                   arena_printf(reader->arena, "%s/%zu/%zu", pointer, y, x),
                                   "a tile number, -1 for none, or a list of those");
        }
    const uint32_t side = (uint32_t)tilemap->tile_size;
    const Tileset tileset = {
        .image = tilemap->tileset, .first_id = 1, .tile_width = side, .tile_height = side};
    const TileLayer layer = {.blocks = blocks};
    tilemap->map = (TileMap){
        .pointer = pointer,
        .columns = (uint32_t)width,
        .rows = (uint32_t)height,
        .block_width = side,
        .block_height = side,
        .tilesets = arena_copy(reader->arena, &tileset, sizeof tileset),
        .tileset_count = 1,
        .layers = arena_copy(reader->arena, &layer, sizeof layer),
        .layer_count = 1,
    };
    return true;
}
