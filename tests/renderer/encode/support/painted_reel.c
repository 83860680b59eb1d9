#include "tests/renderer/encode/support/painted_reel.h"

#include "support/memory.h"
#include "support/random.h"

#include <string.h>

static unsigned below(PaintedReel *painted, unsigned count) {
    return random_below(&painted->random, count);
}

static void paint(PaintedReel *painted, unsigned left, unsigned top, unsigned width,
                  unsigned height) {
    unsigned value = 0, run = 0;
    for (unsigned y = top; y < top + height; y++)
        for (unsigned x = left; x < left + width; x++) {
            if (!run--) {
                run = below(painted, painted->painting.run);
                value = below(painted, painted->painting.values);
            }
            painted->frame.pixels[y * painted->frame.width + x] = (uint8_t)value;
        }
}

static void recolor(PaintedReel *painted) {
    Frame *frame = &painted->frame;
    const unsigned count = 1U + (uint8_t)below(painted, painted->painting.palettes);
    frame->palette_count = (uint16_t)count;
    for (unsigned k = 0; k < count; k++)
        for (unsigned entry = 0; entry < CRAM_ENTRIES; entry++)
            frame->palettes[k][entry] = k && below(painted, 2)
                                            ? frame->palettes[k - 1][entry]
                                            : (uint16_t)(below(painted, 0x1000) & 0xEEE);
    for (unsigned y = 0; y < FRAME_MAX_SIDE; y++)
        frame->palette_of_line[y] = (uint8_t)(y % 32 * count / 32);
}

static void scroll(Frame *frame, bool down) {
    const size_t row = frame->width, rest = row * (frame->height - 1U);
    memmove(frame->pixels + (down ? row : 0), frame->pixels + (down ? 0 : row), rest);
}

static void change(PaintedReel *painted) {
    const Painting *painting = &painted->painting;
    Frame *frame = &painted->frame;
    PaintedSize size = painting->sizes[painted->played * 3 / painting->count];
    if (!size.width) size = painting->sizes[0];
    const bool resized = size.width != frame->width || size.height != frame->height;
    frame->width = size.width;
    frame->height = size.height;
    const unsigned choice = below(painted, 8);
    if (!painted->played || (painting->recolors && below(painted, 3) == 0)) recolor(painted);
    if (resized || choice == 0) paint(painted, 0, 0, size.width, size.height);
    if (choice == 1) scroll(frame, painted->played % 2);
    for (unsigned box = 4; box < choice; box++) {
        const unsigned x = below(painted, size.width), y = below(painted, size.height);
        paint(painted, x, y, 1 + below(painted, size.width - x) / 2,
              1 + below(painted, size.height - y) / 2);
    }
}

static bool next(Reel *reel, Frame *frame, FrameNeed need, Job *job) {
    PaintedReel *painted = (PaintedReel *)reel;
    if (painted->played == reel->count) return job_refuse(job, NULL, "Played past the end.");
    if (painted->played && painted->played == painted->painting.fails_at)
        return job_refuse(job, NULL, "The reel broke.");
    if (!painted->played || !painted->painting.frozen) change(painted);
    painted->played++;
    if (need != NEED_PICTURE) return true;
    painted->drawn++;
    if (frame) *frame = painted->frame;
    return true;
}

PaintedReel *painted_reel(Painting painting) {
    PaintedReel *painted = memory_zeroed(1, sizeof *painted);
    painted->reel =
        (Reel){.first = painting.first, .count = painting.count, .pal = painting.pal, .next = next};
    painted->painting = painting;
    painted->random = painting.seed;
    painted->frame.shaded = painting.values > CRAM_ENTRIES;
    return painted;
}

Painting painting_from_seed(uint64_t seed) {
    static const unsigned VALUES[] = {1, 2, 3, 4, 9, 16, 17, 64, 64, 64, PIXEL_MARK + 1};
    static const unsigned PALETTES[] = {1, 1, 1, 3, 32, 32}, RUNS[] = {1, 3, 10, 200};
    Painting painting = {.seed = seed};
    painting.first = random_below(&seed, 500);
    painting.count = 1 + random_below(&seed, 36);
    painting.pal = random_below(&seed, 2);
    painting.values = VALUES[random_below(&seed, COUNT_OF(VALUES))];
    painting.palettes = PALETTES[random_below(&seed, COUNT_OF(PALETTES))];
    painting.run = RUNS[random_below(&seed, COUNT_OF(RUNS))];
    painting.recolors = random_below(&seed, 2);
    const unsigned sizes = random_below(&seed, 3) ? 1 : 3;
    for (unsigned k = 0; k < sizes; k++) {
        painting.sizes[k].width = (uint16_t)(1 + random_below(&seed, 100));
        painting.sizes[k].height = (uint16_t)(1 + random_below(&seed, 40));
    }
    return painting;
}
