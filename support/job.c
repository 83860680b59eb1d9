#include "support/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

const Limits DEFAULT_LIMITS = {
    .body_bytes = 16 << 20,
    .answer_bytes = 128 << 20,
    .url_bytes = 32 << 10,
    .frames = 3600,
    .last_frame = 36000,
    .image_side = 16384,
    .image_pixels = 32000000,
    .job_seconds = 10,
    .job_memory = 512 << 20,
};

static double seconds_by(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double monotonic_seconds(void) {
    return seconds_by(CLOCK_MONOTONIC);
}

void job_start(Job *job, const Limits *limits, unsigned threads) {
    *job = (Job){
        .limits = limits,
        .deadline = monotonic_seconds() + limits->job_seconds,
        .threads = threads,
    };
    memory_budget_start(&job->memory, limits->job_memory);
}

Job job_trial(Job *job) {
    return (Job){job->limits, job->deadline, job->cancelled, job->threads,
                 .shared_memory = job_memory(job)};
}

void job_record_problem(Job *job, ProblemKind kind, const char *pointer, const char *format, ...) {
    Problem *problem = &job->problem;
    if (problem->kind != PROBLEM_NONE) return;
    if (job_memory(job)->exceeded) {
        problem->kind = PROBLEM_IMPOSSIBLE;
        snprintf(problem->detail, sizeof problem->detail,
                 "The job needs more than its limit of %g MiB of memory. Use smaller art or maps, "
                 "ask for fewer frames, or raise the limit with --job-memory.",
                 (double)job_memory(job)->limit / (1 << 20));
        return;
    }
    problem->kind = kind;
    snprintf(problem->pointer, sizeof problem->pointer, "%s", pointer ? pointer : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(problem->detail, sizeof problem->detail, format, arguments);
    va_end(arguments);
}

void job_warn(Job *job, const char *code, const char *format, ...) {
    if (job->warning_count == JOB_MAX_WARNINGS) return;
    Warning *warning = &job->warnings[job->warning_count];
    warning->code = code;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning->detail, sizeof warning->detail, format, arguments);
    va_end(arguments);
    for (const Warning *earlier = job->warnings; earlier < warning; earlier++)
        if (strcmp(earlier->detail, warning->detail) == 0) return;
    job->warning_count++;
}

bool job_has_warning(const Job *job, const char *code) {
    for (size_t k = 0; k < job->warning_count; k++)
        if (strcmp(job->warnings[k].code, code) == 0) return true;
    return false;
}

/* Loops ask on every frame, so this reads the cheap clock, which lags by a few milliseconds. */
bool job_expired(const Job *job) {
    return job_memory((Job *)job)->exceeded || (job->cancelled && atomic_load(job->cancelled)) ||
           seconds_by(CLOCK_MONOTONIC_COARSE) > job->deadline;
}

bool job_continues(Job *job) {
    if (!job_expired(job)) return true;
    return job_refuse(job, NULL,
                      "The job ran past its limit of %g seconds. Ask for fewer or earlier frames, "
                      "or raise the limit with --job-seconds.",
                      job->limits->job_seconds);
}

bool job_affords(Job *job, size_t count, size_t size) {
    memory_budget_admits(job_memory(job), count, size);
    return job_continues(job);
}
