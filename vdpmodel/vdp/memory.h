/* VRAM, CRAM and VSRAM, as the VDP's other blocks reach them. */
#pragma once

#include "vdpmodel/vdp/registers.h"

#include <string.h>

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

/* The planes' part of vdp_note_stored. */
static inline void vdp_note_cells_stored(Vdp *vdp, unsigned address, unsigned size) {
    PlaneCaches *planes = &vdp->planes;
    if (address < planes->stored_first) planes->stored_first = address;
    if (address + size > planes->stored_end) planes->stored_end = address + size;
}

/* Follows a direct store to VRAM, which must not run past its end. */
static inline void vdp_note_stored(Vdp *vdp, unsigned address, unsigned size) {
    const unsigned table = vdp_sprite_table(vdp);
    const unsigned table_end =
        table + (vdp_is_h40(vdp) ? SPRITE_TABLE_BYTES : SPRITE_TABLE_BYTES / 2);
    vdp_note_cells_stored(vdp, address, size);
    if (address + size <= table || address >= table_end) return;
    const unsigned first = address > table ? address : table;
    const unsigned end = address + size < table_end ? address + size : table_end;
    uint8_t *copy = vdp->sprites.table_copy + (first - table);
    vdp->version += memcmp(copy, vdp->vram + first, end - first) != 0;
    memcpy(copy, vdp->vram + first, end - first);
    vdp->sprites.stale = true;
}

/* At an odd address, the word lands swapped. */
static inline void vdp_store_vram_word(Vdp *vdp, uint16_t address, uint16_t word) {
    vdp->version += vdp_read_word(vdp, VDP_VRAM, address) != word;
    vdp->vram[address] = (uint8_t)(word >> 8);
    vdp->vram[address ^ 1] = (uint8_t)word;
    vdp_note_stored(vdp, address & ~1U, 2);
}
