/* Plays a spec's camera, effects, roads and charts, a frame at a time. It needs no art. */
#pragma once

#include "renderer/motion/pose.h"
#include "renderer/source/lanes.h"
#include "renderer/source/road.h"

/* What is known before the first frame. */
typedef struct {
    const Spec *spec;
    bool by_columns;
    Mode finest[SCROLL_PLANES][AXES]; /* no frame needs a finer mode */
    double first_camera_x;
    size_t remembered; /* how many numbers its effects carry between frames */
    const Lanes *lanes[SCROLL_PLANES];
    RoadShape roads[SCROLL_PLANES];
} MotionPlan;

bool motion_plan(MotionPlan *plan, const Spec *spec, Arena *arena, Job *job);

typedef struct {
    const MotionPlan *plan;
    uint32_t frame; /* the next one */
    uint32_t lap;   /* keyframes and charts start again after this many frames; 0: never */
    double driven[SCROLL_PLANES], drifted[SCROLL_PLANES];
    double *travelled;
} Motion;

Motion motion_start(const MotionPlan *plan, uint32_t lap);
Motion motion_copy(const Motion *motion);
void motion_free(Motion *motion);

bool motion_next(Motion *motion, Pose *pose, Job *job);
