#include "renderer/analysis/playable.h"
#include "tests/renderer/scene/support/mosaic.h"
#include "tests/support/stage.h"

/* Of a picture in a sheet that is one row of squares. */
static int wrong_pixels(const Frame *frame, const Mosaic *sheet, int picture, int left) {
    const int side = sheet->height;
    int wrong = 0;
    for (int at = 0; at < side * side; at++)
        wrong += frame_color(frame, left + at % side, at / side) !=
                 mosaic_color(sheet->pixels[at / side * sheet->width + picture * side + at % side]);
    return wrong;
}

TEST(copies_show_their_own_pictures_of_a_sheet_larger_than_vram) {
    Stage stage = {0};
    Mosaic sheet = mosaic_new(64 * 60, 64, 5000, 1, &stage.files[0]);
    for (unsigned skipped = 0; skipped < 3; skipped++) {
        REQUIRE(stage_open(&stage, "{'sprites': [{'sheet': '0', 'size': [64, 64], 'count': 3, "
                                   "'x': 'i * 64', 'frame': 't / (i + 1) + i %% 2 * 7'}]}"));
        CHECK(stage.facts->uploads_sprites);
        for (int t = (int)skipped; t < 120; t += (int)skipped + 1) {
            const Frame *frame = stage_skip(&stage, skipped);
            for (int i = 0; i < 3; i++)
                CHECK_EQUAL(wrong_pixels(frame, &sheet, (t / (i + 1) + i % 2 * 7) % 60, i * 64), 0);
        }
    }
    mosaic_free(&sheet);
    stage_close(&stage);
}

TEST(uploads_start_a_frame_early_and_warn_where_that_is_not_enough) {
    Stage stage = {0};
    Mosaic sheet = mosaic_new(136 * 12, 136, 5000, 2, &stage.files[0]);
    /* 289 tiles are more than one blank sends. */
    for (int hold = 1; hold <= 2; hold++) {
        REQUIRE(stage_open(&stage, "{'sprites': [{'sheet': '0', 'size': [136, 136], 'hold': %d}]}",
                           hold));
        REQUIRE(warn_if_unplayable(stage.scene, &stage.options, &stage.job));
        CHECK_EQUAL(job_has_warning(&stage.job, "dma-overrun"), hold == 1);
        for (int t = 0; t < 30; t++)
            CHECK_EQUAL(wrong_pixels(stage_skip(&stage, 0), &sheet, t / hold % 12, 0), 0);
    }
    mosaic_free(&sheet);
    stage_close(&stage);
}

TEST(sprites_make_way_for_planes_that_need_their_room) {
    Stage stage = {0};
    Mosaic sheet = mosaic_new(64 * 20, 64, 5000, 3, &stage.files[0]);
    Mosaic plane = mosaic_new(512, 256, 900, 4, &stage.files[1]);
    REQUIRE(stage_open(&stage, "{'sprites': [{'sheet': '0', 'size': [64, 64]}]}"));
    CHECK(!stage.facts->uploads_sprites);
    REQUIRE(stage_open(&stage, "{'frames': 30, 'planes': {'b': {'image': '1'}}, "
                               "'sprites': [{'sheet': '0', 'size': [64, 64]}]}"));
    CHECK(!stage.facts->uploads_sprites && !stage.facts->streams_tiles);
    REQUIRE(stage_open(
        &stage,
        "{'planes': {'b': {'image': '1'}}, 'sprites': [{'sheet': '0', 'size': [64, 64]}]}"));
    CHECK(stage.facts->uploads_sprites && !stage.facts->streams_tiles);
    mosaic_free(&sheet);
    mosaic_free(&plane);
    stage_close(&stage);
}
