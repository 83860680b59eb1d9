/* A frame's scroll values as a graph to go beside its picture: a lane for each plane, and a row for
 * each line. Figures and the player both draw it. */
#pragma once

#include "renderer/figure/canvas.h"
#include "vdpmodel/vdp/frame.h"

enum {
    PLOT_GAP = 4,
    PLOT_LANE_WIDTH = 80,
    PLOT_WIDTH = SCROLL_PLANES * (PLOT_GAP + PLOT_LANE_WIDTH),
};

typedef enum { PLOT_NOTHING, PLOT_X, PLOT_Y } PlotAxis;

/* The values that a lane shows. It zooms to how far the lines lie apart and follows them as they
 * travel, so that a wave of three pixels shows on a plane that scrolls. */
typedef struct {
    int span, center;
    int calm_frames;
} PlotRange;

/* Start with the first two members. */
typedef struct {
    PlotAxis axis;
    bool steady; /* it never zooms back in */
    PlotRange ranges[SCROLL_PLANES];
} Plot;

/* Moves the ranges on to a frame, of which `lines` lines from `first_line` on show. */
void plot_follow(Plot *plot, const FrameScroll *scroll, int first_line, int lines);

/* Follows the frame, and covers a canvas that is PLOT_WIDTH wide and as high as those lines. */
void plot_draw(Plot *plot, const FrameScroll *scroll, int first_line, Canvas canvas);
