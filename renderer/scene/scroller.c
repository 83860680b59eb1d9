#include "renderer/scene/scroller.h"

#include "renderer/motion/columns.h"
#include "renderer/scene/strips.h"
#include "support/vector.h"

#include <string.h>

void scroller_start(Scroller *scroller, const MotionPlan *plan, uint32_t lap, const World *worlds,
                    PlaneLayout layout) {
    const ScreenSpec *screen = &plan->spec->screen;
    *scroller = (Scroller){.motion = motion_start(plan, lap), .layout = layout};
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        scroller->views[plane] = (PlaneView){
            .world = &worlds[plane],
            .size = layout.size,
            .screen = {screen->width, screen->height},
            .wanted = scroller->pose.tracks[plane],
            .given = layout.relocated ? scroller->relocated[plane] : scroller->pose.tracks[plane],
            .bands = &scroller->pose.bands[plane],
        };
}

void scroller_free(Scroller *scroller) {
    motion_free(&scroller->motion);
}

bool scroller_next(Scroller *scroller, Job *job) {
    const Spec *spec = scroller->motion.plan->spec;
    if (!motion_next(&scroller->motion, &scroller->pose, job)) return false;
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        scroller->dropped[axis] =
            spec->mode[axis] != MODE_CHEAPEST &&
            pose_force_mode(&scroller->pose, axis, (Mode)spec->mode[axis], &spec->screen);
    column_bands_schedule(&scroller->pose, spec->screen.height);
    const bool any_line_may_differ =
        spec->mode[AXIS_X] == MODE_CHEAPEST || spec->mode[AXIS_X] == MODE_LINE;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        PlaneView *view = &scroller->views[plane];
        view->by_columns = scroller->pose.by_columns;
        if (!scroller->layout.relocated) continue;
        memcpy(view->given, view->wanted, sizeof scroller->relocated[plane]);
        scroller->crowded[plane] = !relocate_lines(view, any_line_may_differ);
    }
    return true;
}

VECTORISED static void interleave(uint16_t (*restrict pairs)[SCROLL_PLANES], const Track *a,
                                  const Track *b) {
    for (size_t k = 0; k < a->count; k++) {
        pairs[k][PLANE_A] = (uint16_t)a->at[k];
        pairs[k][PLANE_B] = (uint16_t)b->at[k];
    }
}

VECTORISED static void repeat(uint16_t (*pairs)[SCROLL_PLANES], size_t count, const Track *a,
                              const Track *b) {
    const uint16_t pair[SCROLL_PLANES] = {(uint16_t)a->at[0], (uint16_t)b->at[0]};
    for (size_t k = 0; k < count; k++) memcpy(pairs[k], pair, sizeof pair);
}

void scroller_describe(const Scroller *scroller, HscrollMode hscroll, VscrollMode vscroll,
                       FrameScroll *scroll) {
    const PlaneView *view = &scroller->views[PLANE_A];
    const Track *a = view->given, *b = scroller->views[PLANE_B].given;
    scroll->width = (uint16_t)view->screen[AXIS_X];
    scroll->height = (uint16_t)view->screen[AXIS_Y];
    scroll->hscroll_mode = hscroll;
    scroll->vscroll_mode = vscroll;
    scroll->columns_rewritten = view->bands->count + scroller->views[PLANE_B].bands->count > 0;
    interleave(scroll->hscroll, &a[AXIS_X], &b[AXIS_X]);
    interleave(view->by_columns ? scroll->column_vscroll : scroll->vscroll, &a[AXIS_Y], &b[AXIS_Y]);
    if (view->by_columns)
        repeat(scroll->vscroll, scroll->height, &a[AXIS_Y], &b[AXIS_Y]);
    else
        repeat(scroll->column_vscroll, SCREEN_MAX_COLUMNS, &a[AXIS_Y], &b[AXIS_Y]);
}
