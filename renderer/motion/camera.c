#include "renderer/motion/camera.h"

bool camera_locate(const Spec *spec, Scope *time, Job *job) {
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
