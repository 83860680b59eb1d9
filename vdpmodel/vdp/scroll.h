/* The scroll values that lines use. */
#pragma once

#include "vdpmodel/vdp/vdp.h"

/* Notes them in the frame for lines `first` up to `end`. Drawing then reads them from there. */
void vdp_record_scroll(const Vdp *vdp, unsigned first, unsigned end);
/* Only their hscroll, as the table now stands. */
void vdp_record_hscroll(const Vdp *vdp, FrameScroll *scroll, unsigned first, unsigned end);
