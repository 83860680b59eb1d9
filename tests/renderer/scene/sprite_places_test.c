#include "renderer/encode/png/parts.h"
#include "tests/support/stage.h"

#include <stdio.h>
#include <sys/param.h>

enum { MAGENTA = 0xE0E };

typedef struct {
    int left, top, right, bottom, count;
} Patch;

/* Magenta on nothing. Each box is left, top, width and height. */
static void draw_boxes(Buffer *png, unsigned width, unsigned height, const unsigned (*boxes)[4],
                       size_t count) {
    static const uint8_t PALETTE[][3] = {{0, 0, 0}, {255, 0, 255}};
    uint8_t *pixels = memory_zeroed(width, height);
    for (const unsigned(*box)[4] = boxes; box < boxes + count; box++)
        for (unsigned k = 0; k < (*box)[2] * (*box)[3]; k++)
            pixels[((*box)[1] + k / (*box)[2]) * width + (*box)[0] + k % (*box)[2]] = 1;
    png_append_indexed(png, &(IndexedImage){width, height, pixels, PALETTE, 2});
    memory_free(pixels);
}

static Patch magenta_in(const Frame *frame) {
    Patch patch = {320, 224, -1, -1, 0};
    for (int at = 0; at < 320 * 224; at++) {
        const int x = at % 320, y = at / 320;
        if (frame_color(frame, x, y) == MAGENTA)
            patch = (Patch){MIN(patch.left, x), MIN(patch.top, y), MAX(patch.right, x),
                            MAX(patch.bottom, y), patch.count + 1};
    }
    return patch;
}

TEST(a_riding_sprite_covers_its_pixel_of_the_art_under_every_effect) {
    static const char *const EFFECTS[] = {
        "{'type': 'floor', 'lines': [100, 223], 'far': 0.5, 'near': 2}",
        "{'type': 'tilt', 'angle': 't - 9'}",
        "{'type': 'wave', 'columns': [0, 19], 'amplitude': 9}, {'type': 'scroll', 'speed': 3}",
        "{'type': 'wave', 'amplitude': 9}, {'type': 'scroll', 'axis': 'y', 'offset': 't - y / 4'}"};
    Stage art = {0}, rider = {0};
    int dropped = 0;
    draw_boxes(&art.files[0], 512, 256, (const unsigned[][4]){{200, 150, 1, 1}}, 1);
    draw_boxes(&rider.files[0], 16, 16, (const unsigned[][4]){{8, 15, 1, 1}}, 1);
    for (size_t k = 0; k < COUNT_OF(EFFECTS); k++) {
        REQUIRE(stage_open(&art,
                           "{'camera': {'x': 't * 2', 'y': 't'}, 'planes': {'a': {'image': '0', "
                           "'effects': [%s]}}}",
                           EFFECTS[k]));
        REQUIRE(
            stage_open(&rider,
                       "{'camera': {'x': 't * 2', 'y': 't'}, 'planes': {'a': {'effects': [%s]}},"
                       "'sprites': [{'sheet': '0', 'ride': 'a', 'x': 192, 'y': 135}]}",
                       EFFECTS[k]));
        for (int t = 0; t < 20; t++) {
            const Patch wanted = magenta_in(stage_skip(&art, 0)),
                        shown = magenta_in(stage_skip(&rider, 0));
            /* A tilt drops a pixel where one column hands over to the next. */
            if (!wanted.count && ++dropped <= 2) continue;
            CHECK_EQUAL(shown.left, wanted.right);
            CHECK_EQUAL(shown.top, wanted.bottom);
        }
    }
    stage_close(&art);
    stage_close(&rider);
}

/* Posts 10, 20 and 60 pixels tall. With a field of view of 90 degrees, z is 160000 / r. */
static Patch post_on_road(const char *road, const char *place, unsigned frame) {
    Stage stage = {0};
    draw_boxes(&stage.files[0], 48, 64,
               (const unsigned[][4]){{8, 44, 1, 20}, {24, 54, 1, 10}, {40, 4, 1, 60}}, 3);
    REQUIRE(stage_open(&stage,
                       "{'planes': {'b': {'road': {'fov': 90, %s}}}, "
                       "'sprites': [{'sheet': '0', 'size': [16, 64], 'road': {%s}}]}",
                       road, place));
    const Patch patch = magenta_in(stage_skip(&stage, frame));
    stage_close(&stage);
    return patch;
}

TEST(a_sprite_on_a_road_follows_it_and_grows_as_it_nears) {
    static const char PLACE[] = "'distance': 8000, 'side': 1000, 'height': 600, 'every': 9000";
    Patch post = post_on_road("'speed': 1000", PLACE, 0);
    CHECK(post.left == 180 && post.bottom == 132 && post.count == 10);
    post = post_on_road("'speed': 1000, 'x': -500", PLACE, 4);
    CHECK(post.left == 180 && post.bottom == 152 && post.count == 20);
    post = post_on_road("'speed': 1000", PLACE, 6 + 9);
    CHECK(post.left == 240 && post.bottom == 192 && post.count == 60);
    /* At r = 56, an eighth of the bend and the hill. */
    post = post_on_road("'curve': 80, 'hill': 40", "'ahead': '160000 / 56'", 9);
    CHECK(post.left == 170 && post.bottom == 163);
    CHECK_EQUAL(post_on_road("'speed': 1000", "'distance': 8000", 9).count, 0);
    CHECK_EQUAL(post_on_road("'speed': 0", "'ahead': 80000, 'height': 600", 0).count, 0);
}

TEST(a_crest_cuts_off_what_stands_behind_it) {
    /* The line of r is 112 + r + 112 (1 - r / 112)^3, which is least, 181, where r is 47. */
    const Patch behind = post_on_road("'hill': -112", "'ahead': 16000, 'height': 6000", 0);
    CHECK_EQUAL(behind.top, 207 - 59);
    CHECK_EQUAL(behind.bottom, 180);
    CHECK_EQUAL(post_on_road("'hill': -112", "'ahead': 16000, 'height': 1000", 0).count, 0);
    CHECK_EQUAL(post_on_road("'hill': -112", "'ahead': 2000, 'height': 250", 0).count, 20);
}

TEST(a_place_that_is_not_there_is_refused) {
    check_refused("{'sprites': [{'sheet': 'builtin:sun', 'ride': 'b'}]}", "/sprites/0/ride",
                  "not listed");
    check_refused("{'sprites': [{'sheet': 'builtin:sun', 'road': {'ahead': 9}}]}",
                  "/sprites/0/road", "no road");
    check_refused("{'sprites': [{'sheet': 'builtin:sun', 'anchor_y': 3}]}", "/sprites/0/anchor_y",
                  "needs");
}

static void set_json(Stage *stage, const char *frames, const char *meta) {
    Buffer *json = &stage->files[1];
    json->size = 0;
    buffer_printf(json, "{'frames': %s, 'meta': {%s}}", frames, meta);
    for (size_t k = 0; k < json->size; k++)
        if (json->data[k] == '\'') json->data[k] = '"';
}

#define TRIMMED(x, offset, duration)                                                               \
    "{'frame': {'x': " #x ", 'y': 1, 'w': 3, 'h': 5}, 'spriteSourceSize': {'x': " #offset          \
    ", 'y': 7}, 'sourceSize': {'w': 21, 'h': 13}, 'duration': " #duration "}"

TEST(aseprites_json_gives_places_durations_and_directions) {
    static const char *const FORMS[] = {
        "[" TRIMMED(0, 0, 100) "," TRIMMED(3, 1, 17) "," TRIMMED(6, 2, 33) "," TRIMMED(9, 3, 1) "]",
        "{'z': " TRIMMED(0, 0, 100) ", '10': " TRIMMED(3, 1, 17) ", '2': " TRIMMED(
            6, 2, 33) ", 'a': " TRIMMED(9, 3, 1) "}",
        "{'a1 10.ase': " TRIMMED(6, 2, 33) ", 'a1 11.ase': " TRIMMED(
            9, 3, 1) ", 'a1 8.ase': " TRIMMED(0, 0, 100) ", 'a1 9.ase': " TRIMMED(3, 1, 17) "}"};
    static const struct {
        const char *direction, *keys, *lefts;
    } CASES[] = {{"forward", "'x': 0", "00000012230"},
                 {"forward", "'tag': 'go'", "12231223"},
                 {"reverse", "'tag': 'go'", "32213221"},
                 {"pingpong", "'tag': 'go'", "12232212"},
                 {"pingpong_reverse", "'tag': 'go'", "32212232"},
                 {"reverse", "'tag': 'go', 'hold': 2", "33221133"},
                 {"forward", "'frames': [3, 2], 'flip_x': true, 'x': -12", "344344"}};
    Stage stage = {0};
    draw_boxes(&stage.files[0], 13, 7, (const unsigned[][4]){{0, 0, 13, 7}}, 1);
    for (size_t k = 0; k < COUNT_OF(FORMS) * COUNT_OF(CASES); k++) {
        char meta[128];
        snprintf(meta, sizeof meta,
                 "'frameTags': [{'name': 'go', 'from': 1, 'to': 3, 'direction': '%s'}]",
                 CASES[k / COUNT_OF(FORMS)].direction);
        set_json(&stage, FORMS[k % COUNT_OF(FORMS)], meta);
        REQUIRE(stage_open(&stage, "{'sprites': [{'sheet': '0', 'aseprite': '1', %s}]}",
                           CASES[k / COUNT_OF(FORMS)].keys));
        CHECK_EQUAL(stage.job.warning_count, 0);
        for (const char *left = CASES[k / COUNT_OF(FORMS)].lefts; *left; left++) {
            const Patch patch = magenta_in(stage_skip(&stage, 0));
            CHECK_EQUAL(patch.left, *left - '0');
            CHECK(patch.top == 7 && patch.count == 15);
        }
    }
    stage_close(&stage);
}

TEST(aseprites_json_that_does_not_fit_is_refused_with_the_cause) {
    static const struct {
        const char *frames, *meta, *cause;
    } CASES[] = {
        {"[]", "", "lists 0 pictures"},
        {"[{'frame': {'x': 0}}]", "", "Picture 0 needs"},
        {"[" TRIMMED(0, 0, 9) "]", "", "Tags ticked"},
        {"[" TRIMMED(0, 0, 9) "]", "'frameTags': [{'name': 'Go'}]", "Its tags are: Go."},
        {"[" TRIMMED(0, 0, 9) "]", "'frameTags': [{'name': 'go', 'from': 0, 'to': 1}]", "0 to 0"},
        {"[" TRIMMED(11, 0, 9) "]", "'frameTags': [{'name': 'go', 'from': 0, 'to': 0}]",
         "outside the 13x7"},
        {"[" TRIMMED(0, 0, 9) "]",
         "'size': {'w': 9, 'h': 7}, 'frameTags': [{'name': 'go', 'from': 0, 'to': 0}]", "of 9x7"}};
    Stage stage = {0};
    draw_boxes(&stage.files[0], 13, 7, (const unsigned[][4]){{0, 0, 13, 7}}, 1);
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        set_json(&stage, CASES[k].frames, CASES[k].meta);
        CHECK(!stage_open(&stage, "{'sprites': [{'sheet': '0', 'aseprite': '1', 'tag': 'go'}]}"));
        CHECK_CONTAINS(stage.job.problem.detail, CASES[k].cause);
    }
    stage_close(&stage);
}
