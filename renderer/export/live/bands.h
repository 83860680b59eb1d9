/* The code for one track. It is cut into bands that each have one formula. A level or slanting band
 * goes straight to the VDP from two numbers; any other is worked out into RAM first. */
#pragma once

#include "renderer/export/live/tracks.h"

/* Where a track's values go. */
typedef struct {
    Routine *send;
    /* Either the VDP, at this command plus `step` bytes for each item... */
    const char *command;
    int32_t step;
    int32_t *direct_lines; /* how many slanting lines the blank still has time for */
    /* ...or an array, for the interrupt handler. */
    const char *array;
    /* Gets the first and the last item that may differ from the one before. None: first > last. */
    Range changing;
} Outlet;

void bands_write(LiveTrack *track, Outlet *outlet);

/* Whether all its items are alike. */
bool track_is_level(const LiveTrack *track);
