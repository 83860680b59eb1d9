#include "renderer/art/decode/swatches.h"

#include "renderer/art/decode/pixel.h"
#include "support/memory.h"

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

/* As a sky or a chequer does. */
static bool repeats(const Rgba *line, unsigned longest_period) {
    for (unsigned period = 1; period <= longest_period; period++)
        if (memcmp(line, line + period, (LINE_ENTRIES - period) * sizeof *line) == 0) return true;
    return false;
}

/* A palette lists colours, perhaps with one that fills its gaps. A pattern keeps returning. */
static bool lists_colors(const Rgba *line) {
    unsigned returns[LINE_ENTRIES] = {0}, all = 0, to_filler = 0;
    for (unsigned entry = 1; entry < LINE_ENTRIES; entry++) {
        const unsigned first = first_entry(line, line[entry]);
        if (first == entry || same(line[entry], line[entry - 1])) continue;
        all++;
        if (++returns[first] > to_filler) to_filler++;
    }
    return all - to_filler <= MOST_RETURNS;
}

/* One more swatch, right of the first row, may give the backdrop. */
static uint32_t swatches_in_row(uint32_t row) {
    return row < PALETTE_LINES ? LINE_ENTRIES + (row == 0) : 0;
}

static bool is_blank_beside_swatches(const Raster *raster) {
    const uint32_t columns = raster->width / 8;
    const Rgba blank = *cell_at(raster, columns - 1, PALETTE_LINES - 1);
    for (uint32_t row = 0; row < PALETTE_LINES; row++)
        for (uint32_t column = swatches_in_row(row); column < columns; column++) {
            const Rgba *cell = cell_at(raster, column, row);
            if (!is_flat(raster, cell) || !same(*cell, blank)) return false;
        }
    return true;
}

bool swatches_possible(const Raster *raster) {
    return !raster->indexed && raster->width >= 8 * LINE_ENTRIES &&
           raster->height > SWATCH_HEADER_HEIGHT && raster->width % 8 == 0 &&
           raster->height % 8 == 0;
}

bool swatches_likely(const Raster *raster) {
    if (!swatches_possible(raster)) return false;
    for (unsigned k = 0; k < PALETTE_ENTRIES; k++)
        if (!is_flat(raster, cell_at(raster, k % LINE_ENTRIES, k / LINE_ENTRIES))) return false;
    Rgba palette[PALETTE_ENTRIES];
    read_swatches(raster, palette);
    /* rescomp asks no more, since it takes no RGB image without a header. We must tell them from
     * pictures, whose patterns do not end with the swatches. */
    const bool set_apart =
        raster->width / 8 > swatches_in_row(0) && is_blank_beside_swatches(raster);
    for (const Rgba *line = palette; line < palette + PALETTE_ENTRIES; line += LINE_ENTRIES)
        if (!repeats(line, set_apart ? 1 : LINE_ENTRIES / 2)) return true;
    return false;
}

/* Whether the header could hardly be a part of the picture, whatever lies below it. */
static bool is_unmistakable(const Raster *raster, const Rgba *palette) {
    for (const Rgba *line = palette; line < palette + PALETTE_ENTRIES; line += LINE_ENTRIES)
        if (!lists_colors(line)) return false;
    /* Bars run on from the first row of swatches into the art. */
    return is_blank_beside_swatches(raster) &&
           memcmp(cell_at(raster, 0, 0), cell_at(raster, 0, PALETTE_LINES),
                  8 * sizeof(Rgba[LINE_ENTRIES])) != 0;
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

/* As in rescomp, what lies beside the swatches must keep to them too; but a blank need not. */
static bool index_art(const Raster *raster, const Rgba *palette, uint8_t *indices,
                      const char *pointer, Job *job) {
    const size_t stride = raster->width;
    const bool unmistakable = is_unmistakable(raster, palette);
    bool detailed = false;
    for (uint32_t row = is_blank_beside_swatches(raster) ? PALETTE_LINES : 0;
         row < raster->height / 8; row++) {
        if (job_expired(job)) return false;
        /* The art's first row overwrites those of the header. */
        uint8_t *out = indices + 8 * stride * (row < PALETTE_LINES ? 0 : row - PALETTE_LINES);
        for (uint32_t column = swatches_in_row(row); column < raster->width / 8; column++) {
            const Rgba *cell = cell_at(raster, column, row);
            detailed = detailed || !is_flat(raster, cell);
            if (index_cell(cell, stride, palette, out + 8 * (size_t)column)) continue;
            if (unmistakable)
                job_warn(
                    job, "swatches-unused",
                    "The image at %s starts like rescomp's swatch header, but no row of swatches "
                    "holds all the colours of the tile at pixel %u, %u. So it is shown whole, as "
                    "an ordinary PNG.",
                    pointer, 8 * column, 8 * row);
            return false;
        }
    }
    /* Nothing but flat cells may well be a test pattern, whose top is part of it. */
    return detailed || unmistakable;
}

void swatches_apply(Raster *raster, const char *pointer, Job *job) {
    if (!swatches_likely(raster)) return;
    Raster art = {
        .width = raster->width,
        .height = raster->height - SWATCH_HEADER_HEIGHT,
        .indexed = true,
        .palette_size = PALETTE_ENTRIES,
    };
    if (!job_affords(job, art.width, art.height)) return;
    read_swatches(raster, art.palette);
    art.pixels = memory_zeroed(art.width, art.height);
    if (index_art(raster, art.palette, art.pixels, pointer, job)) {
        const Rgba *backdrop = cell_at(raster, LINE_ENTRIES, 0);
        if (art.width > 8 * LINE_ENTRIES && rgba_is_opaque(*art.palette) &&
            is_flat(raster, backdrop))
            *art.palette = *backdrop;
        memory_free(raster->pixels);
        *raster = art;
    } else {
        memory_free(art.pixels);
    }
}
