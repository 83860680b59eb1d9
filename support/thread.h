/* Threads that help with a job for a few milliseconds. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

/* Starts it on another processor than the caller's. False where the system has no thread to give.
 */
bool thread_start_beside(pthread_t *thread, void *(*run)(void *), void *argument);
