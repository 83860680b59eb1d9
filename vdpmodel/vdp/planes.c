#include "vdpmodel/vdp/planes.h"

#include "vdpmodel/vdp/registers.h"

#include <string.h>

void vdp_open_plane_columns(Vdp *vdp, PlaneReader *reader) {
    const ScrollPlane plane = reader->plane;
    reader->vscroll = vdp_partial_column_vscroll(vdp_is_h40(vdp), vdp->vsram[VSRAM_ENTRIES - 2],
                                                 vdp->vsram[VSRAM_ENTRIES - 1]);
    uint16_t vscroll[SCROLLED_COLUMNS] = {reader->vscroll};
    for (unsigned column = 0; column < vdp->scan.width / PAIR_WIDTH; column++) {
        vscroll[1 + column] = vdp->vsram[SCROLL_PLANES * column + plane];
        reader->by_columns |= vscroll[1 + column] != vscroll[0];
    }
    if (reader->by_columns) vdp_set_column_vscroll(vdp, plane, vscroll);
}

/* Where a line starts among the SCROLLED_COLUMNS, which slide with the hscroll value's low bits. */
static unsigned columns_offset(unsigned hscroll) {
    return PAIR_WIDTH - hscroll % PAIR_WIDTH;
}

uint16_t vdp_plane_vscroll(const Vdp *vdp, const PlaneReader *reader, unsigned line, unsigned x) {
    const unsigned column = (columns_offset(vdp_plane_hscroll(vdp, reader, line)) + x) / PAIR_WIDTH;
    return reader->by_columns ? vdp->planes.columns[reader->plane].vscroll[column]
                              : vdp_line_vscroll(vdp, reader, line);
}

const uint8_t *vdp_plane_columns_line(Vdp *vdp, const PlaneReader *reader, unsigned line) {
    const unsigned hscroll = vdp_plane_hscroll(vdp, reader, line),
                   left_pair = 0 - hscroll / PAIR_WIDTH - 1;
    return vdp_column_pixels(vdp, &reader->table, reader->plane, left_pair,
                             vdp_unscrolled_y(vdp, &reader->table, line)) +
           columns_offset(hscroll);
}

WindowSpan vdp_window_span(const Vdp *vdp, unsigned line) {
    const unsigned across = vdp->registers[REG_WINDOW_X], down = vdp->registers[REG_WINDOW_Y];
    const unsigned width = vdp->scan.width, wanted = (across & WINDOW_EDGE) * PAIR_WIDTH;
    const unsigned edge = wanted < width ? wanted : width;
    const bool below = line >= (down & WINDOW_EDGE) * CELL_SIDE;
    if (below == (down >= WINDOW_FAR_SIDE)) return (WindowSpan){0, width};
    return across & WINDOW_FAR_SIDE ? (WindowSpan){edge, width} : (WindowSpan){0, edge};
}

/* Right of the window, the partial column is fetched with the next column's name words. */
static void glitch(Vdp *vdp, PlaneReader *reader, unsigned line, unsigned edge) {
    const unsigned hscroll = vdp_plane_hscroll(vdp, reader, line), fine = hscroll % PAIR_WIDTH;
    if (!fine) return;
    const unsigned pair = edge / PAIR_WIDTH - hscroll / PAIR_WIDTH;
    const unsigned y =
        vdp_unscrolled_y(vdp, &reader->table, line) + vdp_line_vscroll(vdp, reader, line);
    const uint8_t *pixels = vdp_strip_pixels(vdp, &reader->table, &vdp->planes.glitch,
                                             pair * PAIR_WIDTH, y, PAIR_WIDTH);
    /* The window then covers what this puts left of the edge. */
    memcpy(reader->pixels + edge + fine, pixels, PAIR_WIDTH);
}

static void copy_pairs(uint8_t *out, const uint8_t *in, unsigned width) {
    for (unsigned x = 0; x < width; x += PAIR_WIDTH) memcpy(out + x, in + x, PAIR_WIDTH);
}

const uint8_t *vdp_plane_a_line(Vdp *vdp, PlaneReader *reader, unsigned line) {
    const WindowSpan span = vdp_window_span(vdp, line);
    const unsigned covered = span.right - span.left;
    if (!covered) return vdp_plane_line(vdp, reader, line);

    const NameTable names = vdp_window_names(vdp);
    const uint8_t *window = vdp_strip_pixels(vdp, &names, &vdp->planes.window, span.left,
                                             vdp_unscrolled_y(vdp, &names, line), covered);
    if (covered == vdp->scan.width) return window;

    uint8_t *pixels = reader->pixels + PAIR_WIDTH;
    copy_pairs(pixels, vdp_plane_line(vdp, reader, line), vdp->scan.width);
    if (span.left == 0) glitch(vdp, reader, line, span.right);
    copy_pairs(pixels + span.left, window, covered);
    return pixels;
}
