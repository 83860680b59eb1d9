#include "renderer/encode/pipeline.h"

#include "support/thread.h"

typedef struct {
    const Pipeline *pipeline;
    Job *job;
    pthread_mutex_t lock;
    pthread_cond_t task_taken, task_done;
    unsigned workers, slots;
    size_t taken, started, joined;
    bool done[PIPELINE_SLOTS];
    bool ended;
} Run;

static Task task_of(const Run *run, size_t number, unsigned worker) {
    return (Task){number, worker, (unsigned)(number % run->slots)};
}

/* This and the two below hold the lock before and after, but not meanwhile. */
static void work_on_next(Run *run, unsigned worker) {
    const Task task = task_of(run, run->started++, worker);
    pthread_mutex_unlock(&run->lock);
    run->pipeline->work(run->pipeline->context, task);
    pthread_mutex_lock(&run->lock);
    run->done[task.slot] = true;
    pthread_cond_signal(&run->task_done);
}

static bool take_next(Run *run) {
    const Pipeline *pipeline = run->pipeline;
    const Task task = task_of(run, run->taken, 0);
    pthread_mutex_unlock(&run->lock);
    const bool taken = job_continues(run->job) &&
                       (!pipeline->take || pipeline->take(pipeline->context, task, run->job));
    pthread_mutex_lock(&run->lock);
    run->taken += taken;
    pthread_cond_signal(&run->task_taken);
    return taken;
}

static bool join_next(Run *run) {
    const Task task = task_of(run, run->joined++, 0);
    run->done[task.slot] = false;
    pthread_mutex_unlock(&run->lock);
    const bool joined = run->pipeline->join(run->pipeline->context, task, run->job);
    pthread_mutex_lock(&run->lock);
    return joined;
}

static void *help(void *argument) {
    Run *run = argument;
    memory_charge_to(job_memory(run->job));
    pthread_mutex_lock(&run->lock);
    const unsigned worker = ++run->workers;
    while (!run->ended) {
        if (run->started < run->taken)
            work_on_next(run, worker);
        else
            pthread_cond_wait(&run->task_taken, &run->lock);
    }
    pthread_mutex_unlock(&run->lock);
    return NULL;
}

/* One thread takes every task, so that a console's memory stays in one processor's cache. It works
 * on a task only when it is too far ahead to take another. */
static bool lead(Run *run) {
    const size_t tasks = run->pipeline->tasks;
    bool good = true;
    pthread_mutex_lock(&run->lock);
    while (good && run->joined < tasks) {
        if (run->done[run->joined % run->slots])
            good = join_next(run);
        else if (run->taken < tasks && run->taken - run->joined < run->slots)
            good = take_next(run);
        else if (run->started < run->taken)
            work_on_next(run, 0);
        else
            pthread_cond_wait(&run->task_done, &run->lock);
    }
    run->ended = true;
    pthread_cond_broadcast(&run->task_taken);
    pthread_mutex_unlock(&run->lock);
    return good;
}

bool pipeline_run(const Pipeline *pipeline, Job *job) {
    unsigned wanted = job->threads < PIPELINE_WORKERS ? job->threads : PIPELINE_WORKERS;
    if (wanted > pipeline->tasks) wanted = (unsigned)pipeline->tasks;
    if (pipeline->most_workers && wanted > pipeline->most_workers) wanted = pipeline->most_workers;
    Run run = {
        .pipeline = pipeline,
        .job = job,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .task_taken = PTHREAD_COND_INITIALIZER,
        .task_done = PTHREAD_COND_INITIALIZER,
        .slots = wanted > 1 ? 2 * wanted : 1,
    };
    /* Where the system has no more threads to give, those that started do all the work. */
    pthread_t helpers[PIPELINE_WORKERS];
    unsigned started = 0;
    while (started + 1 < wanted && thread_start_beside(&helpers[started], help, &run)) started++;
    const bool good = lead(&run);
    while (started) pthread_join(helpers[--started], NULL);
    pthread_cond_destroy(&run.task_taken);
    pthread_cond_destroy(&run.task_done);
    pthread_mutex_destroy(&run.lock);
    return good;
}
