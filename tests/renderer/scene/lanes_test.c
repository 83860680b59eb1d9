#include "tests/support/stage.h"

#include "renderer/source/lanes.h"

#include <math.h>
#include <string.h>

enum { LEFT = 80, JUDGE_LINE = 192, BARS = 12 };

/* Notes in every lane, long ones too, for several heights of the plane. */
static Buffer busy_chart(void) {
    Buffer chart = {0};
    buffer_printf(&chart, "#BPM 173\n");
    for (int bar = 0; bar < BARS; bar++)
        buffer_printf(&chart, "#%03d1%d:010001\n#%03d16:0001000000\n#%03d58:00010001\n", bar,
                      1 + bar % 5, bar, bar);
    return chart;
}

static bool rows_equal(const Frame *a, int row_a, const Frame *b, int row_b) {
    for (int x = LEFT; x < LEFT + 8 * LANES_COLUMNS; x++)
        if (frame_color(a, x, row_a) != frame_color(b, x, row_b)) return false;
    return true;
}

TEST(all_notes_fall_together_by_the_planes_vscroll) {
    Stage stage = {.files = {busy_chart()}};
    REQUIRE(stage_open(&stage, "{'frames': 600, 'planes': {'a': {'lanes': {'chart': '0', "
                               "'speed': 1.3}}}}"));
    Frame *before = arena_copy(&stage.arena, stage_skip(&stage, 0), sizeof(Frame));
    const uint16_t start = before->scroll.vscroll[0][PLANE_A];
    unsigned jittered = 0, changed = 0;
    for (int t = 1; t < 600; t++) {
        const Frame *now = stage_skip(&stage, 0);
        const uint16_t vscroll = now->scroll.vscroll[0][PLANE_A];
        const double bars = t / (53693175.0 / 3420 / 262) * 173 / 240;
        CHECK_EQUAL((uint16_t)(start - vscroll), floor(bars * 192 * 1.3 + 1e-6));
        const int fall = (uint16_t)(before->scroll.vscroll[0][PLANE_A] - vscroll);
        for (int y = fall; y < JUDGE_LINE - 16; y++) {
            jittered += !rows_equal(now, y, before, y - fall);
            changed += !rows_equal(now, y, before, y);
        }
        *before = *now;
    }
    CHECK_EQUAL(jittered, 0);
    CHECK(changed > 600);
    stage_close(&stage);
}

TEST(a_looping_chart_plays_to_its_end_and_starts_again) {
    Stage stage = {.files = {busy_chart()}};
    REQUIRE(stage_open(&stage, "{'frames': 'loop', 'planes': {'a': {'lanes': {'chart': '0'}}}}"));
    const uint32_t length = stage.facts->length;
    CHECK(length > (BARS - 0.25) * 240 / 173 * 59.9);
    const Frame *first = arena_copy(&stage.arena, stage_skip(&stage, 0), sizeof(Frame));
    const Frame *again = stage_skip(&stage, length - 1);
    CHECK(memcmp(first->pixels, again->pixels, 320 * 224) == 0);
    stage_close(&stage);
}
