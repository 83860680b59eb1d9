/* DMA in time. A transfer is carried out in parts, each as much as fits before its rate can change:
 * the rest of the vertical blank, or of the line. */
#pragma once

#include "vdpmodel/console/console.h"

/* VRAM is one byte wide; the other memories take a whole word in a slot. */
static inline unsigned transfer_slots_per_word(const Vdp *vdp) {
    enum { CODE_CRAM_OR_VSRAM = 0x06 };
    return vdp->ports.code & CODE_CRAM_OR_VSRAM ? 1 : 2;
}

/* How much this frame's vertical blank has room to send to VRAM. */
uint32_t transfer_vblank_bytes(const Console *console);

/* For the transfer that the VDP was just commanded to make. */
void transfer_start(Console *console, Ticks now);
/* Goes on from `transfer_end`. */
void transfer_next_part(Console *console);
