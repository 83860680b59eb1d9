/* Note lanes: a BMS chart as an endlessly tall world that scrolls down past a judge line. */
#pragma once

#include "renderer/art/picture.h"
#include "renderer/art/tiles.h"
#include "renderer/spec/spec.h"
#include "support/memory.h"

enum { LANES_COLUMNS = 20 }; /* how many cells wide the lanes are drawn */

/* The pixel value that each pixel of lanes_swatch's first two rows got in its palette line. */
typedef struct {
    uint8_t of[16];
} LaneEntries;

typedef struct Lanes Lanes;

/* Lives in the arena. */
const Lanes *lanes_open(const LanesSpec *spec, bool pal, Arena *arena, Job *job);

/* The frame on which the last note has passed the judge line. */
uint32_t lanes_last_frame(const Lanes *lanes);

/* The plane's vscroll: 0 on frame 0, then falling. */
int32_t lanes_vscroll(const Lanes *lanes, uint32_t frame);

/* One 8x8 tile of the colours that the lanes are painted in, to be imported with the other art. */
Picture lanes_swatch(void);

/* Paints the cells of world pixel lines 8 * row to 8 * row + 7, as they are while the plane's
 * vscroll is `vscroll`; screen line y shows world line y + vscroll. */
void lanes_paint_row(const Lanes *lanes, const LaneEntries *entries, int32_t vscroll, int32_t row,
                     Tile tiles[LANES_COLUMNS]);
