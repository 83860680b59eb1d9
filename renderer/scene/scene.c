#include "renderer/scene/loop.h"
#include "renderer/scene/parts.h"
#include "support/side_job.h"

#include <sys/param.h>

/* A table must be as long as the picture, so it looks at the art too. It has no use for the art's
 * warnings, and where there can be no picture it goes by the art's size. */
static bool find_loop(Scene *scene, const SceneOptions *options, Job *job) {
    SceneFacts *facts = &scene->facts;
    const Art *art = NULL;
    if (loop_needs_art(facts->spec, &scene->art_list)) {
        Job quiet = job_trial(job);
        art = art_list_import(&scene->art_list, &scene->plan, options->art_cache,
                              options->tables_only ? &quiet : job);
        if (!art && (!options->tables_only || !job_continues(job))) return false;
    }
    const bool found = loop_length(&scene->plan, &scene->art_list, art, &facts->length, job);
    scene->lap = facts->length;
    *(options->tables_only ? &scene->loop_art : &facts->art) = art;
    return found;
}

static void take_over_loop(Scene *scene, const Scene *tables) {
    scene->lap = scene->facts.length = tables->lap;
    scene->facts.art = art_share(tables->loop_art);
}

static bool choose_frames(Scene *scene, const SceneOptions *options, Job *job) {
    SceneFacts *facts = &scene->facts;
    const FrameRange range = options->range;
    facts->length = (uint32_t)facts->spec->frames;
    if (facts->spec->frames == FRAMES_LOOP) {
        if (options->tables)
            take_over_loop(scene, options->tables);
        else if (!find_loop(scene, options, job))
            return false;
    }
    facts->first = range.has_start ? range.start : 0;
    if (!range.frames && facts->first >= facts->length)
        return job_refuse(job, NULL,
                          "The animation ends on frame %u, before start %u. Start earlier, or say "
                          "how many frames to play.",
                          facts->length - 1, facts->first);
    facts->count = range.frames ? range.frames : facts->length - facts->first;
    if (!range.frames && facts->count > job->limits->frames)
        return job_refuse(job, "/frames",
                          "The animation has %u frames, and one answer holds at most %u. Shorten "
                          "it, or ask for a part with start and frames.",
                          facts->length, job->limits->frames);
    return reel_within_limits(facts->first, facts->count, job);
}

static bool tell_art_rows(Scene *scene, Job *job) {
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        const PlaneSpec *spec = &scene->facts.spec->planes[plane];
        /* Each tint adds a copy of the screens to the world. */
        const size_t laps = spec->direction == AXIS_Y ? MAX(spec->tints.count, 1) : 1;
        const int32_t rows = 8 * scene->art_list.worlds[plane].cells[AXIS_Y] / (int32_t)laps;
        if (!motion_plan_art_rows(&scene->plan, plane, rows, job)) return false;
    }
    return true;
}

static uint32_t frames_played(const SceneFacts *facts) {
    return MAX(facts->length, facts->first + facts->count);
}

static bool plan_frames(Scene *scene, const SceneOptions *options, Job *job) {
    return motion_plan(&scene->plan, scene->facts.spec, &scene->arena, job) &&
           art_list_measure(&scene->art_list, &scene->plan, &scene->arena, job) &&
           tell_art_rows(scene, job) && choose_frames(scene, options, job);
}

static bool plan_scrolling(Scene *scene, const SceneOptions *options, Job *job) {
    /* Tables hold the formulas' values, so no art may move their lines. */
    static const World NO_ART[SCROLL_PLANES];
    SceneFacts *facts = &scene->facts;
    if (!survey_animation(&scene->survey, &scene->plan, scene->lap,
                          options->tables_only ? NO_ART : scene->art_list.worlds,
                          frames_played(facts), job))
        return false;
    facts->hscroll_mode = (HscrollMode)scene->survey.modes[AXIS_X];
    facts->vscroll_mode = (VscrollMode)scene->survey.modes[AXIS_Y];
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        facts->follows_formulas[plane] = scene->survey.follows_formulas[plane];
    return true;
}

static bool plays_through(const Scene *scene, Job *job) {
    ScenePlayer *player = scene_player_new(scene);
    bool plays = true;
    for (uint32_t frame = 0; plays && frame < frames_played(&scene->facts); frame++)
        plays = scene_player_next(player, job) != NULL;
    scene_player_free(player);
    return plays;
}

static bool upload_sprites(Scene *scene, Job *job) {
    SceneFacts *facts = &scene->facts;
    /* What the planes leave without any sprites; nothing where they stream their tiles. */
    scene->sprites.tile_count = 0;
    if (!scene_set_up(scene, job)) return false;
    const size_t room =
        facts->streams_tiles ? 0 : (size_t)facts->vram.tile_room - facts->vram.fixed_tiles;
    Scroller *scroller = memory_zeroed(1, sizeof *scroller);
    scene_start_scroller(scene, scroller);
    const bool planned = uploads_plan(&scene->uploads, &scene->sprites, scroller,
                                      frames_played(facts), room, &scene->arena, job);
    scroller_free(scroller);
    memory_free(scroller);
    facts->uploads_sprites = scene->uploads.slots.count > 0;
    return planned && scene_set_up(scene, job);
}

/* Sprites' pictures all stay in VRAM where the planes can do with the rest. */
static bool fill_vram(Scene *scene, Job *job) {
    enum { TOO_FEW_TO_MATTER = 128 };
    if (scene->sprites.tile_count <= TOO_FEW_TO_MATTER) return scene_set_up(scene, job);
    if (scene_set_up(scene, job) && (!scene->facts.streams_tiles || plays_through(scene, job)))
        return true;
    job->problem = (Problem){0};
    return job_continues(job) && upload_sprites(scene, job);
}

typedef struct {
    Scene *scene;
    ArtCache *cache;
} Importing;

static bool import_art(void *context, Job *job) {
    const Importing *importing = context;
    Scene *scene = importing->scene;
    scene->facts.art = art_list_import(&scene->art_list, &scene->plan, importing->cache, job);
    return scene->facts.art != NULL;
}

static bool plan_scrolling_and_import(Scene *scene, const SceneOptions *options, Job *job) {
    if (options->tables_only || scene->facts.art) return plan_scrolling(scene, options, job);
    Importing importing = {scene, options->art_cache};
    SideJob *import = side_job_start(import_art, &importing, job);
    return side_job_finish(import, plan_scrolling(scene, options, job), job);
}

static bool add_art(Scene *scene, Job *job) {
    const Spec *spec = scene->facts.spec;
    const Art *art = scene->facts.art;
    return palette_plan(&scene->palette, spec, art, art_list_backdrop(&scene->art_list, spec, art),
                        &scene->arena, job) &&
           sprites_cut(&scene->sprites, &scene->plan, &scene->art_list, art, &scene->arena, job) &&
           fill_vram(scene, job);
}

Scene *scene_compile(const Spec *spec, const SceneOptions *options, Job *job) {
    Scene *scene = memory_zeroed(1, sizeof *scene);
    scene->facts = (SceneFacts){spec, &scene->plan, .palette = &scene->palette};
    scene->facts.art_list = &scene->art_list;
    scene->facts.sprites = &scene->sprites;
    if (plan_frames(scene, options, job) && plan_scrolling_and_import(scene, options, job) &&
        (options->tables_only || add_art(scene, job)))
        return scene;
    scene_free(scene);
    return NULL;
}

void scene_free(Scene *scene) {
    if (!scene) return;
    art_release(scene->facts.art);
    art_release(scene->loop_art);
    arena_free(&scene->arena);
    memory_free(scene);
}

const SceneFacts *scene_facts(const Scene *scene) {
    return &scene->facts;
}

Motion scene_motion(const Scene *scene) {
    return motion_start(&scene->plan, scene->lap);
}
