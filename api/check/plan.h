/* The file that `scrolld check` runs: named scenes, and what each must come to. */
#pragma once

#include "api/render/options.h"
#include "support/bytes.h"

#include <jansson.h>

typedef enum { EXPECT_PICTURES, EXPECT_HSCROLL, EXPECT_VSCROLL, EXPECT_KINDS } Expectation;
typedef enum { MAX_LAG_FRAMES, MAX_CPU_PERCENT, MAX_DMA_BYTES, CEILING_KINDS } Ceiling;

/* Each ends with NULL. */
extern const char *const EXPECTATION_NAMES[], *const CEILING_NAMES[];

typedef struct {
    const char *name;            /* fit to be a file's */
    const char *input, *symbols; /* paths from the plan's folder; `symbols` may be NULL */
    RenderOptions options;
    bool expects[EXPECT_KINDS];
    double ceilings[CEILING_KINDS]; /* INFINITY where there is none */
    uint32_t settle;                /* frames at its start that they do not apply to */
    const json_t *allowed;          /* a list of warnings' codes, or NULL */
} CheckScene;

typedef struct {
    CheckScene *scenes;
    size_t count;
    json_t *json;
    Arena arena;
} CheckPlan;

/* Free the plan whatever happens. */
bool check_plan_read(Span text, CheckPlan *plan, Job *job);
void check_plan_free(CheckPlan *plan);
