/* Reels as files. Each encoder appends to `out`, keeps to the job's limit on an answer's size, and
 * holds only a few frames at a time. The bytes do not depend on the processor or thread count. */
#pragma once

#include "renderer/reel.h"
#include "support/bytes.h"
#include "support/job.h"

typedef enum { COLORS_HARDWARE, COLORS_LINEAR } ColorRamp;

typedef struct {
    unsigned scale; /* 1 to 4 */
    ColorRamp colors;
    bool transparent; /* whether frames may hold STEPS_CLEAR */
    unsigned slow;    /* how many times longer each frame lasts; 0 counts as 1 */
} PictureStyle;

bool encode_gif(Reel *reel, PictureStyle style, Buffer *out, Job *job);
bool encode_apng(Reel *reel, PictureStyle style, Buffer *out, Job *job);
/* The reel's first frame. */
bool encode_png(Reel *reel, PictureStyle style, Buffer *out, Job *job);
bool encode_frames_zip(Reel *reel, PictureStyle style, Buffer *out, Job *job);
bool encode_crc(Reel *reel, Buffer *out, Job *job);

/* The limit on an answer's size. Refuses an answer that has grown to `size` bytes, where that is
 * over the limit. */
static inline bool answer_fits(size_t size, Job *job) {
    if (size <= job->limits->answer_bytes) return true;
    return job_refuse(job, NULL,
                      "The answer would be larger than the limit of %zu bytes. Ask for fewer "
                      "frames or a smaller scale, or raise the limit with --max-answer.",
                      job->limits->answer_bytes);
}
