/* A frame's CRC is put together from those of its rows, so a row that did not change costs only
 * the comparison. */
#include "renderer/encode/crc.h"

#include "renderer/encode/encode.h"
#include "renderer/encode/line_colors.h"
#include "support/memory.h"
#include "support/vector.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <string.h>

struct FrameHasher {
    Frame frames[2];
    unsigned latest;
    uint32_t rows[FRAME_MAX_SIDE];
    /* What each byte of a CRC adds to the CRC one row later. */
    uint32_t carried[4][256];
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

static uint32_t frame_crc(FrameHasher *hasher, const Frame *frame, const Frame *before) {
    const size_t width = frame->width;
    if (width != before->width) prepare_for_width(hasher, width);
    const unsigned comparable = width == before->width ? before->height : 0;
    LineColors colors;
    line_colors_start(&colors, frame);
    VECTOR_ALIGNED uint8_t steps[2 * FRAME_MAX_SIDE];
    const bool same_pixels = frame->version && frame->version == before->version;
    bool same_palette = false;
    uint32_t crc = 0;
    for (unsigned y = 0, compared = UINT32_MAX; y < frame->height; y++) {
        const unsigned now = frame->palette_of_line[y], then = before->palette_of_line[y];
        if (y < comparable && compared != (now << 8 | then)) {
            compared = now << 8 | then;
            same_palette =
                !memcmp(frame->palettes[now], before->palettes[then], sizeof *frame->palettes);
        }
        if (y >= comparable || !same_palette ||
            (!same_pixels &&
             memcmp(&frame->pixels[y * width], &before->pixels[y * width], width) != 0)) {
            line_colors_expand(&colors, y, steps);
            hasher->rows[y] = libdeflate_crc32(0, steps, 2 * width);
        }
        crc = with_row(hasher, crc, hasher->rows[y]);
    }
    return crc;
}

FrameHasher *frame_hasher_new(void) {
    return memory_zeroed(1, sizeof(FrameHasher));
}

const Frame *frame_hasher_next(FrameHasher *hasher, Reel *reel, uint32_t *crc, Job *job) {
    const Frame *before = &hasher->frames[hasher->latest];
    hasher->latest ^= 1;
    reel->keeps_frames = true;
    Frame *frame = &hasher->frames[hasher->latest];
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
