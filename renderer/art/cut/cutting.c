#include "renderer/art/cut/cutting.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

/* A cartridge's 4 MiB. */
enum { MOST_ANIMATED_PICTURES = 1 << 17 };

Pictures cutting_pictures(const Cutting *cutting, const uint32_t *number) {
    const AnimatedTiles *animated = &cutting->animated;
    const uint32_t owner = raw_tile_at(cutting, *number)->owner;
    if (owner < ANIMATED_OWNER) return (Pictures){NULL, number, 1};
    const AnimatedTile *tile = (const AnimatedTile *)animated->tiles.data + owner - ANIMATED_OWNER;
    const Clock *clock = catalog_item(&animated->clocks, tile->clock);
    return (Pictures){clock, (const uint32_t *)animated->pictures.data + tile->first,
                      clock->picture_count};
}

static bool all_alike(const RawTile *pictures, uint32_t count) {
    for (uint32_t k = 1; k < count; k++)
        if (memcmp(pictures[k].pixels, pictures->pixels, sizeof pictures->pixels) != 0)
            return false;
    return true;
}

bool cutting_add_pictures(Cutting *cutting, const Clock *clock, RawTile *pictures,
                          uint32_t *number) {
    const uint32_t count = clock ? clock->picture_count : 1;
    if (!clock || all_alike(pictures, count)) {
        *number = cutting_add(cutting, pictures);
        return true;
    }
    AnimatedTiles *animated = &cutting->animated;
    const size_t clock_size = sizeof *clock + (clock->timed ? count * sizeof(uint32_t) : 0);
    const AnimatedTile tile = {catalog_add(&animated->clocks, clock, clock_size),
                               (uint32_t)(animated->pictures.size / sizeof(uint32_t))};
    /* The owners stand in for the clock while the tile is looked up. */
    for (uint32_t k = 0; k < count; k++) pictures[k].owner = tile.clock;
    const uint32_t known = animated->looks.count,
                   index = catalog_add(&animated->looks, pictures, count * sizeof *pictures);
    if (index == known) {
        if (tile.first + count > MOST_ANIMATED_PICTURES)
            return job_refuse(cutting->job, cutting->pointer,
                              "The animated tiles have more than %d pictures of 8x8 pixels in all, "
                              "which would fill a cartridge. Animate fewer tiles, in fewer steps.",
                              MOST_ANIMATED_PICTURES);
        buffer_append(&animated->tiles, &tile, sizeof tile);
        for (RawTile *picture = pictures; picture < pictures + count; picture++) {
            picture->owner = ANIMATED_OWNER + index;
            const uint32_t raw_tile = catalog_add(&cutting->raw_tiles, picture, sizeof *picture);
            buffer_append(&animated->pictures, &raw_tile, sizeof raw_tile);
        }
    }
    const uint32_t first = ((const AnimatedTile *)animated->tiles.data)[index].first;
    *number = ((const uint32_t *)animated->pictures.data)[first];
    return true;
}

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
    catalog_free(&cutting->animated.clocks);
    catalog_free(&cutting->animated.looks);
    buffer_free(&cutting->animated.tiles);
    buffer_free(&cutting->animated.pictures);
}
