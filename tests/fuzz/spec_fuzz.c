/* Reads a spec, compiles it, draws its first frames and makes its live code. */
#include "api/spec/read.h"
#include "renderer/export/live/live.h"
#include "tests/fuzz/bounded_job.h"

#include <stdlib.h>

static void play(const Scene *scene, View view, Job *job) {
    static Frame frame;
    const bool has_art = scene_facts(scene)->art;
    Reel *reel = scene_reel(scene, view);
    for (uint32_t k = 0; k < reel->count; k++)
        if (!reel->next(reel, &frame, has_art && k % 3 == 2 ? NEED_PICTURE : NEED_SCROLL, job))
            break;
    reel->close(reel);
}

static void compile_live(const Scene *scene, Job *job) {
    Buffer header = {0};
    if (!export_live(scene, (ExportLabel){0}, &header, &(LiveCost){0}, job) &&
        !job->problem.detail[0])
        abort();
    buffer_free(&header);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static ArtCache *cache;
    if (!cache) cache = art_cache_new(32 << 20);
    Limits limits = fuzz_limits();
    limits.last_frame = 200;
    limits.image_pixels = 1 << 20;
    Job job;
    fuzz_job_start(&job, &limits);
    Arena arena = {0};
    const Spec *spec = spec_read((Span){data, size}, NULL, &arena, &job);
    const SceneOptions options = {{.frames = 4}, .tables_only = size % 4 == 0, .art_cache = cache};
    Scene *scene = spec ? scene_compile(spec, &options, &job) : NULL;
    if (scene) play(scene, (View)(size % (VIEW_PLANE_B + 1)), &job);
    if (scene && !options.tables_only && size % 2) compile_live(scene, &job);
    if (!scene && !job.problem.detail[0]) abort();
    scene_free(scene);
    arena_free(&arena);
    fuzz_job_end(&job);
    return 0;
}
