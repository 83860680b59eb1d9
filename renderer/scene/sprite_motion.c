#include "renderer/scene/sprite_motion.h"

/* A sprite's values for each of its copies. Positions and anchors are whole. */
typedef struct {
    Scope scope;
    double at[AXES][SPAN_MAX], anchor[AXES][SPAN_MAX], flip[AXES][SPAN_MAX];
    double step[SPAN_MAX], visible[SPAN_MAX];
    double ahead[SPAN_MAX], height[SPAN_MAX], crest[SPAN_MAX];
} CopyValues;

static bool lengths(const Value *value, const Scope *scope, double *results, Job *job) {
    return value_over_span(value, scope, results, job) &&
           check_size(results, scope, POSITION_LIMIT, value->pointer, job);
}

/* The place in `frames` that the holds have come to. */
static double step_by_time(const SpriteSpec *sprite, double t) {
    if (!sprite->holds) return t / sprite->hold;
    double lap = 0;
    for (size_t k = 0; k < sprite->frames.count; k++) lap += sprite->holds[k];
    size_t step = 0;
    for (int32_t rest = (int32_t)fmod(t, lap); rest >= sprite->holds[step]; step++)
        rest -= sprite->holds[step];
    return (double)step;
}

static bool evaluate(const SpriteSpec *sprite, const SpriteSheet *sheet, CopyValues *values,
                     Job *job) {
    const Scope *scope = &values->scope;
    const int32_t foot[AXES] = {sheet->pixels[AXIS_X] / 2, sheet->pixels[AXIS_Y] - 1};
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        double *at = values->at[axis], *anchor = values->anchor[axis];
        if (!lengths(&sprite->at[axis], scope, at, job) ||
            !lengths(&sprite->anchor[axis], scope, anchor, job) ||
            !value_over_span(&sprite->flip[axis], scope, values->flip[axis], job))
            return false;
        for (size_t i = 0; i < scope->count; i++) {
            /* Whole before it meets the camera, so the sprite keeps step with the planes. */
            at[i] = whole_pixels(at[i]);
            anchor[i] = sprite->anchor[axis].pointer ? whole_pixels(anchor[i]) : foot[axis];
            if (sprite->anchor[axis].pointer && values->flip[axis][i] != 0)
                anchor[i] = sheet->pixels[axis] - 1 - anchor[i];
        }
    }
    if (!value_over_span(&sprite->frame, scope, values->step, job)) return false;
    if (!sprite->frame.pointer)
        fill_span(values->step, scope->count, step_by_time(sprite, scope->t));
    return value_over_span(&sprite->visible, scope, values->visible, job);
}

static void follow_camera(CopyValues *values) {
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        for (size_t i = 0; i < values->scope.count; i++)
            values->at[axis][i] -= values->scope.camera[axis];
}

static void ride_plane(CopyValues *values, const Pose *pose, ScrollPlane plane) {
    for (size_t i = 0; i < values->scope.count; i++) {
        int64_t carried[AXES];
        for (Axis axis = AXIS_X; axis < AXES; axis++)
            carried[axis] = (int64_t)(values->at[axis][i] + values->anchor[axis][i]);
        pose_locate(pose, plane, carried);
        for (Axis axis = AXIS_X; axis < AXES; axis++)
            values->at[axis][i] = (double)carried[axis] - values->anchor[axis][i];
    }
}

static bool stand_on_road(CopyValues *values, const RoadPlaceSpec *place, const MotionPlan *plan,
                          const Pose *pose, Job *job) {
    const Scope *scope = &values->scope;
    const bool stays = place->distance.pointer;
    double *ahead = values->ahead, side[SPAN_MAX];
    if (!lengths(stays ? &place->distance : &place->ahead, scope, ahead, job) ||
        !lengths(&place->side, scope, side, job) ||
        !lengths(&place->height, scope, values->height, job))
        return false;
    for (size_t i = 0; i < scope->count; i++) {
        if (stays) ahead[i] -= pose->driven[place->plane];
        if (place->every > 0) ahead[i] -= place->every * floor(ahead[i] / place->every);
    }
    const RoadShape *road = &plan->roads[place->plane];
    RoadSpot spots[SPAN_MAX];
    if (!road_spots(road, &pose->time, ahead, side, scope->count, spots, job)) return false;

    /* The plane's effects shift its lines beyond what the road does. */
    const Track *shown = &pose->tracks[place->plane][AXIS_X];
    const bool shifted = plan->spec->planes[place->plane].effects.count > 0;
    double own[AXES][SPAN_MAX];
    if (shifted && !road_lines(road, &pose->time, 0, own[AXIS_X], own[AXIS_Y], &(RoadStep){0}, job))
        return false;
    for (size_t i = 0; i < scope->count; i++) {
        const RoadSpot *spot = &spots[i];
        values->visible[i] = values->visible[i] != 0 && spot->shows;
        if (!spot->shows) continue;
        const size_t line = (size_t)fmin(fmax(spot->y, 0), shown->count - 1);
        const double shift = shifted ? shown->at[line] - whole_pixels(own[AXIS_X][line]) : 0;
        values->at[AXIS_X][i] += whole_pixels(spot->x) + shift - values->anchor[AXIS_X][i];
        values->at[AXIS_Y][i] += spot->y - values->anchor[AXIS_Y][i];
        /* Ground that only begins under its foot hides nothing. */
        if (spot->crest < spot->y) values->crest[i] = spot->crest;
        if (!place->height.pointer) continue;
        values->height[i] = fmin(whole_pixels(values->height[i] * spot->scale + 0.5), INT16_MAX);
        if (values->height[i] < 1) values->visible[i] = 0;
    }
    return true;
}

static bool touches_screen(const CopyValues *values, size_t i, const SpriteSheet *sheet,
                           const ScreenSpec *screen) {
    const double x = values->at[AXIS_X][i], y = values->at[AXIS_Y][i];
    return x < screen->width && x > -sheet->pixels[AXIS_X] && y < values->crest[i] &&
           y > -sheet->pixels[AXIS_Y];
}

bool sprite_copies(const SpriteSpec *sprite, const SpriteSheet *sheet, const MotionPlan *plan,
                   const Pose *pose, SpriteCopies *copies, Job *job) {
    const ScreenSpec *screen = &plan->spec->screen;
    const size_t count = (size_t)sprite->count;
    CopyValues values;
    values.scope = pose->time;
    values.scope.kind = SPAN_OF_COPIES;
    values.scope.count = count;
    fill_span(values.ahead, count, 0);
    fill_span(values.height, count, 0);
    fill_span(values.crest, count, screen->height);
    if (!evaluate(sprite, sheet, &values, job)) return false;
    if (sprite->space == SPACE_WORLD) follow_camera(&values);
    if (sprite->ride != RIDES_NOTHING) ride_plane(&values, pose, (ScrollPlane)sprite->ride);
    if (sprite->road.pointer && !stand_on_road(&values, &sprite->road, plan, pose, job))
        return false;

    const int32_t steps = (int32_t)sprite_steps(sprite, sheet);
    copies->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (values.visible[i] == 0 || !touches_screen(&values, i, sheet, screen)) continue;
        const int32_t step = modulo((int32_t)fmod(whole_pixels(values.step[i]), steps), steps);
        copies->items[copies->count++] = (SpriteCopy){
            .at = {(int32_t)values.at[AXIS_X][i], (int32_t)values.at[AXIS_Y][i]},
            .picture = sprite->road.height.pointer ? 0 : sprite_step_picture(sprite, (size_t)step),
            .flip = {values.flip[AXIS_X][i] != 0, values.flip[AXIS_Y][i] != 0},
            .crest = (int32_t)values.crest[i],
            .ahead = values.ahead[i],
            .height = (int32_t)values.height[i],
        };
    }
    return true;
}
