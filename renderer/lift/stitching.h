/* Puts the cells that were seen of a plane together as one picture. */
#pragma once

#include "renderer/lift/seen_art.h"

typedef struct {
    uint32_t look; /* NO_LOOK where nothing was seen */
    uint16_t name;
} StitchedCell;

typedef struct {
    int32_t size[AXES];   /* in cells; 0 where there is nothing to show */
    int32_t origin[AXES]; /* the world's cell at its top left */
    StitchedCell *cells;
    bool streamed;     /* it is not just the name table */
    uint32_t changing; /* cells that also had other looks than the one kept */
    Edge edge;         /* the window's */
    bool cut_short;    /* a window lost one of its two parts */
} Stitched;

/* Without `may_stream`, all is folded into the name table's size. */
Stitched stitch_plane(SeenArt *seen, ScrollPlane plane, bool may_stream, Arena *arena,
                      const Job *job);
Stitched stitch_window(SeenArt *seen, Arena *arena);

/* Layer pixels, which are also the indices of a PNG by rescomp's rules. */
typedef struct {
    uint32_t width, height;
    uint8_t *pixels;
} LayerImage;

LayerImage layer_image(uint32_t columns, uint32_t rows, Arena *arena);
void layer_image_put(LayerImage *image, uint32_t column, uint32_t row, const SeenArt *seen,
                     uint32_t look);
LayerImage stitched_image(const Stitched *stitched, const SeenArt *seen, Arena *arena);
