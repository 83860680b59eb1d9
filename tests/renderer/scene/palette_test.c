#include "renderer/encode/png/parts.h"
#include "renderer/scene/palette.h"
#include "tests/renderer/scene/support/mosaic.h"
#include "tests/support/stage.h"

#include <sys/param.h>

TEST(a_cycle_moves_each_colour_on_to_the_next_entry) {
    Stage stage = {0};
    Mosaic art = mosaic_new(8, 8, 1, 1, &stage.files[0]);
    REQUIRE(stage_open(&stage, "{'planes': {'a': {'image': '0'}}, 'palette': [{'type': 'cycle', "
                               "'colors': [1, '#4000c0', 3], 'hold': 2, 'lead': 1}]}"));
    for (unsigned t = 0; t < 8; t++) {
        const Frame *frame = stage_skip(&stage, 0);
        for (uint8_t k = 0; k < 3; k++)
            CHECK_EQUAL(pixel_steps(frame->palettes[0], (uint8_t)(1 + (k + (t + 1) / 2) % 3)),
                        mosaic_color(1U + k));
    }
    mosaic_free(&art);
    stage_close(&stage);
}

TEST(a_gradient_colours_its_lines_and_a_later_fade_fades_it) {
    Stage stage = {0};
    REQUIRE(stage_open(&stage, "{'screen': {'backdrop': '#0000e0'}, 'palette': [{'type': "
                               "'gradient', 'lines': [10, 17], 'stops': ['#000000', '#e00000']}, "
                               "{'type': 'fade', 'to': '#00e000', 'amount': 't == 1'}]}"));
    for (int t = 0; t < 3; t++) {
        const Frame *frame = stage_skip(&stage, 0);
        for (int y = 0; y < 224; y++)
            CHECK_EQUAL(frame_color(frame, 5, y), t == 1               ? 0x0E0
                                                  : y >= 10 && y <= 17 ? (y - 10) << 9
                                                                       : 0x00E);
    }
    stage_close(&stage);
}

TEST(a_colour_that_the_art_lacks_is_refused_with_the_nearest) {
    check_refused("{'planes': {'a': {}}, 'palette': [{'type': 'gradient', 'color': '#ffc000', "
                  "'stops': ['#000000']}]}",
                  "/palette/0/color", "#e0a000");
}

TEST(colours_past_a_lines_room_wait_and_the_most_visible_go_first) {
    const Spec spec = {.screen.width = SCREEN_MAX_WIDTH};
    const PalettePlan plan = {.spec = &spec, .by_line = 0x3E, .pixels = {0, 10, 50, 20, 40, 30}};
    static FrameColors colors;
    uint16_t cram[CRAM_ENTRIES] = {0};
    for (unsigned entry = 1; entry <= 5; entry++) colors.at[entry][7] = colors.at[entry][8] = 0xE;
    ColorDebts debts = {0};
    const uint16_t on_line[CRAM_ENTRIES] = {0};
    CHECK_EQUAL(palette_changes(&plan, &colors, 7, cram, 0x3E, on_line, &debts),
                1 << 2 | 1 << 4 | 1 << 5);
    cram[2] = cram[4] = cram[5] = 0xE;
    CHECK_EQUAL(palette_waiting(&plan, &colors, 8, cram, &debts), 1 << 1 | 1 << 3);
    CHECK_EQUAL(palette_changes(&plan, &colors, 8, cram, 0xA, on_line, &debts), 1 << 1 | 1 << 3);
}

/* The most lines under the surface on which a pixel still has its dry colour. */
static int water_edge(Stage *stage, const Mosaic *art) {
    int deepest = 0;
    for (int t = 0; t < 4; t++) {
        const Frame *frame = stage_skip(stage, 0);
        const int surface = 90 * t - 20;
        for (int y = 0; y < 224; y++)
            for (int x = 0; x < 320; x++) {
                const uint16_t dry =
                    mosaic_color(art->pixels[y % art->height * art->width + x % 8]);
                const uint16_t shown = frame_color(frame, x, y);
                REQUIRE(shown == dry || (y >= surface && shown == (dry & 0x0FF)));
                if (y >= surface && shown != (dry & 0x0FF)) deepest = MAX(deepest, y - surface + 1);
            }
    }
    return deepest;
}

#define WATER "{'planes': {'a': {'image': '0'}}, 'palette': [{'lines': ['90 * t - 20', 223], %s}]}"

/* Each row has three of the mosaic's colours. `wet` takes the red out of them. */
static void paint_stripes(Mosaic *art, bool wet, Buffer *png) {
    uint8_t palette[16][3];
    for (unsigned k = 0; k < 16 * 3; k++)
        palette[k / 3][k % 3] =
            (uint8_t)(wet && k % 3 == 0 ? 0 : (mosaic_color(k / 3) >> (8 - k % 3 * 4) & 15) << 4);
    for (int k = 0; k < 64; k++) art->pixels[k] = (uint8_t)(1 + k / 8 % 5 * 3 + k % 8 % 3);
    png->size = 0;
    png_append_indexed(png, &(IndexedImage){8, 8, art->pixels, (const uint8_t(*)[3])palette, 16});
}

TEST(a_water_line_changes_first_the_colours_that_each_line_shows) {
    static const char *const EFFECTS[] = {"'type': 'tint', 'by': '#00ffff'",
                                          "'type': 'swap', 'image': '1'",
                                          "'type': 'swap', 'image': '1', 'original': '0'"};
    Stage stage = {0};
    Mosaic art = mosaic_new(8, 8, 1, 1, &stage.files[0]);
    paint_stripes(&art, false, &stage.files[0]);
    paint_stripes(&art, true, &stage.files[1]);
    for (size_t k = 0; k < COUNT_OF(EFFECTS); k++) {
        REQUIRE(stage_open(&stage, WATER, EFFECTS[k]));
        CHECK_EQUAL(water_edge(&stage, &art), 0);
    }
    mosaic_free(&art);
    stage_close(&stage);
}

TEST(a_cycle_under_water_keeps_the_water_and_a_swap_goes_part_way) {
    Stage stage = {0};
    Mosaic art = mosaic_new(8, 8, 1, 1, &stage.files[0]);
    REQUIRE(stage_open(&stage,
                       "{'planes': {'a': {'image': '0'}}, 'palette': [{'type': 'swap', "
                       "'colors': [1], 'to': ['#e00060'], 'amount': 0.5, 'lines': [9, 99]}, "
                       "{'type': 'cycle', 'colors': [1, 2], 'hold': 1}]}"));
    const Frame *frame = stage_skip(&stage, 1);
    for (int y = 0; y < 224; y++)
        CHECK_EQUAL(pixel_steps(frame->palettes[frame->palette_of_line[y]], 2),
                    y >= 9 && y <= 99 ? 0x806 : mosaic_color(1));
    mosaic_free(&art);
    stage_close(&stage);
    check_refused("{'palette': [{'type': 'swap', 'colors': [1, 2], 'to': ['#000000']}]}",
                  "/palette/0", "one new colour for each");
    check_refused(
        "{'palette': [{'type': 'swap', 'image': 'builtin:sun', 'original': 'builtin:sun'}]}",
        "/palette/0/original", "None of");
}
