/* Seeded maps in every format, against a painter that follows Tiled's manual. */
#include "tests/api/tiled/support/saved_map.h"
#include "tests/renderer/art/support/imported.h"

#include "support/random.h"

enum { COLUMNS = 7, ROWS = 5, LAYERS = 3, SETS = 2, SET_COLUMNS = 3, SET_TILES = 6 };

typedef struct {
    int width, height, margin, spacing, offset_x, offset_y;
    PngFile image;
} Set;

typedef struct {
    int block_width, block_height;
    bool leftward, upward;
    Set sets[SETS];
    struct {
        int offset_x, offset_y;
        uint32_t ids[COLUMNS * ROWS];
    } layers[LAYERS];
} Map;

/* Half of the time `usual`. */
static int either(uint64_t *random, int usual, int least, int most) {
    return random_below(random, 2)
               ? usual
               : least + (int)random_below(random, (uint32_t)(most - least + 1));
}

static Map random_map(uint64_t seed) {
    uint64_t *random = &seed;
    Map map = {either(random, 16, 3, 24), either(random, 16, 3, 24), random_below(random, 2),
               random_below(random, 2)};
    for (Set *set = map.sets; set < map.sets + SETS; set++) {
        *set = (Set){either(random, map.block_width, 4, 40),
                     either(random, map.block_height, 4, 40),
                     either(random, 0, 1, 3),
                     either(random, 0, 1, 3),
                     either(random, 0, -9, 9),
                     either(random, 0, -9, 9)};
        set->image =
            noise_file(2 * set->margin + SET_COLUMNS * (set->width + set->spacing) - set->spacing,
                       2 * set->margin + 2 * set->height + set->spacing, 3, random_next(random));
    }
    for (int layer = 0; layer < LAYERS; layer++) {
        map.layers[layer].offset_x = either(random, 0, -20, 20);
        map.layers[layer].offset_y = either(random, 0, -20, 20);
        for (int k = 0; k < COLUMNS * ROWS; k++) {
            const uint32_t id = (uint32_t)either(random, 0, 1, SETS * SET_TILES);
            map.layers[layer].ids[k] = id ? id | random_below(random, 8) << 29 : 0;
        }
    }
    return map;
}

/* From the block's bottom left corner. */
static void paint_tile(const Map *map, uint32_t id, int left, int bottom, const PngFile *world) {
    const int number = (int)(id << 3 >> 3) - 1;
    const Set *set = &map->sets[number / SET_TILES];
    const bool turned = id >> 29 & 1;
    const int width = turned ? set->height : set->width, height = turned ? set->width : set->height;
    for (int k = 0; k < width * height; k++) {
        const int u = k % set->width, v = k / set->width;
        const int color = png_file_color(
            &set->image, set->margin + number % SET_COLUMNS * (set->width + set->spacing) + u,
            set->margin + number % SET_TILES / SET_COLUMNS * (set->height + set->spacing) + v);
        int x = turned ? v : u, y = turned ? u : v;
        x = left + set->offset_x + (id >> 31 ? width - 1 - x : x);
        y = bottom - height + set->offset_y + (id >> 30 & 1 ? height - 1 - y : y);
        if (color != CLEAR && x >= 0 && x < world->width && y >= 0 && y < world->height)
            png_file_put(world, x, y, color);
    }
}

static PngFile painted(const Map *map) {
    const PngFile world =
        png_file_new(COLUMNS * map->block_width, ROWS * map->block_height, RGB_ALPHA, 8);
    for (int layer = 0; layer < LAYERS; layer++)
        for (int k = 0; k < COLUMNS * ROWS; k++) {
            const int column = map->leftward ? COLUMNS - 1 - k % COLUMNS : k % COLUMNS,
                      row = map->upward ? ROWS - 1 - k / COLUMNS : k / COLUMNS;
            const uint32_t id = map->layers[layer].ids[row * COLUMNS + column];
            if (id)
                paint_tile(map, id, column * map->block_width + map->layers[layer].offset_x,
                           (row + 1) * map->block_height + map->layers[layer].offset_y, &world);
        }
    return world;
}

static void append_set(Buffer *out, const Set *set, int number, bool json) {
    buffer_printf(
        out,
        json ? "{'type': 'tileset', 'firstgid': %d, 'tilewidth': %d, 'tileheight': %d, 'margin': "
               "%d, 'spacing': %d, 'tileoffset': {'x': %d, 'y': %d}, 'image': '%d.png'}"
             : "<tileset firstgid='%d' tilewidth='%d' tileheight='%d' margin='%d' "
               "spacing='%d'><tileoffset x='%d' y='%d'/><image source='%d.png'/></tileset>",
        1 + number * SET_TILES, set->width, set->height, set->margin, set->spacing, set->offset_x,
        set->offset_y, 2 + number);
}

/* The map as file 0, its second tileset as file 1, and the images as 2 and 3. */
static void save(const Map *map, LayerFormat format, bool json, bool tileset_json, Buffer *files) {
    Buffer text = {0};
    append_set(&text, &map->sets[1], 1, tileset_json);
    save_text(&files[1], "%s", (const char *)text.data);
    text.size = 0;
    buffer_printf(&text,
                  json ? "{'type': 'map', 'renderorder': '%s-%s', 'width': %d, 'height': %d, "
                         "'tilewidth': %d, 'tileheight': %d, 'tilesets': ["
                       : "<?xml version='1.0'?>\r\n<map renderorder='%s-%s' width='%d' height='%d' "
                         "tilewidth='%d' tileheight='%d'>",
                  map->leftward ? "left" : "right", map->upward ? "up" : "down", COLUMNS, ROWS,
                  map->block_width, map->block_height);
    append_set(&text, &map->sets[0], 0, json);
    buffer_printf(&text,
                  json ? ", {'firstgid': %d, 'source': '1'}], 'layers': ["
                       : "<tileset firstgid='%d' source='1'/>",
                  1 + SET_TILES);
    for (int k = 0; k < LAYERS; k++) {
        buffer_printf(
            &text,
            json ? "{'type': 'tilelayer', 'width': %d, 'height': %d, 'offsetx': %d, 'offsety': %d, "
                 : "<layer width='%d' height='%d' offsetx='%d' offsety='%d'>",
            COLUMNS, ROWS, map->layers[k].offset_x, map->layers[k].offset_y);
        append_layer_data(&text, map->layers[k].ids, COUNT_OF(map->layers[k].ids), format, json);
        buffer_printf(&text, !json ? "</layer>" : k + 1 < LAYERS ? "}," : "}");
    }
    save_text(&files[0], "%s%s", (const char *)text.data, json ? "]}" : "</map>");
    for (int k = 0; k < SETS; k++) png_file_write(&map->sets[k].image, &files[2 + k]);
    buffer_free(&text);
}

TEST(a_map_is_drawn_as_tiled_draws_it_however_it_was_saved) {
    Stage stage = {0};
    for (uint64_t seed = 0; seed < 100; seed++) {
        Map map = random_map(seed);
        PngFile world = painted(&map);
        save(&map, (LayerFormat)(seed % LAYER_FORMATS), seed & 1, seed & 2, stage.files);
        const Art *art =
            stage_art(&stage, "{'frames': 1, 'planes': {'a': {'tilemap': {'tiled': '0'}}}}");
        CHECK_EQUAL(count_differences(art, 0, &world), 0);
        png_file_free(&world);
        for (int k = 0; k < SETS; k++) png_file_free(&map.sets[k].image);
    }
    stage_close(&stage);
}
