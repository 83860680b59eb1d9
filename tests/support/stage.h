/* Compiles and plays specs for tests. In their text, ' stands for ". */
#pragma once

#include "api/spec/read.h"
#include "renderer/scene/scene.h"
#include "tests/support/test.h"

enum { STAGE_MAX_FILES = 4 };

/* Start with {0}. A spec names files[k] as "k". */
typedef struct {
    FileSource source;
    Buffer files[STAGE_MAX_FILES];
    SceneOptions options;
    Arena arena;
    Job job;
    const Spec *spec;
    Scene *scene;
    const SceneFacts *facts;
    Reel *reel;
    Frame *frame;
} Stage;

/* False, with the problem in stage->job, where the spec is refused. It may be called again. */
__attribute__((format(printf, 2, 3))) bool stage_open(Stage *stage, const char *format, ...);
void stage_close(Stage *stage);

/* The next frame, drawn unless the scene is for tables only. NULL where it is refused. */
const Frame *stage_next(Stage *stage);
/* The same, after skipping some; ends the test where it is refused. */
const Frame *stage_skip(Stage *stage, unsigned skipped);

/* As `r << 8 | g << 4 | b`, in the 15 steps of the video output. */
uint16_t frame_color(const Frame *frame, int x, int y);

/* Checks that reading or playing the spec is refused at that pointer, in words that hold `part`. */
void check_refused(const char *spec, const char *pointer, const char *part);
