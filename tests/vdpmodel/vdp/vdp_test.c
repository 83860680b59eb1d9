#include "tests/support/test.h"
#include "tests/vdpmodel/vdp/support/stage.h"

TEST(shadow_and_highlight_follow_cells_and_operators) {
    static const struct {
        unsigned a, b, sprite, shown;
    } cases[] = {
        {0, 0, 0, BACKDROP + PIXEL_SHADOW},
        {1, HIGH, 0, 1},
        {1, 0, 2, 2 + PIXEL_SHADOW},
        {1, 0, HIGH | 2, 2},
        {1, 0, 14, 14},
        {1, 0, LINE_3 | 14, 1},
        {1, HIGH, LINE_3 | 14, 1 + PIXEL_HIGHLIGHT},
        {1, HIGH, LINE_3 | 15, 1 + PIXEL_SHADOW},
        {HIGH | 1, 0, LINE_3 | 15, 1},
        {HIGH | LINE_3 | 15, 0, 0, 63},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        Stage *stage = fresh_stage();
        vdp_write_register(&stage->vdp, REG_MODE_4, 0x89);
        put_cell(stage, TABLE_A, 0, 0, cases[i].a);
        put_cell(stage, TABLE_B, 0, 0, cases[i].b);
        put_sprite(stage, 0, 0, 0, 1, cases[i].sprite);
        CHECK_EQUAL(shown_at(stage, 0, 0), cases[i].shown);
        CHECK(stage->frame.shaded);
    }
}

TEST(the_left_column_and_the_display_can_be_blanked) {
    Stage *stage = fresh_stage();
    put_sprite(stage, 0, 4, 0, 1, HIGH | 1);
    vdp_write_register(&stage->vdp, REG_MODE_1, 0x24);
    CHECK_EQUAL(shown_at(stage, 7, 0), BACKDROP);
    CHECK_EQUAL(pixel_at(stage, 8, 0), 1);
    vdp_write_register(&stage->vdp, REG_MODE_2, 0x14);
    CHECK_EQUAL(shown_at(stage, 8, 0), BACKDROP);
}

TEST(lines_share_a_palette_until_a_colour_changes) {
    Stage *stage = fresh_stage();
    const Frame *frame = &stage->frame;
    vdp_begin_frame(&stage->vdp, &stage->frame, NEED_PICTURE, VIEW_SCREEN);
    vdp_draw_lines(&stage->vdp, 10);
    vdp_draw_lines(&stage->vdp, 20);
    put_word(stage, VDP_CRAM, 2, 0xFFFF);
    vdp_draw_lines(&stage->vdp, 30);
    vdp_write_register(&stage->vdp, REG_MODE_1, 0); /* one bit a channel */
    vdp_end_frame(&stage->vdp);
    CHECK_EQUAL(frame->palette_count, 3);
    CHECK_EQUAL(frame->palettes[frame->palette_of_line[19]][1], 0);
    CHECK_EQUAL(frame->palettes[frame->palette_of_line[20]][1], 0xEEE);
    CHECK_EQUAL(frame->palettes[frame->palette_of_line[223]][1], 0x222);
}

TEST(vscroll_written_between_lines_is_reported_by_line) {
    Stage *stage = fresh_stage();
    vdp_begin_frame(&stage->vdp, &stage->frame, NEED_SCROLL, VIEW_SCREEN);
    vdp_draw_lines(&stage->vdp, 50);
    vdp_draw_lines(&stage->vdp, 100);
    CHECK_EQUAL(stage->frame.scroll.vscroll_mode, VSCROLL_PLANE);
    put_word(stage, VDP_VSRAM, 2, 9);
    vdp_end_frame(&stage->vdp);
    CHECK_EQUAL(stage->frame.scroll.vscroll_mode, VSCROLL_LINE);
    CHECK_EQUAL(stage->frame.scroll.vscroll[99][PLANE_B], 0);
    CHECK_EQUAL(stage->frame.scroll.vscroll[100][PLANE_B], 9);
}

TEST(a_new_screen_size_waits_for_the_next_frame) {
    Stage *stage = fresh_stage();
    vdp_begin_frame(&stage->vdp, &stage->frame, NEED_PICTURE, VIEW_SCREEN);
    vdp_draw_lines(&stage->vdp, 1);
    vdp_write_register(&stage->vdp, REG_MODE_4, 0);
    vdp_write_register(&stage->vdp, REG_MODE_2, 0x5C);
    vdp_end_frame(&stage->vdp);
    CHECK(stage->frame.width == 320 && stage->frame.height == 224);
    draw_view(stage, VIEW_SCREEN);
    CHECK(stage->frame.width == 256 && stage->frame.height == 240);
}

TEST(a_plane_view_outlines_what_the_screen_shows) {
    Stage *stage = fresh_stage();
    put_cell(stage, TABLE_B, 20, 5, 3);
    put_cell(stage, TABLE_B, 63, 31, 4);
    put_word(stage, VDP_VRAM, TABLE_HSCROLL + 2, 0x10000 - 100);
    put_word(stage, VDP_VSRAM, 2, 10);
    draw_view(stage, VIEW_PLANE_B);
    REQUIRE(stage->frame.width == 512 && stage->frame.height == 256);
    unsigned marks = 0;
    for (unsigned i = 0; i < 512 * 256; i++) marks += stage->frame.pixels[i] == PIXEL_MARK;
    CHECK_EQUAL(marks, 2 * 320 + 2 * 222);
    CHECK_EQUAL(pixel_at(stage, 100, 10), PIXEL_MARK);
    CHECK_EQUAL(pixel_at(stage, 419, 233), PIXEL_MARK);
    CHECK_EQUAL(pixel_at(stage, 160, 40), 3);
    CHECK_EQUAL(pixel_at(stage, 511, 255), 4);
    CHECK_EQUAL(stage->frame.scroll.width, 320);
}
