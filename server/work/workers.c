#include "server/work/workers.h"

#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/queue.h>

typedef struct Lane Lane;

typedef struct Task {
    Key key;
    bool joinable; /* it is in `by_key` */
    Order *orders; /* the first is the one that is performed */
    Lane *lane;
    double queued_at;
    unsigned threads; /* 0 until it is let through to a worker */
    bool taken;
    atomic_bool cancelled;
    TAILQ_ENTRY(Task) link;
} Task;

TAILQ_HEAD(Tasks, Task);

/* One client's jobs. */
struct Lane {
    Address client;
    struct Tasks waiting;
    size_t queued, running;
    uint64_t last_turn;
    LIST_ENTRY(Lane) link;
};

struct Workers {
    WorkersSetup setup;
    pthread_mutex_t lock;
    pthread_cond_t work_ready;
    LIST_HEAD(, Lane) lanes;
    struct Tasks running;
    void *by_key;
    WorkersLoad load;
    bool stopping;
    pthread_t threads[];
};

static const char GONE[] = "The job was cancelled: its client hung up, or the daemon is stopping.";

static Lane *lane_of(Workers *workers, Address client) {
    Lane *lane = NULL;
    for (lane = LIST_FIRST(&workers->lanes); lane; lane = LIST_NEXT(lane, link))
        if (IN6_ARE_ADDR_EQUAL(&lane->client, &client)) return lane;
    lane = memory_zeroed(1, sizeof *lane);
    lane->client = client;
    lane->last_turn = workers->load.started;
    TAILQ_INIT(&lane->waiting);
    LIST_INSERT_HEAD(&workers->lanes, lane, link);
    return lane;
}

/* Of those with a job that may start: the one with the fewest running, then the longest wait. */
static Lane *lane_in_turn(const Workers *workers) {
    const size_t share = MAX(workers->setup.workers - 1, 1);
    Lane *best = NULL, *lane = NULL;
    for (lane = LIST_FIRST(&workers->lanes); lane; lane = LIST_NEXT(lane, link)) {
        if (!lane->queued || lane->running >= share) continue;
        if (!best || lane->running < best->running ||
            (lane->running == best->running && lane->last_turn <= best->last_turn))
            best = lane;
    }
    return best;
}

static Lane *longest_lane(const Workers *workers, Lane *on_a_tie) {
    Lane *longest = on_a_tie, *lane = NULL;
    for (lane = LIST_FIRST(&workers->lanes); lane; lane = LIST_NEXT(lane, link))
        if (lane->queued > longest->queued) longest = lane;
    return longest;
}

static void leave_queue(Workers *workers, Task *task) {
    TAILQ_REMOVE(&task->lane->waiting, task, link);
    task->lane->queued--;
    workers->load.queued--;
}

static void start_what_may(Workers *workers) {
    WorkersLoad *load = &workers->load;
    for (Lane *lane; load->running < workers->setup.workers && (lane = lane_in_turn(workers));) {
        Task *task = TAILQ_FIRST(&lane->waiting);
        /* A lone job gets every processor, and a crowd one each. */
        task->threads =
            (unsigned)MAX(workers->setup.processors / (load->running + load->queued), 1);
        leave_queue(workers, task);
        TAILQ_INSERT_TAIL(&workers->running, task, link);
        lane->running++;
        load->running++;
        lane->last_turn = ++load->started;
        pthread_cond_signal(&workers->work_ready);
    }
}

static void close_to_others(Workers *workers, Task *task) {
    if (task->joinable) tdelete(task, &workers->by_key, key_compare);
    task->joinable = false;
}

/* Hands the first order's outcome to the others, and wakes them all. */
static void finish(Workers *workers, Task *task) {
    close_to_others(workers, task);
    Order *first = task->orders;
    for (Order *order = first->next, *next; order; order = next) {
        next = order->next;
        order->result = first->result ? result_share(first->result) : NULL;
        order->refusal = first->refusal;
        order->wake(order);
    }
    first->wake(first);
    memory_free(task);
}

static void drop(Workers *workers, Task *task, const char *reason) {
    leave_queue(workers, task);
    refusal_set(&task->orders->refusal, STATUS_BUSY, "%s", reason);
    finish(workers, task);
}

static void free_if_empty(Lane *lane) {
    if (lane->queued || lane->running) return;
    LIST_REMOVE(lane, link);
    memory_free(lane);
}

static void enqueue(Workers *workers, Order *order) {
    Task *task = memory_zeroed(1, sizeof *task);
    Lane *lane = lane_of(workers, order->client);
    *task = (Task){order->key, order->has_key, order, lane, .queued_at = monotonic_seconds()};
    if (task->joinable && !tsearch(task, &workers->by_key, key_compare)) abort();
    TAILQ_INSERT_TAIL(&lane->waiting, task, link);
    lane->queued++;
    workers->load.queued++;
    start_what_may(workers);
    if (workers->load.queued <= workers->setup.queue) return;
    lane = longest_lane(workers, lane);
    drop(workers, TAILQ_LAST(&lane->waiting, Tasks),
         "The service is busy, and its queue is full. Try again in a moment.");
    free_if_empty(lane);
}

void workers_submit(Workers *workers, Order *order) {
    pthread_mutex_lock(&workers->lock);
    Task *const *same = order->has_key ? tfind(&order->key, &workers->by_key, key_compare) : NULL;
    if (workers->stopping) {
        refusal_set(&order->refusal, STATUS_BUSY, GONE);
        order->wake(order);
    } else if (same) {
        order->shared = true;
        order->next = (*same)->orders->next;
        (*same)->orders->next = order;
    } else {
        enqueue(workers, order);
    }
    pthread_mutex_unlock(&workers->lock);
}

static Task *wait_for_task(Workers *workers) {
    for (;;) {
        Task *task = NULL;
        for (task = TAILQ_FIRST(&workers->running); task; task = TAILQ_NEXT(task, link))
            if (!task->taken) break;
        if (task) task->taken = true;
        if (task || workers->stopping) return task;
        pthread_cond_wait(&workers->work_ready, &workers->lock);
    }
}

static void perform(const WorkersSetup *setup, Task *task) {
    Job job;
    job_start(&job, setup->limits, task->threads);
    job.cancelled = &task->cancelled;
    Order *order = task->orders;
    memory_charge_to(&job.memory);
    setup->perform(setup->context, order, &job);
    memory_charge_to(NULL);
    if (!order->result && atomic_load(&task->cancelled))
        refusal_set(&order->refusal, STATUS_BUSY, GONE);
}

static void *work(void *context) {
    Workers *workers = context;
    pthread_mutex_lock(&workers->lock);
    for (Task *task; (task = wait_for_task(workers));) {
        pthread_mutex_unlock(&workers->lock);
        perform(&workers->setup, task);
        pthread_mutex_lock(&workers->lock);
        TAILQ_REMOVE(&workers->running, task, link);
        workers->load.running--;
        task->lane->running--;
        free_if_empty(task->lane);
        finish(workers, task);
        start_what_may(workers);
    }
    pthread_mutex_unlock(&workers->lock);
    return NULL;
}

/* Cancels it where nobody waits for it any more. */
static bool cancel_if_unwanted(Workers *workers, Task *task) {
    for (const Order *order = task->orders; order && !workers->stopping; order = order->next)
        if (!atomic_load(order->hung_up)) return false;
    close_to_others(workers, task);
    workers->load.cancelled += !atomic_exchange(&task->cancelled, true);
    return true;
}

static void sweep(Workers *workers) {
    const double too_early = monotonic_seconds() - workers->setup.limits->job_seconds;
    Task *task = NULL, *next = NULL;
    for (task = TAILQ_FIRST(&workers->running); task; task = TAILQ_NEXT(task, link))
        cancel_if_unwanted(workers, task);
    for (Lane *lane = LIST_FIRST(&workers->lanes), *next_lane; lane; lane = next_lane) {
        next_lane = LIST_NEXT(lane, link);
        for (task = TAILQ_FIRST(&lane->waiting); task; task = next) {
            next = TAILQ_NEXT(task, link);
            if (cancel_if_unwanted(workers, task))
                drop(workers, task, GONE);
            else if (task->queued_at < too_early)
                drop(workers, task, "The service is busy: no worker came free in time. Try again.");
        }
        free_if_empty(lane);
    }
}

void workers_sweep(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    sweep(workers);
    pthread_mutex_unlock(&workers->lock);
}

Workers *workers_start(const WorkersSetup *setup) {
    Workers *workers = memory_zeroed(1, sizeof *workers + setup->workers * sizeof(pthread_t));
    workers->setup = *setup;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->work_ready, NULL);
    TAILQ_INIT(&workers->running);
    for (unsigned k = 0; k < setup->workers; k++)
        if (pthread_create(&workers->threads[k], NULL, work, workers) != 0) abort();
    return workers;
}

void workers_stop(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    workers->stopping = true;
    sweep(workers);
    pthread_cond_broadcast(&workers->work_ready);
    pthread_mutex_unlock(&workers->lock);
    for (unsigned k = 0; k < workers->setup.workers; k++) pthread_join(workers->threads[k], NULL);
}

void workers_free(Workers *workers) {
    pthread_cond_destroy(&workers->work_ready);
    pthread_mutex_destroy(&workers->lock);
    memory_free(workers);
}

WorkersLoad workers_load(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    const WorkersLoad load = workers->load;
    pthread_mutex_unlock(&workers->lock);
    return load;
}
