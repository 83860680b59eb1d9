/* What a console can do in a frame, against what a scene asks of it. The cartridge's refusals and
 * the report's warnings both come from here. */
#pragma once

#include "renderer/analysis/recorder.h"
#include "renderer/analysis/transfers.h"

enum { NOWHERE = -1, ROM_MAX_BYTES = 4 << 20 };

/* The worst case of one resource, and the first place where it is met. */
typedef struct {
    uint32_t used, limit;
    int32_t frame, line; /* or NOWHERE */
} Peak;

static inline Peak peak_within(uint32_t limit) {
    return (Peak){0, limit, NOWHERE, NOWHERE};
}

static inline void peak_raise(Peak *peak, uint32_t used, uint32_t frame, int32_t line) {
    const bool earlier = used == peak->used && (int32_t)frame < peak->frame;
    if (used > peak->used || earlier) *peak = (Peak){used, peak->limit, (int32_t)frame, line};
}

typedef struct {
    const SceneFacts *facts;
    uint32_t blank_ticks;
    BlankLoad heaviest;
    BlankLoad dark_restart; /* all zero unless the jump to the first frame overruns the blank */
    Peak tiles;             /* the fixed ones, and the streamed ones on screen */
    /* The limit is what fits in the blank once that frame's transfers are set up. */
    Peak dma_bytes;
    Peak interrupts, interrupt_words, line_colors;
    Peak rom_bytes; /* its frame is the first that does not fit */
} Budget;

Budget budget_new(const SceneFacts *facts);

void budget_add_frame(Budget *budget, const LoopFrame *frame);
/* Only its transfers. */
void budget_add_blank(Budget *budget, const LoopFrame *frame);
/* The size of the ROM up to that frame. */
void budget_set_rom_bytes(Budget *budget, size_t bytes, uint32_t frame);

/* False where no cartridge can play the scene. Warns of a dark restart. */
bool budget_holds(const Budget *budget, Job *job);
/* The same findings, all as warnings. */
void budget_warn(const Budget *budget, Job *job);
/* Only that a frame sends more than its vertical blank carries, which no export can mend. */
void budget_warn_of_overrun(const Budget *budget, Job *job);
