/* A part of a job that a second thread may do while the job's own goes on with another. The outcome
 * is as if it had been done afterwards, on the job's thread. */
#pragma once

#include "support/job.h"

typedef bool SideWork(void *context, Job *job);
typedef struct SideJob SideJob;

/* Where the job may have no second thread, the work waits for `side_job_finish`. */
SideJob *side_job_start(SideWork *work, void *context, Job *job);

/* Frees it, and gives its warnings and its problem to the job. Where the job has failed meanwhile,
 * they are not `wanted`, and this is false. */
bool side_job_finish(SideJob *side, bool wanted, Job *job);
