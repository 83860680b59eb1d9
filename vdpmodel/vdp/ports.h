/* The VDP as a CPU sees it: the control and data ports, and DMA. There is no time here. The caller
 * draws the lines that are due before each access, and carries out a transfer at its own pace. */
#pragma once

#include "vdpmodel/vdp/memory.h"

#include <endian.h>

enum {
    STATUS_PAL = 0x01,
    STATUS_DMA_BUSY = 0x02,
    STATUS_ODD_FIELD = 0x10,
    STATUS_SPRITE_COLLISION = 0x20,
    STATUS_SPRITE_OVERFLOW = 0x40,
};

enum {
    CODE_VRAM_READ = 0x0,
    CODE_VRAM_WRITE = 0x1,
    CODE_CRAM_WRITE = 0x3,
    CODE_VSRAM_READ = 0x4,
    CODE_VSRAM_WRITE = 0x5,
    CODE_CRAM_READ = 0x8,
    CODE_VRAM_BYTE_READ = 0xC,
    CODE_WRITES = 0x01,
    CODE_ACCESS = 0x0F,
    CODE_DMA = 0x20,
};

/* Each returns the transfer that the write starts, mostly DMA_NONE. It stays in `vdp->dma` until
 * all that remains of it is carried out. */
DmaKind vdp_write_control(Vdp *vdp, uint16_t word);
DmaKind vdp_write_data(Vdp *vdp, uint16_t word);

uint16_t vdp_read_data(Vdp *vdp);

/* The STATUS_ bits above. */
static inline uint16_t vdp_status(const Vdp *vdp) {
    const bool busy = vdp->dma.kind != DMA_NONE || vdp->dma.awaits_fill_word;
    const int status = (vdp->pal ? STATUS_PAL : 0) | (busy ? STATUS_DMA_BUSY : 0) |
                       (vdp->odd_field ? STATUS_ODD_FIELD : 0) |
                       (vdp->sprites.collision ? STATUS_SPRITE_COLLISION : 0) |
                       (vdp->sprites.overflow ? STATUS_SPRITE_OVERFLOW : 0);
    return (uint16_t)status;
}

/* Reading them clears the sprite flags and drops half a command. */
static inline uint16_t vdp_read_status(Vdp *vdp) {
    const uint16_t status = vdp_status(vdp);
    vdp->sprites.collision = vdp->sprites.overflow = false;
    vdp->ports.awaits_second_word = false;
    return status;
}

/* Whether two sprites may share a line still to be drawn above `end`, as both flags require. */
static inline bool vdp_sprites_may_meet(const Vdp *vdp, unsigned end) {
    const Sprites *sprites = &vdp->sprites;
    return !sprites->count || sprites->stale ||
           (end > sprites->shared_first && vdp->scan.line < sprites->shared_end);
}

/* The sprite flags that are set, or that the lines still to be drawn above `end` might set. */
uint16_t vdp_possible_sprite_flags(const Vdp *vdp, unsigned end);

static inline bool vdp_writes_vram(const Vdp *vdp) {
    return (vdp->ports.code & CODE_ACCESS) == CODE_VRAM_WRITE;
}

/* Where data writes go. False under a code that stores nothing. */
static inline bool vdp_write_target(const Vdp *vdp, VdpMemory *memory) {
    switch (vdp->ports.code & CODE_ACCESS) {
    case CODE_VRAM_WRITE: *memory = VDP_VRAM; return true;
    case CODE_CRAM_WRITE: *memory = VDP_CRAM; return true;
    case CODE_VSRAM_WRITE: *memory = VDP_VSRAM; return true;
    default: return false;
    }
}

static inline void vdp_step_address(Vdp *vdp) {
    vdp->ports.address = (uint16_t)(vdp->ports.address + vdp->registers[REG_STEP]);
}

static inline void vdp_fill_fifo(Ports *ports, uint16_t word) {
    ports->fifo[ports->fifo_oldest] = word;
    ports->fifo_oldest = (ports->fifo_oldest + 1U) % FIFO_ENTRIES;
}

/* Returns the address that the word goes to, and steps that. */
static inline uint16_t vdp_pass_fifo(Vdp *vdp, uint16_t word) {
    const uint16_t address = vdp->ports.address;
    vdp_fill_fifo(&vdp->ports, word);
    vdp_step_address(vdp);
    return address;
}

/* vdp_write_data, where it is known to write VRAM and to start no fill. */
static inline void vdp_write_vram_data(Vdp *vdp, uint16_t word) {
    vdp->ports.awaits_second_word = false;
    vdp_store_vram_word(vdp, vdp_pass_fifo(vdp, word), word);
}

/* Whether the next two words would make one row of a tile. */
static inline bool vdp_is_at_tile_row(const Vdp *vdp) {
    return vdp->registers[REG_STEP] == 2 && vdp->ports.address % TILE_ROW_BYTES == 0;
}

/* vdp_write_vram_data for two such words, outside the sprite table. */
static inline void vdp_write_tile_row(Vdp *vdp, uint32_t words) {
    const uint16_t address = vdp->ports.address;
    vdp->ports.awaits_second_word = false;
    vdp->ports.address = (uint16_t)(address + TILE_ROW_BYTES);
    vdp_fill_fifo(&vdp->ports, (uint16_t)(words >> 16));
    vdp_fill_fifo(&vdp->ports, (uint16_t)words);
    const uint32_t row = htobe32(words);
    if (memcmp(vdp->vram + address, &row, sizeof row) == 0) return;
    memcpy(vdp->vram + address, &row, sizeof row);
    vdp->version++;
    vdp_note_cells_stored(vdp, address, sizeof row);
}

/* Passes a word through the FIFO to the commanded address, and steps that. */
void vdp_push_word(Vdp *vdp, uint16_t word);

/* A transfer's length or source, which takes two registers. */
static inline uint16_t vdp_register_pair(const Vdp *vdp, unsigned low) {
    return (uint16_t)(vdp->registers[low] | vdp->registers[low + 1] << 8);
}

/* The 68000 address of a DMA_FROM_BUS's next word. It wraps within its 128 KB block. */
uint32_t vdp_dma_source(const Vdp *vdp);
/* Carries out `count` words of a DMA_FROM_BUS, at most what remains, from big-endian bytes. */
void vdp_dma_feed(Vdp *vdp, const uint8_t *bytes, uint32_t count);
/* Carries out `count` bytes of a DMA_FILL or DMA_COPY, at most what remains. */
void vdp_dma_run(Vdp *vdp, uint32_t count);
