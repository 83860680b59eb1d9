/* What a game would write to the VDP for one frame. */
#pragma once

#include "vdpmodel/vdp/vdp.h"

typedef enum {
    WRITE_HSCROLL,
    WRITE_VSCROLL,
    WRITE_PALETTE,
    WRITE_SPRITES,
    WRITE_CELLS, /* streamed name-table words */
    WRITE_TILES, /* streamed and animated tiles */
} WritePurpose;

/* One transfer in the vertical blank. No two of a frame overlap. */
typedef struct {
    WritePurpose purpose;
    VdpMemory memory;
    uint16_t address;
    uint8_t step; /* bytes from one word to the next */
    uint16_t count;
    const uint16_t *words;
} BlockWrite;

/* One word of CRAM or VSRAM that shows from `line` on, which is 1 or more. It is written in the
 * horizontal blank before that. A run of one plane's columns instead follows the beam along the
 * line above, which leaves no time for colours on either line. */
typedef struct {
    uint8_t line;
    VdpMemory memory;
    uint8_t address;
    uint16_t word;
} LineWrite;

typedef struct {
    const BlockWrite *blocks;
    size_t block_count;
    const LineWrite *lines; /* in order of line */
    size_t line_count;
    uint32_t streamed_tiles; /* how many the frame keeps in VRAM, beside the fixed ones */
} FrameWrites;

void frame_writes_play_blank(const FrameWrites *writes, Vdp *vdp);
/* Draws the frame, writing between its lines. `frame`, `need` and `view` are vdp_begin_frame's. */
void frame_writes_play_lines(const FrameWrites *writes, Vdp *vdp, Frame *frame, FrameNeed need,
                             View view);
