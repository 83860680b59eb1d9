#include "renderer/source/lanes_art.h"
#include "tests/renderer/source/support/chart.h"
#include "tests/support/test.h"
#include "vdpmodel/vdp/timing.h"

#include <math.h>
#include <string.h>

enum { JUDGE = 189, SCRATCH_X = 24, KEY_1_X = 47, KEY_2_X = 63, KEY_3_X = 79 };

static const LaneEntries ENTRIES = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 15}};

static const Lanes *try_lanes(const char *chart, double speed, bool pal, Arena *arena, Job *job) {
    const LanesSpec spec = {{span_of_text(chart), CHART_POINTER}, 192, speed, JUDGE, 0, 0};
    return lanes_open(&spec, pal, arena, job);
}

static const Lanes *open_lanes(const char *chart, double speed, bool pal, Arena *arena) {
    Job job = test_job();
    const Lanes *lanes = try_lanes(chart, speed, pal, arena, &job);
    REQUIRE(lanes);
    return lanes;
}

static unsigned pixel(const Lanes *lanes, int32_t scrolled, int x, int y) {
    Tile tiles[LANES_COLUMNS];
    lanes_paint_row(lanes, &ENTRIES, -scrolled, (y - scrolled) >> 3, tiles);
    return tiles[x / 8].rows[(y - scrolled) & 7] >> (28 - x % 8 * 4) & 15;
}

static unsigned entry(int stripe, int x) {
    LaneStripes stripes;
    Tile tiles[LANES_COLUMNS];
    memset(&stripes, stripe, sizeof stripes);
    lanes_draw(&stripes, &ENTRIES, tiles);
    return tiles[x / 8].rows[0] >> (28 - x % 8 * 4) & 15;
}

TEST(scroll_follows_the_tempo_at_the_true_frame_rate) {
    for (int pal = 0; pal < 2; pal++) {
        Arena arena = {0};
        const Lanes *lanes = open_lanes("#BPM 173\n#00111:01", 1.37, pal, &arena);
        for (uint32_t frame = 0; frame < 36000; frame += 97) {
            const double bars = frame / frames_per_second(pal) * 173 / 240;
            CHECK_EQUAL(lanes_vscroll(lanes, frame), -floor(bars * 192 * 1.37 + 1e-6));
        }
        arena_free(&arena);
    }
}

TEST(a_note_lands_on_the_judge_line_and_then_vanishes) {
    Arena arena = {0};
    const Lanes *lanes = open_lanes("#00112:000100", 1.37, false, &arena);
    const int32_t height = 350; /* 4/3 of 263.04, floored */
    for (int32_t scrolled = 0; scrolled < height + 40; scrolled++) {
        const bool hit = scrolled > height && scrolled <= height + 16;
        for (int y = 0; y < 224; y++) {
            const int at = JUDGE - 1 - y + scrolled, depth = y - JUDGE;
            int want = at == 0 || at == 263 || at == 526 ? STRIPE_BAR_LINE : STRIPE_EMPTY;
            if (scrolled <= height && at >= height && at < height + LANES_NOTE_LINES)
                want = STRIPE_NOTE + at - height;
            if (depth >= 0) want = (hit ? STRIPE_JUDGE_HIT : STRIPE_JUDGE) + depth;
            if (depth >= LANES_JUDGE_LINES) want = STRIPE_KEY;
            REQUIRE(pixel(lanes, scrolled, KEY_2_X, y) == entry(want, KEY_2_X));
        }
    }
    const uint32_t last = lanes_last_frame(lanes);
    CHECK(-lanes_vscroll(lanes, last - 1) <= height && -lanes_vscroll(lanes, last) > height);
    arena_free(&arena);
}

TEST(a_bar_line_lies_under_a_note_level_with_its_bottom_edge) {
    Arena arena = {0};
    const Lanes *lanes = open_lanes("#00116:01", 1, false, &arena);
    CHECK_EQUAL(pixel(lanes, 92, SCRATCH_X, JUDGE - 101), entry(STRIPE_NOTE, SCRATCH_X));
    CHECK_EQUAL(pixel(lanes, 92, KEY_1_X, JUDGE - 101), entry(STRIPE_BAR_LINE, KEY_1_X));
    CHECK(entry(STRIPE_NOTE, SCRATCH_X) != entry(STRIPE_BAR_LINE, SCRATCH_X));
    arena_free(&arena);
}

TEST(long_notes_show_with_both_ends_off_screen_and_where_they_overlap) {
    Arena arena = {0};
    const Lanes *lanes =
        open_lanes("#LNOBJ ZZ\n#00152:01\n#00952:01\n#00512:01\n#02012:ZZ", 1, false, &arena);
    for (int bar = 0; bar < 22; bar++) {
        const bool held = bar >= 1 && bar < 20;
        const int32_t scrolled = bar * 192 + 50;
        CHECK_EQUAL(pixel(lanes, scrolled, KEY_2_X, JUDGE - 1),
                    entry(held ? STRIPE_LONG_NOTE : STRIPE_EMPTY, KEY_2_X));
        CHECK_EQUAL(pixel(lanes, scrolled, KEY_2_X, JUDGE),
                    entry(held ? STRIPE_JUDGE_HIT : STRIPE_JUDGE, KEY_2_X));
        CHECK_EQUAL(pixel(lanes, scrolled, KEY_3_X, JUDGE - 1), entry(STRIPE_EMPTY, KEY_3_X));
    }
    arena_free(&arena);
}

TEST(positions_never_overflow) {
    Arena arena = {0};
    const Lanes *fast = open_lanes("#BPM 1e9\n#00111:01", 16, false, &arena);
    const int32_t vscroll = lanes_vscroll(fast, UINT32_MAX);
    CHECK(vscroll < -(1 << 28) && vscroll >= -(1 << 30));
    CHECK_EQUAL(pixel(fast, -vscroll, KEY_1_X, 0), entry(STRIPE_EMPTY, KEY_1_X));
    const Lanes *slow = open_lanes("#BPM 0.000001\n#99911:01", 1, false, &arena);
    CHECK_EQUAL(lanes_last_frame(slow), INT32_MAX);
    Job job = test_job();
    CHECK(!try_lanes("#00002:1e9\n#00111:01", 1, false, &arena, &job));
    CHECK_CONTAINS(job.problem.detail, "pixels tall");
    CHECK_CONTAINS(job.problem.pointer, CHART_POINTER);
    arena_free(&arena);
}

TEST(the_swatch_fits_one_palette_line) {
    Picture swatch = lanes_swatch();
    size_t colors = 0;
    for (size_t k = 0; k < 64; k++) {
        size_t first = 0;
        while (swatch.pixels[first] != swatch.pixels[k]) first++;
        colors += first == k;
        CHECK_EQUAL(swatch.pixels[k] & ~PICTURE_COLOR, PICTURE_OPAQUE);
    }
    CHECK(colors <= 15);
    memory_free(swatch.pixels);
}
