/* Art as PNGs that rescomp turns back into the same tiles and cells. */
#pragma once

#include "renderer/analysis/recorder.h"

/* Start with the size in cells. It is transparent until it is drawn on. */
typedef struct {
    uint32_t columns, rows;
    uint8_t *pixels;
} Canvas;

/* `cell` gives the flips, the palette line and the priority. */
void canvas_draw(Canvas *canvas, uint32_t column, uint32_t row, const Tile *tile, Cell cell);
/* Frees the pixels. */
void canvas_finish(Canvas *canvas, const Color colors[CRAM_ENTRIES], Buffer *png);

Tile tile_in_vram(const Vdp *vdp, unsigned slot);

/* A name table with its words as VRAM has them. */
typedef struct {
    const uint8_t *cells;
    unsigned columns, rows;
} NameTable;

/* It has no rows where the scene leaves the plane empty. */
NameTable name_table_of(const SceneFacts *facts, const Vdp *vdp, unsigned plane);

/* Both return their size in the ROM. */
size_t append_vram_png(Buffer *out, const SceneFacts *facts, const Vdp *vdp);
size_t append_table_png(Buffer *out, NameTable table, const Vdp *vdp);
