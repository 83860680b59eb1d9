#include "renderer/export/sgdk/pictures.h"

#include "renderer/encode/png/parts.h"
#include "renderer/scene/vram.h"
#include "support/memory.h"

#include <endian.h>

enum {
    SHEET_COLUMNS = 16,
    PALETTE_BITS = 0x6000, /* of a name-table word */
    PRIORITY_INDEX = 0x80,
};

static unsigned cell_at(NameTable table, unsigned index) {
    return (unsigned)table.cells[2 * index] << 8 | table.cells[2 * index + 1];
}

void canvas_draw(Canvas *canvas, uint32_t column, uint32_t row, const Tile *tile, Cell cell) {
    const size_t width = (size_t)8 * canvas->columns;
    if (!canvas->pixels) canvas->pixels = memory_zeroed(width, (size_t)8 * canvas->rows);
    const Tile shown = tile_flipped(tile, cell & (CELL_FLIP_X | CELL_FLIP_Y));
    const unsigned line = (cell >> CELL_LINE_SHIFT & 3) << 4;
    const unsigned priority = cell & CELL_PRIORITY ? PRIORITY_INDEX : 0;
    uint8_t *corner = canvas->pixels + 8 * (row * width + column);
    for (unsigned k = 0; k < 64; k++) {
        const unsigned color = shown.rows[k / 8] >> (28 - k % 8 * 4) & 15;
        corner[k / 8 * width + k % 8] = (uint8_t)(priority | (color ? line | color : 0));
    }
}

void canvas_finish(Canvas *canvas, const Color colors[CRAM_ENTRIES], Buffer *png) {
    uint8_t palette[256][3];
    for (unsigned index = 0; index < COUNT_OF(palette); index++)
        for (unsigned channel = 0; channel < 3; channel++)
            palette[index][channel] =
                (uint8_t)(color_level(colors[index % CRAM_ENTRIES], channel) * 255 / 7);
    png_append_indexed(png, &(IndexedImage){8 * canvas->columns, 8 * canvas->rows, canvas->pixels,
                                            (const uint8_t(*)[3])palette, COUNT_OF(palette)});
    memory_free(canvas->pixels);
}

Tile tile_in_vram(const Vdp *vdp, unsigned slot) {
    Tile tile = {0};
    for (unsigned k = 0; k < TILE_BYTES; k++)
        tile.rows[k / 4] = tile.rows[k / 4] << 8 | vdp->vram[slot * TILE_BYTES + k];
    return tile;
}

NameTable name_table_of(const SceneFacts *facts, const Vdp *vdp, unsigned plane) {
    const ScreenSpec *screen = &facts->spec->screen;
    NameTable table = {&vdp->vram[facts->vram.planes[plane]], facts->vram.plane_columns,
                       facts->vram.plane_rows};
    if (plane == PLANE_WINDOW) {
        table.columns = window_columns(screen);
        table.rows = (unsigned)screen->height / 8;
    }
    if (facts->spec->planes[plane].source == SOURCE_NONE) table.rows = 0;
    return table;
}

size_t append_table_png(Buffer *out, NameTable table, const Vdp *vdp) {
    Canvas canvas = {table.columns, table.rows};
    for (unsigned k = 0; k < table.columns * table.rows; k++) {
        const Tile tile = tile_in_vram(vdp, cell_at(table, k) % TILE_SLOTS);
        canvas_draw(&canvas, k % table.columns, k / table.columns, &tile, cell_at(table, k) >> 11);
    }
    canvas_finish(&canvas, vdp->cram, out);
    return (size_t)2 * table.columns * table.rows;
}

size_t append_vram_png(Buffer *out, const SceneFacts *facts, const Vdp *vdp) {
    unsigned words = vram_first_table(&facts->vram) / 2;
    while (words > TILE_WORDS && !vdp_read_word(vdp, VDP_VRAM, (uint16_t)(2 * words - 2))) words--;
    const unsigned count = (words + TILE_WORDS - 1) / TILE_WORDS;
    uint16_t cells[TILE_SLOTS] = {0};
    for (unsigned tile = 0; tile < count; tile++) cells[tile] = htobe16((uint16_t)tile);
    /* rescomp ignores a tile's palette line here, but a person wants its true colours. */
    for (unsigned plane = 0; plane < ALL_PLANES; plane++) {
        const NameTable table = name_table_of(facts, vdp, plane);
        for (unsigned k = 0; k < table.columns * table.rows; k++) {
            const unsigned tile = cell_at(table, k) % TILE_SLOTS;
            if (tile < count)
                cells[tile] = htobe16((uint16_t)(tile | (cell_at(table, k) & PALETTE_BITS)));
        }
    }
    const NameTable sheet = {(const uint8_t *)cells, SHEET_COLUMNS,
                             (count + SHEET_COLUMNS - 1) / SHEET_COLUMNS};
    return TILE_WORDS * append_table_png(out, sheet, vdp);
}
