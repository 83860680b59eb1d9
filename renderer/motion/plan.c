#include "renderer/motion/camera.h"
#include "renderer/motion/effect.h"
#include "renderer/motion/motion.h"

#include <sys/param.h>

static Mode finest_mode(const EffectSpec *effect, Axis axis, const ScreenSpec *screen) {
    const Scope span = effect_span(effect, axis);
    if (span.kind == SPAN_OF_COLUMNS) return MODE_BLOCKS;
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
        if (effect_remembers(effect)) plan->remembered += effect_span(effect, effect->axis).count;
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
    *plan = (MotionPlan){.spec = spec};
    Scope start = {.count = 1, .kind = SPAN_OF_NOTHING};
    if (!camera_locate(spec, &start, job)) return false;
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
