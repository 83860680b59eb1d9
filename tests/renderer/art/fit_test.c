#include "tests/renderer/art/support/imported.h"

#include "support/random.h"

#include <stdlib.h>
#include <string.h>

/* Four full lines that share some colours, as a game's do. An index is 16 * line + entry. */
typedef struct {
    uint8_t colors[64][3];
    uint32_t per_tile; /* how many of a line's colours one tile draws from */
    uint64_t random;
} Scheme;

static Scheme random_scheme(uint64_t seed) {
    Scheme scheme = {.per_tile = 2 + (uint32_t)seed % 14, .random = seed};
    const uint32_t shared = random_below(&scheme.random, 8);
    for (uint32_t k = 0; k < 64; k++) {
        for (int channel = 0; channel < 3; channel++)
            scheme.colors[k][channel] = (uint8_t)random_next(&scheme.random);
        if (k >= 16 && k % 16 < shared)
            memmove(scheme.colors[k], scheme.colors[random_below(&scheme.random, k)], 3);
    }
    return scheme;
}

typedef enum { AS_RGB, AS_RESCOMP, AS_SHUFFLED_PALETTE, FORMS } Form;

static void put_index(PngFile *file, Form form, const Scheme *scheme, int x, int y,
                      uint32_t index) {
    const uint8_t *rgb = scheme->colors[index];
    if (form == AS_RGB) {
        png_file_put(file, x, y, index % 16 ? color_from_rgb(rgb[0], rgb[1], rgb[2]) : CLEAR);
        return;
    }
    const uint32_t place = form == AS_RESCOMP ? index : (index * 77 + 5) % 256;
    *png_file_at(file, x, y) = (uint16_t)place;
    memcpy(file->palette[place], rgb, 3);
    file->trns[place] = index % 16 ? 255 : 0;
    file->trns_size = 256;
}

static PngFile draw_in_scheme(Scheme *scheme, int side, bool one_line, Form form) {
    uint64_t *random = &scheme->random;
    PngFile file = png_file_new(side, side, form == AS_RGB ? RGB_ALPHA : INDEXED, 8);
    uint32_t line = random_below(random, 4), entries[15];
    for (int cell = 0; cell < side * side / 64; cell++) {
        if (!one_line) line = random_below(random, 4);
        for (size_t k = 0; k < COUNT_OF(entries); k++) entries[k] = random_below(random, 16);
        for (int k = 0; k < 64; k++)
            put_index(&file, form, scheme, cell % (side / 8) * 8 + k % 8,
                      cell / (side / 8) * 8 + k / 8,
                      16 * line + entries[random_below(random, scheme->per_tile)]);
    }
    return file;
}

static const char PLANES_AND_SPRITES[] =
    "{'frames': 1, 'screen': {'shadow_highlight': %s}, 'planes': {'a': {'image': '0'}, 'b': "
    "{'image': '1'}}, 'sprites': [{'sheet': '2'}, {'sheet': '3'}]}";

TEST(art_that_fits_the_hardware_comes_out_exact) {
    Stage stage = {0};
    for (uint64_t seed = 0; seed < 140; seed++) {
        Scheme scheme = random_scheme(seed);
        PngFile files[4];
        const int side = 16 * (1 + (int)random_below(&scheme.random, 10));
        for (size_t k = 0; k < 4; k++) {
            const Form form = seed % 5 < FORMS ? seed % 5 : random_below(&scheme.random, FORMS);
            files[k] = draw_in_scheme(&scheme, k < 2 ? side : 16, k >= 2, form);
            png_file_write(&files[k], &stage.files[k]);
        }
        const Art *art = stage_art(&stage, PLANES_AND_SPRITES, "false");
        for (size_t k = 0; k < 4; k++) {
            CHECK_EQUAL(count_differences(art, k, &files[k]), 0);
            png_file_free(&files[k]);
        }
        CHECK_EQUAL(art->changed_pixels, 0);
        CHECK_EQUAL(stage.job.warning_count, 0);
    }
    stage_close(&stage);
}

TEST(mirrored_tiles_are_stored_once) {
    PngFile tile = noise_file(8, 8, 15, 1), file = png_file_new(40, 8, RGB_ALPHA, 8);
    for (int k = 0; k < 4 * 64; k++) {
        const int x = k % 8, y = k / 8 % 8, flips = k / 64;
        png_file_put(&file, 8 * flips + x, y,
                     png_file_color(&tile, flips & 1 ? 7 - x : x, flips & 2 ? 7 - y : y));
    }
    Stage stage = {0};
    png_file_write(&file, &stage.files[0]);
    png_file_write(&tile, &stage.files[1]);
    const Art *art = stage_art(&stage, "{'planes': {'a': {'image': '0'}, 'b': {'image': '1'}}}");
    CHECK_EQUAL(art->pool.count, 2);
    CHECK_EQUAL(count_differences(art, 0, &file), 0);
    png_file_free(&tile);
    png_file_free(&file);
    stage_close(&stage);
}

/* Red across, green down and blue in rings. */
static PngFile gradient_file(void) {
    const PngFile file = png_file_new(256, 224, RGB, 8);
    for (int y = 0; y < file.height; y++)
        for (int x = 0; x < file.width; x++)
            memcpy(png_file_at(&file, x, y),
                   (const uint16_t[]){(uint16_t)x, (uint16_t)y,
                                      (uint16_t)abs((x * x + y * y) / 64 % 510 - 255)},
                   3 * sizeof(uint16_t));
    return file;
}

TEST(fitted_art_stays_close_and_says_how_much_changed) {
    PngFile file = gradient_file();
    Stage stage = {0};
    png_file_write(&file, &stage.files[0]);
    const Art *art = stage_art(&stage, "{'planes': {'a': {'image': '0'}}}");
    int steps = 0, worst = 0;
    for (int k = 0; k < 3 * 256 * 224; k++) {
        const int x = k / 3 % 256, y = k / 3 / 256, shift = 1 + k % 3 * 4;
        const int off = abs((art_color(art, 0, x, y) >> shift & 7) -
                            (png_file_color(&file, x, y) >> shift & 7));
        steps += off;
        worst = off > worst ? off : worst;
    }
    CHECK(steps < 256 * 224 && worst <= 3);
    CHECK_EQUAL(__builtin_popcountll(art->used), 60);
    CHECK_EQUAL(art->pixels, 256 * 224);
    const int changed = count_differences(art, 0, &file);
    CHECK_EQUAL(art->changed_pixels, changed);
    CHECK_CONTAINS(warning_text(&stage.job, "colors-merged"),
                   arena_printf(&stage.arena, "%d of 57344 pixels", changed));
    png_file_free(&file);
    stage_close(&stage);
}

TEST(a_sixteenth_colour_in_a_tile_changes_one_pixel) {
    PngFile file = png_file_new(8, 8, RGB_ALPHA, 8);
    for (unsigned k = 0; k < 64; k++)
        png_file_put(&file, (int)k % 8, (int)k / 8,
                     k ? color_from_levels(k % 5, k % 3 * 3, 0) : color_from_levels(0, 0, 1));
    Stage stage = {0};
    png_file_write(&file, &stage.files[0]);
    const Art *art = stage_art(&stage, "{'planes': {'a': {'image': '0'}}}");
    CHECK_EQUAL(count_differences(art, 0, &file), 1);
    CHECK_EQUAL(art_color(art, 0, 0, 0), 0);
    png_file_free(&file);
    stage_close(&stage);
}

TEST(a_fitted_sheet_keeps_to_one_line_and_casts_no_shadow) {
    Stage stage = {0};
    PngFile files[4];
    for (size_t k = 0; k < 4; k++) {
        files[k] = noise_file(32, 32, 40 + 100 * (uint32_t)k, k);
        png_file_write(&files[k], &stage.files[k]);
    }
    const Art *art = stage_art(&stage, PLANES_AND_SPRITES, "true");
    for (size_t sheet = 2; sheet < 4; sheet++) {
        unsigned lines = 0, special = 0, misplaced = 0;
        for (int k = 0; k < 32 * 32; k++) {
            const int entry = art_entry(art, sheet, k % 32, k / 32);
            misplaced +=
                (entry == CLEAR) != (png_file_color(&files[sheet], k % 32, k / 32) == CLEAR);
            if (entry == CLEAR) continue;
            lines |= 1U << entry / 16;
            special += entry % 16 == 14 || entry == 63;
        }
        CHECK_EQUAL(__builtin_popcount(lines), 1);
        CHECK_EQUAL(special + misplaced, 0);
    }
    for (size_t k = 0; k < 4; k++) png_file_free(&files[k]);
    stage_close(&stage);
}

TEST(the_ruler_gives_way_to_art_that_needs_every_line) {
    Scheme scheme = random_scheme(13);
    PngFile file = draw_in_scheme(&scheme, 64, false, AS_RGB);
    Stage stage = {0};
    png_file_write(&file, &stage.files[0]);
    CHECK_EQUAL(count_differences(stage_art(&stage, "{'planes': {'a': {'image': '0'}, 'b': {}}}"),
                                  0, &file),
                0);
    png_file_free(&file);
    stage_close(&stage);
}

TEST(more_tiles_than_vram_holds_are_refused_with_the_numbers) {
    Stage stage = {0};
    for (size_t k = 0; k < 2; k++) {
        PngFile file = noise_file(320, 224, 15, k);
        png_file_write(&file, &stage.files[k]);
        png_file_free(&file);
    }
    CHECK(stage_open(&stage, "{'planes': {'a': {'image': '0'}}}") && stage_next(&stage));
    CHECK(!stage_open(&stage, "{'planes': {'a': {'image': '0'}, 'b': {'image': '1'}}}") ||
          !stage_next(&stage));
    CHECK_EQUAL(stage.job.problem.kind, PROBLEM_IMPOSSIBLE);
    CHECK_CONTAINS(stage.job.problem.detail, "shows 2241 different tiles");
    CHECK_CONTAINS(stage.job.problem.detail, "Use art that repeats");
    stage_close(&stage);
}
