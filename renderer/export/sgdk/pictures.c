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

static unsigned cell_at(PlaneCells table, unsigned index) {
    return (unsigned)table.cells[2 * index] << 8 | table.cells[2 * index + 1];
}

/* Pixel (x, y) of a name-table word, as its palette line << 4 | its colour. */
static unsigned cell_pixel(const Vdp *vdp, unsigned cell, unsigned x, unsigned y) {
    x = (cell & 0x800 ? ~x : x) % 8;
    y = (cell & 0x1000 ? ~y : y) % 8;
    const unsigned pair = vdp->vram[cell % TILE_SLOTS * TILE_BYTES + 4 * y + x / 2];
    return (cell >> 9 & 0x30) | (x % 2 ? pair & 15 : pair >> 4);
}

PlaneCells name_table_of(const SceneFacts *facts, const Vdp *vdp, unsigned plane) {
    const ScreenSpec *screen = &facts->spec->screen;
    PlaneCells table = {&vdp->vram[facts->vram.planes[plane]], facts->vram.plane_columns,
                        facts->vram.plane_rows};
    if (plane == PLANE_WINDOW) {
        table.columns = window_columns(screen);
        table.rows = (unsigned)screen->height / 8;
    }
    if (facts->spec->planes[plane].source == SOURCE_NONE) table.rows = 0;
    return table;
}

size_t append_map_png(Buffer *out, PlaneCells table, const Vdp *vdp) {
    uint8_t palette[256][3];
    for (unsigned index = 0; index < COUNT_OF(palette); index++)
        for (unsigned channel = 0; channel < 3; channel++) {
            const Color color = vdp->cram[index % CRAM_ENTRIES];
            palette[index][channel] = (uint8_t)(color_level(color, channel) * 255 / 7);
        }
    const unsigned width = 8 * table.columns, height = 8 * table.rows;
    uint8_t *pixels = memory_zeroed(width, height);
    for (unsigned y = 0; y < height; y++)
        for (unsigned x = 0; x < width; x++) {
            const unsigned cell = cell_at(table, y / 8 * table.columns + x / 8);
            pixels[y * width + x] =
                (uint8_t)((cell >> 8 & PRIORITY_INDEX) | cell_pixel(vdp, cell, x, y));
        }
    png_append_indexed(out, &(IndexedImage){width, height, pixels, (const uint8_t(*)[3])palette,
                                            COUNT_OF(palette)});
    memory_free(pixels);
    return (size_t)2 * table.columns * table.rows;
}

size_t append_tiles_png(Buffer *out, const SceneFacts *facts, const Vdp *vdp) {
    unsigned words = vram_first_table(&facts->vram) / 2;
    while (words > TILE_WORDS && !vdp_read_word(vdp, VDP_VRAM, (uint16_t)(2 * words - 2))) words--;
    const unsigned count = (words + TILE_WORDS - 1) / TILE_WORDS;
    uint16_t cells[TILE_SLOTS] = {0};
    for (unsigned tile = 0; tile < count; tile++) cells[tile] = htobe16((uint16_t)tile);
    /* rescomp ignores a tile's palette line here, but a person wants its true colours. */
    for (unsigned plane = 0; plane < ALL_PLANES; plane++) {
        const PlaneCells table = name_table_of(facts, vdp, plane);
        for (unsigned k = 0; k < table.columns * table.rows; k++) {
            const unsigned tile = cell_at(table, k) % TILE_SLOTS;
            if (tile < count)
                cells[tile] = htobe16((uint16_t)(tile | (cell_at(table, k) & PALETTE_BITS)));
        }
    }
    const PlaneCells sheet = {(const uint8_t *)cells, SHEET_COLUMNS,
                              (count + SHEET_COLUMNS - 1) / SHEET_COLUMNS};
    return TILE_WORDS * append_map_png(out, sheet, vdp);
}
