/* The pieces of art that a spec calls for, and their sizes. */
#pragma once

#include "renderer/art/import/import.h"
#include "renderer/motion/motion.h"
#include "renderer/scene/world.h"

/* A sprite's sheet, in cells. */
typedef struct {
    size_t piece;
    uint32_t picture[AXES]; /* the size of one */
    int32_t pixels[AXES];   /* the same; an atlas's need not fill their last cells */
    uint32_t across, pictures;
} SpriteSheet;

typedef struct ArtList {
    ArtPiece *pieces;
    size_t piece_count;
    size_t piece_of[ALL_PLANES];
    World worlds[ALL_PLANES];
    SpriteSheet *sheets; /* one for each of the spec's sprites */
} ArtList;

/* Decodes no more of the art than it takes to know its size. */
bool art_list_measure(ArtList *art_list, const MotionPlan *plan, Arena *arena, Job *job);

const Art *art_list_import(const ArtList *art_list, const MotionPlan *plan, ArtCache *cache,
                           Job *job);

/* The spec's, or else what makes the rearmost plane look like its file. */
Color art_list_backdrop(const ArtList *art_list, const Spec *spec, const Art *art);
