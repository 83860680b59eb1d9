/* Finds scroll values that came too late for the top of a picture, but in time for the rest.
 *
 * A table for lines or tiles is torn where the beam crosses the code that writes it: of two
 * neighbours that change together, one shows in this picture and the other only in the next.
 * A value that all lines share is torn if its only write in a frame falls in the picture. A raster
 * effect writes it at least twice, or from the horizontal interrupt. */
#pragma once

#include "vdpmodel/vdp/observer.h"

typedef struct {
    unsigned line; /* the first with the other frame's values */
    uint32_t pc;
    bool vertical;
    ScrollPlane plane;
} Tear;

typedef struct {
    int32_t tick;
    unsigned line;
    bool is_set, late;
} TableChange;

typedef struct {
    uint8_t writes, writes_before; /* in this frame and the last, up to two */
    bool torn;
    Tear tear;
} SharedValue;

/* A zeroed one is ready. All of it is private. */
typedef struct {
    unsigned table;
    uint8_t hscroll[4 * SCREEN_MAX_HEIGHT]; /* as it was before the event at hand */
    uint16_t vsram[VSRAM_ENTRIES];
    TableChange last[SCROLL_PLANES];
    SharedValue shared[SCROLL_PLANES + VSRAM_ENTRIES]; /* the first hscroll entry, then VSRAM */
    bool torn;
    Tear tear;
} Tears;

void tears_begin_frame(Tears *tears, const Vdp *vdp);
/* For an EVENT_STORE or an EVENT_DMA_PART. */
void tears_see_stores(Tears *tears, const Vdp *vdp, const VdpEvent *event);
/* The frame's first tear, or NULL. */
const Tear *tears_end_frame(Tears *tears);
