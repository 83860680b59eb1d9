#include "tests/renderer/art/support/imported.h"

#include <string.h>

enum { ART_WIDTH = 1200, ART_HEIGHT = 64, SHEET_WIDTH = 48, SHEET_HEIGHT = 24 };

static int art_at(int x, int y) {
    return (x / 12 + y / 20) % 3 ? 0x200 + 0x200 * (x / 5 % 3) : CLEAR;
}

static int sheet_at(int x, int y) {
    return (x + 2 * y) % 7 ? 2 + 2 * ((x * x + y / 3 + x / 16) % 7) : CLEAR;
}

static void write_file(Buffer *out, int width, int height, int (*color)(int, int)) {
    PngFile file = png_file_new(width, height, RGB_ALPHA, 8);
    for (int k = 0; k < width * height; k++)
        png_file_put(&file, k % width, k / width, color(k % width, k / width));
    png_file_write(&file, out);
    png_file_free(&file);
}

static void add_files(Stage *stage) {
    write_file(&stage->files[0], ART_WIDTH, ART_HEIGHT, art_at);
    write_file(&stage->files[1], SHEET_WIDTH, SHEET_HEIGHT, sheet_at);
}

static int wrap(int value, int period) {
    return (value % period + period) % period;
}

/* Each gives the colour at a place in the art on a frame. */
static int stepping(int x, int y, int t) {
    const int picture = (const int[]){5, 0, 2}[t / 2 % 3], u = x - 299, v = y - 3;
    const int own = u >= 0 && u < 100 && v >= 0 && v < 30
                        ? sheet_at(picture % 3 * 16 + u % 16, picture / 3 * 12 + v % 12)
                        : CLEAR;
    return own == CLEAR ? art_at(x, y) : own;
}

static int sliding_behind(int x, int y, int t) {
    return art_at(x, y) != CLEAR || y >= 16 ? art_at(x, y) : sheet_at(wrap(x + 5 * t, 48), y);
}

static int rising(int x, int y, int t) {
    const int own = x < 40 ? sheet_at(x + 8, (y + t) % 24) : CLEAR;
    return own == CLEAR ? art_at(x, y) : own;
}

static void check_picture(const char *animation, int (*want)(int, int, int)) {
    for (int speed = 0; speed <= 90; speed += 90) {
        Stage stage = {0};
        add_files(&stage);
        REQUIRE(stage_open(&stage,
                           "{'frames': 14, 'camera': {'x': '%d * t'}, 'planes': {'a': {'image': "
                           "'0', 'animations': [{'image': '1', %s}]}}}",
                           speed, animation));
        CHECK_EQUAL(stage.facts->streams_cells[PLANE_A], speed > 0);
        int wrong = 0;
        for (int t = 0; t < 14; t++) {
            const Frame *frame = stage_skip(&stage, 0);
            for (int k = 0; k < 320 * ART_HEIGHT; k++) {
                const int color = want((k % 320 + speed * t) % ART_WIDTH, k / 320, t);
                wrong += frame_color(frame, k % 320, k / 320) !=
                         as_frame_color(color == CLEAR ? 0 : color);
            }
        }
        CHECK_EQUAL(wrong, 0);
        stage_close(&stage);
    }
}

TEST(animations_show_on_loaded_and_streamed_planes) {
    check_picture("'size': [16, 12], 'frames': [5, 0, 2], 'hold': 2, 'x': 299, 'y': 3, 'fill': "
                  "[100, 30]",
                  stepping);
    check_picture("'shift': '-5 * t', 'behind': true, 'fill': [9999, 16]", sliding_behind);
    check_picture("'shift': 't', 'axis': 'y', 'x': -8, 'fill': [48, 64]", rising);
}

static size_t tile_bytes_of_next(ScenePlayer *player, Job *job) {
    const FrameWrites *writes = scene_player_next(player, job);
    size_t bytes = 0;
    for (size_t k = 0; k < writes->block_count; k++)
        if (writes->blocks[k].purpose >= WRITE_CELLS) bytes += 2U * writes->blocks[k].count;
    return bytes;
}

TEST(an_animation_costs_one_picture_each_time_that_it_steps) {
    Stage stage = {0};
    add_files(&stage);
    REQUIRE(stage_open(&stage, "{'frames': 'loop', 'planes': {'b': {'animations': [{'image': '1', "
                               "'size': [16, 24], 'hold': 2, 'fill': [512, 240]}]}}}"));
    CHECK_EQUAL(stage.facts->length, 6);
    REQUIRE(stage.facts->animation_count == 1);
    CHECK_EQUAL(stage.facts->animations->tile_count, 6);
    CHECK_EQUAL(stage.facts->vram.fixed_tiles, 7);
    ScenePlayer *player = scene_player_new(stage.scene);
    for (int t = 0; t < 8; t++)
        CHECK_EQUAL(tile_bytes_of_next(player, &stage.job), t % 2 ? 0 : 192);
    scene_player_free(player);
    stage_close(&stage);
}

TEST(a_loop_waits_for_the_plane_and_its_pattern) {
    Stage stage = {0};
    add_files(&stage);
    REQUIRE(stage_open(&stage, "{'frames': 'loop', 'camera': {'x': 't * 2'}, 'planes': {'b': "
                               "{'animations': [{'image': '1', 'shift': 'cam_x / 4', 'fill': "
                               "[576, 24]}]}}}"));
    CHECK_EQUAL(stage.facts->length, 96);
    stage_close(&stage);
}

TEST(a_cylinder_is_flat_in_the_middle_and_squeezed_at_its_edges) {
    Stage stage = {0};
    add_files(&stage);
    REQUIRE(stage_open(&stage, "{'planes': {'b': {'animations': [{'image': '1', 'shift': 3, "
                               "'cylinder': true, 'fill': [128, 24]}]}}}"));
    const Frame *frame = stage_skip(&stage, 0);
    /* 64 + 64 * asin((x + 0.5 - 64) / 64) */
    static const int ROUND[][2] = {{0, -29}, {20, 16}, {60, 60}, {70, 70}, {110, 116}, {127, 156}};
    for (size_t k = 0; k < COUNT_OF(ROUND); k++)
        for (int y = 0; y < 24; y++) {
            const int color = sheet_at(wrap(ROUND[k][1] - 3, 48), y);
            CHECK_EQUAL(frame_color(frame, ROUND[k][0], y),
                        as_frame_color(color == CLEAR ? 0 : color));
        }
    stage_close(&stage);
}

/* Of the pixels that are not black: left, top, right and bottom. */
static void check_extent(const char *planes, const char *want) {
    Stage stage = {0};
    add_files(&stage);
    REQUIRE(stage_open(&stage, "{'planes': {%s}}", planes));
    const Frame *frame = stage_skip(&stage, 0);
    int left = 320, top = 224, right = -1, bottom = -1;
    for (int k = 0; k < 320 * 224; k++) {
        if (!frame_color(frame, k % 320, k / 320)) continue;
        left = k % 320 < left ? k % 320 : left, right = k % 320 > right ? k % 320 : right;
        top = bottom < 0 ? k / 320 : top, bottom = k / 320;
    }
    CHECK_CONTAINS(arena_printf(&stage.arena, "[%d %d %d %d]", left, top, right, bottom), want);
    stage_close(&stage);
}

TEST(texts_and_art_lie_where_they_are_placed) {
    check_extent("'a': {'texts': [{'text': 'HH', 'x': 10, 'y': 21}]}", "[11 21 24 27]");
    check_extent("'a': {'texts': [{'text': 'H\\r\\nHHH\\n', 'x': 160, 'align': 'center', 'scale': "
                 "2, 'shadow': '#ff0000'}]}",
                 "[138 0 183 31]");
    check_extent(
        "'window': {'edge': 'bottom', 'texts': [{'text': 'H', 'x': 320, 'align': 'right'}]}",
        "[313 216 318 222]");
    check_extent("'a': {'image': '1', 'x': 101, 'y': -4}", "[101 0 148 19]");
    check_extent("'a': {'image': '1', 'y': 100}", "[0 100 319 123]");
    check_extent("'window': {'image': '1', 'x': 16, 'y': 8}", "[16 8 63 31]");
}

TEST(a_font_gives_its_characters_in_order) {
    Stage stage = {0};
    add_files(&stage);
    REQUIRE(stage_open(&stage, "{'planes': {'a': {'texts': [{'text': 'b \\u00c9', 'font': '1', "
                               "'size': [12, 12], 'characters': 'A\\u00c901.B'}]}}}"));
    const Frame *frame = stage_skip(&stage, 0);
    for (int k = 0; k < 36 * 12; k++) {
        const int x = k % 36, y = k / 36;
        const int color = x < 12 ? sheet_at(12 + x, 12 + y) : x < 24 ? CLEAR : sheet_at(x - 12, y);
        CHECK_EQUAL(frame_color(frame, x, y), as_frame_color(color == CLEAR ? 0 : color));
    }
    stage_close(&stage);
}

#define ON_A(keys) "{'planes': {'a': {" keys "}}}"
#define FISH "{'image': 'builtin:fish', "

TEST(overlays_that_cannot_be_shown_are_refused) {
    check_refused(ON_A("'animations': [" FISH "'x': 8}]"), "/planes/a/animations/0", "\"shift\"");
    check_refused(ON_A("'animations': [" FISH "'size': [15, 16]}]"), "/planes/a/animations/0",
                  "not a whole number");
    check_refused(ON_A("'animations': [" FISH "'size': [16, 16], 'frames': [99]}]"),
                  "/planes/a/animations/0", "picture 99");
    check_refused(ON_A("'animations': [" FISH "'shift': 1}, " FISH "'shift': 2, 'x': 3}]"),
                  "/planes/a/animations/1", "another animation");
    check_refused(ON_A("'image': 'builtin:hud', 'texts': [{'text': 'A', 'y': 999}]"),
                  "/planes/a/texts/0", "from y 999 to 1006");
    check_refused(ON_A("'texts': [{'text': '\\u00c9'}]"), "/planes/a/texts/0", "The font has no");
    check_refused(ON_A("'animations': [" FISH "'shift': 1, 'cylinder': true, 'fill': [1032, 8]}]"),
                  "/planes/a/animations/0/fill", "limit is 1024");
    check_refused(ON_A("'road': {}, 'texts': []"), "/planes/a/texts", "not both");
}
