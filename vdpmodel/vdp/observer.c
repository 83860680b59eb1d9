#include "vdpmodel/vdp/observer.h"

#include "vdpmodel/vdp/planes.h"

#include <string.h>

/* Equal for layer pixels that look alike. */
static unsigned look_of(const Vdp *vdp, uint8_t pixel) {
    return pixel & LAYER_COLOR ? 1U << 24 | (unsigned)(pixel & LAYER_PRIORITY) << 16 |
                                     vdp->cram[pixel & LAYER_INDEX]
                               : 0;
}

/* The first pixel that looks different in the two, or `width`. */
static unsigned first_difference(const Vdp *vdp, const uint8_t *one, const uint8_t *other,
                                 unsigned width) {
    unsigned x = 0;
    while (x < width && look_of(vdp, one[x]) == look_of(vdp, other[x])) x++;
    return x;
}

/* The left end of one plane's lines: as shown, and as it would be with the first column's vscroll.
 */
typedef struct {
    PlaneReader reader;
    Strip partial, first;
    uint8_t shown[MERGE_WIDTH], meant[MERGE_WIDTH];
} LeftEdge;

static const uint8_t *edge_pixels(Vdp *vdp, LeftEdge *edge, unsigned line, bool as_shown) {
    const PlaneReader *reader = &edge->reader;
    const unsigned vscroll = as_shown ? reader->vscroll : vdp->vsram[reader->plane];
    return vdp_strip_pixels(vdp, &reader->table, as_shown ? &edge->partial : &edge->first,
                            0U - vdp->scan.frame->scroll.hscroll[line][reader->plane],
                            vdp_unscrolled_y(vdp, &reader->table, line) + vscroll, PAIR_WIDTH);
}

static unsigned partial_width(const Vdp *vdp, const LeftEdge *edge, unsigned line) {
    return vdp->scan.frame->scroll.hscroll[line][edge->reader.plane] % PAIR_WIDTH;
}

static bool is_glitched(Vdp *vdp, LeftEdge *edge, unsigned line) {
    const unsigned width = partial_width(vdp, edge, line);
    return width && edge->reader.vscroll != vdp->vsram[edge->reader.plane] &&
           memcmp(edge_pixels(vdp, edge, line, true), edge_pixels(vdp, edge, line, false), width) !=
               0;
}

static void read_left_edge(Vdp *vdp, LeftEdge *edge, unsigned line) {
    memcpy(edge->meant, edge_pixels(vdp, edge, line, false), PAIR_WIDTH);
    memcpy(edge->shown, edge->meant, PAIR_WIDTH);
    memcpy(edge->shown, edge_pixels(vdp, edge, line, true), partial_width(vdp, edge, line));
}

static void merge_planes(const Vdp *vdp, const uint8_t *a, const uint8_t *b,
                         uint8_t out[MERGE_WIDTH]) {
    vdp->composer->merge(out, &(Layers){a, b}, MERGE_WIDTH);
}

/* Whether the glitch shows once the planes lie over each other, and if so in which. */
static bool left_column_shows(Vdp *vdp, LeftEdge edges[SCROLL_PLANES], unsigned line,
                              ScrollPlane *plane) {
    LeftEdge *a = &edges[PLANE_A], *b = &edges[PLANE_B];
    if (!is_glitched(vdp, a, line) && !is_glitched(vdp, b, line)) return false;
    read_left_edge(vdp, a, line);
    read_left_edge(vdp, b, line);
    const WindowSpan window = vdp_window_span(vdp, line);
    if (window.left == 0 && window.right > 0) {
        memcpy(a->shown, vdp_plane_a_line(vdp, &a->reader, line), PAIR_WIDTH);
        memcpy(a->meant, a->shown, PAIR_WIDTH);
    }
    uint8_t shown[MERGE_WIDTH], meant[MERGE_WIDTH];
    merge_planes(vdp, a->shown, b->shown, shown);
    merge_planes(vdp, a->meant, b->meant, meant);
    const unsigned x = first_difference(vdp, shown, meant, PAIR_WIDTH);
    if (x == PAIR_WIDTH) return false;
    merge_planes(vdp, a->shown, b->meant, shown);
    *plane = look_of(vdp, shown[x]) == look_of(vdp, meant[x]) ? PLANE_B : PLANE_A;
    return true;
}

static void observe_left_column(Vdp *vdp, unsigned first, unsigned end) {
    LeftEdge edges[SCROLL_PLANES];
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        LeftEdge *edge = &edges[plane];
        vdp_open_plane(vdp, plane, &edge->reader);
        edge->partial.row = edge->first.row = NO_ROW;
        memset(edge->shown, 0, sizeof edge->shown);
        memset(edge->meant, 0, sizeof edge->meant);
    }
    if (!edges[PLANE_A].reader.by_columns && !edges[PLANE_B].reader.by_columns) return;
    for (unsigned line = first; line < end; line++) {
        ScrollPlane plane = PLANE_A;
        if (!left_column_shows(vdp, edges, line, &plane)) continue;
        vdp->observer->glitch(vdp->observer, GLITCH_LEFT_COLUMN, plane, line);
        return;
    }
}

static void observe_window_edge(Vdp *vdp, unsigned first, unsigned end) {
    PlaneReader reader;
    vdp_open_plane(vdp, PLANE_A, &reader);
    for (unsigned line = first; line < end; line++) {
        const WindowSpan window = vdp_window_span(vdp, line);
        const unsigned fine = vdp->scan.frame->scroll.hscroll[line][PLANE_A] % PAIR_WIDTH;
        if (window.left > 0 || window.right == 0 || window.right == vdp->scan.width || !fine)
            continue;
        uint8_t meant[PAIR_WIDTH];
        memcpy(meant, vdp_plane_line(vdp, &reader, line) + window.right, sizeof meant);
        if (first_difference(vdp, vdp_plane_a_line(vdp, &reader, line) + window.right, meant,
                             fine) == fine)
            continue;
        vdp->observer->glitch(vdp->observer, GLITCH_WINDOW_EDGE, PLANE_A, line);
        return;
    }
}

void vdp_observe_glitches(Vdp *vdp, unsigned first, unsigned end) {
    if (!vdp->observer->glitch || vdp->scan.need == NEED_NOTHING) return;
    vdp_refresh_cells(vdp);
    if (vdp_scrolls_columns(vdp)) observe_left_column(vdp, first, end);
    if (vdp->registers[REG_WINDOW_X]) observe_window_edge(vdp, first, end);
}

void vdp_observe(Vdp *vdp, VdpObserver *observer) {
    vdp->observer = observer;
    vdp->heard_events = 0;
    for (; observer; observer = observer->next) vdp->heard_events |= observer->events;
}

void vdp_tell(const Vdp *vdp, const VdpEvent *event) {
    for (VdpObserver *observer = vdp->observer; observer; observer = observer->next)
        if (observer->events >> event->kind & 1) observer->event(observer, vdp, event);
}
