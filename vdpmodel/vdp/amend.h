/* For writes that come while a picture is drawn, some before a line's pixels have left the chip. */
#pragma once

#include "vdpmodel/vdp/observer.h"
#include "vdpmodel/vdp/registers.h"
#include "vdpmodel/vdp/vdp.h"

/* Gives the line drawn last the present colours. */
void vdp_recolor_last_line(Vdp *vdp);
/* Has it drawn again, as the next. */
void vdp_take_back_last_line(Vdp *vdp);
/* Paints the backdrop over its pixels from `first` up to `end`. */
void vdp_blank_last_line(Vdp *vdp, unsigned first, unsigned end);
/* The same for any line of a picture. */
void vdp_blank_pixels(const Vdp *vdp, unsigned line, unsigned first, unsigned end);

/* Gives these lines, which follow the last that has a palette, the present colours. */
void vdp_record_palette(const Vdp *vdp, unsigned first, unsigned end);

/* Keeps a word that is about to be written from changing the lines above `end`. */
static inline void vdp_settle_lines(Vdp *vdp, unsigned end, bool to_vsram) {
    if (to_vsram && !vdp_scrolls_columns(vdp) && !vdp_observes_lines(vdp))
        vdp_latch_scroll(vdp, end);
    else
        vdp_draw_lines(vdp, end);
}
