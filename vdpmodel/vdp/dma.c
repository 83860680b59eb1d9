/* Carries out the transfers that the ports start. */
#include "vdpmodel/vdp/memory.h"
#include "vdpmodel/vdp/ports.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>

static void set_register_pair(Vdp *vdp, unsigned low, uint32_t value) {
    vdp->registers[low] = (uint8_t)value;
    vdp->registers[low + 1] = (uint8_t)(value >> 8);
}

uint32_t vdp_dma_source(const Vdp *vdp) {
    return (vdp->registers[REG_DMA_KIND] & 0x7FU) << 17 |
           2U * vdp_register_pair(vdp, REG_DMA_SOURCE);
}

/* The source steps in every kind of transfer, even a fill. */
static void count_off(Vdp *vdp, uint32_t count) {
    vdp->dma.remaining -= count;
    set_register_pair(vdp, REG_DMA_LENGTH, vdp->dma.remaining);
    set_register_pair(vdp, REG_DMA_SOURCE, vdp_register_pair(vdp, REG_DMA_SOURCE) + count);
    if (!vdp->dma.remaining) vdp->dma.kind = DMA_NONE;
}

/* Whether `size` bytes, `step` at a time, make one aligned run of VRAM. */
static bool writes_one_run(const Vdp *vdp, unsigned step, uint32_t size) {
    const uint16_t address = vdp->ports.address;
    return vdp_writes_vram(vdp) && vdp->registers[REG_STEP] == step && address % 2 == 0 &&
           address + size <= VRAM_BYTES;
}

static void finish_run(Vdp *vdp, uint32_t size) {
    vdp_note_stored(vdp, vdp->ports.address, size);
    vdp->ports.address = (uint16_t)(vdp->ports.address + size);
}

void vdp_dma_feed(Vdp *vdp, const uint8_t *bytes, uint32_t count) {
    if (count > vdp->dma.remaining) count = vdp->dma.remaining;
    uint32_t done = 0;
    if (count > FIFO_ENTRIES && writes_one_run(vdp, 2, 2 * count)) {
        done = count - FIFO_ENTRIES; /* the last ones stay in the FIFO */
        vdp->version += memcmp(vdp->vram + vdp->ports.address, bytes, 2 * done) != 0;
        memcpy(vdp->vram + vdp->ports.address, bytes, 2 * done);
        finish_run(vdp, 2 * done);
    }
    for (; done < count; done++) vdp_push_word(vdp, word_at(bytes + 2 * done));
    count_off(vdp, count);
}

static void fill(Vdp *vdp, uint32_t count) {
    Ports *ports = &vdp->ports;
    const uint16_t newest = ports->fifo[(ports->fifo_oldest + FIFO_ENTRIES - 1) % FIFO_ENTRIES];
    const uint8_t byte = (uint8_t)(newest >> 8);
    VdpMemory memory;
    const bool stores = vdp_write_target(vdp, &memory);
    while (count) {
        const uint32_t room = VRAM_BYTES - (uint32_t)ports->address;
        const uint32_t run = (count < room ? count : room) & ~1U;
        if (run && writes_one_run(vdp, 1, run)) {
            vdp->version++;
            memset(vdp->vram + ports->address, byte, run);
            finish_run(vdp, run);
            count -= run;
            continue;
        }
        if (stores && memory == VDP_VRAM) {
            vdp_store_byte(vdp, ports->address ^ 1, byte);
        } else if (stores) {
            vdp_store_word(vdp, memory, ports->address, ports->fifo[ports->fifo_oldest]);
        }
        ports->address = (uint16_t)(ports->address + vdp->registers[REG_STEP]);
        count--;
    }
}

static void copy(Vdp *vdp, uint32_t count) {
    Ports *ports = &vdp->ports;
    for (uint16_t source = vdp_register_pair(vdp, REG_DMA_SOURCE); count; count--, source++) {
        vdp_store_byte(vdp, ports->address ^ 1, vdp->vram[source ^ 1]);
        ports->address = (uint16_t)(ports->address + vdp->registers[REG_STEP]);
    }
}

void vdp_dma_run(Vdp *vdp, uint32_t count) {
    if (count > vdp->dma.remaining) count = vdp->dma.remaining;
    if (!count) return;
    (vdp->dma.kind == DMA_FILL ? fill : copy)(vdp, count);
    count_off(vdp, count);
}
