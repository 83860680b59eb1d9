/* Something that happened to the VDP, or to the processor that drives it, at a place in a frame. */
#pragma once

#include "vdpmodel/vdp/timing.h"
#include "vdpmodel/vdp/vdp.h"

typedef enum {
    EVENT_REGISTER, /* `value` was written to register `address` */
    /* `value` went through the data port, and leaves the FIFO at `end_tick`. This is for CRAM,
     * VSRAM, the hscroll table and the sprite table. */
    EVENT_STORE,
    EVENT_TILE_STORE, /* the same for tiles and name tables, which may take thousands a frame */
    EVENT_DMA,        /* a transfer was started; its parts follow, perhaps into later frames */
    EVENT_DMA_PART,
    EVENT_HINT, /* was taken; `pc` is where it interrupted */
    EVENT_VINT,
    EVENT_WORK, /* what the 68000 did until `end_tick`. These cover the frame, in their own order */
    EVENT_WAIT,
    EVENT_LAG, /* the frame ends with the main loop still at work */
    /* The frame's first sprite to lose visible pixels to a line's limits. It is entry `address`,
     * on a line that has `count` sprites and `value` pixels of them. */
    EVENT_SPRITE_DROPPED,
    EVENT_KINDS,
} EventKind;

/* One that stores is told once it has. */
typedef struct {
    EventKind kind;
    int32_t tick, end_tick; /* from the start of line 0, so negative in the vertical blank */
    uint32_t pc;
    bool in_hint; /* for a store or a part: whether the horizontal interrupt's handler made it */

    VdpMemory memory;
    uint16_t address, value; /* a fill's value is its word */
    uint8_t step;
    DmaKind transfer;
    uint32_t count; /* of words; of bytes for a fill or a copy */
    uint32_t source;
} VdpEvent;

static inline int event_line(int32_t tick) {
    return (tick < 0 ? tick - (LINE_TICKS - 1) : tick) / LINE_TICKS;
}

static inline unsigned event_ticks_across(int32_t tick) {
    return (unsigned)(tick - event_line(tick) * LINE_TICKS);
}

/* Whether a store or a part may have reached into that much of VRAM. */
static inline bool event_reaches(const VdpEvent *event, unsigned address, unsigned size) {
    return event->memory == VDP_VRAM &&
           ((uint16_t)(event->address - address) < size ||
            (uint16_t)(address - event->address) < event->count * event->step);
}

static inline uint32_t event_bytes(const VdpEvent *event) {
    return event->transfer == DMA_FILL || event->transfer == DMA_COPY ? event->count
                                                                      : 2 * event->count;
}
