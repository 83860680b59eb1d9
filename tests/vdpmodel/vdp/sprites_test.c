#include "tests/support/test.h"
#include "tests/vdpmodel/vdp/support/stage.h"

TEST(an_earlier_low_sprite_punches_a_hole_in_a_later_high_one) {
    Stage *stage = fresh_stage();
    put_cell(stage, TABLE_A, 0, 0, HIGH | 1);
    put_sprite(stage, 0, -4, 0, 1, 2);
    put_sprite(stage, 1, 0, 0, 1, HIGH | 3);
    CHECK_EQUAL(shown_at(stage, 3, 0), 1);
    CHECK_EQUAL(pixel_at(stage, 4, 0), 3);
}

TEST(only_opaque_pixels_collide_and_a_read_clears_the_flag) {
    Stage *stage = fresh_stage();
    put_sprite(stage, 0, 10, 0, 1, 2);
    put_sprite(stage, 1, 10, 0, 2, 0); /* an empty cell, then tile 1 */
    draw_view(stage, VIEW_SCREEN);
    CHECK_EQUAL(vdp_read_status(&stage->vdp), 0);
    put_sprite(stage, 1, 9, 0, 2, 0);
    draw_view(stage, VIEW_SCREEN);
    CHECK_EQUAL(vdp_read_status(&stage->vdp), STATUS_SPRITE_COLLISION);
    CHECK_EQUAL(vdp_read_status(&stage->vdp), 0);
}

TEST(the_21st_sprite_of_a_line_is_dropped) {
    Stage *stage = fresh_stage();
    for (unsigned i = 0; i < 20; i++) put_sprite(stage, i, 8 * (int)i, 0, 1, 1);
    CHECK_EQUAL(shown_at(stage, 8 * 19, 0), 1);
    CHECK_EQUAL(vdp_read_status(&stage->vdp), 0);
    put_sprite(stage, 20, 200, 4, 1, 1);
    CHECK_EQUAL(shown_at(stage, 200, 7), BACKDROP);
    CHECK_EQUAL(pixel_at(stage, 200, 8), 1);
    CHECK_EQUAL(vdp_read_status(&stage->vdp), STATUS_SPRITE_OVERFLOW);
}

TEST(the_sprite_that_crosses_the_pixel_limit_loses_cells) {
    Stage *stage = fresh_stage();
    for (unsigned i = 0; i < 13; i++) put_sprite(stage, i, -100, 0, 3, 1);
    put_sprite(stage, 13, 0, 0, 4, 1);
    CHECK_EQUAL(shown_at(stage, 7, 0), 1);
    CHECK_EQUAL(pixel_at(stage, 8, 0), BACKDROP);
}

TEST(a_mask_needs_an_earlier_sprite_or_a_full_line_above) {
    Stage *stage = fresh_stage();
    put_sprite(stage, 0, -100, 4, 1, 1);
    put_sprite(stage, 1, -128, 0, 1, 1);
    put_sprite(stage, 2, 0, 0, 1, 2);
    CHECK_EQUAL(shown_at(stage, 0, 3), 2);
    CHECK_EQUAL(pixel_at(stage, 0, 4), BACKDROP);
    put_sprite(stage, 3, -128, 50, 1, 1);
    put_sprite(stage, 4, 0, 50, 1, 2);
    for (unsigned i = 5; i < 15; i++) put_sprite(stage, i, -100, 42, 4, 1);
    CHECK_EQUAL(shown_at(stage, 0, 50), BACKDROP);
    CHECK_EQUAL(pixel_at(stage, 0, 51), 2);
}

TEST(moving_the_table_keeps_the_copied_height_and_size) {
    Stage *stage = fresh_stage();
    put_sprite(stage, 0, 0, 30, 1, 1);
    put_word(stage, VDP_VRAM, 0x8000 + 4, 7);
    put_word(stage, VDP_VRAM, 0x8000 + 6, 128 + 50);
    vdp_write_register(&stage->vdp, REG_SPRITES, 0x8000 >> 9);
    CHECK_EQUAL(shown_at(stage, 50, 30), 7);
}

TEST(sprites_are_picked_a_line_ahead) {
    Stage *stage = fresh_stage();
    put_sprite(stage, 0, 0, 0, 1, 1);
    vdp_begin_frame(&stage->vdp, &stage->frame, NEED_PICTURE, VIEW_SCREEN);
    vdp_draw_lines(&stage->vdp, 3);
    put_sprite(stage, 0, 0, 0, 1, 2);
    vdp_end_frame(&stage->vdp);
    CHECK_EQUAL(pixel_at(stage, 0, 3), 1);
    CHECK_EQUAL(pixel_at(stage, 0, 4), 2);
}
