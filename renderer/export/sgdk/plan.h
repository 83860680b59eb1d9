/* Decides how an SGDK project plays: by code that a person would write and SGDK's DMA queue where a
 * console has the time for those, or else by following the beam, as a cartridge does. */
#pragma once

#include "renderer/analysis/budget.h"
#include "renderer/export/sgdk/tracks.h"

typedef struct {
    FrameWatcher watcher;
    const Budget *budget;
    ScrollTrack tracks[TRACKS];
    /* The most that any frame has of each, scrolling aside. */
    uint32_t transfers, blank_ticks;
    uint32_t vscroll_lines, color_lines;
    unsigned purposes; /* a bit for each WritePurpose that a frame has, scrolling aside */
} ProjectPlan;

/* Give its `watcher` and `budget` to recording_make. NULL where the job cannot afford it. */
ProjectPlan *plan_new(const SceneFacts *facts, const Budget *budget, Job *job);
void plan_free(ProjectPlan *plan);

/* These are for when it has seen every frame. */
bool plan_split_tracks(ProjectPlan *plan, Job *job);
bool plan_leaves_time_for_code(const ProjectPlan *plan);
size_t plan_table_bytes(const ProjectPlan *plan);
