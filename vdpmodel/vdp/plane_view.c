#include "vdpmodel/vdp/planes.h"

#include "vdpmodel/vdp/cells.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>

enum { PIECE = 256 }; /* the narrowest plane; a strip holds no more than a screen line */

static void draw_plane(Vdp *vdp, const NameTable *table, Strip *strip) {
    static const uint8_t empty[PIECE];
    Frame *frame = vdp->scan.frame;
    for (unsigned y = 0; y < frame->height; y++) {
        const unsigned row = table->doubled ? 2 * y + vdp->odd_field : y;
        for (unsigned x = 0; x < frame->width; x += PIECE) {
            const Layers layers = {.a = vdp_strip_pixels(vdp, table, strip, x, row, PIECE),
                                   .b = empty,
                                   .backdrop = vdp_backdrop(vdp)};
            vdp->composer->merge(frame->pixels + y * frame->width + x, &layers, PIECE);
        }
    }
}

/* The view's row that a screen pixel showed. */
static unsigned row_shown(const Frame *frame, const NameTable *table, ScrollPlane plane, unsigned x,
                          unsigned line) {
    const FrameScroll *scroll = &frame->scroll;
    const unsigned fine = scroll->hscroll[line][plane] % PAIR_WIDTH;
    const unsigned vscroll =
        scroll->vscroll_mode == VSCROLL_COLUMN
            ? scroll->column_vscroll[x < fine ? 0 : (x - fine) / PAIR_WIDTH][plane]
            : scroll->vscroll[line][plane];
    const unsigned y = ((line << table->doubled) + vscroll) & table->y_mask;
    return (y >> table->doubled) % frame->height;
}

static void outline(Frame *frame, const NameTable *table, ScrollPlane plane) {
    const FrameScroll *scroll = &frame->scroll;
    for (unsigned line = 0; line < scroll->height; line++) {
        const bool whole = line == 0 || line == scroll->height - 1U;
        for (unsigned x = 0; x < scroll->width; x += whole ? 1 : scroll->width - 1U) {
            const unsigned column = (x - scroll->hscroll[line][plane]) % frame->width;
            frame->pixels[row_shown(frame, table, plane, x, line) * frame->width + column] =
                PIXEL_MARK;
        }
    }
}

/* A row takes the palette of a line that showed it, or else the first line's. */
static void spread_palettes(Frame *frame, const NameTable *table, ScrollPlane plane) {
    uint8_t of_screen_line[SCREEN_MAX_HEIGHT];
    memcpy(of_screen_line, frame->palette_of_line, frame->scroll.height);
    memset(frame->palette_of_line, 0, frame->height);
    for (unsigned line = 0; line < frame->scroll.height; line++)
        frame->palette_of_line[row_shown(frame, table, plane, 0, line)] = of_screen_line[line];
}

void vdp_draw_plane_view(Vdp *vdp, ScrollPlane plane, bool outlined) {
    Frame *frame = vdp->scan.frame;
    const NameTable table = vdp_plane_names(vdp, plane);
    frame->width = (uint16_t)((table.pair_mask + 1) * PAIR_WIDTH);
    frame->height = (uint16_t)(name_table_rows(&table) * CELL_SIDE);
    frame->shaded = outlined;
    vdp_refresh_cells(vdp);
    draw_plane(vdp, &table, &vdp->planes.strips[plane]);
    if (outlined) outline(frame, &table, plane);
    spread_palettes(frame, &table, plane);
}
