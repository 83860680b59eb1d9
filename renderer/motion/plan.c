#include "renderer/motion/drivers.h"
#include "renderer/motion/effect.h"
#include "renderer/motion/motion.h"
#include "renderer/source/ruler.h"

#include <sys/param.h>

static Mode finest_mode(const EffectSpec *effect, Axis axis, const ScreenSpec *screen) {
    const Scope span = effect_span(effect, axis);
    if (span.kind == SPAN_OF_COLUMNS) return MODE_BLOCKS;
    if (effect_wanders(effect)) return MODE_LINE;
    if (effect->uniform && span.count == (size_t)screen->height) return MODE_PLANE;
    const bool whole_rows = span.first % 8 == 0 && span.count % 8 == 0;
    return axis == AXIS_X && effect->uniform && whole_rows ? MODE_BLOCKS : MODE_LINE;
}

/* The first thing in the spec that sets vscroll by columns, and the first that does by lines. */
typedef struct {
    const char *columns, *lines;
} Needs;

static void plan_effects(MotionPlan *plan, ScrollPlane index, Needs *vertical) {
    const PlaneSpec *plane = &plan->spec->planes[index];
    for (size_t k = 0; k < plane->effects.count; k++) {
        const EffectSpec *effect = &plane->effects.items[k];
        plan->remembered[index] += travel_count(effect);
        for (Axis axis = AXIS_X; axis < AXES; axis++) {
            if (!effect_moves_along(effect, axis)) continue;
            const Mode mode = finest_mode(effect, axis, &plan->spec->screen);
            plan->finest[index][axis] = MAX(plan->finest[index][axis], mode);
            if (axis == AXIS_X) continue;
            if (mode == MODE_BLOCKS && !vertical->columns) vertical->columns = effect->pointer;
            /* Lines that move alike can be a band of columns. */
            if (mode == MODE_LINE && !effect->uniform && !vertical->lines)
                vertical->lines = effect->pointer;
        }
    }
}

static bool plan_columns(MotionPlan *plan, const Needs *vertical, Job *job) {
    plan->by_columns = vertical->columns != NULL;
    if (!plan->by_columns) return true;
    for (ScrollPlane index = PLANE_A; index < SCROLL_PLANES; index++)
        plan->finest[index][AXIS_Y] = MIN(plan->finest[index][AXIS_Y], MODE_BLOCKS);
    if (!vertical->lines && plan->spec->mode[AXIS_Y] != MODE_LINE) return true;
    return job_refuse(job, vertical->lines ? vertical->lines : "/vscroll",
                      "This sets vscroll line by line, but %s sets it by columns, and the VDP has "
                      "one mode for both planes. Keep one, or move all its lines alike.",
                      vertical->columns);
}

bool motion_plan(MotionPlan *plan, const Spec *spec, Arena *arena, Job *job) {
    *plan = (MotionPlan){.spec = spec, .art_rows = {RULER_HEIGHT, RULER_HEIGHT}};
    double variables[VARIABLES_MAX];
    Scope start = {.count = 1, .kind = SPAN_OF_NOTHING};
    if (!drivers_at(spec, &start, variables, job)) return false;
    plan->first_camera_x = start.camera[AXIS_X];
    Needs vertical = {0};
    for (ScrollPlane index = PLANE_A; index < SCROLL_PLANES; index++) {
        const PlaneSpec *plane = &spec->planes[index];
        if (plane->source == SOURCE_ROAD) {
            if (!road_shape(&plane->road, &spec->screen, &start, &plan->roads[index], job))
                return false;
            plan->finest[index][AXIS_X] = plan->finest[index][AXIS_Y] = MODE_LINE;
            vertical.lines = plane->road.pointer;
        }
        if (plane->source == SOURCE_LANES) {
            plan->lanes[index] =
                lanes_open(&plane->lanes, spec->screen.region == TV_PAL, arena, job);
            if (!plan->lanes[index]) return false;
        }
        plan_effects(plan, index, &vertical);
    }
    return plan_columns(plan, &vertical, job);
}

bool motion_plan_art_rows(MotionPlan *plan, ScrollPlane plane, int32_t rows, Job *job) {
    const PlaneSpec *spec = &plan->spec->planes[plane];
    plan->art_rows[plane] = rows;
    for (size_t k = 0; k < spec->effects.count; k++) {
        const EffectSpec *effect = &spec->effects.items[k];
        if (effect->rows.given && effect->rows.last >= rows)
            return job_refuse(job, effect->pointer,
                              "\"rows\" ends on %d, but the art's rows go from 0 to %d.",
                              effect->rows.last, rows - 1);
    }
    return job_affords(job, plan->remembered[plane], sizeof(double));
}
