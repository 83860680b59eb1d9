/* The list that the horizontal interrupt handler follows down the screen.
 *
 * The interrupt on a line writes for the next. The VDP reloads its line counter as it raises one,
 * so a handler can only set the gap after the following interrupt, and the first two always come on
 * lines 0 and 1. Lines in a row that each need a write at the line's end share one interrupt.
 *
 * An event is what an interrupt does besides vscroll, in words:
 *   a write of register 10, and how many bytes on the next event lies
 *   with colours or columns: for each line, 2 plus 4 times its colours and then each one's command
 * and value, or -1, the columns' place in the page and their command; then 0
 *   with vscroll by line: the interrupts until that event, and the bytes of vscroll to skip */
#pragma once

#include "renderer/export/live/parts.h"

/* The colours to write for each line, a bit for each entry, and their values. */
typedef struct {
    uint64_t entries[SCREEN_MAX_HEIGHT];
    const FrameColors *colors; /* NULL where there are none */
} LineColors;

/* Adds a frame's events, sharing what earlier frames have. Returns where the first lies. */
int32_t interrupts_add(LiveParts *parts, const LineColors *colors);

/* Writes the list and the handler's settings, if there are any events. */
void interrupts_write(LiveParts *parts);
