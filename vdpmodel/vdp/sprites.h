/* Which sprites each line shows, and the two flags that they raise. */
#pragma once

#include "vdpmodel/vdp/memory.h"

/* The words of an entry that are read from VRAM, by their offset. */
typedef enum { SPRITE_NAME = 4, SPRITE_X = 6 } SpriteWord;

static inline uint16_t vdp_sprite_word(const Vdp *vdp, unsigned entry, SpriteWord word) {
    return word_at(vdp->vram + (uint16_t)(vdp_sprite_table(vdp) + entry * SPRITE_ENTRY_BYTES) +
                   word);
}

static inline unsigned vdp_sprite_link(const Vdp *vdp, unsigned entry) {
    return vdp->sprites.table_copy[entry * SPRITE_ENTRY_BYTES + 3] & 0x7FU;
}

/* Call it for each shown line, in order. The result is good until the next call. */
const SpriteLine *vdp_scan_sprites(Vdp *vdp, unsigned line);
