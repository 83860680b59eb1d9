#include "renderer/motion/drivers.h"

#include <sys/param.h>

static bool locate_camera(const Spec *spec, Scope *time, Job *job) {
    const CameraSpec *camera = &spec->camera;
    const double view[AXES] = {spec->screen.width, spec->screen.height};
    const double world[AXES] = {camera->world.width, camera->world.height};
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const Value *value = camera->follow.pointer ? &camera->follow.at[axis] : &camera->at[axis];
        double at = 0;
        if (!value_at(value, time, &at, job)) return false;
        if (camera->follow.pointer) at -= view[axis] / 2;
        if (camera->world.given) at = fmax(fmin(at, world[axis] - view[axis]), 0);
        if (!check_size(&at, time, POSITION_LIMIT, value->pointer, job)) return false;
        time->camera[axis] = whole_pixels(at);
    }
    return true;
}

static bool work_out_variables(const Spec *spec, bool using_camera, const Scope *time,
                               double *variables, Job *job) {
    for (size_t k = 0; k < spec->variables.count; k++) {
        const Variable *variable = &spec->variables.items[k];
        const unsigned uses = value_uses(&variable->value);
        if (uses & USES_SPAN || (bool)(uses & USES_CAMERA) != using_camera) continue;
        if (!value_at(&variable->value, time, &variables[k], job)) return false;
        if (variable->is_input) variables[k] = input_from(variable, variables[k]);
    }
    return true;
}

bool drivers_at(const Spec *spec, Scope *time, double variables[VARIABLES_MAX], Job *job) {
    time->variables = variables;
    return work_out_variables(spec, false, time, variables, job) &&
           locate_camera(spec, time, job) && work_out_variables(spec, true, time, variables, job);
}

bool lines_at(const Lines *lines, const Scope *time, Scope *span, Job *job) {
    int32_t ends[2] = {lines->first, lines->last};
    for (size_t k = 0; lines->moves && k < 2; k++) {
        double end = 0;
        if (!value_at(&lines->ends[k], time, &end, job) ||
            !check_size(&end, time, POSITION_LIMIT, lines->ends[k].pointer, job))
            return false;
        ends[k] = (int32_t)whole_pixels(end);
    }
    *span = *time;
    span->kind = SPAN_OF_LINES;
    span->first = MIN(MAX(ends[0], lines->first), lines->last + 1);
    const int32_t count = MAX(MIN(ends[1], lines->last) + 1 - span->first, 0);
    span->count = (size_t)count;
    span->before = span->first - ends[0];
    span->after = ends[1] + 1 - span->first - count;
    return true;
}
