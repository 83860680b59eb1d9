/* What a piece of art has in each row of pixels, for whoever would part it into bands. */
#pragma once

#include "renderer/art/art.h"

enum {
    ROW_DRAWN = 1,  /* some pixel is opaque */
    ROW_SOLID = 2,  /* all are */
    ROW_VARIED = 4, /* it would show if the row moved sideways */
};

/* Sets the first `count` rows, in every picture of its animated tiles. */
bool art_describe_rows(const ArtPiece *piece, uint8_t *rows, size_t count, Job *job);
