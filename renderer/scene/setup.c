#include "renderer/scene/animated_tiles.h"
#include "renderer/scene/parts.h"
#include "vdpmodel/vdp/registers.h"

#include <string.h>
#include <sys/param.h>

/* Slots kept free for the tiles that note lanes paint as they go. */
enum { LANE_TILE_ROOM = 256 };

/* The screen's cells that the window covers. The art's place counts from the first. */
static bool window_area(const Scene *scene, Area *area, Job *job) {
    const Spec *spec = scene->facts.spec;
    const PlaneSpec *window = &spec->planes[PLANE_WINDOW];
    const int32_t screen[AXES] = {spec->screen.width / 8, spec->screen.height / 8};
    const Axis axis = window->edge <= EDGE_BOTTOM ? AXIS_Y : AXIS_X;
    const int32_t unit = axis == AXIS_X ? 2 : 1;
    const int32_t art =
        roundup(window->at[axis] / 8 + scene->art_list.worlds[PLANE_WINDOW].cells[axis], unit);
    const int32_t cells = window->size ? window->size / 8 : MIN(art, screen[axis]);
    if (cells % unit || cells > screen[axis])
        return job_refuse(job, "/planes/window/size",
                          "From this edge, the size must be a multiple of %d up to %d.", 8 * unit,
                          8 * screen[axis]);
    *area = (Area){.last = {screen[AXIS_X] - 1, screen[AXIS_Y] - 1}};
    if (window->edge == EDGE_TOP || window->edge == EDGE_LEFT)
        area->last[axis] = cells - 1;
    else
        area->first[axis] = screen[axis] - cells;
    return true;
}

static uint8_t window_register(const Scene *scene, const Area *area, Axis axis) {
    const PlaneSpec *window = &scene->facts.spec->planes[PLANE_WINDOW];
    if (!scene->facts.vram.has_window || (window->edge <= EDGE_BOTTOM) != (axis == AXIS_Y))
        return 0;
    const int32_t unit = axis == AXIS_X ? 2 : 1;
    const bool far_side = window->edge == EDGE_BOTTOM || window->edge == EDGE_RIGHT;
    return (uint8_t)(far_side ? WINDOW_FAR_SIDE | area->first[axis] / unit
                              : (area->last[axis] + 1) / unit);
}

static void set_registers(const Scene *scene, const Area *window, Vdp *vdp) {
    static const uint8_t HSCROLL_BITS[] = {0, 2, 3};
    const SceneFacts *facts = &scene->facts;
    const ScreenSpec *screen = &facts->spec->screen;
    const VramMap *map = &facts->vram;
    const unsigned values[] = {
        [0] = 0x04,
        [1] = screen->height == 240 ? 0x5C : 0x54,
        [2] = map->planes[PLANE_A] >> 10,
        [3] = map->planes[PLANE_WINDOW] >> 10,
        [4] = map->planes[PLANE_B] >> 13,
        [5] = map->sprites >> 9,
        [10] = 0xFF,
        [11] = HSCROLL_BITS[facts->hscroll_mode] | (facts->vscroll_mode == VSCROLL_COLUMN ? 4U : 0),
        [12] = (screen->width == 320 ? 0x81U : 0) | (screen->shadow_highlight ? 8 : 0),
        [13] = map->hscroll >> 10,
        [15] = 2,
        [16] = (map->plane_rows / 32U - 1) << 4 | (map->plane_columns / 32U - 1),
        [17] = window_register(scene, window, AXIS_X),
        [18] = window_register(scene, window, AXIS_Y),
    };
    for (unsigned number = 0; number < COUNT_OF(values); number++)
        vdp_write_register(vdp, number, (uint8_t)values[number]);
}

Cell scene_world_cell(const Scene *scene, size_t plane, int32_t column, int32_t row) {
    const World *world = &scene->art_list.worlds[plane];
    return scene_cell(scene, plane, world_fold(world, AXIS_X, column),
                      world_fold(world, AXIS_Y, row));
}

/* Gives the art's tiles slots in order of first use. */
typedef struct {
    Scene *scene;
    Vdp *vdp;
    size_t count;
} Loader;

static void write_tile(Vdp *vdp, size_t slot, const Tile *tile) {
    uint16_t words[TILE_WORDS];
    tile_words(tile, words);
    vdp_write_words(vdp, VDP_VRAM, (uint16_t)(slot * TILE_BYTES), 2, words, TILE_WORDS);
}

/* Counts on past the room that there is, so that a refusal can give the number. */
static uint16_t load_cell(Loader *loader, Cell cell) {
    Scene *scene = loader->scene;
    const uint32_t tile = cell >> CELL_TILE_SHIFT;
    if (tile && !scene->fixed_slots[tile]) {
        const size_t slot = loader->count++;
        scene->fixed_slots[tile] = (uint16_t)MIN(slot, TILE_SLOTS - 1);
        if (slot < scene->facts.vram.tile_room)
            write_tile(loader->vdp, slot, &scene->facts.art->pool.tiles[tile]);
    }
    return name_table_word(cell, scene->fixed_slots[tile]);
}

/* Loads the tiles of an area of the plane's world. With a table's size, also writes its cells
 * there, `offset` cells further on. */
static void load_area(Loader *loader, size_t plane, const Area *area, const PlaneSize *table,
                      const int32_t offset[AXES]) {
    const Scene *scene = loader->scene;
    for (int32_t row = area->first[AXIS_Y]; row <= area->last[AXIS_Y]; row++)
        for (int32_t column = area->first[AXIS_X]; column <= area->last[AXIS_X]; column++) {
            const uint16_t word = load_cell(loader, scene_world_cell(scene, plane, column, row));
            if (!table) continue;
            const uint32_t cell = plane_cell(*table, column + offset[AXIS_X], row + offset[AXIS_Y]);
            vdp_write_words(loader->vdp, VDP_VRAM,
                            (uint16_t)(scene->facts.vram.planes[plane] + 2 * cell), 2, &word, 1);
        }
}

static void load_window(Loader *loader, const Area *covered) {
    const PlaneSize table = {{(int32_t)window_columns(&loader->scene->facts.spec->screen), 32}};
    const int32_t *at = loader->scene->facts.spec->planes[PLANE_WINDOW].at;
    Area art;
    int32_t corner[AXES];
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        corner[axis] = covered->first[axis] + at[axis] / 8;
        art.first[axis] = covered->first[axis] - corner[axis];
        art.last[axis] = covered->last[axis] - corner[axis];
    }
    load_area(loader, PLANE_WINDOW, &art, &table, corner);
}

/* All of a streamed world that the animation comes near, each cell of the art once. */
static Area art_within(const World *world, Area reach) {
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const int32_t last = world->cells[axis] - 1;
        if (world->beyond[axis] == BEYOND_REPEAT) {
            reach.last[axis] = MIN(reach.last[axis], reach.first[axis] + last);
        } else {
            reach.first[axis] = MIN(MAX(reach.first[axis], 0), last);
            reach.last[axis] = MIN(MAX(reach.last[axis], 0), last);
        }
    }
    return reach;
}

static void load_plane(Loader *loader, ScrollPlane plane) {
    Scene *scene = loader->scene;
    const World *world = &scene->art_list.worlds[plane];
    const PlaneSize size = scene->survey.layout.size;
    Area reach = scene->survey.reach[plane];
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        if (world_wraps_in(world, axis, size))
            reach.first[axis] = 0, reach.last[axis] = size.cells[axis] - 1;
    if (area_fits(&reach, world, size)) {
        load_area(loader, plane, &reach, &size, (const int32_t[AXES]){0, 0});
        return;
    }
    scene->facts.streams_cells[plane] = true;
    reach = art_within(world, reach);
    load_area(loader, plane, &reach, NULL, NULL);
}

/* Returns how many tiles that takes. */
static size_t load_scene(Scene *scene, const Area *window, bool stream_planes, Vdp *vdp) {
    SceneFacts *facts = &scene->facts;
    Loader loader = {scene, vdp, 1};
    memset(scene->fixed_slots, 0, facts->art->pool.count * sizeof *scene->fixed_slots);
    vdp_reset(vdp, facts->spec->screen.region == TV_PAL);
    set_registers(scene, window, vdp);
    vdp_write_words(vdp, VDP_CRAM, 0, 2, scene->palette.colors, CRAM_ENTRIES);
    for (uint32_t tile = facts->art->still_tiles; tile < facts->art->pool.count; tile++)
        load_cell(&loader, tile << CELL_TILE_SHIFT);
    facts->streams_tiles = false;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        const SourceKind source = facts->spec->planes[plane].source;
        facts->streams_cells[plane] =
            source == SOURCE_LANES || (stream_planes && source != SOURCE_NONE);
        facts->streams_tiles |= facts->streams_cells[plane];
        if (source != SOURCE_NONE && !facts->streams_cells[plane]) load_plane(&loader, plane);
    }
    if (facts->vram.has_window) load_window(&loader, window);
    return loader.count + scene->sprites.tile_count;
}

bool scene_set_up(Scene *scene, Job *job) {
    SceneFacts *facts = &scene->facts;
    VramMap *map = &facts->vram;
    *map = vram_map(scene->survey.layout.size,
                    facts->spec->planes[PLANE_WINDOW].source != SOURCE_NONE);
    const uint32_t animated = facts->art->pool.count - facts->art->still_tiles;
    if (animated >= map->tile_room)
        return job_refuse(job, "/planes",
                          "%u different tiles are animated, but VRAM has room for %u. Animate a "
                          "smaller part of the art, or repeat one picture with \"fill\".",
                          animated, map->tile_room - 1U);
    facts->animations = tile_animations_list(&scene->art_list, facts->art, &scene->arena);
    facts->animation_count = facts->art->animation_count;
    Area window = {0};
    if (map->has_window && !window_area(scene, &window, job)) return false;
    Vdp *vdp = arena_zeroed(&scene->arena, 1, sizeof *vdp);
    facts->setup = vdp;
    scene->fixed_slots =
        arena_zeroed(&scene->arena, facts->art->pool.count, sizeof *scene->fixed_slots);

    size_t tiles = load_scene(scene, &window, false, vdp);
    if (tiles + (facts->streams_tiles ? LANE_TILE_ROOM : 0) > map->tile_room)
        tiles = load_scene(scene, &window, true, vdp);
    const size_t sprite_tiles = scene->sprites.tile_count;
    if (tiles > map->tile_room)
        return job_refuse(job, sprite_tiles ? "/sprites" : "/planes/window",
                          "The sprites take %zu tiles and the window and animations %zu, but VRAM "
                          "has room for %u. Show "
                          "fewer or smaller pictures at once, or make the window smaller.",
                          sprite_tiles, tiles - sprite_tiles - 1, map->tile_room - 1U);
    map->fixed_tiles = (uint16_t)tiles;
    map->sprite_tiles = (uint16_t)sprite_tiles;
    scene->sprites.first_tile = (uint16_t)(tiles - sprite_tiles);
    for (size_t k = 0; k < sprite_tiles; k++)
        write_tile(vdp, scene->sprites.first_tile + k, &scene->sprites.tiles[k]);
    if (!facts->streams_tiles) return true;
    for (unsigned slot = map->tile_room; slot < TILE_SLOTS; slot++)
        map->tile_room += vram_slot_is_free(map, slot);
    return true;
}
