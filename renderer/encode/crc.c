/* A frame's CRC is put together from those of its rows, so a row that did not change, or that
 * only moved up or down, costs little more than the comparison. */
#include "renderer/encode/crc.h"

#include "renderer/encode/encode.h"
#include "renderer/encode/line_colors.h"
#include "support/memory.h"
#include "support/vector.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stddef.h>
#include <string.h>

enum { PRINT_BITS = 11, PRINT_STRIDE = 40, CACHE_LINE = 64 };

typedef struct {
    uint16_t frame, y;
} RowPlace;

struct FrameHasher {
    Frame *frames[2]; /* in `rooms`, placed so that their rows start on cache lines */
    unsigned latest;
    uint32_t rows[2][FRAME_MAX_SIDE];
    RowPlace places[1 << PRINT_BITS]; /* where a row with each fingerprint was last seen */
    /* What each byte of a CRC adds to the CRC one row later. */
    uint32_t carried[4][256];
    _Alignas(Frame) uint8_t rooms[2][sizeof(Frame) + CACHE_LINE];
};

/* A CRC is linear, so 32 samples tell what a row's length does to any. */
static void prepare_for_width(FrameHasher *hasher, size_t width) {
    const uint8_t zeros[2 * FRAME_MAX_SIDE] = {0};
    const uint32_t from_nothing = libdeflate_crc32(0, zeros, 2 * width);
    for (unsigned bit = 0; bit < 32; bit++) {
        const uint32_t effect = libdeflate_crc32(1U << bit, zeros, 2 * width) ^ from_nothing;
        uint32_t *table = hasher->carried[bit / 8];
        for (unsigned k = 0, half = 1U << bit % 8; k < half; k++)
            table[half + k] = table[k] ^ effect;
    }
}

static uint32_t with_row(const FrameHasher *hasher, uint32_t crc, uint32_t row) {
    return hasher->carried[0][crc & 255] ^ hasher->carried[1][crc >> 8 & 255] ^
           hasher->carried[2][crc >> 16 & 255] ^ hasher->carried[3][crc >> 24] ^ row;
}

/* Of a few of its pixels. It only says where to look for an equal row. */
static unsigned fingerprint(const uint8_t *row, size_t width) {
    uint64_t print = 0, pixels = 0;
    for (size_t x = 0; x + sizeof pixels <= width; x += PRINT_STRIDE) {
        memcpy(&pixels, row + x, sizeof pixels);
        print = (print << 7 | print >> 57) + pixels;
    }
    return (unsigned)(print * UINT64_C(0x9E3779B97F4A7C15) >> (64 - PRINT_BITS));
}

/* One frame's hashing. */
typedef struct {
    FrameHasher *hasher;
    const Frame *frame;
    unsigned comparable; /* how many rows of the frame before */
    bool same_pixels;    /* as that frame */
    const uint16_t *compared[2];
    bool same_palette; /* whether those two are equal */
    LineColors colors;
} Pass;

static inline bool same_palettes(Pass *pass, const uint16_t *one, const uint16_t *other) {
    if (one != pass->compared[0] || other != pass->compared[1]) {
        pass->compared[0] = one;
        pass->compared[1] = other;
        pass->same_palette = memcmp(one, other, CRAM_ENTRIES * sizeof *one) == 0;
    }
    return pass->same_palette;
}

/* Whether a place has a row that is already hashed and looks like row `y`. */
static inline bool repeats(Pass *pass, unsigned y, RowPlace place) {
    const Frame *frame = pass->frame, *other = pass->hasher->frames[place.frame];
    const size_t width = frame->width;
    return place.y < (other == frame ? y : pass->comparable) &&
           same_palettes(pass, frame->palettes[frame->palette_of_line[y]],
                         other->palettes[other->palette_of_line[place.y]]) &&
           ((pass->same_pixels && place.y == y) ||
            memcmp(&frame->pixels[y * width], &other->pixels[place.y * width], width) == 0);
}

static uint32_t row_crc(Pass *pass, unsigned y) {
    FrameHasher *hasher = pass->hasher;
    const RowPlace here = {(uint16_t)hasher->latest, (uint16_t)y}, before = {!here.frame, here.y};
    if (repeats(pass, y, before)) return hasher->rows[before.frame][y];

    const size_t width = pass->frame->width;
    RowPlace *seen = &hasher->places[fingerprint(&pass->frame->pixels[y * width], width)];
    const RowPlace place = *seen;
    *seen = here;
    if (repeats(pass, y, place)) return hasher->rows[place.frame][place.y];

    VECTOR_ALIGNED uint8_t steps[2 * FRAME_MAX_SIDE];
    line_colors_expand(&pass->colors, y, steps);
    return libdeflate_crc32(0, steps, 2 * width);
}

static uint32_t frame_crc(FrameHasher *hasher, const Frame *frame, const Frame *before) {
    if (frame->width != before->width) prepare_for_width(hasher, frame->width);
    Pass pass = {hasher, frame, .comparable = frame->width == before->width ? before->height : 0,
                 .same_pixels = frame->version && frame->version == before->version};
    line_colors_start(&pass.colors, frame);
    uint32_t crc = 0, *rows = hasher->rows[hasher->latest];
    for (unsigned y = 0; y < frame->height; y++) {
        rows[y] = row_crc(&pass, y);
        crc = with_row(hasher, crc, rows[y]);
    }
    return crc;
}

FrameHasher *frame_hasher_new(void) {
    FrameHasher *hasher = memory_zeroed(1, sizeof *hasher);
    for (unsigned k = 0; k < 2; k++) {
        const uintptr_t pixels = (uintptr_t)hasher->rooms[k] + offsetof(Frame, pixels);
        hasher->frames[k] = (Frame *)(hasher->rooms[k] + -pixels % CACHE_LINE);
    }
    return hasher;
}

const Frame *frame_hasher_next(FrameHasher *hasher, Reel *reel, uint32_t *crc, Job *job) {
    const Frame *before = hasher->frames[hasher->latest];
    hasher->latest ^= 1;
    reel->keeps_frames = true;
    Frame *frame = hasher->frames[hasher->latest];
    if (!job_continues(job) || !reel->next(reel, frame, NEED_PICTURE, job)) return NULL;
    *crc = frame_crc(hasher, frame, before);
    return frame;
}

bool encode_crc(Reel *reel, Buffer *out, Job *job) {
    FrameHasher *hasher = frame_hasher_new();
    bool good = true;
    for (uint32_t k = 0, crc = 0; good && k < reel->count; k++) {
        good = frame_hasher_next(hasher, reel, &crc, job) != NULL;
        if (!good) break;
        buffer_printf(out, "%" PRIu32 " %08" PRIx32 "\n", reel->first + k, crc);
        good = answer_fits(out->size, job);
    }
    memory_free(hasher);
    return good;
}
