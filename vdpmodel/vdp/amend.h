/* Changes to the line drawn last, for writes that come before its pixels have left the chip. */
#pragma once

#include "vdpmodel/vdp/vdp.h"

/* Gives it the present colours. */
void vdp_recolor_last_line(Vdp *vdp);
/* Has it drawn again, as the next. */
void vdp_take_back_last_line(Vdp *vdp);
/* Paints the backdrop over its pixels from `first` up to `end`. */
void vdp_blank_last_line(Vdp *vdp, unsigned first, unsigned end);
/* The same for any line of a picture. */
void vdp_blank_pixels(const Vdp *vdp, unsigned line, unsigned first, unsigned end);

/* Gives these lines, which follow the last that has a palette, the present colours. */
void vdp_record_palette(const Vdp *vdp, unsigned first, unsigned end);
