/* What the ports and DMA need of each other. */
#pragma once

#include "vdpmodel/vdp/ports.h"

/* Starts a transfer of the length that the registers give. Returns `kind`. */
DmaKind vdp_dma_start(Vdp *vdp, DmaKind kind);

/* Passes a word through the FIFO to the commanded address, and steps that. */
void vdp_push_word(Vdp *vdp, uint16_t word);
