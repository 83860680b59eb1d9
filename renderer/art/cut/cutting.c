#include "renderer/art/cut/cutting.h"

#include <inttypes.h>
#include <sys/param.h>

bool cutting_size_grid(Cutting *cutting, uint64_t columns, uint64_t rows, CellGrid *grid) {
    if (columns == 0 || rows == 0)
        return job_refuse(cutting->job, cutting->pointer,
                          "This art is empty. Give it at least one tile.");
    if (columns > ART_MAX_CELLS || rows > ART_MAX_CELLS ||
        cutting->cell_count + columns * rows > ART_MAX_CELLS)
        return job_refuse(cutting->job, cutting->pointer,
                          "This art is %" PRIu64 "x%" PRIu64 " cells of 8x8 pixels, and the limit "
                          "is %d cells for all of a spec's art. %s",
                          columns, rows, ART_MAX_CELLS, advice_for(cutting->use)->many_cells);
    cutting->cell_count += columns * rows;
    grid->columns = (uint32_t)columns;
    grid->rows = (uint32_t)rows;
    return true;
}

/* Layers and tints make more raw tiles than the images hold; twice as many are allowed. */
bool cutting_continues(Cutting *cutting) {
    const uint32_t pixels = cutting->job->limits->image_pixels;
    const uint32_t limit = MAX(pixels / 32, 65536);
    if (cutting->raw_tiles.count <= limit) return job_continues(cutting->job);
    return job_refuse(cutting->job, cutting->pointer,
                      "The art makes more than the limit of %u different 8x8 tiles. %s", limit,
                      advice_for(cutting->use)->many_tiles);
}

void cutting_free(Cutting *cutting) {
    sheets_free(&cutting->sheets);
    catalog_free(&cutting->raw_tiles);
}
