#include "renderer/rom/marker.h"

#include "support/nearest.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum { PATIENCE_FRAMES = 18000, QUOTED_BYTES = 100 };

typedef struct {
    char wanted[LOG_LINE_BYTES], first[LOG_LINE_BYTES], similar[LOG_LINE_BYTES];
    bool found;
    uint32_t frame;
} Search;

static void copy_trimmed(char to[LOG_LINE_BYTES], const char *text) {
    static const char SPACES[] = " \t\r";
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length && strchr(SPACES, text[length - 1])) length--;
    snprintf(to, LOG_LINE_BYTES, "%.*s", (int)MIN(length, (size_t)LOG_LINE_BYTES), text);
}

static bool resembles(const char *line, const char *wanted) {
    return strcasestr(line, wanted) || nearest_among(wanted, (const char *[]){line, NULL}).name;
}

static void hear_line(void *context, uint32_t frame, const char *text) {
    Search *search = context;
    if (search->found) return;
    char line[LOG_LINE_BYTES];
    copy_trimmed(line, text);
    search->found = strcmp(line, search->wanted) == 0;
    search->frame = frame;
    if (!*search->first) copy_trimmed(search->first, line);
    if (!*search->similar && resembles(line, search->wanted)) copy_trimmed(search->similar, line);
}

/* A snapshot will do if its log is whole. */
static bool resume(Search *search, const ConsoleSetup *setup, SnapshotCache *snapshots,
                   uint32_t frames, Console *console) {
    const PressScript nothing = {0};
    const RunKey key = run_key(setup, &nothing);
    RomLog *log = memory_resized(NULL, 1, sizeof *log);
    const bool whole =
        snapshot_find(snapshots, &key, frames, &console->state, log) && !log->dropped;
    for (uint32_t k = 0; whole && k < log->count; k++)
        hear_line(search, log_line(log, k)->frame, log_line(log, k)->text);
    if (whole) console_resume(console, setup, &console->state);
    memory_free(log);
    return whole;
}

static bool refuse(const Search *search, uint32_t frames, Job *job) {
    const char *line = *search->similar ? search->similar : search->first;
    char hint[LOG_LINE_BYTES] = "It logs nothing at all. In SGDK, KLog(\"ready\") logs a line.";
    if (*line)
        snprintf(hint, sizeof hint, "%s \"%.*s\"%s",
                 *search->similar ? "Did you mean" : "Its first line is", QUOTED_BYTES, line,
                 *search->similar ? "?" : ".");
    return job_refuse(job, NULL,
                      "With nothing pressed, the ROM does not log the line \"%.*s\" in its first "
                      "%" PRIu32 " frames. %s",
                      QUOTED_BYTES, search->wanted, frames, hint);
}

bool marker_find(const char *text, ConsoleSetup setup, SnapshotCache *snapshots, Console *console,
                 uint32_t *frame, Job *job) {
    const uint32_t frames = MIN((uint32_t)PATIENCE_FRAMES, job->limits->last_frame + 1);
    Search search = {0};
    copy_trimmed(search.wanted, text);
    setup.log = (LogListener){&search, hear_line};
    if (!snapshots || !resume(&search, &setup, snapshots, frames, console))
        console_power_on(console, &setup);
    while (!search.found && console->state.monitor.frame < frames) {
        if (!job_continues(job)) return false;
        console_play_frame(console, 0, NULL, NEED_NOTHING, VIEW_SCREEN);
    }
    *frame = search.frame;
    return search.found || refuse(&search, frames, job);
}
