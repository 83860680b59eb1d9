/* One piece of work: its limits and deadline, and what went wrong or deserves a warning.
 *
 * A function that takes a Job and returns false or NULL has recorded the reason in it. Only
 * job_expired may be called from several threads at once. */
#pragma once

#include "support/memory.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    size_t body_bytes; /* also after inflating */
    size_t answer_bytes;
    size_t url_bytes;
    uint32_t frames; /* in one answer */
    uint32_t last_frame;
    uint32_t image_side, image_pixels;
    double job_seconds;
    size_t job_memory;
} Limits;

extern const Limits DEFAULT_LIMITS;

typedef enum {
    PROBLEM_NONE,
    PROBLEM_UNREADABLE, /* not the format that it should be */
    PROBLEM_NOT_FOUND,
    PROBLEM_TOO_LARGE,  /* a body over its limit */
    PROBLEM_IMPOSSIBLE, /* readable, but wrong or over another limit */
} ProblemKind;

/* The texts may quote the user's bytes, so they need not be valid UTF-8. */
typedef struct {
    ProblemKind kind;
    char pointer[256]; /* a JSON Pointer into the spec, or empty */
    char detail[640];  /* what is wrong and what would be right */
} Problem;

enum { JOB_MAX_WARNINGS = 32 };

typedef struct {
    const char *code; /* static, in kebab-case */
    char detail[640];
} Warning;

typedef struct {
    const Limits *limits;
    double deadline;
    const atomic_bool *cancelled; /* optional */
    unsigned threads;             /* how many it may use; never changes the answer */
    MemoryBudget memory;          /* counts once its thread has called memory_charge_to */
    MemoryBudget *shared_memory;  /* takes its place in a trial */
    Problem problem;
    Warning warnings[JOB_MAX_WARNINGS];
    size_t warning_count;
} Job;

/* Starts the clock. */
void job_start(Job *job, const Limits *limits, unsigned threads);

/* For work that may fail without failing the job. It shares the job's deadline and memory, but has
 * a problem and warnings of its own, so it may run on another thread. */
Job job_trial(Job *job);

static inline MemoryBudget *job_memory(Job *job) {
    return job->shared_memory ? job->shared_memory : &job->memory;
}

/* Keeps the first problem only. `pointer` may be NULL. Once the job is out of memory, that is the
 * problem, whatever a library made of it. */
__attribute__((format(printf, 4, 5))) void
job_record_problem(Job *job, ProblemKind kind, const char *pointer, const char *format, ...);

static inline bool job_failed(void) {
    return false;
}

/* Records a problem and is false, for `return job_fail(...)`. A macro, so that the compiler and
 * the analyser see the value. */
#define job_fail(...) (job_record_problem(__VA_ARGS__), job_failed())
#define job_refuse(job, pointer, ...) job_fail(job, PROBLEM_IMPOSSIBLE, pointer, __VA_ARGS__)

/* Drops a warning that it already has, word for word. */
__attribute__((format(printf, 3, 4))) void job_warn(Job *job, const char *code, const char *format,
                                                    ...);
bool job_has_warning(const Job *job, const char *code);

/* Whether the job is past its deadline or its memory, or was cancelled. */
bool job_expired(const Job *job);
/* For long loops: false, with the problem recorded, once the job has expired. */
bool job_continues(Job *job);
/* Before a large allocation: false, with the problem recorded, where it would not fit. */
bool job_affords(Job *job, size_t count, size_t size);

double monotonic_seconds(void);
