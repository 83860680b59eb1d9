/* A job for one input, which aborts unless it ends within its time and its memory. fuzz.mk gives
 * libFuzzer limits a little wider, for a job that never gets to its end. */
#pragma once

#include "support/job.h"

/* The defaults, with little time and memory. */
Limits fuzz_limits(void);

/* One at a time. Until fuzz_job_end, this thread's memory is charged to it. */
void fuzz_job_start(Job *job, const Limits *limits);
void fuzz_job_end(const Job *job);
