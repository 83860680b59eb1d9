/* Plays a spec's camera, effects, roads and charts, a frame at a time. Of the art it needs only
 * the height. */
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
    int32_t art_rows[SCROLL_PLANES];  /* the ruler's, until motion_plan_art_rows */
    size_t remembered[SCROLL_PLANES]; /* how many numbers its effects carry between frames */
    const Lanes *lanes[SCROLL_PLANES];
    RoadShape roads[SCROLL_PLANES];
} MotionPlan;

bool motion_plan(MotionPlan *plan, const Spec *spec, Arena *arena, Job *job);

/* Gives the height of a plane's art, and refuses an effect on rows that it does not have, or whose
 * sums would not fit the job's memory. */
bool motion_plan_art_rows(MotionPlan *plan, ScrollPlane plane, int32_t rows, Job *job);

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
