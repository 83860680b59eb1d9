#include "server/watch/log.h"

#include "server/io.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MAX_PENDING_BYTES = 1 << 20, BATCH_MICROSECONDS = 10000, MAX_FIELD = 200 };

struct Log {
    int descriptor;
    pthread_t writer;
    pthread_mutex_t lock;
    pthread_cond_t has_lines;
    Buffer pending;
    uint64_t lost;
    bool stopping;
};

static void *write_lines(void *context) {
    Log *log = context;
    Buffer lines = {0};
    for (bool last = false; !last; lines.size = 0) {
        pthread_mutex_lock(&log->lock);
        while (!log->pending.size && !log->stopping) pthread_cond_wait(&log->has_lines, &log->lock);
        const Buffer emptied = lines;
        lines = log->pending;
        log->pending = emptied;
        last = log->stopping;
        pthread_mutex_unlock(&log->lock);
        io_write_all(log->descriptor, buffer_span(&lines));
        if (!last) usleep(BATCH_MICROSECONDS);
    }
    buffer_free(&lines);
    return NULL;
}

Log *log_start(int descriptor) {
    Log *log = memory_zeroed(1, sizeof *log);
    log->descriptor = descriptor;
    pthread_mutex_init(&log->lock, NULL);
    pthread_cond_init(&log->has_lines, NULL);
    if (pthread_create(&log->writer, NULL, write_lines, log) != 0) abort();
    return log;
}

typedef struct {
    char text[MAX_FIELD + sizeof "%00..."];
} Field;

/* A stranger's text can then neither start a line, nor shift a field, nor steer a terminal. */
static Field field_of(const char *text, bool spaces) {
    Field field;
    char *out = field.text;
    for (; *text && out < field.text + MAX_FIELD; text++) {
        const unsigned char byte = (unsigned char)*text;
        if (byte > '~' || byte < ' ' || byte == '"' || (byte == ' ' && !spaces))
            out += sprintf(out, "%%%02X", byte);
        else
            *out++ = *text;
    }
    stpcpy(out, *text ? "..." : "");
    return field;
}

void log_visit(Log *log, const Visit *visit) {
    struct timespec now;
    struct tm calendar;
    char date[32], line[4 * sizeof(Field) + 200];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(date, sizeof date, "%FT%T", gmtime_r(&now.tv_sec, &calendar));
    const AddressText client = address_text(visit->client);
    const Field method = field_of(visit->method, false), target = field_of(visit->target, false),
                fault = field_of(visit->fault ? visit->fault : "", true);
    const int length =
        snprintf(line, sizeof line, "%s.%03ldZ %s %s %s %03d %zu %.1fms %s%s%s%s\n", date,
                 now.tv_nsec / 1000000, client.text, method.text, target.text, visit->status,
                 visit->bytes, visit->seconds * 1000, cache_use_name(visit->cache),
                 visit->completed ? "" : " unfinished", visit->fault ? " " : "", fault.text);
    pthread_mutex_lock(&log->lock);
    if (log->pending.size < MAX_PENDING_BYTES)
        buffer_append(&log->pending, line, (size_t)length);
    else
        log->lost++;
    pthread_cond_signal(&log->has_lines);
    pthread_mutex_unlock(&log->lock);
}

uint64_t log_lines_lost(Log *log) {
    pthread_mutex_lock(&log->lock);
    const uint64_t lost = log->lost;
    pthread_mutex_unlock(&log->lock);
    return lost;
}

void log_stop(Log *log) {
    pthread_mutex_lock(&log->lock);
    log->stopping = true;
    pthread_cond_signal(&log->has_lines);
    pthread_mutex_unlock(&log->lock);
    const struct timespec patience = {.tv_sec = time(NULL) + 2};
    if (pthread_timedjoin_np(log->writer, NULL, &patience) != 0) return;
    buffer_free(&log->pending);
    pthread_cond_destroy(&log->has_lines);
    pthread_mutex_destroy(&log->lock);
    memory_free(log);
}
