/* A plane's art as an endless grid of cells, and the sizes of the plane that holds part of it. */
#pragma once

#include "renderer/spec/spec.h"

/* What lies past the art's edges on one axis. */
typedef enum { BEYOND_NOTHING, BEYOND_REPEAT, BEYOND_EDGE, BEYOND_MORE } Beyond;

typedef struct {
    int32_t cells[AXES]; /* 0 where the plane is not listed */
    Beyond beyond[AXES];
} World;

typedef struct {
    int32_t cells[AXES]; /* powers of two */
} PlaneSize;

enum { PLANE_MAX_CELLS = 4096, NO_CELL = INT32_MIN };

/* Cells of a world, ends included. */
typedef struct {
    int32_t first[AXES], last[AXES];
} Area;

static inline int32_t modulo(int32_t value, int32_t period) {
    if ((period & (period - 1)) == 0) return value & (period - 1); /* as most art's is */
    const int32_t rest = value % period;
    return rest < 0 ? rest + period : rest;
}

/* The art's own column or row that shows at this one, or NO_CELL. */
static inline int32_t world_fold(const World *world, Axis axis, int32_t cell) {
    const int32_t count = world->cells[axis];
    if (cell >= 0 && cell < count) return cell;
    switch (world->beyond[axis]) {
    case BEYOND_REPEAT: return modulo(cell, count);
    case BEYOND_EDGE: return cell < 0 ? 0 : count - 1;
    case BEYOND_MORE: return cell;
    default: return NO_CELL;
    }
}

/* Whether the plane's own wrapping repeats the art rightly. */
static inline bool world_wraps_in(const World *world, Axis axis, PlaneSize plane) {
    return world->cells[axis] == 0 ||
           (world->beyond[axis] == BEYOND_REPEAT && plane.cells[axis] % world->cells[axis] == 0);
}

/* In pixels. Scroll columns slide with hscroll's low four bits, so those must repeat too. */
static inline int32_t world_period(const World *world, Axis axis, bool by_columns) {
    const int32_t cells = world->cells[axis];
    return cells * (axis == AXIS_X && by_columns && cells % 2 ? 16 : 8);
}

static inline bool area_fits(const Area *area, const World *world, PlaneSize plane) {
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        if (!world_wraps_in(world, axis, plane) &&
            area->last[axis] - area->first[axis] >= plane.cells[axis])
            return false;
    return true;
}

static inline uint32_t plane_cell(PlaneSize plane, int32_t column, int32_t row) {
    return (uint32_t)((row & (plane.cells[AXIS_Y] - 1)) * plane.cells[AXIS_X] +
                      (column & (plane.cells[AXIS_X] - 1)));
}
