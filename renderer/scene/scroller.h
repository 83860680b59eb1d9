/* The scroll values that the VDP is given on each frame. */
#pragma once

#include "renderer/motion/motion.h"
#include "renderer/scene/strips.h"

/* How the worlds are laid into the planes. */
typedef struct {
    PlaneSize size;
    bool relocated; /* lines may be moved to other parts of the plane */
} PlaneLayout;

typedef struct {
    Motion motion;
    PlaneLayout layout;
    Pose pose;
    Track relocated[SCROLL_PLANES][AXES];
    PlaneView views[SCROLL_PLANES];
    bool crowded[SCROLL_PLANES]; /* relocation found no room on this frame */
    bool dropped[AXES];          /* a forced mode lost something on this frame */
} Scroller;

/* It points into itself, so it must stay where it is. */
void scroller_start(Scroller *scroller, const MotionPlan *plan, uint32_t lap, const World *worlds,
                    PlaneLayout layout);
void scroller_free(Scroller *scroller);
bool scroller_next(Scroller *scroller, Job *job);

/* The frame as the VDP sees it in those modes. */
void scroller_describe(const Scroller *scroller, HscrollMode hscroll, VscrollMode vscroll,
                       FrameScroll *scroll);
