#include "renderer/encode/pipeline.h"

#include <pthread.h>

typedef struct {
    const Pipeline *pipeline;
    Job *job;
    pthread_mutex_t lock;
    pthread_cond_t slot_freed;
    unsigned workers, slots;
    size_t taken, joined;
    bool done[PIPELINE_SLOTS];
    bool failed;
} Run;

/* Whoever finishes the oldest task joins all that waited for it, so nobody waits for a turn. */
static void join_finished(Run *run) {
    while (!run->failed && run->done[run->joined % run->slots]) {
        const Task task = {.number = run->joined, .slot = (unsigned)(run->joined % run->slots)};
        run->failed = !run->pipeline->join(run->pipeline->context, task, run->job);
        run->done[task.slot] = false;
        run->joined++;
    }
    pthread_cond_broadcast(&run->slot_freed);
}

static void *serve(void *argument) {
    Run *run = argument;
    const Pipeline *pipeline = run->pipeline;
    pthread_mutex_lock(&run->lock);
    const unsigned worker = run->workers++;
    while (!run->failed && run->taken < pipeline->tasks) {
        if (run->taken - run->joined == run->slots) {
            pthread_cond_wait(&run->slot_freed, &run->lock);
            continue;
        }
        const Task task = {run->taken, worker, (unsigned)(run->taken % run->slots)};
        run->taken++;
        run->failed = !job_continues(run->job) ||
                      (pipeline->take && !pipeline->take(pipeline->context, task, run->job));
        if (run->failed) break;
        pthread_mutex_unlock(&run->lock);
        pipeline->work(pipeline->context, task);
        pthread_mutex_lock(&run->lock);
        run->done[task.slot] = true;
        join_finished(run);
    }
    pthread_cond_broadcast(&run->slot_freed);
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

static void *help(void *argument) {
    const Run *run = argument;
    memory_charge_to(job_memory(run->job));
    return serve(argument);
}

bool pipeline_run(const Pipeline *pipeline, Job *job) {
    unsigned wanted = job->threads < PIPELINE_WORKERS ? job->threads : PIPELINE_WORKERS;
    if (wanted > pipeline->tasks) wanted = (unsigned)pipeline->tasks;
    if (pipeline->most_workers && wanted > pipeline->most_workers) wanted = pipeline->most_workers;
    Run run = {
        .pipeline = pipeline,
        .job = job,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .slot_freed = PTHREAD_COND_INITIALIZER,
        .slots = wanted > 1 ? 2 * wanted : 1,
    };
    /* Where the system has no more threads to give, those that started do all the work. */
    pthread_t helpers[PIPELINE_WORKERS];
    unsigned started = 0;
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, help, &run) == 0)
        started++;
    serve(&run);
    while (started) pthread_join(helpers[--started], NULL);
    pthread_cond_destroy(&run.slot_freed);
    pthread_mutex_destroy(&run.lock);
    return !run.failed;
}
