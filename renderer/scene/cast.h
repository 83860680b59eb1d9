/* The pieces of art that a spec calls for, and their sizes. */
#pragma once

#include "renderer/art/art.h"
#include "renderer/motion/motion.h"
#include "renderer/scene/world.h"

/* A sprite's sheet, in cells. */
typedef struct {
    size_t piece;
    uint32_t picture[AXES]; /* the size of one */
    uint32_t across, pictures;
} Sheet;

typedef struct {
    ArtPiece *pieces;
    size_t piece_count;
    size_t piece_of[ALL_PLANES];
    World worlds[ALL_PLANES];
    Sheet *sheets; /* one for each of the spec's sprites */
} Cast;

/* Decodes no more of the art than it takes to know its size. */
bool cast_measure(Cast *cast, const MotionPlan *plan, Arena *arena, Job *job);

const Art *cast_import(const Cast *cast, const MotionPlan *plan, ArtCache *cache, Job *job);

/* The spec's, or else what makes the rearmost plane look like its file. */
Color cast_backdrop(const Cast *cast, const Spec *spec, const Art *art);
