#include "tests/renderer/scene/support/mosaic.h"
#include "tests/support/stage.h"

/* A 40x48 picture is four hardware sprites. */
static int wrong_pixels(const Frame *frame, const Mosaic *sheet, int picture, int left, int top,
                        bool mirrored) {
    int wrong = 0;
    for (int at = 0; at < 320 * 224; at++) {
        const int x = at % 320 - left, y = at / 320 - top;
        const bool inside = x >= 0 && x < 40 && y >= 0 && y < 48;
        const unsigned index =
            inside ? sheet->pixels[y * sheet->width + picture * 40 + (mirrored ? 39 - x : x)] : 0;
        wrong += frame_color(frame, at % 320, at / 320) != mosaic_color(index);
    }
    return wrong;
}

TEST(a_sprite_moves_animates_and_flips_off_every_edge) {
    Stage stage = {0};
    Mosaic sheet = mosaic_new(120, 48, 1000, 1, &stage.files[0]);
    REQUIRE(stage_open(&stage,
                       "{'camera': {'x': '-t * 9.5'}, 'sprites': [{'sheet': '0', 'size': [40, 48], "
                       "'frames': [2, 0], 'hold': 3, "
                       "'space': 'world', 'x': -50.5, 'y': 't * 7 - 50', 'flip_x': 't %% 2'}]}"));
    for (int t = 0; t < 42; t++)
        CHECK_EQUAL(wrong_pixels(stage_skip(&stage, 0), &sheet, t / 3 % 2 ? 0 : 2,
                                 -51 + (t * 19 + 1) / 2, t * 7 - 50, t % 2),
                    0);
    mosaic_free(&sheet);
    stage_close(&stage);
}

TEST(a_shadow_sprite_darkens_what_lies_under_it) {
    Stage stage = {0};
    Mosaic sheet = mosaic_new(8, 8, 1, 1, &stage.files[0]);
    REQUIRE(stage_open(&stage, "{'screen': {'shadow_highlight': true, 'backdrop': '#e0e0e0'}, "
                               "'planes': {'a': {'image': '0', 'wrap': 'none', 'priority': true}}, "
                               "'sprites': [{'sheet': '0', 'x': 100, 'blend': 'shadow'}]}"));
    const Frame *frame = stage_skip(&stage, 0);
    for (int at = 0; at < 64; at++)
        CHECK_EQUAL(frame_color(frame, 100 + at % 8, at / 8), sheet.pixels[at] ? 0x777 : 0xEEE);
    mosaic_free(&sheet);
    stage_close(&stage);
}

TEST(sprites_past_the_hardware_or_the_sheet_are_refused) {
    Stage stage = {0};
    Mosaic sheet = mosaic_new(16, 8, 9, 1, &stage.files[0]);
    REQUIRE(stage_open(
        &stage,
        "{'sprites': [{'sheet': '0', 'count': 81, 'y': 'i * 2', 'visible': 't > 0 || i > 0'}]}"));
    CHECK(stage_next(&stage));
    CHECK(!stage_next(&stage));
    CHECK_CONTAINS(stage.job.problem.detail, "Frame 1 shows 81");
    CHECK(!stage_open(&stage, "{'sprites': [{'sheet': '0', 'size': [8, 8], 'frames': [2]}]}"));
    CHECK_CONTAINS(stage.job.problem.detail, "from 0 to 1");
    CHECK(!stage_open(&stage, "{'sprites': [{'sheet': '0', 'size': [24, 8]}]}"));
    CHECK_CONTAINS(stage.job.problem.pointer, "/sprites/0/size");
    mosaic_free(&sheet);
    stage_close(&stage);
}

TEST(sprites_that_only_shade_show_in_the_view_of_sprites) {
    Stage stage = {0};
    REQUIRE(stage_open(
        &stage, "{'screen': {'shadow_highlight': true}, 'sprites': ["
                "{'sheet': 'builtin:coast', 'size': [32, 32], 'frames': [0], 'blend': 'shadow'},"
                "{'sheet': 'builtin:coast', 'size': [32, 32], 'frames': [0], 'x': 40, 'blend': "
                "'highlight'}]}"));
    Reel *reel = scene_reel(stage.scene, VIEW_SPRITES);
    REQUIRE(reel->next(reel, stage.frame, NEED_PICTURE, &stage.job));
    CHECK_EQUAL(frame_color(stage.frame, 4, 4), 0x333);
    CHECK_EQUAL(frame_color(stage.frame, 44, 4), 0xBBB);
    CHECK_EQUAL(frame_color(stage.frame, 36, 4), 0);
    reel->close(reel);
    stage_close(&stage);
}
