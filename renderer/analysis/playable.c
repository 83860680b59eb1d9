#include "renderer/analysis/playable.h"

#include "renderer/analysis/budget.h"
#include "support/side_job.h"

#include <sys/param.h>

/* Scroll tables, colours and the sprite table together fill only a quarter of a blank. */
static bool may_overrun(const SceneFacts *facts) {
    return facts->streams_cells[PLANE_A] || facts->streams_cells[PLANE_B] ||
           facts->uploads_sprites || facts->animation_count;
}

static bool check_blanks(const Scene *scene, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    if (!may_overrun(facts)) return true;
    uint32_t first = facts->first, count = facts->count;
    if (count == 1) {
        /* It stands for the animation, or for as much as one answer holds, up to that frame. */
        count = MIN(MAX(facts->length, first + 1), job->limits->frames);
        first = MAX(first + 1, count) - count;
    }
    Recorder *recorder = recorder_new(scene, first, count, job);
    if (!recorder) return false;
    Budget budget = budget_new(facts);
    const LoopFrame *frame = NULL;
    while ((frame = recorder_next(recorder, NULL, job)) && !frame->restart)
        budget_add_blank(&budget, frame);
    budget_warn_of_overrun(&budget, job);
    const bool played = frame != NULL;
    recorder_free(recorder);
    return played;
}

static bool has_art(const Spec *spec) {
    for (size_t plane = 0; plane < ALL_PLANES; plane++)
        if (spec->planes[plane].source > SOURCE_RULER) return true;
    return spec->sprites.count > 0;
}

/* A table's scene has no art, so this compiles the one that a console would play. */
static bool check_with_art(const Scene *tables, SceneOptions options, Job *job) {
    const Spec *spec = scene_facts(tables)->spec;
    if (!has_art(spec)) return true;
    options.tables_only = false;
    options.tables = tables;
    /* What became of the art's colours is nothing to a table. */
    const size_t warning_count = job->warning_count;
    Scene *scene = scene_compile(spec, &options, job);
    job->warning_count = warning_count;
    const bool played = scene && check_blanks(scene, job);
    scene_free(scene);
    return played;
}

bool warn_if_unplayable(const Scene *scene, const SceneOptions *options, Job *job) {
    if (options->tables_only ? check_with_art(scene, *options, job) : check_blanks(scene, job))
        return true;
    if (job_expired(job)) return false;
    const Problem problem = job->problem;
    job->problem = (Problem){0};
    job_warn(job, "unplayable", "A console cannot play this. %s%s%s", problem.pointer,
             *problem.pointer ? ": " : "", problem.detail);
    return true;
}

struct PlayCheck {
    WritesListener listener;
    const Scene *scene;
    const SceneOptions *options;
    Recorder *recorder;
    Budget budget;
    uint32_t heard;
    SideJob *side;
};

/* A figure has several reels, which all tell of each frame. */
static void hear(WritesListener *listener, uint32_t frame, const FrameWrites *writes) {
    PlayCheck *check = (PlayCheck *)listener;
    if (frame != check->heard) return;
    if (!check->recorder) check->recorder = recorder_new_follower(check->scene);
    const LoopFrame *changes = recorder_follow(check->recorder, frame, writes);
    if (check->heard++) budget_add_blank(&check->budget, changes);
}

static bool check_apart(void *context, Job *job) {
    const PlayCheck *check = context;
    return warn_if_unplayable(check->scene, check->options, job);
}

PlayCheck *play_check_start(const Scene *scene, const SceneOptions *options, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    PlayCheck *check = memory_zeroed(1, sizeof *check);
    *check = (PlayCheck){{hear}, scene, options, .budget = budget_new(facts)};
    const bool has_work = options->tables_only ? has_art(facts->spec) : may_overrun(facts);
    if (has_work && !play_check_listener(check))
        check->side = side_job_start(check_apart, check, job);
    return check;
}

WritesListener *play_check_listener(PlayCheck *check) {
    const SceneFacts *facts = scene_facts(check->scene);
    return may_overrun(facts) && facts->first == 0 && facts->count > 1 ? &check->listener : NULL;
}

bool play_check_finish(PlayCheck *check, bool wanted, Job *job) {
    bool good = wanted;
    if (check->side)
        good = side_job_finish(check->side, wanted, job);
    else if (wanted && check->heard == scene_facts(check->scene)->count)
        budget_warn_of_overrun(&check->budget, job);
    else if (wanted)
        good = check_apart(check, job);
    recorder_free(check->recorder);
    memory_free(check);
    return good;
}
