/* Live code: one C header that works an effect out on the console, from a game's camera and inputs.
 * docs/live.md is its manual. */
#pragma once

#include "renderer/export/export.h"

/* Estimates, for the worst frame. */
typedef struct {
    uint32_t step_cycles, send_cycles, interrupt_cycles; /* the 68000's */
    uint32_t frame_cycles, blank_cycles;                 /* what it has */
    uint32_t rom_bytes, ram_bytes;
} LiveCost;

enum { LIVE_LINE_CYCLES = 488 };

/* `out` may be NULL where only the cost is wanted. Refuses what a 68000 cannot follow. */
bool export_live(const Scene *scene, ExportLabel label, Buffer *out, LiveCost *cost, Job *job);

/* What a project adds to its header. The cost then counts all that `write` spends. */
struct LiveParts;
typedef struct LiveAddition {
    void (*write)(const struct LiveAddition *addition, struct LiveParts *parts);
    bool leaves[SCROLL_PLANES]; /* the planes that the project scrolls itself */
    bool leaves_colors;
    Mode hscroll_mode;     /* no coarser than live_mode's */
    unsigned most_percent; /* of a frame */
} LiveAddition;

Mode live_mode(const MotionPlan *plan, Axis axis);
bool export_live_with(const Scene *scene, ExportLabel label, const LiveAddition *addition,
                      Buffer *out, LiveCost *cost, Job *job);
