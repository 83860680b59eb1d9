#include "tests/support/stage.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool fetch(const FileSource *source, const char *name, const char *pointer, Arena *arena,
                  Span *bytes, Job *job) {
    (void)arena;
    const Stage *stage = (const Stage *)source;
    if (name[0] < '0' || name[0] >= '0' + STAGE_MAX_FILES)
        return job_refuse(job, pointer, "No such file.");
    *bytes = buffer_span(&stage->files[name[0] - '0']);
    return true;
}

static void end_scene(Stage *stage) {
    if (stage->reel) stage->reel->close(stage->reel);
    scene_free(stage->scene);
    arena_free(&stage->arena);
    stage->reel = NULL;
    stage->scene = NULL;
}

bool stage_open(Stage *stage, const char *format, ...) {
    end_scene(stage);
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0) abort();
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    stage->source.fetch = fetch;
    stage->job = test_job();
    stage->spec = spec_read(span_of_text(text), &stage->source, &stage->arena, &stage->job);
    free(text);
    if (stage->spec) stage->scene = scene_compile(stage->spec, &stage->options, &stage->job);
    if (!stage->scene) return false;
    stage->facts = scene_facts(stage->scene);
    stage->reel = scene_reel(stage->scene, VIEW_SCREEN);
    stage->frame = arena_zeroed(&stage->arena, 1, sizeof *stage->frame);
    return true;
}

void stage_close(Stage *stage) {
    end_scene(stage);
    for (size_t k = 0; k < STAGE_MAX_FILES; k++) buffer_free(&stage->files[k]);
}

const Frame *stage_next(Stage *stage) {
    const FrameNeed need = stage->options.tables_only ? NEED_SCROLL : NEED_PICTURE;
    return stage->reel->next(stage->reel, stage->frame, need, &stage->job) ? stage->frame : NULL;
}

const Frame *stage_skip(Stage *stage, unsigned skipped) {
    while (skipped--) stage->reel->next(stage->reel, NULL, NEED_NOTHING, &stage->job);
    const Frame *frame = stage_next(stage);
    if (!frame) test_stop(stage->job.problem.detail, __FILE__, __LINE__);
    return frame;
}

uint16_t frame_color(const Frame *frame, int x, int y) {
    return pixel_steps(frame->palettes[frame->palette_of_line[y]],
                       frame->pixels[y * frame->width + x]);
}

void check_refused(const char *spec, const char *pointer, const char *part) {
    Stage stage = {0};
    if (stage_open(&stage, "%s", spec))
        for (uint32_t k = 0; k < stage.reel->count && stage_next(&stage);) k++;
    CHECK_CONTAINS(stage.job.problem.detail, part);
    CHECK_CONTAINS(stage.job.problem.pointer, pointer);
    CHECK_EQUAL(strlen(stage.job.problem.pointer), strlen(pointer));
    stage_close(&stage);
}
