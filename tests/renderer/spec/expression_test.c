#include "renderer/spec/elementary.h"
#include "renderer/spec/expression.h"
#include "tests/support/test.h"

#include <float.h>
#include <math.h>

static const Scope SCOPE = {
    .t = 6, .camera = {30, 40}, .count = 5, .first = 10, .kind = SPAN_OF_LINES};

/* Its value on line 12, or NaN with the problem in the job. */
static double value_of(const char *text, Job *job) {
    Arena arena = {0};
    *job = test_job();
    const Expression *expression =
        expression_compile(text, (Vocabulary){USES_TIME | USES_INDEX | USES_Y}, "/p", &arena, job);
    double results[SPAN_MAX] = {[2] = NAN};
    if (expression) expression_evaluate(expression, &SCOPE, results);
    arena_free(&arena);
    return results[2];
}

TEST(expressions_follow_the_usual_rules) {
    static const struct {
        const char *text;
        double value;
    } CASES[] = {
        {"1 + 2 * 3", 7},
        {"8 - 3 - 2", 3},
        {"-2^2", -4},
        {"2^3^2", 512},
        {"2^-1", 0.5},
        {"y / -0 < 0", 1},
        {"2 * -3", -6},
        {"-7 % 3", 2},
        {" .5e1\t", 5},
        {"t + i + n + y", 25},
        {"cam_x - cam_y", -10},
        {"1 < 2 == 1", 1},
        {"i >= 2 && t != 6 || 0", 0},
        {"i <= 2 ? 1 : 1 / 0", 1},
        {"0 ? 1 : i > 5 ? 2 : 3", 3},
        {"cos(pi) + sin(pi / 2) + tan(0)", 0},
        {"abs(-i) + sqrt(9)", 5},
        {"floor(-1.5) * ceil(1.2) * round(2.5)", -12},
        {"min(t, i) + max(i, 9)", 11},
        {"clamp(y, 0, 11)", 11},
        {"lerp(10, 20, i / 4)", 15},
    };
    Job job;
    for (size_t k = 0; k < COUNT_OF(CASES); k++)
        if (!CHECK(value_of(CASES[k].text, &job) == CASES[k].value))
            CHECK_CONTAINS(CASES[k].text, "the case above");
    CHECK(isnan(value_of("max(sqrt(-1), 0) + min(0, 1)", &job)));
}

TEST(a_bad_expression_says_where_and_what_it_needs) {
    static const char *const CASES[][2] = {
        {"", "ends where it needs a number"},
        {"(1", "needs \")\""},
        {"2 t", "operator at character 3"},
        {"0,5", "decimal point"},
        {"sine(t)", "Did you mean \"sin\""},
        {"min(1)", "min takes 2"},
        {"1 ? 2", "\":\""},
        {"x", "Use only: t,"},
        {"2 ** 3", "character 4"},
    };
    Job job;
    for (size_t k = 0; k < COUNT_OF(CASES); k++) {
        CHECK(isnan(value_of(CASES[k][0], &job)));
        CHECK_CONTAINS(job.problem.detail, CASES[k][1]);
    }
}

static double repeated(const char *before, int count, const char *after, Job *job) {
    Buffer text = {0};
    for (int k = 0; k < count; k++) buffer_printf(&text, "%s", before);
    buffer_printf(&text, "10");
    for (int k = 0; k < count; k++) buffer_printf(&text, "%s", after);
    const double value = value_of((const char *)text.data, job);
    buffer_free(&text);
    return value;
}

TEST(length_and_depth_are_limited) {
    Job job;
    CHECK(repeated("(", 32, ")", &job) == 10);
    CHECK(isnan(repeated("(", 33, ")", &job)));
    CHECK(isnan(repeated("-", 900, "", &job)));
    CHECK(isnan(repeated("0?1:", 400, "", &job)));
    CHECK_CONTAINS(job.problem.detail, "too deeply");
    CHECK(repeated("1+", 999, "", &job) == 1009);
    CHECK(isnan(repeated("1+", 1000, "", &job)));
    CHECK_CONTAINS(job.problem.detail, "2000");
}

TEST(sines_agree_with_the_c_library_to_the_last_place) {
    double worst = 0;
    for (int k = -100000; k <= 100000; k++) {
        const double angle = k * 2.3456789;
        double sine = angle, cosine = angle;
        sines(&sine, 1);
        cosines(&cosine, 1);
        worst = fmax(worst, fmax(fabs(sine - sin(angle)), fabs(cosine - cos(angle))));
    }
    CHECK(worst <= DBL_EPSILON / 2);
}
