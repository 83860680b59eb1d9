#include "renderer/motion/motion.h"
#include "renderer/scene/world.h"
#include "support/random.h"
#include "tests/renderer/scene/support/mosaic.h"
#include "tests/support/stage.h"

#include <stdio.h>

static uint16_t art_at(const Mosaic *art, Wrap wrap, int x, int y) {
    if (wrap == WRAP_BOTH || wrap == WRAP_X) x = modulo(x, art->width);
    if (wrap == WRAP_BOTH || wrap == WRAP_Y) y = modulo(y, art->height);
    const bool inside = x >= 0 && x < art->width && y >= 0 && y < art->height;
    return mosaic_color(inside ? art->pixels[y * art->width + x] : 0);
}

/* Against the spec's own values, so that nothing about planes or streaming is assumed. */
static int wrong_pixels(const Stage *stage, const Mosaic *art, const Pose *pose) {
    const Track *tracks = pose->tracks[PLANE_A];
    int wrong = 0;
    for (int y = 0; y < stage->frame->height; y++)
        for (int x = 0; x < stage->frame->width; x += 3) {
            const int32_t shift = tracks[AXIS_X].at[y];
            const int column = (x - (shift & 15)) >> 4;
            if (column < 0 && stage->facts->vscroll_mode == VSCROLL_COLUMN) continue;
            const int32_t rise =
                tracks[AXIS_Y].at[pose->by_columns ? (column < 0 ? 0 : column) : y];
            wrong += frame_color(stage->frame, x, y) !=
                     art_at(art, stage->spec->planes[PLANE_A].wrap, x - shift, y + rise);
        }
    return wrong;
}

static bool shows_its_art(Stage *stage, const Mosaic *art) {
    MotionPlan plan;
    REQUIRE(motion_plan(&plan, stage->spec, &stage->arena, &stage->job));
    Motion motion = motion_start(&plan, 0);
    int wrong = 0;
    for (uint32_t t = 0; t < stage->reel->count && !wrong; t++) {
        Pose pose;
        wrong = !motion_next(&motion, &pose, &stage->job) || !stage_next(stage) ||
                wrong_pixels(stage, art, &pose);
    }
    motion_free(&motion);
    return !wrong;
}

static void apply(Vdp *vdp, const FrameWrites *writes, Frame *frame) {
    frame_writes_play_blank(writes, vdp);
    frame_writes_play_lines(writes, vdp, frame, NEED_PICTURE, VIEW_SCREEN);
}

/* A cartridge plays the same writes over whatever the last lap left behind. */
static bool second_lap_matches(Stage *stage) {
    Vdp *vdp = arena_copy(&stage->arena, stage->facts->setup, sizeof *vdp);
    uint64_t hashes[2] = {0};
    for (size_t lap = 0; lap < 2; lap++) {
        ScenePlayer *player = scene_player_new(stage->scene);
        for (uint32_t t = 0; t < stage->facts->length; t++) {
            apply(vdp, scene_player_next(player, &stage->job), stage->frame);
            for (int k = 0; k < stage->frame->width * stage->frame->height; k += 5)
                hashes[lap] = hashes[lap] * 31 + stage->frame->pixels[k];
        }
        scene_player_free(player);
    }
    return hashes[0] == hashes[1];
}

#define PICK(list) (list)[random_below(&seed, COUNT_OF(list))]

TEST(a_frame_is_the_art_at_its_scroll_values_whatever_the_world) {
    static const int WIDTHS[] = {8, 40, 320, 328, 512, 704, 1024, 1400},
                     HEIGHTS[] = {8, 24, 224, 256, 512, 600};
    static const char *const WRAPS[] = {"both", "both", "none", "x", "y"};
    static const char *const SCREENS[] = {"", "'width': 256", "'height': 240, 'region': 'pal'"};
    static const char *const CAMERAS[] = {"", "'x': 't * 37', 'y': '-t * 11'",
                                          "'x': '900 * sin(t)', 'y': '700 * cos(t * 2)'",
                                          "'x': '-100000 + t * 3', 'y': 't < 6 ? 5 : 99999'"};
    static const char *const EFFECTS[] = {
        "",
        ("{'type': 'scroll', 'lines': [0, 49], 'speed': -130}, {'type': 'scroll', 'lines': [50, "
         "52], 'speed': 170}"),
        "{'type': 'scroll', 'lines': [64, 127], 'speed': 99}",
        "{'type': 'wave', 'amplitude': 60, 'wavelength': 30, 'period': 7}",
        "{'type': 'split', 'distance': 't * 90'}",
        "{'type': 'wave', 'axis': 'y', 'amplitude': 12, 'period': 9}",
        "{'type': 'scroll', 'axis': 'y', 'lines': [100, 180], 'speed': 61}",
        "{'type': 'scroll', 'columns': [0, 15], 'speed': 'i * 9'}",
        "{'type': 'tilt', 'angle': 't - 6'}"};
    int streamed = 0, packed = 0, refused = 0;
    for (uint64_t round = 0; round < 150; round++) {
        uint64_t seed = round;
        Stage stage = {0};
        const int width = PICK(WIDTHS), height = PICK(HEIGHTS);
        Mosaic art = mosaic_new(width, height, round % 4 ? 50 : 100000, seed, &stage.files[0]);
        const char *screen = PICK(SCREENS), *camera = PICK(CAMERAS), *wrap = PICK(WRAPS),
                   *effects = PICK(EFFECTS);
        const bool opened = stage_open(&stage,
                                       "{'frames': 12, 'screen': {%s}, 'camera': {%s}, 'planes': "
                                       "{'a': {'image': '0', 'wrap': '%s', 'effects': [%s]}}}",
                                       screen, camera, wrap, effects);
        if (opened && shows_its_art(&stage, &art)) {
            streamed += stage.facts->streams_cells[PLANE_A];
            packed += !stage.facts->follows_formulas[PLANE_A];
            CHECK(round % 3 || second_lap_matches(&stage));
        } else if (!CHECK_CONTAINS(stage.job.problem.detail, "different tiles")) {
            printf("\n%dx%d, %s, %s, %s, %s", width, height, screen, camera, wrap, effects);
        } else {
            refused++;
        }
        mosaic_free(&art);
        stage_close(&stage);
    }
    CHECK(streamed > 50 && packed > 10 && refused < 15);
}

TEST(every_line_may_have_its_own_speed_over_a_screen_sized_picture) {
    Stage stage = {0};
    Mosaic art = mosaic_new(320, 224, 100000, 1, &stage.files[0]);
    REQUIRE(stage_open(&stage, "{'frames': 40, 'planes': {'a': {'image': '0', 'effects': [{'type': "
                               "'scroll', 'speed': 'i * 7.3'}]}}}"));
    CHECK(shows_its_art(&stage, &art));
    mosaic_free(&art);
    stage_close(&stage);
}

TEST(more_bands_in_a_row_than_a_plane_holds_are_refused) {
    Stage stage = {0};
    Mosaic art = mosaic_new(4096, 8, 50, 1, &stage.files[0]);
    CHECK(!stage_open(
        &stage, "{'planes': {'a': {'image': '0', 'effects': [{'type': 'skew', 'slope': 500}]}}}"));
    CHECK_CONTAINS(stage.job.problem.detail, "4096x8 art");
    mosaic_free(&art);
    stage_close(&stage);
}

TEST(two_planes_of_distinct_tiles_are_refused_with_the_numbers) {
    Stage stage = {0};
    Mosaic front = mosaic_new(320, 224, UINT32_MAX, 1, &stage.files[0]);
    Mosaic back = mosaic_new(320, 224, UINT32_MAX, 2, &stage.files[1]);
    REQUIRE(stage_open(&stage, "{'planes': {'a': {'image': '0'}, 'b': {'image': '1'}}}"));
    CHECK(!stage_next(&stage));
    CHECK_CONTAINS(stage.job.problem.detail, "2241 different tiles");
    mosaic_free(&front);
    mosaic_free(&back);
    stage_close(&stage);
}

TEST(a_frame_is_the_same_alone_as_in_a_run) {
    static const char SPEC[] =
        "{'camera': {'x': '300 * sin(t / 9)', 'y': 't * 3'}, 'planes': {'a': {'image': '0', "
        "'effects': [{'type': 'scroll', 'lines': [3, 90], 'speed': 'sin(t) * i'}]}}}";
    Stage stage = {0};
    Mosaic art = mosaic_new(640, 400, 100000, 3, &stage.files[0]);
    REQUIRE(stage_open(&stage, SPEC));
    for (int t = 0; t < 70; t++) stage_next(&stage);
    Buffer in_run = {0};
    buffer_append(&in_run, stage_skip(&stage, 0)->pixels, 320 * 224);
    stage.options.range = (FrameRange){true, 70, 1};
    REQUIRE(stage_open(&stage, SPEC));
    CHECK(span_equal(buffer_span(&in_run), (Span){stage_skip(&stage, 0)->pixels, 320 * 224}));
    buffer_free(&in_run);
    mosaic_free(&art);
    stage_close(&stage);
}

TEST(tables_hold_the_formulas_even_where_streaming_moves_lines) {
    static const char SPEC[] =
        "{'planes': {'b': {'image': '0', 'effects': [{'type': 'split', 'distance': 't * 50'}, "
        "{'type': 'wave', 'axis': 'y', 'amplitude': 5}]}}}";
    Stage drawn = {0}, bare = {.options.tables_only = true};
    Mosaic art = mosaic_new(320, 224, 50, 3, &drawn.files[0]);
    buffer_append(&bare.files[0], drawn.files[0].data, drawn.files[0].size);
    REQUIRE(stage_open(&drawn, SPEC) && stage_open(&bare, SPEC));
    Vdp *vdp = arena_copy(&drawn.arena, drawn.facts->setup, sizeof *vdp);
    ScenePlayer *player = scene_player_new(drawn.scene);
    int moved = 0;
    for (int t = 0; t < 30; t++) {
        apply(vdp, scene_player_next(player, &drawn.job), drawn.frame);
        const FrameScroll *used = &drawn.frame->scroll, *table = &stage_skip(&bare, 0)->scroll;
        for (int y = 0; y < 224; y++) {
            CHECK_EQUAL((int16_t)table->hscroll[y][PLANE_B], y % 2 ? 50 * t : -50 * t);
            moved += table->hscroll[y][PLANE_B] != used->hscroll[y][PLANE_B];
            CHECK_EQUAL(table->vscroll[y][PLANE_B] & 1023, used->vscroll[y][PLANE_B] & 1023);
        }
    }
    CHECK(moved > 0);
    scene_player_free(player);
    mosaic_free(&art);
    stage_close(&drawn);
    stage_close(&bare);
}

TEST(the_window_stays_at_its_edge) {
    static const struct {
        const char *edge;
        int left, top;
    } CASES[] = {{"top", 0, 0}, {"bottom", 0, 200}, {"left", 0, 0}, {"right", 288, 0}};
    Stage stage = {0};
    Mosaic art = mosaic_new(32, 24, 50, 3, &stage.files[0]);
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        REQUIRE(stage_open(&stage,
                           "{'camera': {'x': 't'}, 'planes': {'window': {'image': '0', 'wrap': "
                           "'none', 'edge': '%s'}}}",
                           CASES[k].edge));
        const Frame *frame = stage_skip(&stage, 5);
        int wrong = 0;
        for (int at = 0; at < 320 * 224; at++)
            wrong += frame_color(frame, at % 320, at / 320) !=
                     art_at(&art, WRAP_NONE, at % 320 - CASES[k].left, at / 320 - CASES[k].top);
        CHECK_EQUAL(wrong, 0);
    }
    check_refused("{'planes': {'window': {'edge': 'left', 'size': 24}}}", "/planes/window/size",
                  "multiple of 16");
    mosaic_free(&art);
    stage_close(&stage);
}
