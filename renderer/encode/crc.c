#include "renderer/encode/answer.h"
#include "renderer/encode/encode.h"
#include "renderer/encode/line_colors.h"
#include "renderer/support/memory.h"

#include <inttypes.h>
#include <libdeflate.h>
#include <stdlib.h>

static uint32_t frame_crc(const Frame *frame) {
    LineColors colors;
    line_colors_start(&colors, frame);
    uint8_t steps[2 * FRAME_MAX_SIDE];
    uint32_t crc = 0;
    for (unsigned y = 0; y < frame->height; y++) {
        line_colors_expand(&colors, y, steps);
        crc = libdeflate_crc32(crc, steps, 2 * frame->width);
    }
    return crc;
}

bool encode_crc(Reel *reel, Buffer *out, Job *job) {
    Frame *frame = memory_zeroed(1, sizeof *frame);
    bool good = true;
    for (uint32_t k = 0; good && k < reel->count; k++) {
        good = job_continues(job) && reel->next(reel, frame, NEED_PICTURE, job);
        if (good)
            buffer_printf(out, "%" PRIu32 " %08" PRIx32 "\n", reel->first + k, frame_crc(frame));
        good = good && answer_fits(out->size, job);
    }
    free(frame);
    return good;
}
