/* Finds the frame in which a ROM logs a line, for `start=log:TEXT`. */
#pragma once

#include "renderer/rom/snapshots.h"

/* Plays from power-on with nothing pressed, and refuses if the line does not come. Spaces at either
 * end do not count. `console` is only room to work in, and `snapshots` may be NULL. */
bool marker_find(const char *text, ConsoleSetup setup, SnapshotCache *snapshots, Console *console,
                 uint32_t *frame, Job *job);
