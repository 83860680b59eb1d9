#include "renderer/scene/survey.h"

#include <string.h>
#include <sys/param.h>

/* Best first: small tables leave more room for tiles, and unpacked ones keep the spec's values. */
static const PlaneLayout LAYOUTS[] = {
    {{{64, 32}}, false}, {{{128, 32}}, false}, {{{64, 64}}, false},
    {{{128, 32}}, true}, {{{64, 64}}, true},
};

typedef struct {
    const MotionPlan *plan;
    const World *worlds;
    uint32_t lap, frames;
    Scroller scroller;
    CellStrips strips;
    int64_t first_dropped[AXES]; /* the frame, or -1 */
    uint32_t crowded_frame;      /* the latest that any layout got to */
    ScrollPlane crowded_plane;
} Surveyor;

typedef enum { LAYOUT_FITS, LAYOUT_CROWDED, LAYOUT_FAILED } Verdict;

static bool wraps(const World *world, PlaneSize size) {
    return world_wraps_in(world, AXIS_X, size) && world_wraps_in(world, AXIS_Y, size);
}

static bool both_wrap(const World *worlds, PlaneSize size) {
    return wraps(&worlds[PLANE_A], size) && wraps(&worlds[PLANE_B], size);
}

static bool has_room(Surveyor *surveyor, ScrollPlane plane, Survey *survey) {
    const PlaneView *view = &surveyor->scroller.views[plane];
    if (wraps(view->world, view->size)) return true;
    const Area area = view_area(view);
    Area *reach = &survey->reach[plane];
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        reach->first[axis] = MIN(reach->first[axis], area.first[axis]);
        reach->last[axis] = MAX(reach->last[axis], area.last[axis]);
    }
    if (surveyor->scroller.crowded[plane]) return false;
    if (survey->layout.relocated && memcmp(view->given, view->wanted, AXES * sizeof(Track)) != 0)
        survey->follows_formulas[plane] = false;
    /* No two cells can want one place in the plane if all that shows fits the plane, or if the
     * lines were moved apart. Moving them cannot part the columns of one line, though. */
    if (survey->layout.relocated ? !view->by_columns : area_fits(&area, view->world, view->size))
        return true;
    strips_list(view, &surveyor->strips);
    return !strips_clash(view, &surveyor->strips);
}

/* Returns whether a later frame could still change anything on this axis. */
static bool note_mode(Surveyor *surveyor, Axis axis, uint32_t frame, Survey *survey) {
    const Scroller *scroller = &surveyor->scroller;
    const MotionPlan *plan = surveyor->plan;
    const Mode finest = MAX(plan->finest[PLANE_A][axis], plan->finest[PLANE_B][axis]);
    if (plan->spec->mode[axis] != MODE_CHEAPEST) {
        survey->modes[axis] = (Mode)plan->spec->mode[axis];
        if (scroller->dropped[axis] && surveyor->first_dropped[axis] < 0)
            surveyor->first_dropped[axis] = frame;
        return survey->modes[axis] < finest && surveyor->first_dropped[axis] < 0;
    }
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        if (survey->modes[axis] >= finest && !survey->layout.relocated) return false;
        const PlaneView *view = &scroller->views[plane];
        const Mode mode = axis == AXIS_Y && view->bands->count
                              ? MODE_BLOCKS
                              : track_mode(&view->given[axis], axis, view->by_columns);
        survey->modes[axis] = MAX(survey->modes[axis], mode);
    }
    return survey->modes[axis] < finest;
}

static Verdict play(Surveyor *surveyor, Survey *survey, Job *job) {
    const bool wrapping = both_wrap(surveyor->worlds, survey->layout.size);
    for (uint32_t frame = 0; frame < surveyor->frames; frame++) {
        if (!scroller_next(&surveyor->scroller, job)) return LAYOUT_FAILED;
        for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
            if (has_room(surveyor, plane, survey)) continue;
            if (frame >= surveyor->crowded_frame) {
                surveyor->crowded_frame = frame;
                surveyor->crowded_plane = plane;
            }
            return LAYOUT_CROWDED;
        }
        const bool x_open = note_mode(surveyor, AXIS_X, frame, survey);
        const bool y_open = note_mode(surveyor, AXIS_Y, frame, survey);
        if (wrapping && !x_open && !y_open) break;
    }
    return LAYOUT_FITS;
}

static Verdict try_layout(Surveyor *surveyor, PlaneLayout layout, Survey *survey, Job *job) {
    const Area nothing = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}};
    *survey = (Survey){.layout = layout, .follows_formulas = {true, true}};
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        if (!wraps(&surveyor->worlds[plane], layout.size)) survey->reach[plane] = nothing;
    surveyor->first_dropped[AXIS_X] = surveyor->first_dropped[AXIS_Y] = -1;
    scroller_start(&surveyor->scroller, surveyor->plan, surveyor->lap, surveyor->worlds, layout);
    const Verdict verdict = play(surveyor, survey, job);
    scroller_free(&surveyor->scroller);
    return verdict;
}

static void refuse_crowding(const Surveyor *surveyor, Job *job) {
    const World *world = &surveyor->worlds[surveyor->crowded_plane];
    job_refuse(
        job, surveyor->plan->spec->planes[surveyor->crowded_plane].pointer,
        "On frame %u this plane shows more of its %dx%d art at once than a 1024x256 or 512x512 "
        "plane holds: lines or columns that share cells have moved too far apart. Use art that "
        "the plane wraps by itself, such as 512x256, start bands on multiples of 8 lines, or end "
        "sooner.",
        surveyor->crowded_frame, world->cells[AXIS_X] * 8, world->cells[AXIS_Y] * 8);
}

static void warn_of_forced_modes(const Surveyor *surveyor, Survey *survey, Job *job) {
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        if (surveyor->first_dropped[axis] < 0) continue;
        survey->follows_formulas[PLANE_A] = survey->follows_formulas[PLANE_B] = false;
        job_warn(
            job, "mode-too-coarse",
            "The forced %s mode cannot show frame %u, so each span takes its first value. Leave "
            "the key out for the cheapest exact mode.",
            axis == AXIS_X ? "hscroll" : "vscroll", (uint32_t)surveyor->first_dropped[axis]);
    }
}

bool survey_animation(Survey *survey, const MotionPlan *plan, uint32_t lap, const World *worlds,
                      uint32_t frames, Job *job) {
    /* Not cleared whole: most of it is room for strips that few scenes need. */
    Surveyor *surveyor = memory_resized(NULL, 1, sizeof *surveyor);
    surveyor->plan = plan;
    surveyor->worlds = worlds;
    surveyor->lap = lap;
    surveyor->frames = frames;
    surveyor->crowded_frame = 0;
    surveyor->crowded_plane = PLANE_A;

    size_t index = 0;
    while (index < COUNT_OF(LAYOUTS) && !both_wrap(worlds, LAYOUTS[index].size)) index++;
    Verdict verdict = LAYOUT_CROWDED;
    for (index %= COUNT_OF(LAYOUTS); index < COUNT_OF(LAYOUTS) && verdict == LAYOUT_CROWDED;
         index++)
        verdict = try_layout(surveyor, LAYOUTS[index], survey, job);
    if (verdict == LAYOUT_CROWDED) refuse_crowding(surveyor, job);
    if (verdict == LAYOUT_FITS) warn_of_forced_modes(surveyor, survey, job);
    memory_free(surveyor);
    return verdict == LAYOUT_FITS;
}
