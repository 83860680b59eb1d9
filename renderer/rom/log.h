/* The KDebug text of a run, within a fixed size. */
#pragma once

#include "vdpmodel/console/monitor.h"

enum { LOG_MAX_LINES = 1000 };

typedef struct {
    uint32_t frame;
    char text[LOG_LINE_BYTES]; /* any bytes */
} LogLine;

/* When it is full, lines from before `first_frame` make way for new ones, and no others do. */
typedef struct {
    uint32_t first_frame;
    uint32_t oldest, count;
    uint64_t dropped;
    LogLine lines[LOG_MAX_LINES];
} RomLog;

LogListener log_listener(RomLog *log);
/* Leaves `first_frame` as it is. */
void log_copy_lines(RomLog *to, const RomLog *from);

static inline const LogLine *log_line(const RomLog *log, uint32_t index) {
    return &log->lines[(log->oldest + index) % LOG_MAX_LINES];
}
