/* The first half of an import: cuts every piece into distinct patches of 8x8 inks. */
#pragma once

#include "renderer/art/art.h"
#include "renderer/art/sheet.h"

typedef struct {
    Ink inks[64];
    uint32_t owner; /* 0, or 1 + the piece whose patches must all take one palette line */
} Patch;

/* Until the import's second half, a grid's cells are patch numbers. */
typedef struct {
    Shelf shelf;
    Catalog patches;
    uint64_t cell_count;
    const char *pointer; /* of the piece being cut */
    ArtUse use;
    uint32_t owner; /* for its patches */
    Job *job;
} Cutting;

static inline const Patch *patch_at(const Cutting *cutting, uint32_t number) {
    return (const Patch *)cutting->patches.items.data + number;
}

/* Gives the patch the current owner, and returns its number. */
static inline uint32_t cutting_add(Cutting *cutting, Patch *patch) {
    patch->owner = cutting->owner;
    return catalog_add(&cutting->patches, patch, sizeof *patch);
}

/* Sets the grid's size, within the limit on cells. */
bool cutting_size_grid(Cutting *cutting, uint64_t columns, uint64_t rows, CellGrid *grid);
/* For long loops: the deadline, and the limit on distinct patches. */
bool cutting_continues(Cutting *cutting);
void cutting_free(Cutting *cutting);

/* The grids' sizes alone. */
bool measure_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, CellGrid *grids);
/* The caller frees the grids' cells, also after a failure. */
bool cut_pieces(Cutting *cutting, const ArtPiece *pieces, size_t count, CellGrid *grids);
