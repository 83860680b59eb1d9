/* The art that was seen, as files and as the keys that name them. */
#pragma once

#include "renderer/lift/seen_art.h"

#include <jansson.h>

typedef struct {
    const char *name;
    Span bytes;
} LiftedFile;

/* A spec with its files, and what the report says of them. */
typedef struct {
    json_t *spec, *explained, *left_out;
    Buffer files; /* of LiftedFile, whose names and bytes live in an arena */
} LiftedWork;

/* With `plain`, each plane is just its name table, and nothing is animated. */
void add_art(LiftedWork *work, SeenArt *seen, int32_t lines, bool plain, Arena *arena, Job *job);
