/* An expression over a span must give what it gives on each line alone. */
#include "renderer/spec/expression.h"
#include "tests/fuzz/bounded_job.h"

#include <math.h>
#include <stdlib.h>

static void compare_with_single_lines(const Expression *expression) {
    const Scope span = {.t = 3, .camera = {-7, 1e9}, .count = 9, .kind = SPAN_OF_LINES};
    double together[SPAN_MAX];
    expression_evaluate(expression, &span, together);
    for (int32_t line = 0; line < (int32_t)span.count && !(expression->uses & USES_INDEX); line++) {
        Scope one = span;
        one.first = line;
        one.count = 1;
        double alone = 0;
        expression_evaluate(expression, &one, &alone);
        if (alone != together[line] && !(isnan(alone) && isnan(together[line]))) abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const Limits limits = fuzz_limits();
    Job job;
    fuzz_job_start(&job, &limits);
    Arena arena = {0};
    const char *text =
        arena_printf(&arena, "%.*s", (int)size, (const char *)arena_copy(&arena, data, size));
    const Expression *expression =
        expression_compile(text, (Vocabulary){USES_TIME | USES_SPAN}, "", &arena, &job);
    if (expression) compare_with_single_lines(expression);
    arena_free(&arena);
    fuzz_job_end(&job);
    return 0;
}
