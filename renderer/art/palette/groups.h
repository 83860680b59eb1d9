/* The art as the palette sees it: groups of colours that must each be found in one line. */
#pragma once

#include "renderer/art/cut/cutting.h"

typedef struct {
    uint32_t color : 9;   /* an Rgb9 */
    uint32_t weight : 23; /* how much it matters in its group */
} Share;

typedef enum { GROUP_PLANE = 1, GROUP_SPRITE = 2, GROUP_DRAWN = 4, GROUP_ANY = 7 } GroupKind;

enum { NO_BANK = UINT16_MAX };

/* A plane's raw tile, or all those of an animated tile, a sprite sheet or a drawn piece. */
typedef struct {
    const Share *shares;
    uint16_t share_count;
    uint16_t bank;    /* the one that all its pixels are from, or NO_BANK */
    uint16_t entries; /* a bit for each entry of that bank that it uses */
    uint8_t kind;
} Group;

typedef struct {
    Group *items;
    uint32_t count;
    uint32_t *of_raw_tile; /* each raw tile's group */
    uint32_t *uses;        /* how many cells show each raw tile */
    Buffer shares;
} Groups;

/* The caller frees the groups, also after a failure. */
bool groups_collect(Groups *groups, const Cutting *cutting, const ArtPiece *pieces,
                    const CellGrid *grids, size_t count);
void groups_free(Groups *groups);
