/* Decides how an SGDK project scrolls: by code that a person would write where a console has the
 * time and room for it, or else by replaying what changes, as a cartridge does. */
#pragma once

#include "renderer/export/cartridge.h"
#include "renderer/export/sgdk/tracks.h"

/* The library and its resources. */
enum { SGDK_OWN_BYTES = 64 << 10 };

#define SCROLL_PURPOSES (1U << WRITE_HSCROLL | 1U << WRITE_VSCROLL)

/* What the tightest frame has left over. */
typedef struct {
    int64_t blank_ticks, cycles;
    uint32_t cycles_frame;
} Slack;

typedef struct {
    FrameWatcher watcher;
    Budget budget;
    ScrollTrack tracks[TRACKS];
    bool scrolls_by_code;
    Slack replaying, without_scroll;
} Plan;

/* Refuses what export_rom refuses. */
Plan *plan_new(const Scene *scene, Job *job);
void plan_free(Plan *plan);
