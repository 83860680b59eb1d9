#include "tests/renderer/art/support/imported.h"

#include "support/random.h"

#include <stdlib.h>

static int tinted(int color, const unsigned tint[3]) {
    if (color == CLEAR) return CLEAR;
    unsigned levels[3];
    for (unsigned k = 0; k < 3; k++)
        levels[k] = (unsigned)(color_level((Color)color, k) * tint[k] / 7.0 + 0.5);
    return color_from_levels(levels[0], levels[1], levels[2]);
}

static PngFile indexed_noise(int width, int height, uint64_t seed) {
    PngFile file = png_file_new(width, height, INDEXED, 4);
    for (int k = 0; k < width * height; k++) file.samples[k] = (uint16_t)random_below(&seed, 16);
    file.trns_size = 1;
    return file;
}

/* Of screens 24 and then 16 pixels long, tinted white and then orange. */
static int count_strip_differences(const Art *art, const PngFile screens[2], bool stacked) {
    static const unsigned TINTS[2][3] = {{7, 7, 7}, {7, 4, 1}};
    REQUIRE(art->grids->columns == (stacked ? 2 : 10) && art->grids->rows == (stacked ? 10 : 2));
    int count = 0;
    for (int along = 0; along < 80; along++)
        for (int across = 0; across < 16; across++) {
            const int within = along % 40 % 24;
            const PngFile *screen = &screens[along % 40 / 24];
            const int want = stacked ? png_file_color(screen, across, within)
                                     : png_file_color(screen, within, across);
            const int got =
                stacked ? art_color(art, 0, across, along) : art_color(art, 0, along, across);
            count += got != tinted(want, TINTS[along / 40]);
        }
    return count;
}

TEST(screens_join_in_order_and_each_lap_takes_its_tint) {
    Stage stage = {0};
    for (int round = 0; round < 4; round++) {
        const bool stacked = round & 1, indexed = round & 2;
        PngFile screens[2];
        for (int k = 0; k < 2; k++) {
            const int length = k ? 16 : 24, width = stacked ? 16 : length,
                      height = stacked ? length : 16;
            screens[k] = indexed ? indexed_noise(width, height, (uint64_t)k)
                                 : noise_file(width, height, 15, (uint64_t)k);
            png_file_write(&screens[k], &stage.files[k]);
        }
        const Art *art = stage_art(&stage,
                                   "{'planes': {'a': {'screens': ['0', '1'], 'direction': '%c', "
                                   "'loop': true, 'tints': ['#ffffff', '#ff8020']}}}",
                                   stacked ? 'y' : 'x');
        CHECK_EQUAL(count_strip_differences(art, screens, stacked), 0);
        /* Laps of indexed art differ by their palette line alone. */
        if (indexed) CHECK_EQUAL(art->pool.count, 1 + 10);
        for (int k = 0; k < 2; k++) png_file_free(&screens[k]);
    }
    stage_close(&stage);
}

static void put_noise(Buffer *png, int width, int height) {
    PngFile file = noise_file(width, height, 15, 1);
    png_file_write(&file, png);
    png_file_free(&file);
}

TEST(screens_must_match_along_their_seam) {
    Stage stage = {0};
    put_noise(&stage.files[0], 16, 16);
    put_noise(&stage.files[1], 16, 24);
    CHECK(!stage_open(&stage, "{'planes': {'a': {'screens': ['0', '1']}}}"));
    CHECK_CONTAINS(stage.job.problem.detail, "16x24 pixels, but the first is 16x16");
    CHECK_CONTAINS(stage.job.problem.pointer, "/planes/a/screens/1");
    stage_close(&stage);
}

TEST(a_tilemap_shows_its_tiles_at_any_tile_size) {
    static const int SIZES[] = {1, 5, 8, 12, 16, 72}, ROWS[2][3] = {{5, -1, 0}, {2, 3, 5}};
    Stage stage = {0};
    for (const int *size = SIZES; size < SIZES + COUNT_OF(SIZES); size++) {
        PngFile tileset = noise_file(3 * *size, 2 * *size, 15, 1),
                world = png_file_new(3 * *size, 2 * *size, RGB_ALPHA, 8);
        for (int y = 0; y < world.height; y++)
            for (int x = 0; x < world.width; x++) {
                const int tile = ROWS[y / *size][x / *size];
                if (tile >= 0)
                    png_file_put(&world, x, y,
                                 png_file_color(&tileset, tile % 3 * *size + x % *size,
                                                tile / 3 * *size + y % *size));
            }
        png_file_write(&tileset, &stage.files[0]);
        const Art *art = stage_art(&stage,
                                   "{'planes': {'a': {'tilemap': {'tileset': '0', 'tile_size': %d, "
                                   "'rows': [[5, -1, 0], [2, 3, 5]]}}}}",
                                   *size);
        CHECK_EQUAL(count_differences(art, 0, &world), 0);
        png_file_free(&tileset);
        png_file_free(&world);
    }
    stage_close(&stage);
}

/* A bit for each of 64 cells that pick tile 0 or 1, set where they pick 1. */
static uint64_t picks(Stage *stage, int seed, const char *first_cell) {
    Buffer cells = {0};
    for (int k = 0; k < 64; k++) buffer_printf(&cells, ", [0, 1]");
    const Art *art = stage_art(
        stage,
        "{'planes': {'a': {'tilemap': {'tileset': '0', 'seed': %d, 'rows': [[%s, 0, 1%s]]}}}}",
        seed, first_cell, (const char *)cells.data);
    const Cell *row = art->grids->cells + 1;
    uint64_t bits = 0;
    for (int k = 2; k < 66; k++) {
        CHECK(row[k] == row[0] || row[k] == row[1]);
        bits = bits << 1 | (row[k] == row[1]);
    }
    buffer_free(&cells);
    return bits;
}

TEST(variants_depend_on_the_seed_and_their_place_alone) {
    Stage stage = {0};
    put_noise(&stage.files[0], 24, 8);
    const uint64_t first = picks(&stage, 1, "0");
    CHECK(abs(__builtin_popcountll(first) - 32) < 12);
    CHECK_EQUAL(picks(&stage, 1, "[0, 1, 2]"), first);
    CHECK(abs(__builtin_popcountll(picks(&stage, 2, "0") ^ first) - 32) < 12);
    stage_close(&stage);
}

TEST(a_tilemap_is_held_to_its_tileset) {
    Stage stage = {0};
    put_noise(&stage.files[0], 24, 8);
    CHECK(
        !stage_open(&stage, "{'planes': {'a': {'tilemap': {'tileset': '0', 'rows': [[2, 3]]}}}}"));
    CHECK_CONTAINS(stage.job.problem.detail, "Row 0 has tile 3 in column 1");
    CHECK_CONTAINS(stage.job.problem.detail, "tiles 0 to 2");
    CHECK(!stage_open(
        &stage,
        "{'planes': {'a': {'tilemap': {'tileset': '0', 'tile_size': 16, 'rows': [[0]]}}}}"));
    CHECK_CONTAINS(stage.job.problem.detail, "too small for one tile of 16x16");
    stage_close(&stage);
}

TEST(a_world_is_held_to_the_limit_on_cells) {
    for (uint32_t more = 0; more < 2; more++) {
        const TileMap map = {"/map", 4096, 4096 + more, 8, 8};
        const ArtPiece piece = {map.pointer, ART_TILE_MAP, .map = &map};
        uint32_t columns = 0, rows = 0;
        Job job = test_job();
        CHECK_EQUAL(art_measure(&piece, &columns, &rows, &job), !more);
        if (more)
            CHECK_CONTAINS(job.problem.detail,
                           "4096x4097 cells of 8x8 pixels, and the limit is 16777216");
    }
}

TEST(tints_cannot_multiply_tiles_past_their_limit) {
    static const Color TINTS[] = {0xEEE, 0xEE8, 0xE8E, 0x8EE, 0x88E};
    Buffer png = {0};
    put_noise(&png, 1024, 1024);
    Limits limits = DEFAULT_LIMITS;
    limits.image_pixels = 1024 * 1024;
    for (size_t tints = 4; tints <= 5; tints++) {
        const ArtPiece piece = {"/a",
                                ART_IMAGES,
                                .images = &(Asset){buffer_span(&png), "/a"},
                                .image_count = 1,
                                .tints = TINTS,
                                .tint_count = tints};
        Job job = test_job();
        job.limits = &limits;
        const Art *art = art_import(NULL, &piece, 1, false, &job);
        CHECK_EQUAL(!art, tints == 5);
        if (!art) CHECK_CONTAINS(job.problem.detail, "limit of 65536 different 8x8 tiles");
        art_release(art);
    }
    buffer_free(&png);
}
