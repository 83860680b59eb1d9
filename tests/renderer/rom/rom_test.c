#include "renderer/encode/encode.h"
#include "renderer/rom/rom.h"
#include "tests/renderer/encode/support/decode.h"
#include "tests/vdpmodel/console/support/machine.h"

#include <malloc.h>

TEST(a_change_of_width_gives_a_gif_of_the_wider_size_with_the_narrow_frames_centred) {
    Buffer rom = test_rom("width");
    /* One run starts wide, and the other narrow. */
    for (uint32_t start = 3; start <= 7; start += 4) {
        Job job = test_job();
        Buffer file = {0};
        Reel *reel = rom_open(buffer_span(&rom), &(RomOptions){.range = {true, start, 10}}, &job);
        REQUIRE(reel && encode_gif(reel, (PictureStyle){.scale = 1}, &file, &job));
        Decoded gif = decode_gif(buffer_span(&file));
        REQUIRE(gif.width == 320 && gif.height == 224 && gif.count == 3);
        for (unsigned k = 0; k < gif.count; k++) {
            const bool wide = (k % 2 == 0) == (start == 3);
            CHECK_EQUAL(*decoded_at(&gif, k, 0, 0), wide ? 255 : 0);
            CHECK_EQUAL(*decoded_at(&gif, k, 32, 0), 255);
            CHECK_EQUAL(*decoded_at(&gif, k, 288, 0), wide ? 255 : 0);
        }
        decoded_free(&gif);
        buffer_free(&file);
        reel->close(reel);
    }
    buffer_free(&rom);
}

TEST(the_deadline_ends_a_run_even_before_its_first_frame) {
    Buffer rom = test_rom("waits");
    Job job = test_job();
    static RomRecord record;
    const RomOptions options = {.range = {true, 30000, 1}, .record = &record};
    Reel *reel = rom_open(buffer_span(&rom), &options, &job);
    REQUIRE(reel);
    job.deadline = 0;
    CHECK(!reel->next(reel, NULL, NEED_NOTHING, &job));
    CHECK_EQUAL(job.problem.kind, PROBLEM_IMPOSSIBLE);
    CHECK_EQUAL(record.monitor.frame, 0);
    reel->close(reel);
    CHECK(!rom_open(buffer_span(&rom), &(RomOptions){0}, &job));
    buffer_free(&rom);
}

static size_t allocated_bytes(void) {
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

TEST(a_run_holds_under_2_mib_however_late_it_starts_and_however_much_it_logs) {
    Buffer rom = test_rom("chatter");
    Job job = test_job();
    const size_t before = allocated_bytes();
    Reel *reel = rom_open(buffer_span(&rom), &(RomOptions){.range = {true, 5000, 2}}, &job);
    const size_t at_power_on = allocated_bytes();
    REQUIRE(reel && reel->next(reel, NULL, NEED_NOTHING, &job));
    CHECK_EQUAL(allocated_bytes(), at_power_on);
    CHECK(at_power_on - before + sizeof(Frame) < 2 << 20);
    reel->close(reel);
    buffer_free(&rom);
}
