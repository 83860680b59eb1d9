#include "api/render/slider_files.h"

#include "api/spec/read.h"
#include "renderer/encode/pipeline.h"

#include <stdio.h>
#include <string.h>
#include <sys/param.h>

typedef struct {
    const char *set;
    Job trial;
    Arena arena;
    const Spec *spec;
    bool played;
    Buffer file;
} Setting;

typedef struct {
    const RenderOrder *order;
    const Stops *stops;
    SliderFileTaker *taker;
    void *context;
    Arena arena;
    Setting settings[PIPELINE_SLOTS];
} Sliders;

static const char *set_of_file(Sliders *sliders, size_t number) {
    const Stops *stops = sliders->stops;
    const char *set = sliders->order->options->typed[OPTION_SET];
    for (size_t k = stops->count; k--; number /= stops->sliders[k].count + 1) {
        const size_t digit = number % (stops->sliders[k].count + 1);
        if (digit)
            set = arena_printf(&sliders->arena, "%s:%.17g,%s", stops->sliders[k].input->name,
                               stops->sliders[k].values[digit - 1], set ? set : "");
    }
    return set;
}

/* One at a time, since reading fetches the spec's files. */
static bool read_setting(void *context, Task task, Job *job) {
    Sliders *sliders = context;
    Setting *setting = &sliders->settings[task.slot];
    *setting = (Setting){set_of_file(sliders, task.number + 1), job_trial(job)};
    setting->trial.threads = 1;
    setting->spec = spec_read_setting(sliders->order->input, setting->set, sliders->order->files,
                                      &setting->arena, &setting->trial);
    return true;
}

static void play_setting(void *context, Task task) {
    Sliders *sliders = context;
    const RenderOrder *order = sliders->order;
    Setting *setting = &sliders->settings[task.slot];
    const SceneOptions options = {render_frame_range(order), .art_cache = order->art_cache};
    const ColorRamp colors = (ColorRamp)order->options->values[OPTION_COLORS];
    Scene *scene = setting->spec ? scene_compile(setting->spec, &options, &setting->trial) : NULL;
    setting->played =
        scene && play_file_of_scene(scene, NULL, colors, &setting->file, &setting->trial);
    scene_free(scene);
    arena_free(&setting->arena);
}

static bool hand_over(void *context, Task task, Job *job) {
    static const char REFUSED[] = "slider-refused";
    Sliders *sliders = context;
    Setting *setting = &sliders->settings[task.slot];
    const bool good = job_continues(job) &&
                      (!setting->played || sliders->taker(sliders->context, task.number + 1,
                                                          buffer_span(&setting->file), job));
    if (good && !setting->played && !job_has_warning(job, REFUSED))
        job_warn(job, REFUSED, "The sliders cannot show %s %s", setting->set,
                 setting->trial.problem.detail);
    buffer_free(&setting->file);
    return good;
}

bool play_slider_files(const RenderOrder *order, const Stops *stops, SliderFileTaker *taker,
                       void *context, Job *job) {
    Sliders *sliders = memory_zeroed(1, sizeof *sliders);
    sliders->order = order, sliders->stops = stops;
    sliders->taker = taker, sliders->context = context;
    /* The job holds one spec and its scene by now, and so will each worker. Half is kept spare. */
    const size_t room = job_memory(job)->limit / (2 * job_memory(job)->used + 1);
    const Pipeline pipeline = {stops_combinations(stops) - 1,
                               sliders,
                               read_setting,
                               play_setting,
                               hand_over,
                               (unsigned)MIN(MAX(room, 1), PIPELINE_WORKERS)};
    const bool good = pipeline_run(&pipeline, job);
    for (size_t k = 0; k < PIPELINE_SLOTS; k++) {
        arena_free(&sliders->settings[k].arena);
        buffer_free(&sliders->settings[k].file);
    }
    arena_free(&sliders->arena);
    memory_free(sliders);
    char *detail = job->problem.detail;
    if (!good)
        snprintf(detail + strlen(detail), sizeof job->problem.detail - strlen(detail),
                 " Each setting of the sliders is a render; controls=scrub,slow,layers has none.");
    return good;
}
