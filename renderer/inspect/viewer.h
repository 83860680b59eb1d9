/* Pictures of what the VDP holds at a line, and views with transparency or without the outline. */
#pragma once

#include "renderer/reel.h"

/* The views that go on from the VDP's own. */
enum { VIEW_TILES = VIEW_PLANE_B + 1, VIEW_PALETTES };

typedef struct {
    unsigned view;
    bool has_line; /* without, tiles and palettes are line 0's and a plane is the last line's */
    unsigned line;
    bool has_palette; /* without, each tile takes that of a cell or a sprite that names it */
    unsigned palette;
    bool transparent, no_outline;
} ViewerOptions;

/* The view to open the source with. */
View viewer_source_view(const ViewerOptions *options);

/* Takes over `source`, and may be `source` itself. */
Reel *viewer_open(Reel *source, const ViewerOptions *options);
