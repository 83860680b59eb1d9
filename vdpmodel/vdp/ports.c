#include "vdpmodel/vdp/ports.h"

#include "vdpmodel/vdp/memory.h"
#include "vdpmodel/vdp/registers.h"

enum { LOW_ADDRESS = 0x3FFF };

static void take_first_word(Vdp *vdp, uint16_t word) {
    Ports *ports = &vdp->ports;
    /* A register write passes through the address and the code too. */
    ports->address = ports->address_top | (word & LOW_ADDRESS);
    ports->code = (uint8_t)((ports->code & 0x3C) | word >> 14);
    if (word >> 14 != 2) {
        ports->awaits_second_word = vdp_in_mode_5(vdp);
        return;
    }
    const unsigned number = word >> 8 & 0x1FU;
    if (vdp_in_mode_5(vdp) || number <= REG_HINT_RELOAD)
        vdp_write_register(vdp, number, (uint8_t)word);
}

static DmaKind start_dma(Vdp *vdp, DmaKind kind) {
    const uint16_t length = vdp_register_pair(vdp, REG_DMA_LENGTH);
    vdp->dma = (Dma){.kind = kind, .remaining = length ? length : 0x10000};
    return kind;
}

static DmaKind take_second_word(Vdp *vdp, uint16_t word) {
    Ports *ports = &vdp->ports;
    ports->awaits_second_word = false;
    ports->address_top = (uint16_t)(word << 14);
    ports->address = ports->address_top | (ports->address & LOW_ADDRESS);
    ports->code = (uint8_t)((ports->code & 0x03) | (word >> 2 & 0x3C));
    if (!(ports->code & CODE_DMA) || !vdp_allows_dma(vdp)) return DMA_NONE;
    switch (vdp->registers[REG_DMA_KIND] >> 6) {
    case 2: vdp->dma.awaits_fill_word = true; return DMA_NONE;
    case 3: return start_dma(vdp, DMA_COPY);
    default: return start_dma(vdp, DMA_FROM_BUS);
    }
}

DmaKind vdp_write_control(Vdp *vdp, uint16_t word) {
    vdp->sprites.flags_watched = true;
    if (vdp->ports.awaits_second_word) return take_second_word(vdp, word);
    take_first_word(vdp, word);
    return DMA_NONE;
}

inline void vdp_push_word(Vdp *vdp, uint16_t word) {
    const uint16_t address = vdp_pass_fifo(vdp, word);
    VdpMemory memory;
    if (vdp_writes_vram(vdp))
        vdp_store_vram_word(vdp, address, word);
    else if (vdp_write_target(vdp, &memory))
        vdp_store_word(vdp, memory, address, word);
}

DmaKind vdp_write_data(Vdp *vdp, uint16_t word) {
    vdp->ports.awaits_second_word = false;
    vdp_push_word(vdp, word);
    return vdp->dma.awaits_fill_word ? start_dma(vdp, DMA_FILL) : DMA_NONE;
}

/* Bits that a memory lacks are read from the FIFO. */
static uint16_t over_fifo(const Ports *ports, uint16_t word, uint16_t bits) {
    return (uint16_t)((word & bits) | (ports->fifo[ports->fifo_oldest] & ~bits));
}

static uint16_t commanded_word(const Vdp *vdp) {
    const Ports *ports = &vdp->ports;
    const unsigned index = word_index(ports->address);
    switch (ports->code & CODE_ACCESS) {
    case CODE_VRAM_READ: return word_at(vdp->vram + (ports->address & ~1U));
    case CODE_VRAM_BYTE_READ: return over_fifo(ports, vdp->vram[ports->address ^ 1], 0xFF);
    case CODE_CRAM_READ: return over_fifo(ports, vdp->cram[index], CRAM_BITS);
    case CODE_VSRAM_READ:
        return over_fifo(ports, vdp->vsram[index < VSRAM_ENTRIES ? index : 0], VSRAM_BITS);
    default: return 0; /* a console would hang */
    }
}

uint16_t vdp_read_data(Vdp *vdp) {
    const uint16_t word = commanded_word(vdp);
    vdp->ports.awaits_second_word = false;
    vdp_step_address(vdp);
    return word;
}
