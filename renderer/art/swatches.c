#include "renderer/art/swatches.h"

#include "renderer/art/ink.h"
#include "renderer/support/memory.h"

#include <string.h>

enum { MOST_RETURNS = 3 };

static bool same(Rgba a, Rgba b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static const Rgba *cell_at(const Raster *raster, uint32_t column, uint32_t row) {
    return (const Rgba *)raster->pixels + 8 * ((size_t)row * raster->width + column);
}

static bool is_flat(const Raster *raster, const Rgba *cell) {
    for (unsigned y = 1; y < 8; y++)
        if (memcmp(cell + y * raster->width, cell, 8 * sizeof *cell) != 0) return false;
    return memcmp(cell, cell + 1, 7 * sizeof *cell) == 0;
}

static unsigned first_entry(const Rgba *line, Rgba color) {
    unsigned entry = 0;
    while (entry < LINE_ENTRIES && !same(line[entry], color)) entry++;
    return entry;
}

static void read_swatches(const Raster *raster, Rgba *palette) {
    for (unsigned k = 0; k < PALETTE_ENTRIES; k++)
        palette[k] = *cell_at(raster, k % LINE_ENTRIES, k / LINE_ENTRIES);
}

/* A palette lists colours. A sky has one a row, and a pattern keeps returning to the same. */
static bool lists_colors(const Rgba *palette) {
    bool varied = false;
    for (const Rgba *line = palette; line < palette + PALETTE_ENTRIES; line += LINE_ENTRIES) {
        unsigned returns = 0;
        for (unsigned entry = 1; entry < LINE_ENTRIES; entry++) {
            if (same(line[entry], line[entry - 1])) continue;
            varied = true;
            returns += first_entry(line, line[entry]) < entry;
        }
        if (returns > MOST_RETURNS) return false;
    }
    return varied;
}

bool swatches_possible(const Raster *raster) {
    return !raster->indexed && raster->width >= 8 * LINE_ENTRIES &&
           raster->height > SWATCH_HEADER_HEIGHT && raster->width % 8 == 0 &&
           raster->height % 8 == 0;
}

bool swatches_likely(const Raster *raster) {
    if (!swatches_possible(raster)) return false;
    const uint32_t columns = raster->width / 8;
    const Rgba blank = *cell_at(raster, columns - 1, PALETTE_LINES - 1);
    for (uint32_t row = 0; row < PALETTE_LINES; row++)
        for (uint32_t column = 0; column < columns; column++) {
            const Rgba *cell = cell_at(raster, column, row);
            /* One more swatch, right of the first row, may give the backdrop. */
            const bool swatch = column < LINE_ENTRIES + (row == 0);
            if (!is_flat(raster, cell) || (!swatch && !same(*cell, blank))) return false;
        }
    Rgba palette[PALETTE_ENTRIES];
    read_swatches(raster, palette);
    return lists_colors(palette);
}

/* The first swatch is transparent in every line, as in SGDK's own example. */
static bool index_cell(const Rgba *cell, size_t stride, const Rgba *palette, uint8_t *out) {
    for (unsigned line = 0; line < PALETTE_LINES; line++) {
        unsigned k = 0;
        for (; k < 64; k++) {
            const size_t at = k / 8 * stride + k % 8;
            const unsigned entry = first_entry(palette + line * LINE_ENTRIES, cell[at]);
            if (entry == LINE_ENTRIES && !same(cell[at], *palette)) break;
            out[at] = (uint8_t)(line * LINE_ENTRIES + entry % LINE_ENTRIES);
        }
        if (k == 64) return true;
    }
    return false;
}

/* Art of nothing but flat cells is taken for a test pattern, whose top is part of it. */
static bool index_art(const Raster *raster, const Rgba *palette, uint8_t *indices,
                      const char *pointer, Job *job) {
    const size_t stride = raster->width;
    bool detailed = false;
    for (uint32_t row = PALETTE_LINES; row < raster->height / 8; row++)
        for (uint32_t column = 0; column < raster->width / 8; column++) {
            const Rgba *cell = cell_at(raster, column, row);
            detailed = detailed || !is_flat(raster, cell);
            if (index_cell(cell, stride, palette,
                           indices + 8 * ((row - PALETTE_LINES) * stride + column)))
                continue;
            job_warn(job, "swatches-unused",
                     "The image at %s starts like rescomp's swatch header, but no row of swatches "
                     "holds all the colours of the tile at pixel %u, %u. So it is shown whole, as "
                     "an ordinary PNG.",
                     pointer, 8 * column, 8 * row);
            return false;
        }
    return detailed;
}

void swatches_apply(Raster *raster, const char *pointer, Job *job) {
    if (!swatches_likely(raster)) return;
    Raster art = {
        .width = raster->width,
        .height = raster->height - SWATCH_HEADER_HEIGHT,
        .indexed = true,
        .palette_size = PALETTE_ENTRIES,
    };
    read_swatches(raster, art.palette);
    art.pixels = memory_zeroed(art.width, art.height);
    if (index_art(raster, art.palette, art.pixels, pointer, job)) {
        if (art.width > 8 * LINE_ENTRIES && rgba_is_opaque(*art.palette))
            *art.palette = *cell_at(raster, LINE_ENTRIES, 0);
        memory_free(raster->pixels);
        *raster = art;
    } else {
        memory_free(art.pixels);
    }
}
