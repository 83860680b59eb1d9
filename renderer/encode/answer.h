/* The limit on an answer's size. */
#pragma once

#include "renderer/support/job.h"

/* Refuses an answer that has grown to `size` bytes, where that is over the limit. */
static inline bool answer_fits(size_t size, Job *job) {
    if (size <= job->limits->answer_bytes) return true;
    return job_refuse(job, NULL,
                      "The answer would be larger than the limit of %zu bytes. Ask for fewer "
                      "frames or a smaller scale, or raise the limit with --max-answer.",
                      job->limits->answer_bytes);
}
