/* Lifts a file that is a ROM, with its art. Any other file is a recipe for scroll tables, since
 * random programs hardly ever scroll. Either must give a spec, unless the job runs out. */
#include "api/lift/lift.h"
#include "api/lift/motion_json.h"
#include "api/lift/notation.h"
#include "api/lift/words.h"
#include "api/spec/read.h"
#include "tests/fuzz/bounded_job.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_ROM = 512, HEAD_BYTES = 2, MOST_FRAMES = 48, ROM_FRAMES = 6 };

/* Something that happens to some lines of one table, on some frames. */
typedef struct {
    uint8_t kind, table, first, count, from, length;
    int8_t size, pace;
} Stroke;

typedef struct {
    Reel reel;
    Span steps;
    uint8_t modes;
    uint32_t frame;
} Recipe;

static int value_after(Stroke step, int value, int t, int i) {
    switch (step.kind % 9) {
    case 0: return value + step.size * t / 16 + step.pace;
    case 1: return value + (step.size * 4 + step.pace * i / 8) * t / 64;
    case 2: return value + (int)floor(step.size * sin(i * 0.1 + t * step.pace / 64.0));
    case 3: return value + abs((t * 3 + step.pace) % 40) * step.size * i / 512;
    case 4: return value + (i / (1 + (step.pace & 3)) % 2 ? 1 : -1) * step.size * t * t / 256;
    case 5: return value + (i * i * step.size + t * t * i * step.pace) % 37;
    case 6: return value + abs(t - step.pace) * (step.size + i) / 32;
    case 7: return value & (step.size < 0 ? 255 : 511);
    default: return step.size * 8;
    }
}

static bool next(Reel *reel, Frame *frame, FrameNeed need, Job *job) {
    (void)need;
    Recipe *recipe = (Recipe *)reel;
    const unsigned modes = recipe->modes, t = recipe->frame++ >> (modes >> 7);
    FrameScroll *scroll = &frame->scroll;
    *scroll = (FrameScroll){modes & 1 ? 256 : 320, modes & 2 && t > 5 ? 240 : 224,
                            .vscroll_mode = modes & 4 ? VSCROLL_COLUMN : VSCROLL_LINE};
    for (size_t at = 0; at + sizeof(Stroke) <= recipe->steps.size; at += sizeof(Stroke)) {
        Stroke step;
        memcpy(&step, recipe->steps.data + at, sizeof step);
        if (t < step.from % MOST_FRAMES || t > step.from % MOST_FRAMES + (unsigned)step.length)
            continue;
        const bool columns = step.table & 2 && modes & 4;
        const unsigned items = columns ? SCREEN_MAX_COLUMNS : SCREEN_MAX_HEIGHT,
                       first = step.first % items;
        uint16_t(*words)[SCROLL_PLANES] = columns          ? scroll->column_vscroll
                                          : step.table & 2 ? scroll->vscroll
                                                           : scroll->hscroll;
        for (unsigned item = first; item < items && item <= first + step.count; item++) {
            uint16_t *word = &words[item][step.table & 1];
            *word = (uint16_t)value_after(step, *word, (int)t,
                                          (int)((item - first) & (modes & 8 ? ~7U : ~0U)));
        }
    }
    return job_continues(job);
}

static bool lift_recipe(Recipe *recipe, Job *job) {
    Arena arena = {0};
    Footage footage;
    Explanation explanation;
    Leftover leftover;
    Buffer text = {0};
    bool lifted = footage_take(&recipe->reel, &footage, &arena, job) &&
                  explain(&footage, &explanation, &arena, job);
    if (lifted) {
        json_t *json = motion_json(&explanation, &arena);
        append_laid_out(&text, json);
        json_decref(json);
        json_decref(bands_in_words(&explanation, &arena));
        const Spec *spec = spec_read(buffer_span(&text), NULL, &arena, job);
        lifted = spec && leftover_find(&footage, spec, &leftover, &arena, job);
    }
    buffer_free(&text);
    arena_free(&arena);
    return lifted;
}

static bool lift_file(Span file, Job *job) {
    Buffer out = {0};
    const RomOptions options = {.range = {.has_start = true, .frames = ROM_FRAMES}};
    const bool lifted = lift_work(file, &options, &out, job);
    buffer_free(&out);
    return lifted;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < HEAD_BYTES) return 0;
    Limits limits = fuzz_limits();
    limits.last_frame = MOST_FRAMES;
    Job job;
    fuzz_job_start(&job, &limits);
    Recipe recipe = {{.count = 1U + data[0] % MOST_FRAMES, .next = next},
                     {data + HEAD_BYTES, size - HEAD_BYTES},
                     data[1]};
    const bool is_rom = size >= LEAST_ROM;
    const bool lifted = is_rom ? lift_file((Span){data, size}, &job) : lift_recipe(&recipe, &job);
    const bool excused = is_rom ? job.problem.detail[0] : job_expired(&job);
    fuzz_job_end(&job);
    if (lifted || excused) return 0;
    fprintf(stderr, "No spec: %s %s\n", job.problem.pointer, job.problem.detail);
    abort();
}
