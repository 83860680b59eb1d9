/* A spec's sprites as hardware sprites: their tiles, and the table for each frame. */
#pragma once

#include "renderer/scene/art_list.h"
#include "renderer/scene/vram.h"

/* At most four cells a side. */
typedef struct {
    uint8_t at[AXES], size[AXES]; /* in cells of the picture */
    uint16_t word;                /* with the tile counted from the first sprite tile */
} SpritePart;

typedef struct {
    bool cut;
    const SpritePart *parts;
    size_t count;
} SpritePicture;

typedef struct {
    const Spec *spec;
    const SpriteSheet *sheets;
    SpritePicture **pictures; /* for each sprite, by picture number */
    Tile *tiles;
    size_t tile_count;
    uint16_t first_tile; /* in VRAM; for the caller to set */
} SceneSprites;

bool sprites_cut(SceneSprites *set, const Spec *spec, const ArtList *art_list, const Art *art,
                 Arena *arena, Job *job);

enum { SPRITE_WORDS = 4, MOST_SPRITES = 80 };

typedef struct {
    uint16_t count; /* of words */
    uint16_t words[MOST_SPRITES * SPRITE_WORDS];
} SpriteTable;

bool sprites_table(const SceneSprites *set, const Scope *time, SpriteTable *table, Job *job);
