#include "tests/renderer/art/support/imported.h"

#include "support/random.h"

#include <string.h>

static const char ALONE[] = "{'planes': {'a': {'image': '0'}}}";

/* The top bits of each cell's indices are one of `lines`, and with `priority` perhaps bit 7. */
static PngFile rescomp_file(int width, int height, uint32_t lines, bool priority, uint64_t seed) {
    const PngFile file = png_file_new(width, height, INDEXED, 8);
    for (int cell = 0; cell < width * height / 64; cell++) {
        const uint32_t top =
            16 * random_below(&seed, lines) + 128 * random_below(&seed, 1 + priority);
        for (int k = 0; k < 64; k++)
            *png_file_at(&file, cell % (width / 8) * 8 + k % 8, cell / (width / 8) * 8 + k / 8) =
                (uint16_t)(top + random_below(&seed, 16));
    }
    return file;
}

static Color palette_color(const PngFile *file, int index) {
    return color_from_rgb(file->palette[index][0], file->palette[index][1],
                          file->palette[index][2]);
}

static int count_moved_indices(const Art *art, size_t piece, const PngFile *file) {
    int count = 0;
    for (int y = 0; y < file->height; y++)
        for (int x = 0; x < file->width; x++) {
            const int index = *png_file_at(file, x, y), entry = index % 16 ? index % 64 : CLEAR;
            count += art_entry(art, piece, x, y) != entry ||
                     (entry != CLEAR && art->palette[entry] != palette_color(file, entry)) ||
                     !(art_cell(art, piece, x, y) & CELL_PRIORITY) != (index < 128);
        }
    return count;
}

static const Art *show_alone(Stage *stage, const PngFile *file) {
    png_file_write(file, &stage->files[0]);
    return stage_art(stage, ALONE);
}

TEST(rescomp_art_keeps_its_indices_and_priority) {
    Stage stage = {0};
    for (uint64_t seed = 0; seed < 8; seed++) {
        PngFile file = rescomp_file(64, 40, 4, true, seed);
        /* Colours come from the first 64 entries alone. */
        if (seed % 2) file.palette_size = 64;
        CHECK_EQUAL(count_moved_indices(show_alone(&stage, &file), 0, &file), 0);
        CHECK_EQUAL(stage.job.warning_count, 0);
        png_file_free(&file);
    }
    stage_close(&stage);
}

TEST(transparent_pixels_may_be_of_another_line_than_their_tile) {
    Stage stage = {0};
    PngFile file = rescomp_file(64, 40, 4, false, 1);
    for (int k = 0; k < 64 * 40; k++) file.samples[k] = file.samples[k] % 16 ? file.samples[k] : 0;
    CHECK_EQUAL(count_moved_indices(show_alone(&stage, &file), 0, &file), 0);
    png_file_free(&file);
    stage_close(&stage);
}

TEST(two_files_that_both_use_line_0_get_a_line_each) {
    Stage stage = {0};
    PngFile files[] = {rescomp_file(32, 32, 1, false, 1), rescomp_file(32, 32, 1, false, 2)};
    memmove(files[1].palette, files[1].palette + 100, 16 * sizeof *files->palette);
    for (int k = 0; k < 2; k++) {
        files[k].trns_size = 1;
        png_file_write(&files[k], &stage.files[k]);
    }
    const Art *art = stage_art(&stage, "{'planes': {'a': {'image': '0'}, 'b': {'image': '1'}}}");
    for (size_t k = 0; k < 2; k++) {
        CHECK_EQUAL(count_differences(art, k, &files[k]), 0);
        png_file_free(&files[k]);
    }
    CHECK_EQUAL(art->used, 0xFFFEFFFE);
    CHECK_EQUAL(art->moved, 0xFFFE);
    stage_close(&stage);
}

TEST(a_sheet_neither_gains_nor_loses_shadow_operators_by_moving) {
    static const char SPEC[] = "{'screen': {'shadow_highlight': true}, 'planes': {'a': {'image': "
                               "'0'}}, 'sprites': [{'sheet': '1'}]}";
    Stage stage = {0};
    PngFile plane = rescomp_file(64, 64, 3, false, 1), sheet = png_file_new(8, 8, INDEXED, 8);
    memmove(sheet.palette, sheet.palette + 100, 64 * sizeof *sheet.palette);
    for (int last_line = 0; last_line < 2; last_line++) {
        *sheet.samples = last_line ? 63 : 15;
        for (int k = 0; last_line && k < 64 * 64; k++) plane.samples[k] += 16;
        png_file_write(&plane, &stage.files[0]);
        png_file_write(&sheet, &stage.files[1]);
        const Art *art = stage_art(&stage, SPEC);
        CHECK_EQUAL(art_entry(art, 1, 0, 0) == 63, last_line);
        CHECK_EQUAL(art->changed_pixels, 0);
    }
    png_file_free(&plane);
    png_file_free(&sheet);
    stage_close(&stage);
}

TEST(an_opaque_index_0_of_the_rear_plane_is_the_default_backdrop) {
    Stage stage = {0};
    PngFile file = rescomp_file(32, 32, 1, false, 1);
    *file.samples = 0;
    show_alone(&stage, &file);
    const Frame *frame = stage_skip(&stage, 0);
    int wrong = 0;
    for (int k = 0; k < 32 * 32; k++)
        wrong += frame_color(frame, k % 32, k / 32) !=
                 as_frame_color(png_file_color(&file, k % 32, k / 32));
    CHECK_EQUAL(wrong, 0);

    stage_art(&stage, "{'screen': {'backdrop': '#000000'}, 'planes': {'a': {'image': '0'}}}");
    CHECK_EQUAL(frame_color(stage_skip(&stage, 0), 0, 0), 0);
    stage_art(&stage, "{'planes': {'a': {'image': '0'}, 'b': {'tilemap': {'tileset': "
                      "'builtin:coast', 'rows': [[-1]]}}}}");
    CHECK_EQUAL(frame_color(stage_skip(&stage, 0), 0, 0), 0);
    stage_art(&stage, "{'planes': {'b': {'tilemap': {'tileset': '0', 'rows': [[0]]}}}}");
    CHECK_EQUAL(frame_color(stage_skip(&stage, 0), 0, 0), as_frame_color(palette_color(&file, 0)));
    file.trns_size = 1;
    show_alone(&stage, &file);
    CHECK_EQUAL(frame_color(stage_skip(&stage, 0), 0, 0), 0);
    png_file_free(&file);
    stage_close(&stage);
}

TEST(a_palette_outside_the_rules_is_read_as_a_viewer_shows_it) {
    static const uint16_t SCATTERED[] = {0, 3, 16, 17, 64, 130, 255},
                          BIT_6[] = {64, 65, 66, 67, 68, 69, 70};
    Stage stage = {0};
    PngFile file = png_file_new(32, 32, INDEXED, 8);
    for (int round = 0; round < 2; round++) {
        for (int k = 0; k < 32 * 32; k++) file.samples[k] = (round ? BIT_6 : SCATTERED)[k % 7];
        CHECK_EQUAL(count_differences(show_alone(&stage, &file), 0, &file), 0);
        CHECK_EQUAL(stage.job.warning_count, 0);
    }
    /* As Aseprite saves a transparent index other than 0. */
    for (int k = 0; k < 32 * 32; k++) file.samples[k] = (uint16_t)(k % 7);
    file.trns_size = 6;
    memset(file.trns, 255, 5);
    CHECK_EQUAL(count_differences(show_alone(&stage, &file), 0, &file), 0);
    png_file_free(&file);
    stage_close(&stage);
}

TEST(slips_in_indexed_art_are_pointed_out) {
    Stage stage = {0};
    PngFile file = rescomp_file(128, 64, 1, false, 1);
    file.palette_size = 9;
    show_alone(&stage, &file);
    CHECK_CONTAINS(warning_text(&stage.job, "index-beyond-palette"), "uses index 9");
    file.palette_size = 256;
    *png_file_at(&file, 43, 20) = 17;
    show_alone(&stage, &file);
    CHECK_CONTAINS(warning_text(&stage.job, "mixed-palette-lines"),
                   "1 of its 128 tiles, the first at pixel 40, 16");
    png_file_free(&file);
    stage_close(&stage);
}

/* In RGB under a header, with entry 200 to the right of the swatches. */
static PngFile with_swatches(const PngFile *art) {
    const PngFile file = png_file_new(art->width, art->height + 32, RGB_ALPHA, 8);
    for (int y = 0; y < file.height; y++)
        for (int x = 0; x < file.width; x++) {
            const int index = y >= 32   ? *png_file_at(art, x, y - 32)
                              : x < 128 ? y / 8 * 16 + x / 8
                                        : 200;
            png_file_put(&file, x, y, palette_color(art, index));
        }
    return file;
}

TEST(a_swatch_header_gives_rgb_art_its_indices) {
    Stage stage = {0};
    for (int round = 0; round < 4; round++) {
        PngFile art = rescomp_file(round & 1 ? 160 : 128, 24, 4, false, 1),
                file = with_swatches(&art);
        file.interlaced = round & 2;
        const Art *shown = show_alone(&stage, &file);
        REQUIRE(shown->grids->rows == 3);
        CHECK_EQUAL(count_moved_indices(shown, 0, &art), 0);
        CHECK_EQUAL(shown->grids->backdrop, palette_color(&art, round & 1 ? 200 : 0));
        CHECK_EQUAL(stage.job.warning_count, 0);
        const Frame *frame = stage_skip(&stage, 0);
        CHECK(memcmp(frame->pixels, frame->pixels + 24 * frame->width, frame->width) == 0);
        png_file_free(&art);
        png_file_free(&file);
    }
    stage_close(&stage);
}

TEST(a_swatch_header_is_taken_however_loosely_rescomp_allows) {
    enum { GAPS, ART_BESIDE, ROUGH_BACKDROP, FLAT_ART, KINDS };
    Stage stage = {0};
    for (int kind = 0; kind < KINDS; kind++) {
        PngFile art = rescomp_file(160, 24, 1, false, 1);
        for (int k = 0; kind == FLAT_ART && k < 160 * 24; k++)
            art.samples[k] = (uint16_t)(k % 160 / 16);
        for (int entry = 3; entry < 16; entry += 2) memcpy(art.palette[entry], art.palette[1], 3);
        memcpy(art.palette[200], art.palette[0], 3);
        PngFile file = with_swatches(&art);
        if (kind == ART_BESIDE) png_file_put(&file, 150, 20, palette_color(&art, 2));
        if (kind == ROUGH_BACKDROP) png_file_put(&file, 128, 0, palette_color(&art, 99));
        const Art *shown = show_alone(&stage, &file);
        CHECK_EQUAL(shown->grids->rows, 3);
        CHECK_EQUAL(shown->grids->backdrop, palette_color(&art, 0));
        png_file_free(&art);
        png_file_free(&file);
    }
    stage_close(&stage);
}

TEST(art_that_strays_from_its_swatches_is_shown_whole_with_a_warning) {
    Stage stage = {0};
    PngFile art = rescomp_file(128, 24, 1, false, 1);
    *png_file_at(&art, 19, 10) = 99;
    PngFile file = with_swatches(&art);
    CHECK_EQUAL(show_alone(&stage, &file)->grids->rows, 7);
    CHECK_CONTAINS(warning_text(&stage.job, "swatches-unused"), "at pixel 16, 40");
    png_file_free(&art);
    png_file_free(&file);
    stage_close(&stage);
}

TEST(a_flat_sky_or_a_chequer_is_no_swatch_header) {
    Stage stage = {0};
    PngFile file = noise_file(128, 64, 3, 1);
    for (int chequer = 0; chequer < 2; chequer++) {
        for (int k = 0; k < 128 * 32; k++)
            png_file_put(&file, k % 128, k / 128, (k / 1024 + chequer * k / 8) % 4 * 2);
        CHECK_EQUAL(count_differences(show_alone(&stage, &file), 0, &file), 0);
        CHECK_EQUAL(stage.job.warning_count, 0);
    }
    png_file_free(&file);
    stage_close(&stage);
}
