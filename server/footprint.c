#include "server/footprint.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

enum {
    IDLE_TICKS_BEFORE_TRIM = 40,
    GROWTH_BEFORE_TRIM = 64 << 20,
    /* The program, its log and built-in documents, and the forms that network threads are reading.
     */
    PROGRAM_BYTES = 64 << 20,
    /* Stacks, giflib and zlib, the copy of an answer, and what is freed between two ticks. */
    WORKER_BYTES = 64 << 20,
    /* Headers, the lists that are joined from them, and an error's answer. */
    CONNECTION_BYTES = 64 << 10,
    /* In libmicrohttpd, for the log, decoded, and in pieces. */
    COPIES_OF_URL = 4,
};

uint64_t footprint_bound(const Settings *settings) {
    const Limits *limits = &settings->limits;
    /* A job learns that a stored file is too much for it once it has read it. */
    const uint64_t worker = (uint64_t)limits->job_memory + limits->body_bytes + WORKER_BYTES;
    const uint64_t connection = COPIES_OF_URL * limits->url_bytes + CONNECTION_BYTES;
    const size_t lone_transfer = MAX(limits->body_bytes, limits->answer_bytes);
    return settings->workers * worker + settings->connections * connection +
           MAX(settings->transfer_bytes, lone_transfer) + settings->cache_bytes +
           settings->art_cache_bytes + settings->snapshot_cache_bytes + PROGRAM_BYTES +
           GROWTH_BEFORE_TRIM;
}

/* By default glibc hands large blocks back at once, and each job would fault its pages in anew. */
Footprint footprint_start(const Settings *settings) {
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
    mallopt(M_ARENA_MAX, (int)settings->threads);
    return (Footprint){.statm = open("/proc/self/statm", O_RDONLY | O_CLOEXEC)};
}

static size_t resident_bytes(const Footprint *footprint) {
    char text[128] = "";
    if (pread(footprint->statm, text, sizeof text - 1, 0) <= 0) return 0;
    return strtoul(strchrnul(text, ' '), NULL, 10) * (size_t)getpagesize();
}

/* Each of malloc's arenas keeps what was freed in it, which no budget counts and other arenas
 * cannot use. Giving that back whenever the process has grown keeps it near to what is in use. */
void footprint_tick(Footprint *footprint, bool busy) {
    footprint->idle_ticks = busy ? 0 : footprint->idle_ticks + 1;
    const size_t resident = resident_bytes(footprint);
    footprint->lowest = MIN(footprint->lowest, resident);
    if (resident - footprint->lowest < GROWTH_BEFORE_TRIM &&
        footprint->idle_ticks != IDLE_TICKS_BEFORE_TRIM)
        return;
    malloc_trim(0);
    footprint->lowest = resident_bytes(footprint);
}

void footprint_stop(const Footprint *footprint) {
    close(footprint->statm);
}
