#include "renderer/motion/motion.h"

#include "renderer/motion/camera.h"
#include "renderer/motion/columns.h"
#include "renderer/motion/effect.h"
#include "support/vector.h"

#include <string.h>

/* A track while its terms are added up. One that cannot differ by line has a single item. */
typedef struct {
    VECTOR_ALIGNED double camera[SPAN_MAX], rest[SPAN_MAX];
    Scope scope;
} Sum;

typedef struct {
    Sum lines[AXES];
    ColumnSum columns; /* stands in for the lines along y, in a plan by columns */
} PlaneSums;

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

/* What moves a plane's lines before its effects do. */
static double camera_share(const PlaneSpec *spec, const Scope *time, Axis axis) {
    const bool follows_camera = spec->source != SOURCE_NONE && spec->source < SOURCE_ROAD;
    return follows_camera ? camera_term(time, axis) : 0;
}

static double own_motion(const Motion *motion, ScrollPlane plane, const Scope *time, Axis axis) {
    const PlaneSpec *spec = &motion->plan->spec->planes[plane];
    if (spec->source != SOURCE_LANES)
        return axis == AXIS_X && spec->source != SOURCE_NONE ? motion->drifted[plane] : 0;
    return axis == AXIS_X ? spec->lanes.left
                          : lanes_vscroll(motion->plan->lanes[plane], (uint32_t)time->key_time);
}

static void begin_sums(const Motion *motion, ScrollPlane plane, const Scope *time,
                       PlaneSums *sums) {
    const MotionPlan *plan = motion->plan;
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const double camera = camera_share(&plan->spec->planes[plane], time, axis);
        const double own = own_motion(motion, plane, time, axis);
        if (axis == AXIS_Y && plan->by_columns) {
            column_sum_begin(&sums->columns, time, &plan->spec->screen, camera, own);
            continue;
        }
        Sum *sum = &sums->lines[axis];
        sum->scope = *time;
        if (plan->finest[plane][axis] != MODE_PLANE) {
            sum->scope.count = (size_t)plan->spec->screen.height;
            sum->scope.kind = SPAN_OF_LINES;
        }
        fill_span(sum->camera, sum->scope.count, camera);
        fill_span(sum->rest, sum->scope.count, own);
    }
}

static bool add_effect(EffectFrame *frame, bool by_columns, PlaneSums *sums, Job *job) {
    const EffectSpec *effect = frame->effect;
    Sum *sum = &sums->lines[frame->axis];
    const bool to_columns = by_columns && frame->axis == AXIS_Y;
    const Scope *all = to_columns ? &sums->columns.scope : &sum->scope;
    Scope span = effect_span(effect, frame->axis);
    frame->scope = *all;
    frame->scope.kind = span.kind;
    frame->scope.first = span.first;
    frame->scope.count = effect->uniform ? 1 : span.count;
    VECTOR_ALIGNED double terms[SPAN_MAX];
    if (!effect_terms(frame, terms, job)) return false;
    /* An effect on lines alike also serves a single item, or all columns. */
    if (span.kind != all->kind) span = *all;
    if (effect->uniform) fill_span(terms, span.count, terms[0]);
    if (to_columns)
        column_sum_add(&sums->columns, effect->lines, &span, terms, effect_replaces_camera(effect));
    else if (effect_replaces_camera(effect))
        memcpy(sum->camera + span.first, terms, span.count * sizeof *terms);
    else
        add_terms(sum->rest + span.first, terms, span.count);
    return true;
}

static bool end_sum(Sum *sum, uint32_t lines, Track *track, const char *pointer, Job *job) {
    add_terms(sum->camera, sum->rest, sum->scope.count);
    if (!check_size(sum->camera, &sum->scope, POSITION_LIMIT, pointer, job)) return false;
    make_whole(track->at, sum->camera, sum->scope.count);
    track->count = lines;
    if (sum->scope.count == 1) track_fill(track, lines, track->at[0]);
    return true;
}

/* `frame->travelled` moves on past the numbers of this plane's effects. */
static bool move_plane(const Motion *motion, ScrollPlane plane, EffectFrame *frame, Pose *pose,
                       RoadStep *step, Job *job) {
    const MotionPlan *plan = motion->plan;
    const PlaneSpec *spec = &plan->spec->planes[plane];
    PlaneSums sums;
    begin_sums(motion, plane, &pose->time, &sums);
    if (spec->source == SOURCE_ROAD &&
        !road_lines(&plan->roads[plane], &pose->time, motion->driven[plane],
                    sums.lines[AXIS_X].rest, sums.lines[AXIS_Y].rest, step, job))
        return false;
    for (size_t k = 0; k < spec->effects.count; k++) {
        /* Hundreds of long expressions make even one frame slow. */
        if (k % 32 == 31 && !job_continues(job)) return false;
        const EffectSpec *effect = frame->effect = &spec->effects.items[k];
        for (frame->axis = AXIS_X; frame->axis < AXES; frame->axis++)
            if (effect_moves_along(effect, frame->axis) &&
                !add_effect(frame, plan->by_columns, &sums, job))
                return false;
        if (effect_remembers(effect)) frame->travelled += effect_span(effect, effect->axis).count;
    }
    const uint32_t lines = (uint32_t)plan->spec->screen.height;
    Track *tracks = pose->tracks[plane];
    pose->bands[plane].count = 0;
    return end_sum(&sums.lines[AXIS_X], lines, &tracks[AXIS_X], spec->pointer, job) &&
           (plan->by_columns
                ? column_sum_end(&sums.columns, &tracks[AXIS_Y], &pose->bands[plane], spec->pointer,
                                 job)
                : end_sum(&sums.lines[AXIS_Y], lines, &tracks[AXIS_Y], spec->pointer, job));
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
