#include "renderer/rom/log.h"

#include <string.h>

static void on_line(void *context, uint32_t frame, const char *text) {
    RomLog *log = context;
    if (log->count == LOG_MAX_LINES) {
        log->dropped++;
        if (log_line(log, 0)->frame >= log->first_frame) return;
        log->oldest = (log->oldest + 1) % LOG_MAX_LINES;
        log->count--;
    }
    LogLine *line = &log->lines[(log->oldest + log->count++) % LOG_MAX_LINES];
    line->frame = frame;
    memcpy(line->text, text, strlen(text) + 1);
}

LogListener log_listener(RomLog *log) {
    return (LogListener){log, on_line};
}

void log_copy_lines(RomLog *to, const RomLog *from) {
    to->oldest = from->oldest;
    to->count = from->count;
    to->dropped = from->dropped;
    memcpy(to->lines, from->lines, from->count * sizeof *from->lines);
}
