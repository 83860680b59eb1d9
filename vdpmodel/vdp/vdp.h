/* The Mega Drive's video chip in mode 5, a line at a time.
 *
 * The caller owns the struct; nothing is allocated and a snapshot is a copy. To make a frame, call
 * vdp_begin_frame, then vdp_draw_lines until every line is done, then vdp_end_frame. Writes made
 * between two calls show from the next line drawn; those to the sprite table one line later, since
 * sprites are picked a line ahead. The CPU's way in is ports.h. */
#pragma once

#include "vdpmodel/vdp/frame.h"
#include "vdpmodel/vdp/state.h"

#include <stddef.h>

enum { VDP_REGISTERS = 24, VRAM_BYTES = 65536, VSRAM_ENTRIES = 40 };

typedef enum { VDP_VRAM, VDP_CRAM, VDP_VSRAM } VdpMemory;

/* The registers and memories may be read freely. Between frames they may also be stored to, but
 * for the sprite table, of which the chip copies what is written through it. */
typedef struct {
    uint8_t registers[VDP_REGISTERS];
    uint8_t vram[VRAM_BYTES];
    uint16_t cram[CRAM_ENTRIES];
    uint16_t vsram[VSRAM_ENTRIES];
    bool pal;
    bool odd_field;
    uint8_t hidden_layers; /* left out of pictures: a bit for VIEW_A, VIEW_B and VIEW_SPRITES */

    /* Steps whenever a write through the ports changes what pixels are made from. */
    uint64_t version;
    /* A promise that each Frame is zeroed, or as this VDP left it in the same view, and that only
     * the ports write to the VDP. Pixels that a frame already holds are then not drawn again. */
    bool keeps_frames;

    Ports ports;
    Dma dma;
    Scan scan;
    Sprites sprites;
    PlaneCaches planes;
    const struct Composer *composer;
    struct VdpObserver *observer; /* see observer.h; may be NULL */
    unsigned heard_events;        /* by it and those after it */
} Vdp;

void vdp_reset(Vdp *vdp, bool pal);
void vdp_write_register(Vdp *vdp, unsigned number, uint8_t value);

/* What a DMA transfer of these words leaves in memory, `step` bytes apart from `address` on. */
void vdp_write_words(Vdp *vdp, VdpMemory memory, uint16_t address, uint8_t step,
                     const uint16_t *words, size_t count);

static inline uint16_t vdp_read_word(const Vdp *vdp, VdpMemory memory, uint16_t address) {
    if (memory == VDP_VRAM) return (uint16_t)(vdp->vram[address] << 8 | vdp->vram[address ^ 1]);
    return memory == VDP_CRAM ? vdp->cram[address / 2 % CRAM_ENTRIES]
                              : vdp->vsram[address / 2 % VSRAM_ENTRIES];
}

/* `frame` may be NULL with NEED_NOTHING. It must live until vdp_end_frame. */
void vdp_begin_frame(Vdp *vdp, Frame *frame, FrameNeed need, View view);
/* Draws the lines not yet drawn that lie above line `end`. The registers as they are at line 0 give
 * the whole frame its width and height. */
void vdp_draw_lines(Vdp *vdp, unsigned end);
/* Only fixes the scroll values of those lines. That is enough before a write to VSRAM unless it
 * scrolls columns, and lets a raster effect's lines be drawn in one run. */
void vdp_latch_scroll(Vdp *vdp, unsigned end);
/* A word of CRAM or VSRAM that shows from `line` on. */
void vdp_write_from_line(Vdp *vdp, unsigned line, VdpMemory memory, uint8_t address, uint16_t word);
/* Draws what is left. */
void vdp_end_frame(Vdp *vdp);
