/* Both composers against the per-pixel reference, on VDP states that no game would make. */
#include "support/random.h"
#include "tests/support/test.h"
#include "tests/vdpmodel/vdp/support/reference.h"
#include "vdpmodel/vdp/composer.h"
#include "vdpmodel/vdp/ports.h"
#include "vdpmodel/vdp/probe.h"
#include "vdpmodel/vdp/registers.h"

#include <stdio.h>
#include <string.h>

static Vdp vdp;
static Frame frame;
static uint64_t seed;

static unsigned below(unsigned bound) {
    return random_below(&seed, bound);
}

static uint16_t any_word(void) {
    return (uint16_t)below(0x10000);
}

static void put(VdpMemory memory, unsigned address, unsigned word) {
    vdp_write_words(&vdp, memory, (uint16_t)address, 2, &(uint16_t){(uint16_t)word}, 1);
}

/* A narrow band of lines crowds them past the limits; few sprites leave the flags clear. */
static void scatter_sprites(void) {
    const unsigned count = 1 + below(below(2) ? 80 : 12), band = 1 + below(300);
    const unsigned scale = vdp_doubles_rows(&vdp) ? 2 : 1, top = 100 + below(100);
    for (unsigned i = 0; i < count; i++) {
        const unsigned entry = vdp_sprite_table(&vdp) + 8 * i;
        const unsigned link = below(100) ? (i + 1) % count : below(128);
        put(VDP_VRAM, entry, top * scale + below(band * scale) + 0x400 * below(64));
        put(VDP_VRAM, entry + 2, (any_word() & 0xFF80U) | link);
        put(VDP_VRAM, entry + 6, below(25) ? 90 + below(380) : 0);
    }
}

static void make_random_state(const Composer *composer) {
    vdp_reset(&vdp, below(2));
    vdp.composer = composer;
    vdp.odd_field = below(2);
    vdp_write_control(&vdp, 0x8004);
    for (unsigned i = 0; i < VDP_REGISTERS; i++) vdp_write_register(&vdp, i, (uint8_t)below(256));
    vdp.registers[REG_MODE_2] |= 0x44;
    if (below(2)) vdp.registers[REG_WINDOW_Y] = 0;
    if (below(2)) vdp.registers[REG_WINDOW_X] = 0;
    for (unsigned i = 0; i < VRAM_BYTES; i += 2) {
        const unsigned word = any_word(); /* thinned, so that layers show through one another */
        put(VDP_VRAM, i, word & (any_word() & 0x1111U) * 15);
    }
    const unsigned level = any_word(), spread = below(2) ? 1 : 0x800;
    for (unsigned i = 0; i < VSRAM_ENTRIES; i++) put(VDP_VSRAM, 2 * i, level + below(spread));
    /* Lines that sway only a little keep using the cells decoded for those above. */
    const unsigned middle = any_word(), sway = below(3) * below(40);
    for (unsigned i = 0; sway && i < 2 * SCREEN_MAX_HEIGHT; i++)
        put(VDP_VRAM, vdp_hscroll_table(&vdp) + 2 * i, middle + below(sway));
    scatter_sprites();
}

/* Anything but the screen's size and the sprite table, which take effect later. */
static void disturb(void) {
    static const uint8_t numbers[] = {0, 2, 3, 4, 7, 11, 13, 16, 17, 18};
    if (below(2)) return;
    vdp_write_register(&vdp, numbers[below(sizeof numbers)], (uint8_t)below(256));
    put(VDP_VSRAM, 2 * below(4), any_word());
    for (unsigned i = below(2) ? 500 : below(4); i; i--) {
        const unsigned address = any_word();
        if (address - vdp_sprite_table(&vdp) >= SPRITE_TABLE_BYTES)
            put(VDP_VRAM, address, any_word());
    }
}

static bool matches_reference(View view, FrameNeed need) {
    const unsigned width = vdp_width(&vdp), height = vdp_height(&vdp);
    const unsigned longest_run = below(2) ? 8 : 200;
    ReferenceFlags flags = {0};
    vdp_begin_frame(&vdp, &frame, need, view);
    for (unsigned line = 0; line < height; disturb()) {
        const unsigned end = line + 1 + below(longest_run);
        vdp_draw_lines(&vdp, end);
        for (; line < end && line < height; line++) {
            uint8_t want[SCREEN_MAX_WIDTH];
            reference_line(&vdp, view, (int)line, want, &flags);
            if (need == NEED_PICTURE && memcmp(frame.pixels + line * width, want, width) != 0)
                return false;
        }
        const uint16_t status = vdp_read_status(&vdp);
        if (!(status & STATUS_SPRITE_COLLISION) == flags.collision) return false;
        if (!(status & STATUS_SPRITE_OVERFLOW) == flags.overflow) return false;
        flags.collision = flags.overflow = false;
    }
    vdp_end_frame(&vdp);
    return true;
}

static void check_states(const Composer *composer, unsigned count, View view, FrameNeed need) {
    for (unsigned number = 0; number < count; number++) {
        seed = number + 1000 * (view + 10U * need);
        make_random_state(composer);
        if (!CHECK(matches_reference(view, need))) printf("in state %u\n", number);
    }
}

TEST(the_portable_composer_equals_the_reference) {
    check_states(composer_portable(), 80, VIEW_SCREEN, NEED_PICTURE);
}

TEST(the_avx2_composer_equals_it_on_the_same_states) {
    if (!composer_avx2()) {
        test_skip("this processor has no AVX2");
        return;
    }
    check_states(composer_avx2(), 80, VIEW_SCREEN, NEED_PICTURE);
}

TEST(the_avx512_composer_equals_it_on_the_same_states) {
    if (!composer_avx512()) {
        test_skip("this processor has no AVX-512 with VBMI");
        return;
    }
    check_states(composer_avx512(), 80, VIEW_SCREEN, NEED_PICTURE);
}

TEST(each_layer_shows_alone) {
    for (View view = VIEW_A; view <= VIEW_SPRITES; view++)
        check_states(composer_portable(), 6, view, NEED_PICTURE);
}

TEST(the_sprite_flags_need_no_picture) {
    check_states(composer_portable(), 10, VIEW_PLANE_A, NEED_NOTHING);
    check_states(composer_portable(), 10, VIEW_PLANE_A, NEED_SCROLL);
}

static bool tile_has(unsigned tile, unsigned color) {
    const unsigned bytes = (unsigned)TILE_BYTES << vdp_doubles_rows(&vdp);
    for (unsigned k = 0; k < bytes; k++) {
        const uint8_t pair = vdp.vram[(tile * bytes + k) % VRAM_BYTES];
        if (pair >> 4 == color || (pair & 15) == color) return true;
    }
    return false;
}

static bool names_its_pixel(const PlaneProbe *probe) {
    const unsigned name = vdp_read_word(&vdp, VDP_VRAM, probe->address);
    return name_attributes(name) == (probe->pixel & ~LAYER_COLOR) &&
           tile_has(name & NAME_TILE, probe->pixel & LAYER_COLOR);
}

/* Counts the pixels that the probes do not explain in the observer's `frame`. */
static void probe_line(VdpObserver *observer, const Vdp *seen, const DrawnLine *drawn) {
    static Vdp scratch;
    if (drawn->line % 37) return;
    uint8_t fronts[SCREEN_MAX_WIDTH];
    PlaneProbe a[SCREEN_MAX_WIDTH], b[SCREEN_MAX_WIDTH];
    SpriteProbe sprites[SCREEN_MAX_WIDTH];
    vdp_probe_fronts(seen, drawn, fronts);
    vdp_probe_plane(seen, &scratch, PLANE_A, drawn->line, a);
    vdp_probe_plane(seen, &scratch, PLANE_B, drawn->line, b);
    vdp_probe_sprites(seen, drawn->sprites, drawn->line, sprites);
    for (unsigned x = 0; x < frame.width; x++) {
        const uint8_t pixels[] = {vdp_backdrop(seen), a[x].pixel, b[x].pixel, sprites[x].pixel};
        const uint8_t shown = frame.pixels[drawn->line * frame.width + x];
        observer->frame +=
            (pixels[fronts[x]] ^ shown) & LAYER_INDEX || !names_its_pixel(&a[x]) ||
            !names_its_pixel(&b[x]) ||
            (sprites[x].pixel && !tile_has(sprites[x].tile, sprites[x].pixel & LAYER_COLOR));
    }
}

TEST(the_probes_name_the_layer_cell_and_tile_of_every_pixel) {
    for (unsigned number = 0; number < 30; number++) {
        seed = number;
        make_random_state(composer_portable());
        VdpObserver observer = {.line = probe_line};
        vdp.observer = &observer;
        CHECK(matches_reference(VIEW_SCREEN, NEED_PICTURE));
        if (!CHECK_EQUAL(observer.frame, 0)) printf("in state %u\n", number);
    }
    vdp.observer = NULL;
}

TEST(any_traffic_on_the_ports_leaves_a_valid_frame) {
    static const uint8_t words[2 * 300] = {1, 2, 3};
    for (unsigned number = 0; number < 60; number++) {
        seed = number;
        make_random_state(composer_avx2() && number % 4 ? composer_avx2() : composer_portable());
        vdp_begin_frame(&vdp, &frame, NEED_PICTURE, (View)below(VIEW_PLANE_B + 1));
        for (unsigned line = 1; line < 260; line++) {
            vdp_draw_lines(&vdp, line);
            vdp_write_control(&vdp, (uint16_t)(0x8000 | below(VDP_REGISTERS) << 8 | below(256)));
            vdp_write_control(&vdp, 0x8154 | (uint16_t)(below(2) * 8));
            vdp_write_control(&vdp, any_word());
            vdp_write_control(&vdp, any_word());
            vdp_write_data(&vdp, vdp_read_data(&vdp));
            if (vdp.dma.kind == DMA_FROM_BUS) vdp_dma_feed(&vdp, words, below(300));
            if (vdp.dma.kind != DMA_FROM_BUS) vdp_dma_run(&vdp, below(300));
        }
        vdp_end_frame(&vdp);
        REQUIRE(frame.width * frame.height <= FRAME_MAX_PIXELS && frame.height <= FRAME_MAX_SIDE);
        unsigned faults = 0;
        for (unsigned y = 0; y < frame.height; y++)
            faults += frame.palette_of_line[y] >= frame.palette_count;
        for (unsigned i = 0; i < frame.width * frame.height; i++)
            faults += frame.pixels[i] >= PIXEL_SHADOW && !frame.shaded;
        CHECK_EQUAL(faults, 0);
    }
}
