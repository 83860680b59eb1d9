#include "tests/vdpmodel/vdp/support/stage.h"

#include <string.h>

Stage *fresh_stage(void) {
    static const uint8_t registers[] = {
        [REG_MODE_1] = 0x04,
        [REG_MODE_2] = 0x54,
        [REG_PLANE_A] = TABLE_A >> 10,
        [REG_WINDOW] = TABLE_WINDOW >> 10,
        [REG_PLANE_B] = TABLE_B >> 13,
        [REG_SPRITES] = TABLE_SPRITES >> 9,
        [REG_BACKDROP] = BACKDROP,
        [REG_MODE_4] = 0x81,
        [REG_HSCROLL] = TABLE_HSCROLL >> 10,
        [REG_STEP] = 2,
        [REG_PLANE_SIZE] = 0x01,
    };
    static Stage stage;
    vdp_reset(&stage.vdp, false);
    for (unsigned i = 0; i < sizeof registers; i++)
        vdp_write_control(&stage.vdp, (uint16_t)(0x8000 | i << 8 | registers[i]));
    for (size_t tile = 1; tile < 16; tile++)
        memset(stage.vdp.vram + 32 * tile, (int)tile * 0x11, 32);
    return &stage;
}

void put_word(Stage *stage, VdpMemory memory, unsigned address, unsigned word) {
    vdp_write_words(&stage->vdp, memory, (uint16_t)address, 2, &(uint16_t){(uint16_t)word}, 1);
}

void put_cell(Stage *stage, unsigned table, unsigned column, unsigned row, unsigned name) {
    put_word(stage, VDP_VRAM, table + 128 * row + 2 * column, name);
}

void put_sprite(Stage *stage, unsigned index, int x, int y, unsigned cells, unsigned name) {
    const unsigned entry = TABLE_SPRITES + 8 * index;
    if (index) put_word(stage, VDP_VRAM, entry - 6, stage->vdp.vram[entry - 6] * 256U + index);
    put_word(stage, VDP_VRAM, entry, (unsigned)(y + 128));
    put_word(stage, VDP_VRAM, entry + 2, (cells - 1) << 10);
    put_word(stage, VDP_VRAM, entry + 4, name);
    put_word(stage, VDP_VRAM, entry + 6, (unsigned)(x + 128));
}

void draw_view(Stage *stage, View view) {
    vdp_begin_frame(&stage->vdp, &stage->frame, NEED_PICTURE, view);
    vdp_end_frame(&stage->vdp);
}

uint8_t pixel_at(const Stage *stage, unsigned x, unsigned y) {
    return stage->frame.pixels[y * stage->frame.width + x];
}

uint8_t shown_at(Stage *stage, unsigned x, unsigned y) {
    draw_view(stage, VIEW_SCREEN);
    return pixel_at(stage, x, y);
}
