#include "renderer/motion/motion.h"

#include "renderer/motion/columns.h"
#include "renderer/motion/drivers.h"
#include "renderer/motion/effect.h"
#include "support/vector.h"

#include <string.h>
#include <sys/param.h>

/* A track while its terms are added up. One that cannot differ by line has a single item. */
typedef struct {
    VECTOR_ALIGNED double camera[SPAN_MAX], rest[SPAN_MAX];
    Scope scope;
} Sum;

/* Lines that show rows of the art which follow one another. */
typedef struct {
    int32_t line, row, count;
} RowRun;

typedef struct {
    Sum lines[AXES];
    ColumnSum columns; /* stands in for the lines along y, in a plan by columns */
    RowRun runs[SCREEN_MAX_HEIGHT];
    size_t run_count; /* 0 until an effect on rows needs them */
} PlaneSums;

static size_t remembered(const MotionPlan *plan) {
    return plan->remembered[PLANE_A] + plan->remembered[PLANE_B];
}

Motion motion_start(const MotionPlan *plan, uint32_t lap) {
    return (Motion){
        .plan = plan, .lap = lap, .travelled = memory_zeroed(remembered(plan), sizeof(double))};
}

Motion motion_copy(const Motion *motion) {
    Motion copy = *motion;
    const size_t count = remembered(motion->plan);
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
    sums->run_count = 0;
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

/* For the frame's scope. A uniform effect gives only the first. */
static inline bool span_terms(EffectFrame *frame, const double *travelled, double *terms,
                              Job *job) {
    const size_t count = frame->scope.count;
    if (effect_remembers(frame->effect) && !travel_look_up(frame, travelled, job)) return false;
    if (frame->effect->uniform) frame->scope.count = 1;
    const bool worked = effect_terms(frame, terms, job);
    frame->scope.count = count;
    return worked;
}

static void add_to_lines(Sum *sum, const EffectSpec *effect, const Scope *span, double *terms) {
    /* An effect on all lines alike also serves a single item. */
    const size_t count = MIN(span->count, sum->scope.count);
    if (effect->uniform) fill_span(terms, count, terms[0]);
    if (effect_replaces_camera(effect))
        memcpy(sum->camera + span->first, terms, count * sizeof *terms);
    else
        add_terms(sum->rest + span->first, terms, count);
}

/* Where columns differ, a line's vscroll is its first column's. */
static void find_row_runs(const MotionPlan *plan, const Pose *pose, ScrollPlane plane,
                          PlaneSums *sums) {
    const int32_t lines = plan->spec->screen.height, rows = plan->art_rows[plane];
    const Mode forced = (Mode)plan->spec->mode[AXIS_Y];
    Track down = pose->tracks[plane][AXIS_Y];
    if (forced == MODE_PLANE || (forced == MODE_BLOCKS && !plan->by_columns))
        track_fill(&down, (uint32_t)lines, down.at[0]);
    else if (plan->by_columns)
        column_by_line(&pose->tracks[plane][AXIS_Y], &pose->bands[plane], 0, lines, down.at);
    for (int32_t line = 0, row = rows; line < lines; line++, row++) {
        if (row == rows || down.at[line] != down.at[line - 1]) {
            row = ((line + down.at[line]) % rows + rows) % rows;
            sums->runs[sums->run_count++] = (RowRun){line, row, 0};
        }
        sums->runs[sums->run_count - 1].count++;
    }
}

static bool add_on_rows(EffectFrame frame, const double *travelled, PlaneSums *sums, Job *job) {
    const Range rows = frame.effect->rows;
    Scope *span = &frame.scope;
    VECTOR_ALIGNED double terms[SPAN_MAX];
    for (const RowRun *run = sums->runs; run < sums->runs + sums->run_count; run++) {
        const int32_t first = MAX(run->row, rows.first);
        const int32_t last = MIN(run->row + run->count - 1, rows.last);
        if (first > last) continue;
        frame.row_shift = run->row - run->line;
        span->first = first - frame.row_shift;
        span->count = (size_t)last - (size_t)first + 1;
        span->before = first - rows.first;
        span->after = rows.last - last;
        if (!span_terms(&frame, travelled, terms, job)) return false;
        add_to_lines(&sums->lines[AXIS_X], frame.effect, span, terms);
    }
    return true;
}

/* The frame's scope comes as the lines that it covers. */
static bool add_on_columns(EffectFrame *frame, const double *travelled, PlaneSums *sums, Job *job) {
    const EffectSpec *effect = frame->effect;
    const Range lines = {true, frame->scope.first,
                         frame->scope.first + (int32_t)frame->scope.count - 1};
    const Scope span = effect_span(effect, AXIS_Y);
    /* An effect on lines alike serves all columns. */
    Scope columns = sums->columns.scope;
    if (span.kind == SPAN_OF_COLUMNS) {
        columns.first = span.first;
        columns.count = span.count;
        frame->scope = columns;
    }
    if (lines.first > lines.last) return true;
    VECTOR_ALIGNED double terms[SPAN_MAX];
    if (!span_terms(frame, travelled, terms, job)) return false;
    if (effect->uniform) fill_span(terms, columns.count, terms[0]);
    column_sum_add(&sums->columns, lines, &columns, terms, effect_replaces_camera(effect));
    return true;
}

static bool add_on_lines(EffectFrame *frame, const double *travelled, PlaneSums *sums, Job *job) {
    VECTOR_ALIGNED double terms[SPAN_MAX];
    if (frame->scope.count == 0) return true;
    if (!span_terms(frame, travelled, terms, job)) return false;
    add_to_lines(&sums->lines[frame->axis], frame->effect, &frame->scope, terms);
    return true;
}

static bool add_effect(EffectFrame *frame, bool by_columns, double *travelled, PlaneSums *sums,
                       Job *job) {
    const bool added = frame->effect->rows.given ? add_on_rows(*frame, travelled, sums, job)
                       : by_columns && frame->axis == AXIS_Y
                           ? add_on_columns(frame, travelled, sums, job)
                           : add_on_lines(frame, travelled, sums, job);
    return added && (!effect_remembers(frame->effect) || travel_on(frame, travelled, job));
}

static bool add_effects(const Motion *motion, const Pose *pose, ScrollPlane plane, Axis axis,
                        PlaneSums *sums, Job *job) {
    const MotionPlan *plan = motion->plan;
    const PlaneSpec *spec = &plan->spec->planes[plane];
    double *travelled = motion->travelled + (plane == PLANE_B ? plan->remembered[PLANE_A] : 0);
    EffectFrame frame = {
        .axis = axis, .math = plan->spec->math, .first_camera_x = plan->first_camera_x};
    for (size_t k = 0; k < spec->effects.count; k++) {
        /* Hundreds of long expressions make even one frame slow. */
        if (k % 32 == 31 && !job_continues(job)) return false;
        const EffectSpec *effect = frame.effect = &spec->effects.items[k];
        if (effect_moves_along(effect, axis)) {
            if (effect->rows.given && !sums->run_count) find_row_runs(plan, pose, plane, sums);
            if (!lines_at(&effect->lines, &pose->time, &frame.scope, job) ||
                !add_effect(&frame, plan->by_columns, travelled, sums, job))
                return false;
        }
        if (effect_remembers(effect)) travelled += travel_count(effect);
    }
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

/* Along y first, since that decides which of the art's rows each line shows. */
static bool move_plane(const Motion *motion, ScrollPlane plane, Pose *pose, RoadStep *step,
                       Job *job) {
    const MotionPlan *plan = motion->plan;
    const PlaneSpec *spec = &plan->spec->planes[plane];
    PlaneSums sums;
    begin_sums(motion, plane, &pose->time, &sums);
    if (spec->source == SOURCE_ROAD &&
        !road_lines(&plan->roads[plane], &pose->time, motion->driven[plane],
                    sums.lines[AXIS_X].rest, sums.lines[AXIS_Y].rest, step, job))
        return false;
    const uint32_t lines = (uint32_t)plan->spec->screen.height;
    Track *tracks = pose->tracks[plane];
    pose->bands[plane].count = 0;
    return add_effects(motion, pose, plane, AXIS_Y, &sums, job) &&
           (plan->by_columns
                ? column_sum_end(&sums.columns, &tracks[AXIS_Y], &pose->bands[plane], spec->pointer,
                                 job)
                : end_sum(&sums.lines[AXIS_Y], lines, &tracks[AXIS_Y], spec->pointer, job)) &&
           add_effects(motion, pose, plane, AXIS_X, &sums, job) &&
           end_sum(&sums.lines[AXIS_X], lines, &tracks[AXIS_X], spec->pointer, job);
}

bool motion_next(Motion *motion, Pose *pose, Job *job) {
    const MotionPlan *plan = motion->plan;
    const uint32_t t = motion->frame++;
    if (t % 8 == 0 && !job_continues(job)) return false;
    pose->by_columns = plan->by_columns;
    pose->time = (Scope){
        .t = t, .key_time = motion->lap ? t % motion->lap : t, .count = 1, .kind = SPAN_OF_NOTHING};
    if (!drivers_at(plan->spec, &pose->time, pose->variables, job)) return false;

    RoadStep steps[SCROLL_PLANES] = {0};
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        if (!move_plane(motion, plane, pose, &steps[plane], job)) return false;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        pose->driven[plane] = motion->driven[plane];
        motion->driven[plane] += steps[plane].driven;
        motion->drifted[plane == PLANE_A ? PLANE_B : PLANE_A] += steps[plane].drifted;
    }
    return true;
}
