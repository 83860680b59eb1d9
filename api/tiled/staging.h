/* Shares a map's layers out between the two planes and their bands. */
#pragma once

#include "api/tiled/tiled.h"

/* Neighbouring layers that move alike. */
typedef struct {
    const TileLayer *layers; /* back to front */
    size_t layer_count;
    const uint8_t *rows; /* ROW_ flags for each of an area's rows, once described */
} Stratum;

/* The pixels of the map that a plane's art holds. */
typedef struct {
    int32_t corner[AXES], size[AXES];
    bool repeats[AXES];
    bool is_default; /* it is what the plane would hold if not told */
} MapArea;

typedef struct {
    int32_t first, last;     /* rows of the area */
    const TileLayer *leader; /* whose factor along x they have */
} Band;

typedef struct {
    Stratum *strata; /* back to front; none where the plane is not needed */
    size_t stratum_count;
    MapArea area;
    const TileLayer *leader; /* whose factor along y it has */
    LIST_OF(Band) bands;
} StagedPlane;

typedef struct {
    const TileMap *map;
    int32_t screen[AXES], travel[AXES]; /* the camera goes from 0 to `travel` */
    StagedPlane planes[SCROLL_PLANES];
    Buffer losses; /* sentences about what they cannot show; the caller frees them */
} Staging;

/* Fills in what follows `travel`. */
bool stage_map(Staging *staging, Arena *arena, Job *job);

/* Where Tiled draws a layer on the screen while the camera is at 0, its own offset aside. */
static inline double parallax_shift(const Staging *staging, const TileLayer *layer, Axis axis) {
    const double middle = staging->screen[axis] / 2.0 - staging->map->parallax_origin[axis];
    return (1 - layer->parallax[axis]) * middle;
}
