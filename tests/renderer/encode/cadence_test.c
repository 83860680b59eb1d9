#include "renderer/encode/cadence.h"

#include "tests/support/test.h"

#include <string.h>

enum { WIDTH = 320, HEIGHT = 224, GROUND_INKS = 15, MARK_INK = 20, FRAMES = 24 };

typedef enum { SPRITE, SPRITE_SWAP, PALETTE, BAND, SPECK, JOLT, MARK_KINDS } Mark;

/* Busy ground that scrolls, and a mark on the frames whose bits are set. */
typedef struct {
    Reel reel;
    uint32_t played, marked, flashes;
    Mark mark;
    int speed;
} MarkedReel;

static void paint_ground(Frame *frame, int hscroll) {
    for (unsigned y = 0; y < HEIGHT; y++) {
        frame->scroll.hscroll[y][PLANE_A] = (uint16_t)hscroll;
        for (unsigned x = 0; x < WIDTH; x++) {
            const unsigned at = (x - (unsigned)hscroll) % 512 + 512 * y;
            frame->pixels[y * WIDTH + x] = (uint8_t)((at * at * 2654435761U >> 16) % GROUND_INKS);
        }
    }
}

static bool next(Reel *reel, Frame *frame, FrameNeed need, Job *job) {
    (void)need, (void)job;
    MarkedReel *self = (MarkedReel *)reel;
    const uint32_t t = self->played++;
    const bool on = self->marked >> t & 1;
    memset(frame, 0, sizeof *frame);
    frame->width = frame->scroll.width = WIDTH;
    frame->height = frame->scroll.height = HEIGHT;
    frame->palette_count = 1;
    frame->palettes[0][1] = self->flashes >> t & 1 ? 0xEEE : 0;
    paint_ground(frame, self->speed * (int)t + (on && self->mark == JOLT ? 8 : 0));
    if (self->mark == SPRITE) frame->sprite_areas[1] = on ? 16 : 0;
    if (self->mark == SPRITE_SWAP) frame->sprite_areas[on] = 16;
    if (on && self->mark == PALETTE) frame->palettes[0][2] = 0x002;
    if (on && self->mark == BAND) memset(&frame->pixels[100 * WIDTH], MARK_INK, 16 * WIDTH);
    if (on && self->mark == SPECK) frame->pixels[100 * WIDTH + 100] = MARK_INK;
    return true;
}

/* A bit for each frame that is shown. Each must be on time, and long enough for a browser. */
static uint32_t shown_of(MarkedReel marked, uint32_t count) {
    marked.reel = (Reel){.count = count, .next = next};
    Job job = test_job();
    Cadence *cadence = cadence_new(&marked.reel, 1, &job);
    uint32_t shown = 0;
    int64_t free_from = 0;
    for (ChosenFrame chosen; cadence_next(cadence, &chosen, &job) && chosen.frame;) {
        const int64_t time = (int64_t)cadence_centiseconds(cadence, chosen.number);
        CHECK(time >= free_from);
        CHECK(3 * time >= 5 * (chosen.number - 1.0) && 3 * time <= 5 * (chosen.number + 1.0));
        free_from = time + SHORTEST_DELAY;
        shown |= 1U << chosen.number;
    }
    CHECK_EQUAL(cadence_centiseconds(cadence, count), count * 5 / 3);
    CHECK_EQUAL(marked.played, count);
    cadence_free(cadence);
    return shown;
}

enum { EVEN = 0x555555, ODD = 0xAAAAAA };

TEST(plain_scrolling_keeps_every_second_frame) {
    for (int speed = -20; speed <= 20; speed += 5)
        CHECK_EQUAL(shown_of((MarkedReel){.speed = speed}, FRAMES), EVEN);
}

TEST(flicker_in_either_phase_gets_equal_time_on_and_off) {
    for (Mark mark = 0; mark < MARK_KINDS; mark++)
        for (int k = 0; k < 4; k++) {
            const MarkedReel reel = {
                .mark = mark, .marked = k & 1 ? ODD : EVEN, .speed = mark == SPECK ? 0 : k & 2};
            const uint32_t shown = shown_of(reel, FRAMES);
            CHECK_EQUAL(__builtin_popcount(shown & ODD), 10);
            CHECK_EQUAL(__builtin_popcount(shown & EVEN), 10);
        }
}

TEST(flicker_changes_only_the_stretch_that_has_it) {
    const uint32_t stretch = 0xFC0;
    const uint32_t shown = shown_of((MarkedReel){.marked = ODD & stretch, .speed = 3}, FRAMES);
    CHECK_EQUAL(shown & ~stretch, EVEN & ~stretch);
    CHECK_EQUAL(__builtin_popcount(shown & stretch), 5);
}

TEST(a_flash_of_one_frame_shows_wherever_it_falls) {
    static const Mark MARKS[] = {SPRITE, PALETTE, BAND, SPECK, JOLT};
    for (size_t k = 0; k < COUNT_OF(MARKS); k++)
        for (uint32_t count = 1; count <= 12; count++)
            for (uint32_t t = 0; t < count; t++)
                CHECK(shown_of((MarkedReel){.mark = MARKS[k], .marked = 1U << t}, count) >> t & 1);
}

TEST(a_flash_shows_amid_flicker) {
    for (uint32_t t = 0; t < 12; t++)
        CHECK(shown_of((MarkedReel){.marked = ODD, .flashes = 1U << t}, 12) >> t & 1);
}
