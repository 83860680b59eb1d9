/* VRAM as PNGs that rescomp turns back into the same tiles and cells. */
#pragma once

#include "renderer/analysis/recorder.h"

/* A name table with its words as VRAM has them. */
typedef struct {
    const uint8_t *cells;
    unsigned columns, rows;
} PlaneCells;

/* It has no rows where the scene leaves the plane empty. */
PlaneCells name_table_of(const SceneFacts *facts, const Vdp *vdp, unsigned plane);

/* Both return their size in the ROM. */
size_t append_tiles_png(Buffer *out, const SceneFacts *facts, const Vdp *vdp);
size_t append_map_png(Buffer *out, PlaneCells table, const Vdp *vdp);
