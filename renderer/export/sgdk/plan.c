#include "renderer/export/sgdk/game.h"

#include "renderer/motion/drivers.h"
#include "renderer/scene/scroller.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

enum {
    FONT_TILES = 96,
    SHEET_SLACK = 16,      /* tiles.png has whole rows */
    LARGEST_MAP = 1 << 19, /* in cells; rescomp takes minutes over more */
    LONGEST_PERIOD = 1 << 24,
};

/* A loop runs on for as many laps as its camera has room for. */
static bool follow_camera(Game *game, Job *job) {
    const SceneFacts *facts = game->facts;
    const bool loops = game_lap(game) && facts->count == game_lap(game);
    double start[AXES] = {0}, laps = loops ? MAX(LONGEST_PERIOD / facts->count, 1) : 1;
    for (uint32_t frame = 0; frame < facts->count + loops; frame++) {
        double variables[VARIABLES_MAX];
        Scope time = {.t = frame,
                      .key_time = game_lap(game) ? frame % game_lap(game) : frame,
                      .count = 1,
                      .kind = SPAN_OF_NOTHING};
        if (!job_continues(job) || !drivers_at(facts->spec, &time, variables, job)) return false;
        for (Axis axis = AXIS_X; axis < AXES; axis++) {
            Range *own = &game->own_camera[axis];
            const int32_t at = (int32_t)time.camera[axis];
            if (!frame) start[axis] = at, *own = (Range){true, at, at};
            *own = (Range){true, MIN(own->first, at), MAX(own->last, at)};
            const int32_t room = CAMERA_LIMIT - MAX(own->last, -own->first);
            if (room < 0)
                return game_record(game, NULL, "The camera goes further than %d pixels from 0.",
                                   CAMERA_LIMIT);
            if (frame == facts->count && at != start[axis])
                laps = fmin(laps, 1 + floor(room / fabs(at - start[axis])));
        }
    }
    game->period = (uint32_t)laps * facts->count;
    return true;
}

static bool record_plane(Game *game, ScrollPlane plane, const char *reason) {
    game->planes[plane].way = PLANE_RECORDED;
    return game_record(game, game->facts->spec->planes[plane].pointer, "%s", reason);
}

static bool is_live(const Game *game, ScrollPlane plane) {
    return game->planes[plane].way == PLANE_FIXED || game->planes[plane].way == PLANE_STREAMED;
}

static void record_unmappable_planes(Game *game) {
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        const int32_t *cells = game->facts->art_list->worlds[plane].cells;
        if (game->facts->spec->planes[plane].source == SOURCE_LANES)
            record_plane(game, plane, "Note lanes are painted frame by frame from their chart.");
        else if ((int64_t)cells[AXIS_X] * cells[AXIS_Y] > LARGEST_MAP ||
                 MAX(cells[AXIS_X], cells[AXIS_Y]) > CAMERA_LIMIT / 8)
            record_plane(game, plane, "Its world is too large for one MAP picture.");
    }
}

/* Returns how many tiles it has in a set of its own. rescomp cannot give a cell a tile of our
 * choosing otherwise, so a plane with animated tiles takes all of its own from the shared ones. */
static uint32_t gather_tiles(Game *game, size_t index) {
    const Art *art = game->facts->art;
    GamePlane *plane = &game->planes[index];
    if (plane->way == PLANE_EMPTY || plane->way == PLANE_RECORDED) return 0;
    bool *used = memory_zeroed(art->pool.count, sizeof *used);
    const Area *area = &plane->picture;
    for (int32_t row = area->first[AXIS_Y]; row <= area->last[AXIS_Y]; row++)
        for (int32_t column = area->first[AXIS_X]; column <= area->last[AXIS_X]; column++)
            used[scene_world_cell(game->scene, index, column, row) >> CELL_TILE_SHIFT] = true;
    plane->shares_tiles = memchr(used + art->still_tiles, true, animated_tile_count(art));
    uint32_t count = 0;
    for (uint32_t tile = 0; tile < art->still_tiles; tile++) {
        if (used[tile] && plane->shares_tiles)
            tile_pool_share(&game->shared, &art->pool.tiles[tile]);
        count += used[tile] && !plane->shares_tiles;
    }
    memory_free(used);
    return count;
}

/* A recording needs only the tiles that it shows, which may be far fewer than the world has. */
static bool fit_tiles(Game *game) {
    const uint32_t room = (uint32_t)game_vram(game).tile_room - FIRST_USER_TILE - FONT_TILES;
    uint32_t tiles = 0, most = 0;
    ScrollPlane largest = SCROLL_PLANES;
    for (size_t plane = 0; plane < ALL_PLANES; plane++) {
        const uint32_t before = tiles + game->shared.count;
        tiles += gather_tiles(game, plane);
        const uint32_t own = tiles + game->shared.count - before;
        if (game->planes[plane].way == PLANE_STREAMED && own > most)
            most = own, largest = (ScrollPlane)plane;
    }
    const uint32_t shared = animated_tile_count(game->facts->art) + game->shared.count;
    if (shared > 1) tiles += howmany(shared, SHEET_SLACK) * SHEET_SLACK;
    tiles += sheets_fit(game, room - MIN(tiles, room));
    if (tiles <= room) return true;
    const char *reason = arena_printf(
        &game->arena, "The art has up to %u tiles, and SGDK leaves room for %u.", tiles, room);
    return largest < SCROLL_PLANES ? record_plane(game, largest, reason)
                                   : game_record(game, NULL, "%s", reason);
}

static bool plan_planes(Game *game, Job *job) {
    tile_pool_free(&game->shared);
    game->shared = tile_pool_new();
    recording_free(&game->replay);
    game->replay = (Recording){0};
    return views_plan(game, job) && replay_planes(game, job) && fit_tiles(game);
}

static bool lies_in(const char *pointer, const char *part) {
    const size_t length = part ? strlen(part) : 0;
    return part && !strncmp(pointer, part, length) && (!pointer[length] || pointer[length] == '/');
}

/* A recording sends only the cells that show. */
static bool shorten_blank(Game *game) {
    static const char REASON[] = "A frame loads more than the vertical blank has time for.";
    const GamePlane *planes = game->planes;
    ScrollPlane busiest = SCROLL_PLANES;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        if (planes[plane].way == PLANE_STREAMED &&
            (busiest == SCROLL_PLANES ||
             planes[plane].load.blank_cycles > planes[busiest].load.blank_cycles))
            busiest = plane;
    return busiest < SCROLL_PLANES ? !record_plane(game, busiest, REASON)
                                   : game_record(game, NULL, REASON);
}

/* Records the part that the compiler refused, or else the next that may help. Returns whether the
 * planes must be planned again. */
static bool give_way(Game *game, const Problem *refusal) {
    const Spec *spec = game->facts->spec;
    const char *pointer = refusal->pointer;
    /* Its advice is for a header alone. */
    const char *advice = strstr(refusal->detail, " Or take the .gen");
    const char *reason =
        arena_printf(&game->arena, "%.*s", advice ? (int)(advice - refusal->detail) : INT16_MAX,
                     refusal->detail);
    if (!strcmp(pointer, "/camera") && !game->stand_ins_recorded) {
        game->stand_ins_recorded = true;
        return game_record(game, "/camera", "Only until the pad is touched. %s", reason);
    }
    if (lies_in(pointer, "/palette") && !game->facts->palette->by_line) {
        game->colors_recorded = true;
        return !game_record(game, "/palette", "%s", reason);
    }
    if (!strcmp(pointer, "/planes") && game->cost.send_cycles > game->cost.blank_cycles)
        return shorten_blank(game);
    const bool of_variable = lies_in(pointer, "/vars");
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        if (is_live(game, plane) && !plane_changes_between_lines(game, plane) &&
            (lies_in(pointer, spec->planes[plane].pointer) ||
             (of_variable && spec->planes[plane].effects.count)))
            return !record_plane(game, plane, reason);
    const bool too_slow =
        game->cost.step_cycles + game->cost.interrupt_cycles > game->cost.frame_cycles / 2;
    GameSprite *dearest = NULL;
    for (size_t k = 0; k < spec->sprites.count; k++) {
        GameSprite *sprite = &game->sprites[k];
        if (sprite->recorded) continue;
        const bool refused = lies_in(pointer, spec->sprites.items[k].pointer);
        if (refused || (too_slow && (!dearest || sprite->slots > dearest->slots))) dearest = sprite;
        if (refused) break;
    }
    if (!dearest) return game_record(game, NULL, "%s: %s", pointer, reason);
    dearest->recorded = true;
    const char *own = spec->sprites.items[dearest - game->sprites].pointer;
    return game_record(game, own, "%s",
                       lies_in(pointer, own)
                           ? reason
                           : "The rest of the effect leaves the 68000 no time to work it out.");
}

bool game_plan(Game *game, const Scene *scene, ExportLabel label, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    *game = (Game){scene, facts, label, .shared = tile_pool_new()};
    game->recorded.items = arena_zeroed(
        &game->arena, facts->spec->sprites.count + SCROLL_PLANES + 3, sizeof(RecordedPart));
    if (facts->first)
        game_record(game, NULL, "Live code starts on frame 0, and start asks for a later one.");
    else if (follow_camera(game, job) && sheets_plan(game, job))
        record_unmappable_planes(game);
    for (bool planned = false; !game->all_recorded && !job->problem.kind;) {
        planned = planned || plan_planes(game, job);
        if (!planned) continue;
        if (header_write(game, job)) break;
        if (!job_continues(job)) return false;
        const Problem refusal = job->problem;
        job->problem = (Problem){0};
        planned = !give_way(game, &refusal);
    }
    return !job->problem.kind;
}
