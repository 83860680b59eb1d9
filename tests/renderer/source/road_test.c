#include "tests/support/stage.h"

static const uint16_t LIGHT_GRASS = 0x4A2, DARK_GRASS = 0x282;

static bool is_grass(uint16_t color) {
    return color == LIGHT_GRASS || color == DARK_GRASS;
}

TEST(a_road_bends_and_stripes_by_its_formulas) {
    Stage straight = {0}, bent = {0};
    REQUIRE(stage_open(&straight, "{'planes': {'a': {'road': {'speed': 25}}}}"));
    REQUIRE(stage_open(&bent, "{'planes': {'a': {'road': {'x': -333, 'curve': 77}}}}"));
    const Frame *level = stage_skip(&straight, 3), *curved = stage_skip(&bent, 3);
    CHECK_EQUAL(frame_color(level, 160, 112), 0);
    for (int r = 1; r < 112; r++) {
        const int shift = (int16_t)(curved->scroll.hscroll[112 + r][PLANE_A] -
                                    level->scroll.hscroll[112 + r][PLANE_A]);
        CHECK_EQUAL(shift, floor(-0.333 * r + 77 * pow(1 - r / 112.0, 3) + 1e-6));
        const double depth = 1000 * 160 / tan(50 * M_PI / 180) / r;
        if (r < 90)
            CHECK_EQUAL(frame_color(level, 0, 112 + r),
                        (int)((depth + 75) / 320) % 2 ? DARK_GRASS : LIGHT_GRASS);
    }
    stage_close(&straight);
    stage_close(&bent);
}

TEST(no_second_road_wraps_in_at_full_lock) {
    Stage stage = {0};
    REQUIRE(stage_open(
        &stage, "{'frames': 40, 'planes': {'a': {'road': {'x': 't * 500', 'curve': 't * 30'}}}}"));
    for (int t = 0; t < 40; t++) {
        const Frame *frame = stage_skip(&stage, 0);
        int wrong = 0;
        for (int r = 1; r < 112; r++)
            for (int x = 0; x < fmin(320, 158 + (t * 0.5 - 1.7) * r); x++)
                wrong += !is_grass(frame_color(frame, x, 112 + r));
        CHECK_EQUAL(wrong, 0);
    }
    stage_close(&stage);
}

static int top_of_ground(const char *road) {
    Stage stage = {0};
    REQUIRE(stage_open(&stage, "{'frames': 21, 'planes': {'a': {'road': {%s}}}}", road));
    const Frame *frame = stage_skip(&stage, 20);
    int top = 0;
    while (top < 224 && !frame_color(frame, 160, top)) top++;
    for (int y = top; y < 224; y++) CHECK(frame_color(frame, 0, y));
    stage_close(&stage);
    return top;
}

TEST(hills_lift_the_far_end_and_a_crest_hides_it) {
    CHECK_EQUAL(top_of_ground(""), 113);
    CHECK_EQUAL(top_of_ground("'hill': 50"), 64);
    /* The lowest of 112 + r + 100 (1 - r / 112)^3 is at r = 44. */
    CHECK_EQUAL(top_of_ground("'hill': -100"), 178);
    CHECK_EQUAL(top_of_ground("'horizon': '40 - t', 'height': '1000 + t'"), 21);
}

TEST(the_other_plane_drifts_against_the_curve) {
    Stage stage = {.options.tables_only = true};
    REQUIRE(stage_open(&stage, "{'planes': {'a': {'road': {'curve': 100}}, 'b': {}}}"));
    CHECK_EQUAL((int16_t)stage_skip(&stage, 10)->scroll.hscroll[0][PLANE_B], -20);
    stage_close(&stage);
}

TEST(an_impossible_road_is_refused) {
    check_refused("{'planes': {'a': {'road': {'horizon': 224}}}}", "/planes/a/road/horizon",
                  "0 to 222");
    check_refused("{'planes': {'a': {'road': {'stripe': 0}}}}", "/planes/a/road/stripe",
                  "must be from");
    check_refused("{'planes': {'a': {'road': {'height': '1000 - t * 8'}}}}",
                  "/planes/a/road/height", "too low");
}
