#include "support/thread.h"

#include <sched.h>

/* Left to itself, Linux often queues a new thread behind its maker until the next tick, even though
 * another processor idles. That can be a fifth of a GIF's time. Once queued, it may move freely. */
bool thread_start_beside(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    cpu_set_t allowed;
    const bool has_choice =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 && CPU_COUNT(&allowed) > 1;
    if (has_choice) {
        cpu_set_t others = allowed;
        CPU_CLR((size_t)sched_getcpu(), &others);
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    }
    const bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    if (started && has_choice) pthread_setaffinity_np(*thread, sizeof allowed, &allowed);
    return started;
}
