/* Charts from text, for the tests of the BMS reader and the lanes. */
#pragma once

#include "renderer/source/bms/chart.h"

#define CHART_POINTER "/planes/a/lanes/chart"

typedef struct {
    BmsChart chart;
    Arena arena;
    Job job;
    bool read;
} TestChart;

/* The caller frees the arena. */
TestChart test_chart(Span text, int32_t seed);
