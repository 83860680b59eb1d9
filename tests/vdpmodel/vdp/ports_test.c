#include "tests/support/test.h"
#include "tests/vdpmodel/vdp/support/stage.h"

#include <string.h>

enum {
    VRAM_READ = 0,
    VRAM_WRITE = 1,
    CRAM_WRITE = 3,
    VSRAM_READ = 4,
    VSRAM_WRITE = 5,
    CRAM_READ = 8,
    DMA = 0x20,
    COPY = 0x30
};

static DmaKind command(Vdp *vdp, unsigned code, unsigned address) {
    vdp_write_control(vdp, (uint16_t)(code << 14 | (address & 0x3FFF)));
    return vdp_write_control(vdp, (uint16_t)(code >> 2 << 4 | address >> 14));
}

static void set_dma(Vdp *vdp, unsigned length, uint32_t source) {
    const uint64_t bytes = length | (uint64_t)source << 16;
    for (unsigned i = 0; i < 5; i++)
        vdp_write_register(vdp, REG_DMA_LENGTH + i, (uint8_t)(bytes >> 8 * i));
}

TEST(words_are_read_back_and_land_swapped_at_odd_addresses) {
    Vdp *vdp = &fresh_stage()->vdp;
    command(vdp, VRAM_WRITE, 0xFFFF);
    vdp_write_data(vdp, 0x1234);
    vdp_write_data(vdp, 0x5678);
    command(vdp, VRAM_READ, 0xFFFE);
    CHECK_EQUAL(vdp_read_data(vdp), 0x3412);
    CHECK_EQUAL(vdp_read_data(vdp), 0x7856);
}

TEST(bits_that_a_memory_lacks_are_read_from_the_fifo) {
    Vdp *vdp = &fresh_stage()->vdp;
    command(vdp, VSRAM_WRITE, 0);
    vdp_write_data(vdp, 0xF123);
    command(vdp, CRAM_WRITE, 0x80); /* wraps to entry 0 */
    for (int i = 0; i < 3; i++) vdp_write_data(vdp, 0x0444);
    command(vdp, CRAM_READ, 0);
    CHECK_EQUAL(vdp_read_data(vdp), 0xF545);
    vdp_write_data(vdp, 0); /* stores nothing, but pushes the first word out */
    command(vdp, VSRAM_READ, 2 * VSRAM_ENTRIES);
    CHECK_EQUAL(vdp_read_data(vdp), 0x0123);
}

TEST(a_register_write_cancels_the_command) {
    Vdp *vdp = &fresh_stage()->vdp;
    command(vdp, VRAM_WRITE, 0x0701);
    vdp_write_control(vdp, 0x8701);
    vdp_write_data(vdp, 0xFFFF);
    CHECK_EQUAL(vdp->vram[0x0701], 0);
}

TEST(a_status_read_drops_half_a_command) {
    Vdp *vdp = &fresh_stage()->vdp;
    vdp_write_control(vdp, 0x4000);
    vdp_read_status(vdp);
    vdp_write_control(vdp, 0x8705);
    CHECK_EQUAL(vdp->registers[REG_BACKDROP], 5);
}

TEST(mode_4_has_no_registers_past_10) {
    Vdp *vdp = &fresh_stage()->vdp;
    vdp_write_control(vdp, 0x8100);
    vdp_write_control(vdp, 0x8F09);
    CHECK_EQUAL(vdp->registers[REG_STEP], 2);
}

TEST(a_bus_transfer_goes_in_pieces_and_wraps_in_its_block) {
    static const uint8_t bytes[20] = "twenty bytes of ROM.";
    Vdp *vdp = &fresh_stage()->vdp;
    set_dma(vdp, 10, 0x3FFF0 / 2);
    CHECK_EQUAL(command(vdp, DMA | VRAM_WRITE, 0x1000), DMA_FROM_BUS);
    CHECK_EQUAL(vdp_dma_source(vdp), 0x3FFF0);
    vdp_dma_feed(vdp, bytes, 8);
    CHECK_EQUAL(vdp_dma_source(vdp), 0x20000);
    vdp_dma_feed(vdp, bytes + 16, 2);
    CHECK(memcmp(vdp->vram + 0x1000, bytes, sizeof bytes) == 0);
    CHECK_EQUAL(vdp->dma.kind, DMA_NONE);
    CHECK_EQUAL(vdp->registers[REG_DMA_LENGTH], 0);
    vdp_write_register(vdp, REG_MODE_2, 0x44);
    CHECK_EQUAL(command(vdp, DMA | VRAM_WRITE, 0), DMA_NONE);
}

TEST(a_fill_starts_on_a_data_write_and_repeats_its_high_byte) {
    Vdp *vdp = &fresh_stage()->vdp;
    vdp_write_register(vdp, REG_STEP, 1);
    set_dma(vdp, 6, 0x800000);
    CHECK_EQUAL(command(vdp, DMA | VRAM_WRITE, 0x1000), DMA_NONE);
    CHECK_EQUAL(vdp_write_data(vdp, 0x0102), DMA_FILL);
    vdp_dma_run(vdp, 5);
    CHECK_EQUAL(vdp_read_status(vdp), STATUS_DMA_BUSY);
    vdp_dma_run(vdp, 100);
    CHECK_EQUAL(vdp_read_status(vdp), 0);
    CHECK(memcmp(vdp->vram + 0x1000, (const uint8_t[]){1, 2, 1, 1, 1, 1, 0, 1, 0}, 9) == 0);
}

TEST(a_length_of_0_fills_all_of_vram) {
    Vdp *vdp = &fresh_stage()->vdp;
    vdp_write_register(vdp, REG_STEP, 1);
    set_dma(vdp, 0, 0x800000);
    command(vdp, DMA | VRAM_WRITE, 0);
    vdp_write_data(vdp, 0x0700);
    vdp_dma_run(vdp, UINT32_MAX);
    CHECK(vdp->vram[0] == 7 && memcmp(vdp->vram, vdp->vram + 1, VRAM_BYTES - 1) == 0);
}

TEST(a_copy_reaches_the_sprite_table) {
    static const uint8_t entry[] = {0, 128 + 20, 0, 0, 0, 6, 0, 128 + 40};
    Stage *stage = fresh_stage();
    memcpy(stage->vdp.vram + 0x2000, entry, sizeof entry);
    vdp_write_register(&stage->vdp, REG_STEP, 1);
    set_dma(&stage->vdp, sizeof entry, 0xC02000);
    CHECK_EQUAL(command(&stage->vdp, COPY, TABLE_SPRITES), DMA_COPY);
    vdp_dma_run(&stage->vdp, 3);
    vdp_dma_run(&stage->vdp, 5);
    CHECK_EQUAL(shown_at(stage, 40, 20), 6);
}
