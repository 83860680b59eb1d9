#include "support/side_job.h"

#include "support/thread.h"

struct SideJob {
    SideWork *work;
    void *context;
    Job trial;
    pthread_t thread;
    bool started, succeeded;
};

static void *run(void *argument) {
    SideJob *side = argument;
    memory_charge_to(job_memory(&side->trial));
    side->succeeded = side->work(side->context, &side->trial);
    return NULL;
}

SideJob *side_job_start(SideWork *work, void *context, Job *job) {
    SideJob *side = memory_zeroed(1, sizeof *side);
    *side = (SideJob){work, context, job_trial(job)};
    side->started = job->threads > 1 && thread_start_beside(&side->thread, run, side);
    return side;
}

static bool take_outcome(const SideJob *side, Job *job) {
    const Job *trial = &side->trial;
    for (size_t k = 0; k < trial->warning_count; k++)
        job_warn(job, trial->warnings[k].code, "%s", trial->warnings[k].detail);
    if (!job->problem.kind) job->problem = trial->problem;
    return side->succeeded;
}

bool side_job_finish(SideJob *side, bool wanted, Job *job) {
    if (side->started) pthread_join(side->thread, NULL);
    const bool succeeded =
        wanted && (side->started ? take_outcome(side, job) : side->work(side->context, job));
    memory_free(side);
    return succeeded;
}
