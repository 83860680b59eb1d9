/* A VDP laid out for tests that name single cells and pixels. */
#pragma once

#include "vdpmodel/vdp/ports.h"
#include "vdpmodel/vdp/registers.h"

enum {
    TABLE_WINDOW = 0xB000,
    TABLE_A = 0xC000,
    TABLE_B = 0xE000,
    TABLE_HSCROLL = 0xA000,
    TABLE_SPRITES = 0xA400,
    BACKDROP = 0x20,
    HIGH = 0x8000,
    LINE_3 = 0x6000,
};

typedef struct {
    Vdp vdp;
    Frame frame;
} Stage;

/* H40, V28, empty 64x32 planes, and tiles 1 to 15 filled with that colour. Good until the next. */
Stage *fresh_stage(void);

void put_word(Stage *stage, VdpMemory memory, unsigned address, unsigned word);
void put_cell(Stage *stage, unsigned table, unsigned column, unsigned row, unsigned name);
/* One cell high, and linked from the entry before it. */
void put_sprite(Stage *stage, unsigned index, int x, int y, unsigned cells, unsigned name);

void draw_view(Stage *stage, View view);
uint8_t pixel_at(const Stage *stage, unsigned x, unsigned y);
/* Draws the screen first. */
uint8_t shown_at(Stage *stage, unsigned x, unsigned y);
