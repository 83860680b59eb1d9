/* VRAM as PNGs that rescomp turns back into the same tiles and cells. */
#pragma once

#include "renderer/analysis/recorder.h"

/* A name table in recorded memory. */
typedef struct {
    const uint16_t *cells;
    unsigned columns, rows;
} PlaneCells;

/* It has no rows where the scene leaves the plane empty. */
PlaneCells name_table_of(const SceneFacts *facts, const uint16_t *memory, unsigned plane);

/* Both return their size in the ROM. */
size_t append_tiles_png(Buffer *out, const SceneFacts *facts, const uint16_t *memory);
size_t append_map_png(Buffer *out, PlaneCells table, const uint16_t *memory);
