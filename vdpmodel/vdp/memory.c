#include "vdpmodel/vdp/memory.h"

void vdp_store_byte(Vdp *vdp, uint16_t address, uint8_t byte) {
    vdp->version += vdp->vram[address] != byte;
    vdp->vram[address] = byte;
    vdp_note_stored(vdp, address, 1);
}

void vdp_store_word(Vdp *vdp, VdpMemory memory, uint16_t address, uint16_t word) {
    switch (memory) {
    case VDP_VRAM: vdp_store_vram_word(vdp, address, word); break;
    case VDP_CRAM: vdp->cram[word_index(address)] = word & CRAM_BITS; break;
    case VDP_VSRAM:
        if (word_index(address) >= VSRAM_ENTRIES) break;
        vdp->version += vdp->vsram[word_index(address)] != word;
        /* The unused top bits are kept so that tables show -1 as it was written. */
        vdp->vsram[word_index(address)] = word;
        break;
    }
}

/* The sprite cache hears only of the bytes that are stored, and not of those between them. */
static bool stores_as_one(const Vdp *vdp, unsigned address, unsigned step, size_t size) {
    const unsigned table = vdp_sprite_table(vdp);
    const bool by_sprites = address < table + SPRITE_TABLE_BYTES && address + size > table;
    return (address | step) % 2 == 0 && address + size <= VRAM_BYTES && (step == 2 || !by_sprites);
}

void vdp_write_words(Vdp *vdp, VdpMemory memory, uint16_t address, uint8_t step,
                     const uint16_t *words, size_t count) {
    const size_t size = (count - 1) * step + 2;
    if (memory == VDP_VRAM && count && stores_as_one(vdp, address, step, size)) {
        uint8_t *bytes = vdp->vram + address;
        for (size_t i = 0; i < count; i++, bytes += step) {
            const uint16_t word = words[i];
            bytes[0] = (uint8_t)(word >> 8);
            bytes[1] = (uint8_t)word;
        }
        vdp_note_stored(vdp, address, (unsigned)size);
        return;
    }
    for (size_t i = 0; i < count; i++)
        vdp_store_word(vdp, memory, (uint16_t)(address + i * step), words[i]);
}
