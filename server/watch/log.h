/* One line for each request. A thread of its own writes them, so that a reader who stalls costs
 * lines and holds up no request. */
#pragma once

#include "server/watch/visit.h"

typedef struct Log Log;

Log *log_start(int descriptor);
void log_visit(Log *log, const Visit *visit);
uint64_t log_lines_lost(Log *log);
/* Writes what is left, unless the reader has stalled. */
void log_stop(Log *log);
