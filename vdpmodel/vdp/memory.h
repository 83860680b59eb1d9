/* VRAM, CRAM and VSRAM, as the VDP's other blocks reach them. */
#pragma once

#include "vdpmodel/vdp/vdp.h"

enum { CRAM_BITS = 0x0EEE, VSRAM_BITS = 0x07FF };

static inline uint16_t word_at(const uint8_t *bytes) {
    return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

/* Which word of CRAM or VSRAM an address names. */
static inline unsigned word_index(uint16_t address) {
    return address / 2U % 64;
}

void vdp_store_word(Vdp *vdp, VdpMemory memory, uint16_t address, uint16_t word);
void vdp_store_byte(Vdp *vdp, uint16_t address, uint8_t byte);

/* Follows a direct store to VRAM, which must not run past its end. */
void vdp_note_stored(Vdp *vdp, unsigned address, unsigned size);
