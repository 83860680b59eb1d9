#include "tests/renderer/source/support/chart.h"

#include "tests/support/test.h"

TestChart test_chart(Span text, int32_t seed) {
    TestChart made = {.job = test_job()};
    made.read = bms_read(&(Asset){text, CHART_POINTER}, seed, &made.chart, &made.arena, &made.job);
    return made;
}
