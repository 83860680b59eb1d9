/* The options of a render: one table for queries, flags, --help and OpenAPI. */
#pragma once

#include "support/job.h"

typedef enum {
    OPTION_START,
    OPTION_FRAMES,
    OPTION_SET,
    OPTION_SCALE,
    OPTION_COLORS,
    OPTION_VIEW,
    OPTION_BACKGROUND,
    OPTION_OUTLINE,
    OPTION_LINE,
    OPTION_X,
    OPTION_PALETTE,
    OPTION_CROP,
    OPTION_PLOT,
    OPTION_BANDS,
    OPTION_PLANES,
    OPTION_SLOW,
    OPTION_CONTROLS,
    OPTION_LAYOUT,
    OPTION_PRESS,
    OPTION_REGION,
    OPTION_TABLE,
    OPTION_LIFT,
    OPTION_NAME,
    OPTION_COUNT,
} OptionId;

typedef enum { LIFT_NONE, LIFT_MOTION, LIFT_ART } LiftChoice;

typedef enum { OPTION_IS_NUMBER, OPTION_IS_CHOICE, OPTION_IS_TEXT } OptionKind;

typedef struct {
    const char *name, *help;
    OptionKind kind;
    uint32_t least, most;
    const char *const *choices; /* ends with NULL */
} Option;

extern const Option OPTIONS[OPTION_COUNT];

/* A zeroed RenderOptions gives none. */
typedef struct {
    const char *typed[OPTION_COUNT]; /* NULL where not given */
    uint32_t values[OPTION_COUNT];   /* a number, or a choice's index */
} RenderOptions;

/* NULL where there is none of that name. */
const Option *option_named(const char *name);

/* The TEXT of start=log:TEXT, or NULL. */
const char *options_marker(const RenderOptions *options);

/* Refuses an unknown name, a repeat and a malformed value. `value` must outlive the options. */
bool options_set(RenderOptions *options, const char *name, const char *value, Job *job);
