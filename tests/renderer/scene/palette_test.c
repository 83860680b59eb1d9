#include "renderer/scene/palette.h"
#include "tests/renderer/scene/support/mosaic.h"
#include "tests/support/stage.h"

TEST(a_cycle_moves_each_colour_on_to_the_next_entry) {
    Stage stage = {0};
    Mosaic art = mosaic_new(8, 8, 1, 1, &stage.files[0]);
    REQUIRE(stage_open(&stage, "{'planes': {'a': {'image': '0'}}, 'palette': [{'type': 'cycle', "
                               "'colors': [1, '#4000c0', 3], 'hold': 2}]}"));
    for (unsigned t = 0; t < 8; t++) {
        const Frame *frame = stage_skip(&stage, 0);
        for (uint8_t k = 0; k < 3; k++)
            CHECK_EQUAL(pixel_steps(frame->palettes[0], (uint8_t)(1 + (k + t / 2) % 3)),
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
    CHECK_EQUAL(palette_changes(&plan, &colors, 7, cram, &debts), 1 << 2 | 1 << 4 | 1 << 5);
    cram[2] = cram[4] = cram[5] = 0xE;
    CHECK_EQUAL(palette_changes(&plan, &colors, 8, cram, &debts), 1 << 1 | 1 << 3);
}
