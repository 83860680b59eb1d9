/* The scroll values that lines use. */
#pragma once

#include "vdpmodel/vdp/vdp.h"

/* Notes them in the frame for lines `first` up to `end`. Drawing then reads them from there. */
void vdp_record_scroll(const Vdp *vdp, unsigned first, unsigned end);

/* After a frame: replaces what its lines used by what the tables and modes now hold. */
void vdp_record_written_scroll(const Vdp *vdp, FrameScroll *scroll);
