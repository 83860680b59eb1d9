#include "api/tiled/document.h"

#include <sys/param.h>

/* Repeats that agree only after more pixels than this get the map's own size. */
enum { LONGEST_PERIOD = 1 << 14 };

static int64_t size_of_blocks(const TileMap *map, Axis axis) {
    return axis == AXIS_X ? (int64_t)map->columns * map->block_width
                          : (int64_t)map->rows * map->block_height;
}

int64_t tiled_layer_size(const TileMap *map, const TileLayer *layer, Axis axis) {
    if (layer->objects) return layer->extent[axis];
    for (const Tileset *set = map->tilesets + map->tileset_count;
         layer->image && set-- > map->tilesets;)
        if (set->first_id == layer->image)
            return axis == AXIS_X ? set->tile_width : set->tile_height;
    return size_of_blocks(map, axis);
}

uint32_t tiled_world_size(const TileMap *map, Axis axis) {
    int64_t size = size_of_blocks(map, axis) + map->room[axis], period = 8;
    bool all_repeat = map->layer_count > 0;
    for (const TileLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++) {
        const int64_t own = tiled_layer_size(map, layer, axis), step = period;
        all_repeat &= layer->repeats[axis];
        if (layer->repeats[axis])
            while (period % own && period <= LONGEST_PERIOD) period += step;
        else if (layer->image)
            size = MAX(size, (axis == AXIS_X ? layer->offset_x : layer->offset_y) + own);
    }
    return (uint32_t)(all_repeat && period <= LONGEST_PERIOD ? period : MIN(size, UINT32_MAX));
}

void tiled_crop(TileMap *map, const int32_t corner[AXES], const int32_t size[AXES], Arena *arena) {
    TileLayer *layers = arena_copy(arena, map->layers, map->layer_count * sizeof *layers);
    for (TileLayer *layer = layers; layer < layers + map->layer_count; layer++) {
        layer->offset_x -= corner[AXIS_X];
        layer->offset_y -= corner[AXIS_Y];
    }
    map->layers = layers;
    map->cropped = true;
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        if (size[axis]) map->size[axis] = (uint32_t)size[axis];
}
