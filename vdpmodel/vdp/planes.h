/* Planes A and B, scrolled, and the window that takes A's place. */
#pragma once

#include "vdpmodel/vdp/cells.h"

/* Serves a run of lines during which nothing is written to the VDP. */
typedef struct {
    ScrollPlane plane;
    NameTable table;
    bool by_columns;
    uint16_t vscroll; /* with `by_columns`, that of the partial column at the left */
    uint8_t pixels[PAIR_WIDTH + SCREEN_MAX_WIDTH + PAIR_WIDTH];
} PlaneReader;

void vdp_open_plane(Vdp *vdp, ScrollPlane plane, PlaneReader *reader);

/* The layer pixels of a screen line, good until the reader's next use. */
const uint8_t *vdp_plane_line(Vdp *vdp, PlaneReader *reader, unsigned line);
/* The same for plane A, with the window in its place. */
const uint8_t *vdp_plane_a_line(Vdp *vdp, PlaneReader *reader, unsigned line);
