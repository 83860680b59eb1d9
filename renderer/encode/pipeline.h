/* Runs numbered tasks on a job's threads: each is taken in order, worked on beside others, and
 * joined in order. `take` and `join` run on the calling thread, so both may use the job. */
#pragma once

#include "support/job.h"

enum { PIPELINE_WORKERS = 16, PIPELINE_SLOTS = 2 * PIPELINE_WORKERS };

typedef struct {
    size_t number;
    unsigned worker; /* names scratch space that is this task's during `work` */
    unsigned slot;   /* names room that is this task's from `take` until it is joined */
} Task;

typedef struct {
    size_t tasks;
    void *context;
    bool (*take)(void *context, Task task, Job *job); /* optional */
    void (*work)(void *context, Task task);
    bool (*join)(void *context, Task task, Job *job);
    unsigned most_workers; /* optional */
} Pipeline;

/* Stops at the first failure, or once the job has expired; a task may then have been taken and no
 * more. */
bool pipeline_run(const Pipeline *pipeline, Job *job);
