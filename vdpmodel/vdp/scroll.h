/* The scroll values that lines use. */
#pragma once

#include "vdpmodel/vdp/vdp.h"

/* Notes them in the frame for lines `first` up to `end`. Drawing then reads them from there. */
void vdp_record_scroll(const Vdp *vdp, unsigned first, unsigned end);

/* After a frame that read one table of lines or tiles throughout: takes in the entries that were
 * written too late for their lines. With a program's first table, the mode may come late too. In
 * any other frame, such changes are a raster effect. */
void vdp_record_late_hscroll(const Vdp *vdp, FrameScroll *scroll, bool first_table);
