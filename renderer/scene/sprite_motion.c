#include "renderer/scene/sprite_motion.h"

static uint32_t picture_at(const SpriteSpec *sprite, const SpriteSheet *sheet, double place) {
    const int32_t count = (int32_t)(sprite->frames.count ? sprite->frames.count : sheet->pictures);
    const int32_t index = modulo((int32_t)fmod(whole_pixels(place), count), count);
    return (uint32_t)(sprite->frames.count ? sprite->frames.items[index] : index);
}

bool sprite_copies(const SpriteSpec *sprite, const SpriteSheet *sheet, const ScreenSpec *screen,
                   const Scope *time, SpriteCopies *copies, Job *job) {
    Scope scope = *time;
    scope.kind = SPAN_OF_COPIES;
    scope.count = (size_t)sprite->count;
    double at[AXES][SPAN_MAX], flip[AXES][SPAN_MAX], place[SPAN_MAX], visible[SPAN_MAX];
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        if (!value_over_span(&sprite->at[axis], &scope, at[axis], job) ||
            !check_size(at[axis], &scope, POSITION_LIMIT, sprite->at[axis].pointer, job) ||
            !value_over_span(&sprite->flip[axis], &scope, flip[axis], job))
            return false;
    if (!value_over_span(&sprite->frame, &scope, place, job) ||
        !value_over_span(&sprite->visible, &scope, visible, job))
        return false;
    if (!sprite->frame.pointer) fill_span(place, scope.count, time->t / sprite->hold);

    const int32_t view[AXES] = {screen->width, screen->height};
    copies->count = 0;
    for (size_t i = 0; i < scope.count; i++) {
        SpriteCopy copy = {.picture = picture_at(sprite, sheet, place[i])};
        bool shows = visible[i] != 0;
        for (Axis axis = AXIS_X; axis < AXES; axis++) {
            /* Both are whole before they meet, so the sprite keeps step with the planes. */
            copy.at[axis] = (int32_t)(whole_pixels(at[axis][i]) -
                                      (sprite->space == SPACE_WORLD ? time->camera[axis] : 0));
            copy.flip[axis] = flip[axis][i] != 0;
            shows &=
                copy.at[axis] < view[axis] && copy.at[axis] > -8 * (int32_t)sheet->picture[axis];
        }
        if (shows) copies->items[copies->count++] = copy;
    }
    return true;
}
