/* A spec's sprites as hardware sprites: their tiles, and the table for each frame. */
#pragma once

#include "renderer/scene/art_list.h"
#include "renderer/scene/vram.h"

/* At most four cells a side. */
typedef struct {
    uint8_t at[AXES], size[AXES]; /* in cells of the picture */
    uint16_t word;                /* with the tile counted from the picture's first */
} SpritePart;

enum { NO_HOME = -1 };

typedef struct {
    bool cut;
    const SpritePart *parts;
    size_t count;
    const Tile *tiles;
    uint32_t tile_count;
    int32_t height; /* from its first line that is not empty to its last */
    size_t owner;   /* the first sprite that cuts the sheet in this way */
    int32_t home;   /* where it stays among the sprites' tiles; NO_HOME where it is uploaded */
} SpritePicture;

typedef struct SceneSprites {
    const MotionPlan *plan;
    const SpriteSheet *sheets;
    SpritePicture **pictures; /* for each sprite, by picture number */
    Tile *tiles;              /* as the setup loads them */
    size_t tile_count;
    uint16_t first_tile; /* in VRAM; for the caller to set */
} SceneSprites;

/* Gives every picture a home. */
bool sprites_cut(SceneSprites *set, const MotionPlan *plan, const ArtList *art_list, const Art *art,
                 Arena *arena, Job *job);
/* Adds the picture to the tiles. It counts on past the end of VRAM, so that a refusal can give the
 * number. */
void sprites_give_home(SceneSprites *set, SpritePicture *picture);

/* The one of that sprite that is nearest in height. NULL where even the smallest is over twice too
 * tall. */
SpritePicture *sprites_picture_of_height(const SceneSprites *set, size_t index, int32_t height);

enum { SPRITE_WORDS = 4, SPRITE_TILE_WORD = 2, MOST_SPRITES = 80, SPRITE_ORIGIN = 128 };

/* Each entry's tile is counted from its picture's first. */
typedef struct {
    size_t count;
    uint16_t entries[MOST_SPRITES][SPRITE_WORDS];
    SpritePicture *pictures[MOST_SPRITES]; /* NULL for an entry that is off the screen */
} SpriteTable;

bool sprites_table(const SceneSprites *set, const Pose *pose, SpriteTable *table, Job *job);
