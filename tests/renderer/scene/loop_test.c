#include "tests/support/stage.h"

#include <string.h>

static void check_loop(const char *rest, uint32_t length) {
    Stage stage = {0};
    REQUIRE(stage_open(&stage, "{'frames': 'loop', %s}", rest));
    CHECK_EQUAL(stage.facts->length, length);
    const Frame *first = arena_copy(&stage.arena, stage_skip(&stage, 0), sizeof(Frame));
    const Frame *again = stage_skip(&stage, length - 1);
    CHECK(memcmp(first->pixels, again->pixels, 320 * 224) == 0);
    CHECK(memcmp(first->palettes[0], again->palettes[0], sizeof first->palettes[0]) == 0);
    stage_close(&stage);
}

#define ON_A(effects) "'planes': {'a': {'effects': [" effects "]}}"

TEST(a_loop_is_the_shortest_run_that_joins_up) {
    check_loop(ON_A(""), 1);
    check_loop(ON_A("{'type': 'scroll', 'speed': -2}"), 256);
    check_loop(ON_A("{'type': 'scroll', 'speed': 0.6}"), 2560);
    check_loop(ON_A("{'type': 'scroll', 'axis': 'y', 'speed': 4}, {'type': 'wave', 'amplitude': 9, "
                    "'period': 48}"),
               192);
    check_loop(ON_A("{'type': 'scroll', 'offset': '40 * sin(2 * pi * t / 100)'}"), 100);
    check_loop(ON_A("") ", 'palette': [{'type': 'cycle', 'colors': [0, 1, 2], 'hold': 5}]", 15);
    check_loop("'planes': {'a': {'road': {'speed': 32}}}", 20);
}

TEST(a_loop_plays_all_its_keyframes) {
    check_loop(ON_A("{'type': 'skew', 'slope': {'keys': [[20, 0], [40, 1], [70, 0]]}}"), 70);
    check_loop(ON_A("{'type': 'skew', 'slope': {'keys': [[0, 0], [40, 1], [70, 0]]}}, {'type': "
                    "'wave', 'amplitude': 9}"),
               120);
    check_loop("'camera': {'x': {'keys': [[0, 0], [50, 512, 'in-out']]}}, " ON_A(""), 50);
}

TEST(what_never_repeats_is_refused) {
    check_refused("{'frames': 'loop', 'camera': {'x': {'keys': [[0, 0], [9, 7]]}}, " ON_A("") "}",
                  "/frames", "does not repeat");
}

TEST(time_runs_on_past_the_animation) {
    Stage stage = {.options = {{true, 500, 2}, true}};
    REQUIRE(stage_open(&stage, "{" ON_A("{'type': 'scroll', 'speed': 1}") "}"));
    CHECK_EQUAL(stage_skip(&stage, 1)->scroll.hscroll[0][PLANE_A], 501);
    stage.options.range.frames = 0;
    CHECK(!stage_open(&stage, "{}"));
    CHECK_CONTAINS(stage.job.problem.detail, "ends on frame 119");
    stage_close(&stage);
}
