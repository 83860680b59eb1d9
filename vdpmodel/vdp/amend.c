#include "vdpmodel/vdp/amend.h"

#include "vdpmodel/vdp/observer.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>

/* A view of a whole plane has no lines of the screen. */
static bool has_last_line(const Scan *scan) {
    return scan->line > 0 && scan->need == NEED_PICTURE && scan->view < VIEW_PLANE_A;
}

static void forget_last_palette(const Scan *scan) {
    const uint8_t *last = &scan->frame->palette_of_line[scan->line - 1];
    if (scan->line == 1 || last[0] != last[-1]) scan->frame->palette_count--;
}

void vdp_recolor_last_line(Vdp *vdp) {
    if (!has_last_line(&vdp->scan)) return;
    forget_last_palette(&vdp->scan);
    vdp_record_palette(vdp, vdp->scan.line - 1U, vdp->scan.line);
}

void vdp_take_back_last_line(Vdp *vdp) {
    Scan *scan = &vdp->scan;
    const bool finished_plane = scan->view >= VIEW_PLANE_A && scan->line == scan->height;
    if (scan->line == 0 || finished_plane) return;
    if (scan->need == NEED_PICTURE) forget_last_palette(scan);
    scan->latched = --scan->line;
}

void vdp_blank_pixels(const Vdp *vdp, unsigned line, unsigned first, unsigned end) {
    memset(vdp->scan.frame->pixels + line * vdp->scan.width + first, vdp_backdrop(vdp),
           end - first);
    if (vdp->observer && vdp->observer->blanked)
        vdp->observer->blanked(vdp->observer, line, first, end);
}

void vdp_blank_last_line(Vdp *vdp, unsigned first, unsigned end) {
    if (has_last_line(&vdp->scan)) vdp_blank_pixels(vdp, vdp->scan.line - 1U, first, end);
}
