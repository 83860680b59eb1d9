#include "renderer/motion/motion.h"

#include "renderer/motion/camera.h"
#include "renderer/motion/effect.h"
#include "renderer/support/vector.h"

#include <string.h>

/* A track while its terms are added up. One that cannot differ by line has a single item. */
typedef struct {
    VECTOR_ALIGNED double camera[SPAN_MAX], rest[SPAN_MAX];
    Scope scope;
} Sum;

Motion motion_start(const MotionPlan *plan, uint32_t lap) {
    return (Motion){
        .plan = plan, .lap = lap, .travelled = memory_zeroed(plan->remembered, sizeof(double))};
}

Motion motion_copy(const Motion *motion) {
    Motion copy = *motion;
    const size_t count = motion->plan->remembered;
    copy.travelled =
        memcpy(memory_zeroed(count, sizeof(double)), motion->travelled, count * sizeof(double));
    return copy;
}

void motion_free(Motion *motion) {
    memory_free(motion->travelled);
    motion->travelled = NULL;
}

VECTORISED static void add_terms(double *restrict to, const double *restrict terms, size_t count) {
    for (size_t k = 0; k < count; k++) to[k] += terms[k];
}

VECTORISED static void make_whole(int32_t *restrict to, const double *restrict sums, size_t count) {
    for (size_t k = 0; k < count; k++) to[k] = (int32_t)whole_pixels(sums[k]);
}

static uint32_t track_length(const MotionPlan *plan, Axis axis) {
    const ScreenSpec *screen = &plan->spec->screen;
    return (uint32_t)(axis == AXIS_Y && plan->by_columns ? screen->width / 16 : screen->height);
}

static void begin_sum(const Motion *motion, ScrollPlane plane, Axis axis, const Scope *time,
                      Sum *sum) {
    const MotionPlan *plan = motion->plan;
    const PlaneSpec *spec = &plan->spec->planes[plane];
    sum->scope = *time;
    if (plan->finest[plane][axis] != MODE_PLANE) {
        sum->scope.count = track_length(plan, axis);
        sum->scope.kind = axis == AXIS_Y && plan->by_columns ? SPAN_OF_COLUMNS : SPAN_OF_LINES;
    }
    const bool follows_camera = spec->source != SOURCE_NONE && spec->source < SOURCE_ROAD;
    double own = axis == AXIS_X && spec->source != SOURCE_NONE ? motion->drifted[plane] : 0;
    if (spec->source == SOURCE_LANES)
        own = axis == AXIS_X ? spec->lanes.left
                             : lanes_vscroll(plan->lanes[plane], (uint32_t)time->key_time);
    fill_span(sum->camera, sum->scope.count, follows_camera ? camera_term(time, axis) : 0);
    fill_span(sum->rest, sum->scope.count, own);
}

static bool add_effect(EffectFrame *frame, Sum *sum, Job *job) {
    Scope span = effect_span(frame->effect, frame->axis);
    frame->scope = sum->scope;
    frame->scope.kind = span.kind;
    frame->scope.first = span.first;
    frame->scope.count = frame->effect->uniform ? 1 : span.count;
    VECTOR_ALIGNED double terms[SPAN_MAX];
    if (!effect_terms(frame, terms, job)) return false;
    /* An effect on all lines alike also serves a single item, or all columns. */
    if (span.kind != sum->scope.kind) span = sum->scope;
    if (frame->effect->uniform) fill_span(terms, span.count, terms[0]);
    if (effect_replaces_camera(frame->effect))
        memcpy(sum->camera + span.first, terms, span.count * sizeof *terms);
    else
        add_terms(sum->rest + span.first, terms, span.count);
    return true;
}

static bool end_sum(const MotionPlan *plan, ScrollPlane plane, Axis axis, Sum *sum, Track *track,
                    Job *job) {
    add_terms(sum->camera, sum->rest, sum->scope.count);
    if (!check_size(sum->camera, &sum->scope, POSITION_LIMIT, plan->spec->planes[plane].pointer,
                    job))
        return false;
    make_whole(track->at, sum->camera, sum->scope.count);
    track->count = track_length(plan, axis);
    if (sum->scope.count == 1) track_fill(track, track->count, track->at[0]);
    return true;
}

/* `frame->travelled` moves on past the numbers of this plane's effects. */
static bool move_plane(const Motion *motion, ScrollPlane plane, EffectFrame *frame, Pose *pose,
                       RoadStep *step, Job *job) {
    const MotionPlan *plan = motion->plan;
    const PlaneSpec *spec = &plan->spec->planes[plane];
    Sum sums[AXES];
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        begin_sum(motion, plane, axis, &pose->time, &sums[axis]);
    if (spec->source == SOURCE_ROAD &&
        !road_lines(&plan->roads[plane], &pose->time, motion->driven[plane], sums[AXIS_X].rest,
                    sums[AXIS_Y].rest, step, job))
        return false;
    for (size_t k = 0; k < spec->effects.count; k++) {
        const EffectSpec *effect = frame->effect = &spec->effects.items[k];
        for (frame->axis = AXIS_X; frame->axis < AXES; frame->axis++)
            if (effect_moves_along(effect, frame->axis) &&
                !add_effect(frame, &sums[frame->axis], job))
                return false;
        if (effect_remembers(effect)) frame->travelled += effect_span(effect, effect->axis).count;
    }
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        if (!end_sum(plan, plane, axis, &sums[axis], &pose->tracks[plane][axis], job)) return false;
    return true;
}

bool motion_next(Motion *motion, Pose *pose, Job *job) {
    const MotionPlan *plan = motion->plan;
    const uint32_t t = motion->frame++;
    if (t % 8 == 0 && !job_continues(job)) return false;
    pose->by_columns = plan->by_columns;
    pose->time = (Scope){
        .t = t, .key_time = motion->lap ? t % motion->lap : t, .count = 1, .kind = SPAN_OF_NOTHING};
    if (!camera_locate(plan->spec, &pose->time, job)) return false;

    EffectFrame frame = {.math = plan->spec->math,
                         .first_camera_x = plan->first_camera_x,
                         .travelled = motion->travelled};
    RoadStep steps[SCROLL_PLANES] = {0};
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        if (!move_plane(motion, plane, &frame, pose, &steps[plane], job)) return false;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        motion->driven[plane] += steps[plane].driven;
        motion->drifted[plane == PLANE_A ? PLANE_B : PLANE_A] += steps[plane].drifted;
    }
    return true;
}
