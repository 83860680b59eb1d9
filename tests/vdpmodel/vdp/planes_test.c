#include "tests/support/test.h"
#include "tests/vdpmodel/vdp/support/stage.h"

TEST(positive_scroll_moves_the_picture_right_and_up) {
    Stage *stage = fresh_stage();
    put_cell(stage, TABLE_B, 0, 2, 5);
    put_word(stage, VDP_VRAM, TABLE_HSCROLL + 2, 0xFC03); /* only ten bits count */
    put_word(stage, VDP_VSRAM, 2, 6);
    CHECK_EQUAL(shown_at(stage, 3, 10), 5);
    CHECK_EQUAL(pixel_at(stage, 2, 10), BACKDROP);
    CHECK_EQUAL(pixel_at(stage, 3, 9), BACKDROP);
}

TEST(each_hscroll_mode_reads_its_own_entries) {
    static const unsigned entry_of_line_13[] = {0, 5, 8, 13};
    static const HscrollMode reported[] = {HSCROLL_PLANE, HSCROLL_LINE, HSCROLL_TILE, HSCROLL_LINE};
    Stage *stage = fresh_stage();
    for (unsigned line = 0; line < 16; line++)
        put_word(stage, VDP_VRAM, TABLE_HSCROLL + 4 * line, 100 + line);
    for (uint8_t mode = 0; mode < 4; mode++) {
        vdp_write_register(&stage->vdp, REG_MODE_3, mode);
        vdp_begin_frame(&stage->vdp, &stage->frame, NEED_SCROLL, VIEW_SCREEN);
        vdp_end_frame(&stage->vdp);
        CHECK_EQUAL(stage->frame.scroll.hscroll[13][PLANE_A], 100 + entry_of_line_13[mode]);
        CHECK_EQUAL(stage->frame.scroll.hscroll_mode, reported[mode]);
    }
}

TEST(the_partial_column_takes_the_last_two_vscroll_words_anded_in_h40_and_0_in_h32) {
    Stage *stage = fresh_stage();
    for (unsigned row = 0; row < 8; row++) {
        put_cell(stage, TABLE_A, 63, row, 1 + row);
        put_cell(stage, TABLE_A, 0, row, 1 + row);
    }
    vdp_write_register(&stage->vdp, REG_MODE_3, 0x04);
    put_word(stage, VDP_VRAM, TABLE_HSCROLL, 4);
    put_word(stage, VDP_VSRAM, 0, 8 * 7);
    put_word(stage, VDP_VSRAM, 2 * 38, 8 * 6);
    put_word(stage, VDP_VSRAM, 2 * 39, 8 * 3);
    CHECK_EQUAL(shown_at(stage, 3, 0), 1 + 2);
    CHECK_EQUAL(pixel_at(stage, 4, 0), 1 + 7);
    CHECK_EQUAL(stage->frame.scroll.vscroll_mode, VSCROLL_COLUMN);
    CHECK_EQUAL(stage->frame.scroll.column_vscroll[19][PLANE_B], 8 * 3);
    vdp_write_register(&stage->vdp, REG_MODE_4, 0);
    CHECK_EQUAL(shown_at(stage, 3, 0), 1);
    CHECK_EQUAL(stage->frame.width, 256);
}

TEST(invalid_plane_sizes_repeat_rows) {
    Stage *stage = fresh_stage();
    put_cell(stage, TABLE_A, 0, 0, 1);
    put_cell(stage, TABLE_A, 0, 32, 2);
    vdp_write_register(&stage->vdp, REG_PLANE_SIZE, 0x02);
    CHECK_EQUAL(shown_at(stage, 256, 100), 1);
    put_word(stage, VDP_VSRAM, 0, 256);
    vdp_write_register(&stage->vdp, REG_PLANE_SIZE, 0x11);
    CHECK_EQUAL(shown_at(stage, 0, 0), 2);
    vdp_write_register(&stage->vdp, REG_PLANE_SIZE, 0x21);
    CHECK_EQUAL(shown_at(stage, 0, 0), 1);
    vdp_write_register(&stage->vdp, REG_PLANE_SIZE, 0x33); /* 8 KB hold only 128x32 */
    CHECK_EQUAL(shown_at(stage, 0, 0), 1);
}

TEST(the_window_hides_plane_a_even_where_transparent) {
    Stage *stage = fresh_stage();
    put_cell(stage, TABLE_WINDOW, 0, 0, 1);
    put_cell(stage, TABLE_A, 1, 0, 2);
    put_cell(stage, TABLE_A, 1, 1, 2);
    put_cell(stage, TABLE_B, 1, 0, 3);
    vdp_write_register(&stage->vdp, REG_WINDOW_Y, 1);
    CHECK_EQUAL(shown_at(stage, 0, 7), 1);
    CHECK_EQUAL(pixel_at(stage, 8, 7), 3);
    CHECK_EQUAL(pixel_at(stage, 8, 8), 2);
}

TEST(right_of_the_window_the_first_pixels_come_from_16_further_on) {
    Stage *stage = fresh_stage();
    for (unsigned column = 0; column < 8; column++) put_cell(stage, TABLE_A, column, 0, 1 + column);
    put_word(stage, VDP_VRAM, TABLE_HSCROLL, 5);
    CHECK_EQUAL(shown_at(stage, 20, 0), 2);
    vdp_write_register(&stage->vdp, REG_WINDOW_X, 1);
    CHECK_EQUAL(shown_at(stage, 20, 0), 4);
    CHECK_EQUAL(pixel_at(stage, 21, 0), 3);
}

TEST(interlace_mode_2_shows_alternate_rows_of_tall_tiles) {
    Stage *stage = fresh_stage();
    put_cell(stage, TABLE_A, 0, 0, 1); /* ordinary tiles 2 and 3 */
    put_word(stage, VDP_VRAM, 64 + 4, 0x9999);
    vdp_write_register(&stage->vdp, REG_MODE_4, 0x87);
    CHECK_EQUAL(shown_at(stage, 0, 0), 2);
    CHECK_EQUAL(pixel_at(stage, 0, 4), 3);
    CHECK(vdp_read_status(&stage->vdp) & STATUS_ODD_FIELD);
    CHECK_EQUAL(shown_at(stage, 0, 0), 9);
    CHECK_EQUAL(stage->frame.height, 224);
}

TEST(a_store_to_a_name_or_a_tile_shows_from_the_next_line_even_among_equal_rows) {
    Stage *stage = fresh_stage();
    for (unsigned row = 0; row < 4; row++) put_cell(stage, TABLE_B, 39, row, row < 3 ? 5 : 6);
    vdp_begin_frame(&stage->vdp, &stage->frame, NEED_PICTURE, VIEW_SCREEN);
    vdp_draw_lines(&stage->vdp, 10);
    put_word(stage, VDP_VRAM, 5 * 32 + 2 * 4, 0x7777); /* the tile's third row */
    vdp_draw_lines(&stage->vdp, 12);
    put_cell(stage, TABLE_B, 39, 1, 8);
    vdp_end_frame(&stage->vdp);
    static const uint8_t SHOWN[][2] = {{2, 5}, {9, 5}, {10, 7}, {11, 5}, {12, 8}, {18, 7}, {24, 6}};
    for (size_t k = 0; k < sizeof SHOWN / sizeof *SHOWN; k++)
        CHECK_EQUAL(pixel_at(stage, 39 * 8, SHOWN[k][0]), SHOWN[k][1]);
}
