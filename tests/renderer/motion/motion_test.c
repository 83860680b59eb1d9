#include "tests/support/stage.h"

#include <string.h>

/* Plane A's value on frame 10, with the camera at (40, 20) by then. */
static int value_of(const char *effects, Axis axis, int index) {
    Stage stage = {.options.tables_only = true};
    REQUIRE(stage_open(
        &stage, "{'camera': {'x': 't * 4', 'y': 't * 2'}, 'planes': {'a': {'effects': [%s]}}}",
        effects));
    const FrameScroll *scroll = &stage_skip(&stage, 10)->scroll;
    const uint16_t(*words)[SCROLL_PLANES] = axis == AXIS_X ? scroll->hscroll
                                            : scroll->vscroll_mode == VSCROLL_COLUMN
                                                ? scroll->column_vscroll
                                                : scroll->vscroll;
    const int value = (int16_t)words[index][PLANE_A];
    CHECK_EQUAL(words[index][PLANE_B], 0);
    stage_close(&stage);
    return value;
}

TEST(each_effect_follows_its_formula) {
    CHECK_EQUAL(value_of("", AXIS_X, 0), -40);
    CHECK_EQUAL(value_of("", AXIS_Y, 0), 20);
    CHECK_EQUAL(value_of("{'type': 'scroll', 'offset': 3, 'speed': 0.1}", AXIS_X, 0), -36);
    CHECK_EQUAL(value_of("{'type': 'scroll', 'speed': -3, 'modulo': 512}", AXIS_X, 0), 442);
    CHECK_EQUAL(value_of("{'type': 'scroll', 'speed': 't * i', 'lines': [5, 9]}", AXIS_X, 7), 50);
    CHECK_EQUAL(value_of("{'type': 'scroll', 'offset': [1, 2], 'lines': [5, 6]}", AXIS_X, 6), -38);
    CHECK_EQUAL(value_of("{'type': 'wave', 'amplitude': 8, 'period': 40}", AXIS_X, 32), -48);
    CHECK_EQUAL(
        value_of("{'type': 'wave', 'amplitude': 8, 'period': 40, 'columns': [1, 9]}", AXIS_Y, 4),
        28);
    CHECK_EQUAL(value_of("{'type': 'skew', 'slope': 0.5, 'pivot': 100, 'axis': 'y'}", AXIS_Y, 97),
                18);
    CHECK_EQUAL(
        value_of("{'type': 'split', 'distance': 5, 'thickness': 2, 'lines': [1, 9]}", AXIS_X, 2),
        -45);
    CHECK_EQUAL(
        value_of("{'type': 'split', 'distance': 5, 'thickness': 2, 'lines': [1, 9]}", AXIS_X, 3),
        -35);
    CHECK_EQUAL(
        value_of("{'type': 'parallax', 'factor': 2}, {'type': 'parallax', 'depth': 4}", AXIS_X, 3),
        -10);
    CHECK_EQUAL(
        value_of("{'type': 'floor', 'far': 1, 'near': 3, 'lines': [100, 104]}", AXIS_X, 103), -100);
    CHECK_EQUAL(
        value_of("{'type': 'floor', 'far': 2, 'near': 3, 'lines': [100, 100]}", AXIS_X, 100), -80);
    CHECK_EQUAL(value_of("{'type': 'tilt', 'angle': 45}", AXIS_X, 100), -28);
    CHECK_EQUAL(value_of("{'type': 'tilt', 'angle': 45}", AXIS_Y, 10), 12);
}

TEST(keyframes_ease_into_each_key_and_hold_at_the_ends) {
    static const struct {
        const char *keys;
        int value;
    } CASES[] = {
        {"[0, 0], [40, 640]", 160},
        {"[0, 0], [40, 640, 'in']", 40},
        {"[0, 0], [40, 640, 'in-cubic']", 10},
        {"[0, 0], [40, 640, 'out']", 280},
        {"[0, 0], [30, 640, 'in-out']", 160},
        {"[0, 7], [11, 640, 'step']", 7},
        {"[0, 7], [10, 9, 'step']", 9},
        {"[20, 5], [30, 9]", 5},
        {"[0, 1], [5, 2], [5, 3]", 3},
    };
    Arena arena = {0};
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        CHECK_EQUAL(value_of(arena_printf(&arena, "{'type': 'scroll', 'offset': {'keys': [%s]}}",
                                          CASES[k].keys),
                             AXIS_X, 0),
                    CASES[k].value - 40);
    arena_free(&arena);
}

TEST(fix16_cuts_speeds_toward_zero_and_positions_downward) {
    Stage stage = {.options.tables_only = true};
    REQUIRE(stage_open(
        &stage,
        "{'math': 'fix16', 'planes': {'a': {'effects': [{'type': 'scroll', 'speed': 0.1}]}, "
        "'b': {'effects': [{'type': 'scroll', 'speed': -0.1}]}}}"));
    const FrameScroll *scroll = &stage_skip(&stage, 100)->scroll;
    CHECK_EQUAL((int16_t)scroll->hscroll[0][PLANE_A], 9);
    CHECK_EQUAL((int16_t)scroll->hscroll[0][PLANE_B], -10);
    stage_close(&stage);
}

TEST(the_lessons_table_is_reproduced) {
    const char *path = test_outside_data("lesson/example1.hscroll.bin");
    if (!path) return;
    Buffer table = test_read_file(path);
    Stage stage = {.options.tables_only = true};
    REQUIRE(stage_open(&stage, "{'frames': 300, 'math': 'fix16', 'planes': {'a': {'effects': "
                               "[{'type': 'scroll', 'speed': -1}]}, 'b': {'effects': ["
                               "{'type': 'scroll', 'lines': [0, 49], 'offset': -2, 'speed': -2}, "
                               "{'type': 'scroll', 'lines': [144, 223], 'offset': '-0.6 - i/64', "
                               "'speed': '-0.6 - i/64'}]}}}"));
    int wrong = 0;
    for (const uint8_t *word = table.data; word < table.data + table.size;) {
        const FrameScroll *scroll = &stage_skip(&stage, 0)->scroll;
        for (int k = 0; k < 448; k++, word += 2)
            wrong += ((word[0] << 8 | word[1]) - scroll->hscroll[k / 2][k % 2]) % 1024 != 0;
    }
    CHECK_EQUAL(wrong, 0);
    buffer_free(&table);
    stage_close(&stage);
}

TEST(a_following_camera_stops_at_the_worlds_ends) {
    Stage stage = {.options.tables_only = true};
    REQUIRE(stage_open(
        &stage,
        "{'camera': {'follow': {'x': 't * 100'}, 'world': [640, 100]}, 'planes': {'a': {}}}"));
    static const int CAMERA[] = {0, 0, 40, 140, 240, 320, 320};
    for (size_t t = 0; t < COUNT_OF(CAMERA); t++)
        CHECK_EQUAL((int16_t)stage_skip(&stage, 0)->scroll.hscroll[0][PLANE_A], -CAMERA[t]);
    stage_close(&stage);
}

static void check_modes(const char *forced, const char *effect, int hscroll, int vscroll,
                        bool warns) {
    Stage stage = {.options.tables_only = true};
    REQUIRE(stage_open(&stage, "{%s 'planes': {'b': {'effects': [{'type': 'scroll', %s}]}}}",
                       forced, effect));
    CHECK_EQUAL(stage.facts->hscroll_mode, hscroll);
    CHECK_EQUAL(stage.facts->vscroll_mode, vscroll);
    CHECK_EQUAL(job_has_warning(&stage.job, "mode-too-coarse"), warns);
    stage_close(&stage);
}

TEST(the_mode_is_the_cheapest_that_shows_every_frame) {
    check_modes("", "'speed': 1", HSCROLL_PLANE, VSCROLL_PLANE, false);
    check_modes("", "'speed': 0, 'lines': [3, 9]", HSCROLL_PLANE, VSCROLL_PLANE, false);
    check_modes("", "'offset': 'floor(i / 8)'", HSCROLL_TILE, VSCROLL_PLANE, false);
    check_modes("", "'offset': 't == 119', 'lines': [8, 14]", HSCROLL_LINE, VSCROLL_PLANE, false);
    check_modes("", "'speed': 1, 'columns': [0, 19]", HSCROLL_PLANE, VSCROLL_PLANE, false);
    check_modes("", "'speed': 1, 'columns': [0, 18]", HSCROLL_PLANE, VSCROLL_COLUMN, false);
    check_modes("", "'speed': 'i', 'axis': 'y'", HSCROLL_PLANE, VSCROLL_LINE, false);
    check_modes("'hscroll': 'line', 'vscroll': 'column',", "'speed': 1", HSCROLL_LINE,
                VSCROLL_COLUMN, false);
    check_modes("'vscroll': 'column',", "'speed': 'i', 'axis': 'y'", HSCROLL_PLANE, VSCROLL_COLUMN,
                true);
}

TEST(a_forced_coarser_mode_uses_each_spans_first_line) {
    Stage stage = {.options.tables_only = true};
    REQUIRE(stage_open(
        &stage,
        "{'hscroll': 'tile', 'planes': {'a': {'effects': [{'type': 'skew', 'slope': 1}]}}}"));
    CHECK_EQUAL(stage_skip(&stage, 0)->scroll.hscroll[23][PLANE_A], 16);
    CHECK(job_has_warning(&stage.job, "mode-too-coarse"));
    stage_close(&stage);
}

TEST(numbers_that_go_wrong_are_refused_with_frame_and_line) {
    check_refused("{'planes': {'a': {'effects': [{'type': 'scroll', 'lines': [5, 9], 'offset': '1 "
                  "/ (t * y - 28)'}]}}}",
                  "/planes/a/effects/0/offset", "frame 4, line 7");
    check_refused("{'planes': {'a': {'effects': [{'type': 'wave', 'amplitude': 1, 'period': 0}]}}}",
                  "/planes/a/effects/0", "not a finite");
    check_refused("{'camera': {'x': '10 ^ t'}}", "/camera/x", "frame 10");
    check_refused(
        "{'planes': {'a': {'effects': [{'type': 'tilt', 'angle': 1}]}, 'b': {'road': {}}}}",
        "/planes/b/road", "by columns");
}

TEST(each_band_of_lines_has_its_own_columns) {
    static const char *const EFFECTS[] = {"{'type': 'tilt', 'angle': 8}",
                                          "{'type': 'tilt', 'angle': -8}",
                                          "{'type': 'tilt', 'angle': 8, 'lines': [0, 103]}, "
                                          "{'type': 'tilt', 'angle': -8, 'lines': [104, 223]}"};
    Stage stages[3] = {0};
    const Frame *frames[3];
    for (size_t k = 0; k < 3; k++) {
        REQUIRE(stage_open(&stages[k],
                           "{'planes': {'a': {'image': 'builtin:lake', 'effects': [%s]}}}",
                           EFFECTS[k]));
        frames[k] = stage_skip(&stages[k], 0);
    }
    const size_t seam = 104 * SCREEN_MAX_WIDTH, rest = 120 * SCREEN_MAX_WIDTH;
    CHECK(memcmp(frames[2]->pixels, frames[0]->pixels, seam) == 0);
    CHECK(memcmp(frames[2]->pixels + seam, frames[1]->pixels + seam, rest) == 0);
    CHECK(frames[2]->scroll.columns_rewritten && !frames[0]->scroll.columns_rewritten);
    for (size_t k = 0; k < 3; k++) stage_close(&stages[k]);
}
