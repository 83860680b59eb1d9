#include "tests/fuzz/bounded_job.h"

#include <sanitizer/allocator_interface.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A job may pass its budget by blocks whose size no user decides. */
enum { SPARE_BYTES = 16 << 20 };
static const double SPARE_SECONDS = 1;

/* The sanitizer's count, which also sees what a library allocates behind the budget's back. */
static atomic_llong live_bytes, peak_bytes;
/* Processor time, so that a busy machine fails no input. */
static clock_t begun;

static void on_malloc(const volatile void *block, size_t size) {
    (void)block;
    const long long live = atomic_fetch_add(&live_bytes, (long long)size) + (long long)size;
    if (live > peak_bytes) peak_bytes = live;
}

static void on_free(const volatile void *block) {
    if (__sanitizer_get_ownership(block))
        live_bytes -= (long long)__sanitizer_get_allocated_size(block);
}

__attribute__((constructor)) static void count_allocations(void) {
    __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}

Limits fuzz_limits(void) {
    Limits limits = DEFAULT_LIMITS;
    limits.job_seconds = 1;
    limits.job_memory = 32 << 20;
    return limits;
}

void fuzz_job_start(Job *job, const Limits *limits) {
    live_bytes = peak_bytes = 0;
    begun = clock();
    job_start(job, limits, 1);
    memory_charge_to(&job->memory);
}

void fuzz_job_end(const Job *job) {
    memory_charge_to(NULL);
    const double seconds = (double)(clock() - begun) / CLOCKS_PER_SEC;
    const size_t peak = (size_t)peak_bytes;
    if (seconds <= job->limits->job_seconds + SPARE_SECONDS &&
        peak <= job->limits->job_memory + SPARE_BYTES)
        return;
    fprintf(stderr, "The job took %.2f s and %zu bytes, past its limits.\n", seconds, peak);
    abort();
}
