/* What to do about art that is over a limit, in words that suit whoever asked for it. */
#pragma once

typedef enum {
    USE_UNKNOWN,
    USE_PLANE,
    USE_SCREENS,
    USE_WINDOW,
    USE_TILESET,
    USE_ROAD,
    USE_SPRITE, /* all its cells get the same palette line */
} ArtUse;

typedef struct {
    const char *long_side, *many_pixels, *many_cells, *many_tiles;
} Advice;

const Advice *advice_for(ArtUse use);
