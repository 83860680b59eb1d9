/* Planes A and B, scrolled, and the window that takes A's place. */
#pragma once

#include "vdpmodel/vdp/cells.h"
#include "vdpmodel/vdp/vdp.h"

/* Serves a run of lines during which nothing changes but their latched scroll values. */
typedef struct {
    ScrollPlane plane;
    NameTable table;
    bool by_columns;
    bool by_lines;    /* the VDP does not scroll columns */
    uint16_t vscroll; /* otherwise, that of the partial column at the left */
    uint8_t pixels[PAIR_WIDTH + SCREEN_MAX_WIDTH + PAIR_WIDTH];
} PlaneReader;

void vdp_open_plane_columns(Vdp *vdp, PlaneReader *reader);

/* Inline, as a program that writes on every line has each line drawn alone. */
static inline void vdp_open_plane(Vdp *vdp, ScrollPlane plane, PlaneReader *reader) {
    reader->plane = plane;
    reader->table = vdp_plane_names(vdp, plane);
    reader->by_columns = false;
    reader->by_lines = !vdp_scrolls_columns(vdp);
    if (!reader->by_lines) vdp_open_plane_columns(vdp, reader);
}

static inline unsigned vdp_unscrolled_y(const Vdp *vdp, const NameTable *table, unsigned line) {
    return table->doubled ? 2 * line + vdp->odd_field : line;
}

/* The pixels of a line that the window covers. */
typedef struct {
    unsigned left, right;
} WindowSpan;

WindowSpan vdp_window_span(const Vdp *vdp, unsigned line);

static inline unsigned vdp_plane_hscroll(const Vdp *vdp, const PlaneReader *reader, unsigned line) {
    return vdp->scan.frame->scroll.hscroll[line][reader->plane];
}

/* Of the whole line, or with `by_columns` of its partial column. */
static inline uint16_t vdp_line_vscroll(const Vdp *vdp, const PlaneReader *reader, unsigned line) {
    return reader->by_lines ? vdp->scan.frame->scroll.vscroll[line][reader->plane]
                            : reader->vscroll;
}

const uint8_t *vdp_plane_columns_line(Vdp *vdp, const PlaneReader *reader, unsigned line);

/* The layer pixels of a screen line, good until the reader's next use. */
static inline const uint8_t *vdp_plane_line(Vdp *vdp, const PlaneReader *reader, unsigned line) {
    if (reader->by_columns) return vdp_plane_columns_line(vdp, reader, line);
    return vdp_strip_pixels(vdp, &reader->table, &vdp->planes.strips[reader->plane],
                            0 - vdp_plane_hscroll(vdp, reader, line),
                            vdp_unscrolled_y(vdp, &reader->table, line) +
                                vdp_line_vscroll(vdp, reader, line),
                            vdp->scan.width);
}

/* The same for plane A, with the window in its place. */
const uint8_t *vdp_plane_a_line(Vdp *vdp, PlaneReader *reader, unsigned line);

/* The vscroll value of the column that pixel `x` of a line is in. */
uint16_t vdp_plane_vscroll(const Vdp *vdp, const PlaneReader *reader, unsigned line, unsigned x);

/* The scroll values that lines use. Notes them in the frame for lines `first` up to `end`. Drawing
 * then reads them from there. */
void vdp_record_scroll(const Vdp *vdp, unsigned first, unsigned end);

/* After a frame: replaces what its lines used by what the tables and modes now hold. */
void vdp_record_written_scroll(const Vdp *vdp, FrameScroll *scroll);

/* The debugging views of a whole plane. Draws the plane as it is now, and can outline what the
 * frame's lines showed of it. The frame must hold those lines' scroll values and palettes. */
void vdp_draw_plane_view(Vdp *vdp, ScrollPlane plane, bool outlined);
