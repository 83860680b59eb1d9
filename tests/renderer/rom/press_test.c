#include "renderer/rom/press.h"
#include "support/memory.h"
#include "tests/support/test.h"
#include "vdpmodel/console/pad.h"

static unsigned held(const char *text, uint32_t frame) {
    Job job = test_job();
    PressScript script;
    CHECK(press_parse(text, &script, &job));
    const unsigned buttons = press_buttons_at(&script, frame);
    press_free(&script);
    return buttons;
}

TEST(a_range_includes_both_ends) {
    const char *script = "120-300:right+a,310:start";
    CHECK_EQUAL(held(script, 119), 0);
    CHECK_EQUAL(held(script, 120), BUTTON_RIGHT | BUTTON_A);
    CHECK_EQUAL(held(script, 300), BUTTON_RIGHT | BUTTON_A);
    CHECK_EQUAL(held(script, 301), 0);
    CHECK_EQUAL(held(script, 310), BUTTON_START);
    CHECK_EQUAL(held(script, 311), 0);
    CHECK_EQUAL(held("0-4294967295:mode", UINT32_MAX), BUTTON_MODE);
}

TEST(presses_may_overlap_and_come_in_any_order) {
    const char *script = "8-20:b,0-10:b+c,21:b";
    CHECK_EQUAL(held(script, 10), BUTTON_B | BUTTON_C);
    CHECK_EQUAL(held(script, 11), BUTTON_B);
    CHECK_EQUAL(held(script, 21), BUTTON_B);
    CHECK_EQUAL(held(script, 22), 0);
}

TEST(spaces_join_buttons_and_case_does_not_matter) {
    CHECK_EQUAL(held(" 1 - 2 : Up down LEFT+x y z ,\n", 2),
                BUTTON_UP | BUTTON_DOWN | BUTTON_LEFT | BUTTON_X | BUTTON_Y | BUTTON_Z);
    CHECK_EQUAL(held("", 0), 0);
    CHECK_EQUAL(held(NULL, 0), 0);
}

TEST(a_mistake_is_quoted_and_explained) {
    static const char *const MISTAKES[][2] = {
        {"1:a,5:strat", "\"5:strat\" names the unknown button \"strat\". Did you mean \"start\""},
        {"start", "needs a frame number"},
        {"5-:a", "needs a frame number"},
        {"9-5:a", "ends before it starts"},
        {"5 a", "needs a colon"},
        {"5:", "names no button"},
        {"5:a 6:b", "needs a comma"},
        {"99999999999999999999999:a", "too large"},
    };
    for (size_t k = 0; k < COUNT_OF(MISTAKES); k++) {
        Job job = test_job();
        PressScript script;
        CHECK(!press_parse(MISTAKES[k][0], &script, &job));
        CHECK_CONTAINS(job.problem.detail, MISTAKES[k][1]);
        press_free(&script);
    }
}
