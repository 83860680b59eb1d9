/* The parts of a live header, in the order in which they are written. */
#pragma once

#include "renderer/export/live/effects.h"
#include "renderer/export/live/live.h"
#include "renderer/scene/palette.h"
#include "renderer/scene/scene.h"

/* What the interrupt handler writes to VSRAM between lines. Its values lie in a page of the state,
 * of which there are two: one being shown, and one being made. */
typedef struct {
    Range lines;                 /* those with a vscroll of their own, where given */
    bool by_line[SCROLL_PLANES]; /* the planes that have such values, in this order in the page */
    /* By line: 0, or the plane whose columns are rewritten for it plus 1, and where they lie. */
    uint8_t band_plane[SCREEN_MAX_HEIGHT];
    int32_t band_at[SCREEN_MAX_HEIGHT];
    bool has_bands;
    int32_t page_words;
} RasterScroll;

typedef struct LiveParts {
    const SceneFacts *facts;
    Program *program;
    Formulas formulas;
    Routine step, send;
    Routine rewind; /* puts back what the handler changes; send calls it */
    RasterScroll raster;
    Buffer events; /* the handler's, as 16-bit words; see interrupts.h */
    Memo known_events;
    double interrupt_cycles;      /* in the worst frame */
    const LiveAddition *addition; /* NULL for a header alone */
    const RoadTerms *roads;       /* by plane, once the scroll values are written */
} LiveParts;

/* Returns the low bits of register 11. */
unsigned scroll_write(LiveParts *parts);
void colors_write(LiveParts *parts);
void tiles_write(LiveParts *parts);
