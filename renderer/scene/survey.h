/* Plays the whole animation ahead of time, to choose the planes' size and the scroll modes. */
#pragma once

#include "renderer/scene/scroller.h"

typedef struct {
    PlaneLayout layout;
    Mode modes[AXES];
    Area reach[SCROLL_PLANES]; /* all that any frame shows of a world that does not wrap */
    bool follows_formulas[SCROLL_PLANES];
} Survey;

bool survey_animation(Survey *survey, const MotionPlan *plan, uint32_t lap, const World *worlds,
                      uint32_t frames, Job *job);
