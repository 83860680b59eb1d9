#include "renderer/reel.h"

#include <inttypes.h>

bool reel_within_limits(uint32_t first, uint32_t count, Job *job) {
    const Limits *limits = job->limits;
    if (count > limits->frames)
        return job_refuse(job, NULL,
                          "That is %" PRIu32 " frames, and one answer holds at most %" PRIu32
                          ". Ask for a part with start and frames.",
                          count, limits->frames);
    const uint64_t last = (uint64_t)first + count - 1;
    if (last > limits->last_frame)
        return job_refuse(job, NULL,
                          "That ends on frame %" PRIu64 ", and the last one allowed is %" PRIu32
                          ". Ask for an earlier start or fewer frames.",
                          last, limits->last_frame);
    return true;
}
