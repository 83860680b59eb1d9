#include "api/tiled/staging.h"

#include "renderer/art/import/rows.h"
#include "renderer/spec/overlay.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

typedef struct {
    Staging *staging;
    Arena *arena;
    Job *job;
} Stager;

__attribute__((format(printf, 2, 3))) static void note_loss(const Stager *stager,
                                                            const char *format, ...) {
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    tiled_warn(stager->job, stager->staging->map->pointer, "layer %s", text);
    Buffer *losses = &stager->staging->losses;
    buffer_printf(losses, "%sLayer %s", losses->size ? " " : "", text);
}

static double factor_of(const Stratum *stratum, Axis axis) {
    return stratum->layers->parallax[axis];
}

/* Of the layers that ask for that plane, or with 0 of all. Masks follow their layers unasked. */
static StagedPlane gather_strata(const Stager *stager, char plane) {
    const TileMap *map = stager->staging->map;
    TileLayer *layer = arena_zeroed(stager->arena, map->layer_count, sizeof *layer);
    StagedPlane staged = {arena_zeroed(stager->arena, map->layer_count, sizeof(Stratum))};
    for (const TileLayer *own = map->layers; own < map->layers + map->layer_count; own++) {
        if (own->role == LAYER_MASK || (plane && own->plane != plane)) continue;
        *layer = *own;
        if (!staged.stratum_count || layer[-1].parallax[AXIS_X] != own->parallax[AXIS_X] ||
            layer[-1].parallax[AXIS_Y] != own->parallax[AXIS_Y])
            staged.strata[staged.stratum_count++].layers = layer;
        staged.strata[staged.stratum_count - 1].layer_count++;
        layer++;
    }
    return staged;
}

/* The layers of neighbouring strata lie side by side. */
static TileMap map_of(const Staging *staging, const Stratum *strata, size_t count) {
    TileMap map = *staging->map;
    map.layers = strata->layers;
    map.layer_count =
        (size_t)(strata[count - 1].layers - map.layers) + strata[count - 1].layer_count;
    for (Axis axis = AXIS_X; axis < AXES; axis++) map.size[axis] = tiled_world_size(&map, axis);
    return map;
}

static int32_t whole_cells_in(double pixels) {
    return 8 * (int32_t)floor(fmax(fmin(pixels, FURTHEST_PLACE / 2.0), -FURTHEST_PLACE / 2.0) / 8);
}

/* It holds each layer that does not repeat, and beside those all that the camera sees of the rest.
 */
static MapArea area_of(const Staging *staging, const StagedPlane *plane) {
    const TileMap map = map_of(staging, plane->strata, plane->stratum_count);
    MapArea area = {.is_default = true};
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        double first = 0, end = map.size[axis];
        area.repeats[axis] = true;
        for (const TileLayer *layer = map.layers; layer < map.layers + map.layer_count; layer++) {
            const double size = (double)tiled_layer_size(&map, layer, axis),
                         moved = layer->parallax[axis] * staging->travel[axis];
            const bool repeats = layer->repeats[axis];
            const double start = repeats ? -parallax_shift(staging, layer, axis)
                                         : (axis == AXIS_X ? layer->offset_x : layer->offset_y);
            area.repeats[axis] &= repeats && fmod(map.size[axis], size) == 0;
            first = fmin(first, repeats ? start + fmin(moved, 0) : start);
            end = fmax(end, start + (repeats ? fmax(moved, 0) + staging->screen[axis] : size));
        }
        if (area.repeats[axis]) first = 0, end = map.size[axis];
        area.is_default &= first == 0 && end == map.size[axis];
        area.corner[axis] = whole_cells_in(first);
        area.size[axis] = -whole_cells_in(-end) - area.corner[axis];
    }
    return area;
}

/* Each stratum is as wide as it would be alone, so that no other's width makes it look ragged. */
static bool describe_rows(const Stager *stager, StagedPlane *plane) {
    const MapArea *area = &plane->area;
    const size_t count = (size_t)area->size[AXIS_Y], warning_count = stager->job->warning_count;
    for (Stratum *stratum = plane->strata; stratum < plane->strata + plane->stratum_count;
         stratum++) {
        const MapArea own = area_of(stager->staging, &(StagedPlane){stratum, 1});
        TileMap map = map_of(stager->staging, stratum, 1);
        tiled_crop(&map, (const int32_t[]){own.corner[AXIS_X], area->corner[AXIS_Y]},
                   (const int32_t[]){own.size[AXIS_X], area->size[AXIS_Y]}, stager->arena);
        uint8_t *rows = arena_zeroed(stager->arena, count, 1);
        stratum->rows = rows;
        const ArtPiece piece = {map.pointer, ART_TILE_MAP, USE_TILESET, .map = &map};
        if (!art_describe_rows(&piece, rows, count, stager->job)) return false;
    }
    /* Rendering the spec will give them. */
    stager->job->warning_count = warning_count;
    return true;
}

/* The frontmost stratum whose movement shows in a row, or NULL. Each that shows behind it and would
 * move otherwise gets it in `loses_to`, and adds the difference of their factors to `error`. */
static const Stratum *leader_of_row(const StagedPlane *plane, size_t row, double *error,
                                    const Stratum **loses_to) {
    const Stratum *leader = NULL;
    for (size_t k = plane->stratum_count; k-- > 0;) {
        const Stratum *stratum = &plane->strata[k];
        if (stratum->rows[row] & ROW_VARIED) {
            if (!leader) leader = stratum;
            const double difference = fabs(factor_of(stratum, AXIS_X) - factor_of(leader, AXIS_X));
            *error += difference;
            if (loses_to && difference > 0) loses_to[k] = leader;
        }
        if (stratum->rows[row] & ROW_SOLID) break;
    }
    return leader;
}

static size_t rows_with(const Stratum *stratum, size_t count, uint8_t flag) {
    size_t rows = 0;
    for (size_t row = 0; row < count; row++) rows += (stratum->rows[row] & flag) != 0;
    return rows;
}

/* A plane has one factor along y: the camera's own, where a game's sprites would stand, or else
 * that of the stratum with the most to show. */
static const Stratum *vertical_leader(const StagedPlane *plane) {
    const size_t count = (size_t)plane->area.size[AXIS_Y];
    const Stratum *leader = plane->strata;
    for (const Stratum *next = leader; next < plane->strata + plane->stratum_count; next++) {
        if (factor_of(next, AXIS_Y) == 1) return next;
        if (rows_with(next, count, ROW_VARIED) >= rows_with(leader, count, ROW_VARIED))
            leader = next;
    }
    return leader;
}

/* By how much the factors are wrong, summed over the rows of its strata. */
static double cost_of(const StagedPlane *plane) {
    const size_t count = (size_t)plane->area.size[AXIS_Y];
    double error = 0;
    for (size_t row = 0; row < count; row++) leader_of_row(plane, row, &error, NULL);
    const double vertical = factor_of(vertical_leader(plane), AXIS_Y);
    for (const Stratum *own = plane->strata; own < plane->strata + plane->stratum_count; own++)
        error += fabs(factor_of(own, AXIS_Y) - vertical) * (double)rows_with(own, count, ROW_DRAWN);
    return error;
}

/* Plane B gets the strata behind the place where a cut does the least harm. Of equal places, the
 * frontmost leaves plane A, where the game is played, the fewest bands. */
static bool split_strata(const Stager *stager, StagedPlane all) {
    StagedPlane *planes = stager->staging->planes;
    size_t best = all.stratum_count ? all.stratum_count - 1 : 0;
    if (all.stratum_count > 2) {
        all.area = area_of(stager->staging, &all);
        if (!describe_rows(stager, &all)) return false;
        double least = INFINITY;
        for (size_t cut = all.stratum_count - 1; cut > 0 && least > 0; cut--) {
            if (!job_continues(stager->job)) return false;
            const double cost =
                cost_of(&(StagedPlane){all.strata, cut, all.area}) +
                cost_of(&(StagedPlane){all.strata + cut, all.stratum_count - cut, all.area});
            if (cost < least) least = cost, best = cut;
        }
    }
    planes[PLANE_B] = (StagedPlane){all.strata, best};
    planes[PLANE_A] = (StagedPlane){all.strata + best, all.stratum_count - best};
    return true;
}

/* Rows that look the same at any speed join a neighbour, if they can on a tile's edge. */
static void find_bands(const Stager *stager, StagedPlane *plane, const Stratum **loses_to) {
    const int32_t count = plane->area.size[AXIS_Y];
    Buffer bands = {0};
    Band band = {0, -1, NULL};
    for (int32_t row = 0; row < count; row++) {
        double error = 0;
        const Stratum *leader = leader_of_row(plane, (size_t)row, &error, loses_to);
        if (!leader) continue;
        if (band.leader && band.leader->parallax[AXIS_X] != factor_of(leader, AXIS_X)) {
            const int32_t first = row / 8 * 8 > band.last ? row / 8 * 8 : row;
            buffer_append(&bands, &(Band){band.first, first - 1, band.leader}, sizeof band);
            band.first = first;
        }
        band = (Band){band.first, row, leader->layers};
    }
    band = (Band){band.first, count - 1, band.leader ? band.leader : plane->leader};
    buffer_append(&bands, &band, sizeof band);
    plane->bands.items = arena_copy(stager->arena, bands.data, bands.size);
    plane->bands.count = bands.size / sizeof band;
    buffer_free(&bands);
}

static bool stage_plane(const Stager *stager, StagedPlane *plane) {
    if (!plane->stratum_count) return true;
    plane->area = area_of(stager->staging, plane);
    plane->leader = plane->strata->layers;
    if (plane->stratum_count == 1) {
        const Band all = {0, plane->area.size[AXIS_Y] - 1, plane->leader};
        plane->bands.items = arena_copy(stager->arena, &all, sizeof all);
        plane->bands.count = 1;
        return true;
    }
    if (!describe_rows(stager, plane)) return false;
    plane->leader = vertical_leader(plane)->layers;
    const Stratum *loses_to[TILED_MAX_LAYERS] = {0};
    find_bands(stager, plane, loses_to);
    for (size_t k = 0; k < plane->stratum_count; k++) {
        const TileLayer *layer = plane->strata[k].layers;
        if (loses_to[k])
            note_loss(stager,
                      "\"%.80s\" shows behind \"%.80s\" in the same rows of one plane, and there "
                      "moves with it. Give them one factor, or rows of their own.",
                      layer->name, loses_to[k]->layers->name);
        if (layer->parallax[AXIS_Y] != plane->leader->parallax[AXIS_Y])
            note_loss(
                stager,
                "\"%.80s\" shares a plane with \"%.80s\", and takes its vertical factor of %g.",
                layer->name, plane->leader->name, plane->leader->parallax[AXIS_Y]);
    }
    return true;
}

static void note_shared_names(const Stager *stager) {
    const StagedPlane *planes = stager->staging->planes;
    if (!planes[PLANE_B].stratum_count) return;
    const TileMap a = map_of(stager->staging, planes[PLANE_A].strata,
                             planes[PLANE_A].stratum_count),
                  b = map_of(stager->staging, planes[PLANE_B].strata,
                             planes[PLANE_B].stratum_count);
    for (const TileLayer *front = a.layers; front < a.layers + a.layer_count; front++)
        for (const TileLayer *back = b.layers; back < b.layers + b.layer_count; back++)
            if (strcmp(front->name, back->name) == 0) {
                note_loss(stager,
                          "\"%.80s\" has the name of another, so both planes show both. "
                          "Rename one.",
                          front->name);
                break;
            }
}

bool stage_map(Staging *staging, Arena *arena, Job *job) {
    const Stager stager = {staging, arena, job};
    const TileMap *map = staging->map;
    StagedPlane *planes = staging->planes;
    planes[PLANE_A] = gather_strata(&stager, 'a');
    planes[PLANE_B] = gather_strata(&stager, 'b');
    if (planes[PLANE_A].stratum_count && planes[PLANE_B].stratum_count) {
        for (const TileLayer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
            if (!layer->plane && layer->role != LAYER_MASK)
                note_loss(&stager,
                          "\"%.80s\" is left out: others are named for planes A and B, "
                          "and it is not.",
                          layer->name);
    } else if (!split_strata(&stager, gather_strata(&stager, 0))) {
        return false;
    }
    note_shared_names(&stager);
    return stage_plane(&stager, &planes[PLANE_B]) && stage_plane(&stager, &planes[PLANE_A]);
}
