/* The debugging views of a whole plane. */
#pragma once

#include "vdpmodel/vdp/vdp.h"

/* Draws the plane as it is now, and outlines what the frame's lines showed of it. The frame must
 * hold those lines' scroll values and palettes. */
void vdp_draw_plane_view(Vdp *vdp, ScrollPlane plane);
