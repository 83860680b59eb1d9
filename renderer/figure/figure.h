/* A reel laid out to explain itself: cropped, with its layers apart, or with the plot and labelled
 * bands beside it. */
#pragma once

#include "renderer/encode/bitmap.h"
#include "renderer/figure/bands.h"
#include "renderer/figure/plot.h"
#include "renderer/scene/scene.h"

enum { FIGURE_LAYERS = 3 }; /* plane B, plane A and the sprites, from the back */

/* A zeroed Figure changes nothing. Its reels are further runs of the picture's own frames. */
typedef struct {
    Region crop; /* 0 wide: all. What lies outside a frame is left out. */
    PlotAxis plot;
    Reel *rehearsal; /* optional; finds the plot's scale, so that it holds from the first frame */
    Bands bands;
    const Scene *scene;          /* where the bands are its effects' */
    Reel *layers[FIGURE_LAYERS]; /* NULL from the first that it does not show on */
    bool checks_holes; /* the layers are transparent, and a checkerboard is to show through */
} Figure;

/* Takes over `picture` and the figure's reels. It is only for pictures: every frame is drawn. */
Reel *figure_open(Reel *picture, const Figure *figure);
