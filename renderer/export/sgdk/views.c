/* Finds the bands of lines by which a game streams its planes. It plays the motion, with the spec's
 * own camera and with ones that the pad could reach, and checks that the plane holds what they
 * load.
 */
#include "renderer/export/sgdk/game.h"

#include "renderer/export/live/arithmetic.h"
#include "renderer/scene/scroller.h"
#include "vdpmodel/vdp/registers.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    LAPS = 3, /* of a loop, in which lines that drift apart give themselves away */
    LONGEST_LOOP = 3000,
    TRIAL_FRAMES = 128,
    FAR = 4005, /* a camera that is this far out stands for any */
    TEAR = 64,  /* pixels between two lines that cannot be one band */
    SHORT_BAND = 64,
};

/* How far beyond the spec's own run the pad may take the camera, best first. */
static const int32_t LEEWAYS[][AXES] = {{FAR, FAR}, {FAR, 0}, {32, 0}, {0, 0}};
static const PlaneSize SIZES[] = {{{64, 32}}, {{128, 32}}, {{64, 64}}};

typedef enum { CUT_AT_ROWS, CUT_AT_EFFECTS, CUT_AT_TEARS, CUT_EVENLY, CUTS } Cut;

typedef struct {
    Game *game;
    ScrollPlane index;
    GamePlane *plane;
    const World *world;
    bool tries_cameras;
    Buffer places; /* for each frame played, each band's Area in pixels, without its margins */
    bool torn[SCREEN_MAX_HEIGHT];
    bool road_shows;
    Scroller scroller;
} Viewer;

/* The rows that a line shows: by its first column, and by the highest and the lowest of all. */
static void rows_on(const Pose *pose, ScrollPlane plane, int32_t line, int32_t rows[3]) {
    const Track *down = &pose->tracks[plane][AXIS_Y];
    const ColumnBands *bands = &pose->bands[plane];
    const int32_t *at = pose->by_columns ? down->at : down->at + line;
    for (uint32_t k = 0; k < bands->count && bands->items[k].line <= line; k++)
        at = bands->items[k].at;
    rows[0] = rows[1] = rows[2] = line + at[0];
    for (uint32_t column = 1; pose->by_columns && column < down->count; column++) {
        rows[1] = MIN(rows[1], line + at[column]);
        rows[2] = MAX(rows[2], line + at[column]);
    }
}

/* As EXTENT_rows has it. */
static Range lines_of(const Viewer *viewer, const Pose *pose, const ViewBand *band) {
    if (!band->period) return (Range){true, band->first, band->last};
    const int32_t bottom = viewer->game->facts->spec->screen.height - 1;
    const int32_t top = pose->tracks[viewer->index][AXIS_Y].at[0];
    const int32_t first = bottom - modulo(top + bottom - band->first, band->period);
    const int32_t last = first + band->last - band->first;
    return (Range){last >= 0, MAX(first, 0), MIN(last, bottom)};
}

static void see_band(Viewer *viewer, const Pose *pose, ViewBand *band) {
    const Range lines = lines_of(viewer, pose, band);
    if (!lines.given) {
        buffer_append(&viewer->places, &(Area){.last = {0, -1}}, sizeof(Area));
        return;
    }
    const int32_t *across = pose->tracks[viewer->index][AXIS_X].at;
    int32_t top[3], bottom[3], rows[3];
    rows_on(pose, viewer->index, lines.first, top);
    rows_on(pose, viewer->index, lines.last, bottom);
    const Area place = {{-MAX(across[lines.first], across[lines.last]), MIN(top[0], bottom[0])},
                        {-MIN(across[lines.first], across[lines.last]), MAX(top[0], bottom[0])}};
    buffer_append(&viewer->places, &place, sizeof place);
    int32_t *margin = band->margin;
    for (int32_t line = lines.first; line <= lines.last; line++) {
        const int32_t left = -across[line];
        margin[AXIS_X] =
            MAX(margin[AXIS_X], MAX(place.first[AXIS_X] - left, left - place.last[AXIS_X]));
        viewer->torn[line] |= line && abs(across[line] - across[line - 1]) > TEAR;
        if (viewer->plane->held[AXIS_Y].given) continue;
        rows_on(pose, viewer->index, line, rows);
        margin[AXIS_Y] =
            MAX(margin[AXIS_Y], MAX(place.first[AXIS_Y] - rows[1], rows[2] - place.last[AXIS_Y]));
    }
}

/* Ground beyond the art's sides may come round from the other side, but the art itself may not. */
static void see_road(Viewer *viewer, const Pose *pose) {
    const Track *tracks = pose->tracks[viewer->index];
    const Area *picture = &viewer->plane->picture;
    const int32_t width = 8 * viewer->game->size.cells[AXIS_X];
    const int32_t art = 8 * viewer->world->cells[AXIS_X];
    const int32_t least = MIN(art - 8 - width, 8 * picture->first[AXIS_X]);
    const int32_t most = MAX(width + 7, 8 * picture->last[AXIS_X] + 7);
    for (int32_t line = 0; line < (int32_t)tracks[AXIS_X].count; line++) {
        int32_t rows[3];
        rows_on(pose, viewer->index, line, rows);
        const int32_t left = -tracks[AXIS_X].at[line];
        const int32_t right = left + viewer->game->facts->spec->screen.width - 1;
        const bool wider = art > width;
        viewer->road_shows &=
            rows[1] >> 3 >= picture->first[AXIS_Y] && rows[2] >> 3 <= picture->last[AXIS_Y] &&
            (rows[2] < 0 || (left >= (wider ? 8 * picture->first[AXIS_X] : least) &&
                             right <= (wider ? 8 * picture->last[AXIS_X] + 7 : most)));
    }
}

/* A run that the spec's formulas cannot make is only one that the plan does not hold for. */
static bool play(Viewer *viewer, const MotionPlan *plan, uint32_t frames, Job *job) {
    const Game *game = viewer->game;
    Scroller *scroller = &viewer->scroller;
    scroller_start(scroller, plan, game_lap(game), game->facts->art_list->worlds,
                   (PlaneLayout){game->size});
    uint32_t frame = 0;
    for (; frame < frames && scroller_next(scroller, job); frame++) {
        if (viewer->plane->way == PLANE_FIXED) see_road(viewer, &scroller->pose);
        for (size_t k = 0; k < viewer->plane->band_count; k++)
            see_band(viewer, &scroller->pose, &viewer->plane->bands[k]);
    }
    scroller_free(scroller);
    if (!job_expired(job)) job->problem = (Problem){0};
    return frame == frames;
}

/* With the camera and the inputs all at their least, or all at their most. */
static bool play_extreme(Viewer *viewer, bool most, Job *job) {
    const Game *game = viewer->game;
    Spec spec = *game->facts->spec;
    MotionPlan plan = *game->facts->motion;
    Variable *variables = memory_zeroed(spec.variables.count, sizeof *variables);
    for (size_t k = 0; k < spec.variables.count; k++) {
        variables[k] = spec.variables.items[k];
        if (variables[k].is_input)
            variables[k].value = (Value){.number = most ? variables[k].max : variables[k].min};
    }
    spec.variables.items = variables;
    spec.camera = (CameraSpec){0};
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        spec.camera.at[axis].number = most ? game->camera[axis].last : game->camera[axis].first;
    plan.spec = &spec;
    const bool played = play(viewer, &plan, MIN(game->facts->count, TRIAL_FRAMES), job);
    memory_free(variables);
    return played;
}

static bool play_own(Viewer *viewer, Job *job) {
    const Game *game = viewer->game;
    const uint32_t count = game->facts->count;
    return play(viewer, game->facts->motion,
                MAX(count, MIN(MIN(game->period, LAPS * count), LONGEST_LOOP)), job);
}

static Area cells_in_view(const Viewer *viewer, const ViewBand *band, const Area *place) {
    const int32_t after[AXES] = {viewer->game->facts->spec->screen.width - 1, 0};
    Area cells;
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const Range *held = &viewer->plane->held[axis];
        cells.first[axis] =
            (held->given ? held->first : place->first[axis] - band->margin[axis]) >> 3;
        cells.last[axis] =
            (held->given ? held->last : place->last[axis] + after[axis] + band->margin[axis]) >> 3;
    }
    return cells;
}

/* Whether they want different art in one cell of the plane. */
static bool clash(const Viewer *viewer, const Area *a, const Area *b) {
    const PlaneSize size = viewer->game->size;
    const int32_t rows = size.cells[AXIS_Y];
    if (a->last[AXIS_Y] < a->first[AXIS_Y] || b->last[AXIS_Y] < b->first[AXIS_Y]) return false;
    const int32_t gap = modulo(b->first[AXIS_Y] - a->first[AXIS_Y], rows);
    if (gap > a->last[AXIS_Y] - a->first[AXIS_Y] && rows - gap > b->last[AXIS_Y] - b->first[AXIS_Y])
        return false;
    Area both;
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        both.first[axis] = MIN(a->first[axis], b->first[axis]);
        both.last[axis] = MAX(a->last[axis], b->last[axis]);
    }
    return !area_fits(&both, viewer->world, size);
}

/* The VDP cannot step down a column of a plane that is 128 wide, so that takes its width at once.
 */
static void hold_all_columns(Viewer *viewer) {
    const Area *places = (const Area *)viewer->places.data;
    GamePlane *plane = viewer->plane;
    Range reach = {true, INT32_MAX, INT32_MIN};
    for (size_t k = 0, band = 0; k < viewer->places.size / sizeof *places; k++) {
        const Area cells = cells_in_view(viewer, &plane->bands[band], &places[k]);
        if (++band == plane->band_count) band = 0;
        reach.first = MIN(reach.first, 8 * cells.first[AXIS_X]);
        reach.last = MAX(reach.last, 8 * cells.last[AXIS_X] + 7);
    }
    plane->held[AXIS_X] = reach;
}

/* As planes.c.in loads them, two rows or columns at a time. Returns whether the view jumped. */
static bool add_load(const Game *game, const Area *old, const Area *now, StreamLoad *load) {
    enum { PAIR_CYCLES = 2400, PAIR_CELL_CYCLES = 130, LINE_CYCLES = 1300, SENDING_CYCLES = 220 };
    int32_t size[AXES], added[AXES];
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        size[axis] = now->last[axis] - now->first[axis] + 1;
        added[axis] = MIN(MAX(old->first[axis] - now->first[axis], 0) +
                              MAX(now->last[axis] - old->last[axis], 0),
                          size[axis]);
    }
    if (added[AXIS_X] > size[AXIS_Y]) added[AXIS_X] = 0, added[AXIS_Y] = size[AXIS_Y];
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const int32_t pairs = added[axis] ? added[axis] / 2 + 1 : 0;
        load->cycles +=
            pairs * (PAIR_CYCLES + PAIR_CELL_CYCLES * size[!axis]) + added[axis] * LINE_CYCLES;
        load->blank_cycles += added[axis] * (SENDING_CYCLES + dma_cycles(&game->facts->spec->screen,
                                                                         (size_t)size[!axis]));
    }
    return size[AXIS_Y] > 2 && added[AXIS_Y] == size[AXIS_Y];
}

/* In the spec's own run, or else a row and a column for each band, as the pad may ask for. A jump
 * now and then does not count: it may cost a frame, where a recording would cost the game. */
static void measure_loads(const Viewer *viewer) {
    const Area *places = (const Area *)viewer->places.data;
    const Game *game = viewer->game;
    GamePlane *plane = viewer->plane;
    uint32_t free_jumps = 1 + game->facts->count / 60;
    for (uint32_t frame = 0; frame < game->facts->count; frame++) {
        StreamLoad load = {0};
        bool jumps = false;
        for (size_t k = 0; k < plane->band_count; k++, places++) {
            const Area now = cells_in_view(viewer, &plane->bands[k], places);
            Area old =
                frame ? cells_in_view(viewer, &plane->bands[k], places - plane->band_count) : now;
            for (Axis axis = AXIS_X; !frame && axis < AXES; axis++)
                old.last[axis] -=
                    !plane->held[axis].given && game->camera[axis].first < game->camera[axis].last;
            jumps |= add_load(game, &old, &now, &load);
        }
        if (frame && jumps && free_jumps)
            free_jumps--;
        else
            plane->load = (StreamLoad){fmax(plane->load.cycles, load.cycles),
                                       fmax(plane->load.blank_cycles, load.blank_cycles)};
    }
}

/* The game knows only the low 16 bits of where a view starts. */
static bool plane_holds_frame(const Viewer *viewer, const Area *places, bool starts) {
    const GamePlane *plane = viewer->plane;
    Area cells[MOST_BANDS];
    for (size_t band = 0; band < plane->band_count; band++) {
        cells[band] = cells_in_view(viewer, &plane->bands[band], &places[band]);
        for (Axis axis = AXIS_X; axis < AXES; axis++)
            if (cells[band].last[axis] - cells[band].first[axis] >=
                    viewer->game->size.cells[axis] ||
                (starts && abs(cells[band].first[axis]) > CAMERA_LIMIT / 8))
                return false;
        for (size_t other = 0; other < band; other++)
            if (clash(viewer, &cells[other], &cells[band])) return false;
    }
    return true;
}

static bool plane_holds_views(Viewer *viewer) {
    const Area *places = (const Area *)viewer->places.data;
    GamePlane *plane = viewer->plane;
    /* Live code may be a pixel off. */
    for (ViewBand *band = plane->bands; band < plane->bands + plane->band_count; band++) {
        band->margin[AXIS_X] += band->margin[AXIS_X] ? 2 : 0;
        band->margin[AXIS_Y] += band->margin[AXIS_Y] ? 1 : 0;
    }
    if (viewer->game->size.cells[AXIS_X] == 128 && !plane->held[AXIS_X].given)
        hold_all_columns(viewer);
    for (size_t k = 0; k < viewer->places.size / sizeof *places; k += plane->band_count)
        if (!plane_holds_frame(viewer, places + k, k == 0)) return false;
    measure_loads(viewer);
    return true;
}

/* Bands that belong to rows of the art move up and down the screen with those. */
static bool cut_rows(Viewer *viewer) {
    const SceneFacts *facts = viewer->game->facts;
    const PlaneSpec *spec = &facts->spec->planes[viewer->index];
    const int32_t height = facts->motion->art_rows[viewer->index];
    GamePlane *plane = viewer->plane;
    if (world_wraps_in(viewer->world, AXIS_X, viewer->game->size) ||
        height < facts->spec->screen.height ||
        facts->motion->finest[viewer->index][AXIS_Y] != MODE_PLANE ||
        game_mode(viewer->game, AXIS_X) != MODE_LINE)
        return false;
    plane->band_count = 0;
    plane->held[AXIS_X] = plane->held[AXIS_Y] = (Range){0};
    for (int32_t first = 0, end = height; first < height; first = end, end = height) {
        for (const EffectSpec *effect = spec->effects.items;
             effect && effect < spec->effects.items + spec->effects.count; effect++) {
            if (!effect->rows.given) continue;
            if (effect->rows.last >= first)
                end = MIN(end,
                          effect->rows.first > first ? effect->rows.first : effect->rows.last + 1);
        }
        if (plane->band_count == MOST_BANDS) return false;
        for (int32_t lap = 0; lap < 2 * height; lap += height)
            plane->bands[plane->band_count++] =
                (ViewBand){lap + first, lap + end - 1, .period = 2 * height};
    }
    return plane->band_count > 2;
}

static bool cut_bands(Viewer *viewer, Cut cut) {
    if (cut == CUT_AT_ROWS) return cut_rows(viewer);
    const SceneFacts *facts = viewer->game->facts;
    const PlaneSpec *spec = &facts->spec->planes[viewer->index];
    const PlaneSize size = viewer->game->size;
    GamePlane *plane = viewer->plane;
    bool wraps[AXES], starts[SCREEN_MAX_HEIGHT + 1] = {true};
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        wraps[axis] = world_wraps_in(viewer->world, axis, size);
    for (const EffectSpec *effect = spec->effects.items;
         effect && effect < spec->effects.items + spec->effects.count; effect++)
        if (!wraps[effect->axis] && effect->type != EFFECT_WAVE && !effect_wanders(effect))
            starts[effect->lines.first] = starts[effect->lines.last + 1] = true;
    plane->band_count = 0;
    for (int32_t line = 0; line < facts->spec->screen.height; line++) {
        if (starts[line] || (cut == CUT_AT_TEARS && viewer->torn[line] && !wraps[AXIS_X]) ||
            (cut == CUT_EVENLY && line % SHORT_BAND == 0)) {
            if (plane->band_count == MOST_BANDS) return false;
            plane->bands[plane->band_count++] = (ViewBand){line};
        }
        plane->bands[plane->band_count - 1].last = line;
    }
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        plane->held[axis] = (Range){wraps[axis] && (axis == AXIS_X || plane->band_count == 1), 0,
                                    8 * size.cells[axis] - 1};
    return true;
}

static bool plan_stream(Viewer *viewer, Job *job) {
    for (Cut cut = CUT_AT_ROWS; cut < CUTS; cut++) {
        viewer->places.size = 0;
        if (cut_bands(viewer, cut) && play_own(viewer, job) &&
            (!viewer->tries_cameras ||
             (play_extreme(viewer, false, job) && play_extreme(viewer, true, job))) &&
            plane_holds_views(viewer))
            return true;
    }
    return false;
}

/* The road lies in the middle of its plane, below the emptiness that its sky shows. */
static bool plan_road(Viewer *viewer, Job *job) {
    const int32_t *size = viewer->game->size.cells, *art = viewer->world->cells;
    const int32_t left = (art[AXIS_X] - size[AXIS_X]) / 2;
    viewer->plane->picture =
        (Area){{left, art[AXIS_Y] - size[AXIS_Y]}, {left + size[AXIS_X] - 1, art[AXIS_Y] - 1}};
    viewer->road_shows = true;
    return play(viewer, viewer->game->facts->motion, viewer->game->facts->count, job) &&
           viewer->road_shows;
}

static bool plan_plane(Game *game, ScrollPlane index, bool tries_cameras, Job *job) {
    const SourceKind source = game->facts->spec->planes[index].source;
    const World *world = &game->facts->art_list->worlds[index];
    GamePlane *plane = &game->planes[index];
    if (source == SOURCE_NONE || plane->way == PLANE_RECORDED) return true;
    *plane =
        (GamePlane){PLANE_FIXED, {.last = {world->cells[AXIS_X] - 1, world->cells[AXIS_Y] - 1}}};
    if (world_wraps_in(world, AXIS_X, game->size) && world_wraps_in(world, AXIS_Y, game->size))
        return true;
    Viewer *viewer = memory_zeroed(1, sizeof *viewer);
    viewer->game = game, viewer->index = index, viewer->plane = plane, viewer->world = world;
    viewer->tries_cameras = tries_cameras;
    if (source != SOURCE_ROAD) {
        plane->way = PLANE_STREAMED;
        /* A MAP goes by blocks of 2x2 cells. */
        for (Axis axis = AXIS_X; axis < AXES; axis++)
            if (world->cells[axis] % 2)
                plane->picture.last[axis] +=
                    world->beyond[axis] == BEYOND_REPEAT ? world->cells[axis] : 1;
    }
    const bool planned = source == SOURCE_ROAD ? plan_road(viewer, job) : plan_stream(viewer, job);
    buffer_free(&viewer->places);
    memory_free(viewer);
    return planned;
}

/* The size of the camera's world, or else of the largest art that ends and is not all on the screen
 * at once. 0: it has no end. */
static int32_t world_size(const Game *game, Axis axis, int32_t screen) {
    const Size *given = &game->facts->spec->camera.world;
    if (given->given) return axis == AXIS_X ? given->width : given->height;
    int32_t size = 0;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
        const World *world = &game->facts->art_list->worlds[plane];
        if (world->beyond[axis] == BEYOND_NOTHING && 8 * world->cells[axis] > screen &&
            game->facts->spec->planes[plane].source != SOURCE_ROAD)
            size = MAX(size, 8 * world->cells[axis]);
    }
    return size;
}

/* The camera keeps its height where the spec's does and no art is taller than a plane. A range that
 * is `given` stands for one with no limit. */
static void give_leeway(Game *game, const int32_t leeway[AXES]) {
    const Spec *spec = game->facts->spec;
    const World *worlds = game->facts->art_list->worlds;
    bool climbs = game->own_camera[AXIS_Y].first < game->own_camera[AXIS_Y].last;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        climbs |= spec->planes[plane].source != SOURCE_ROAD && worlds[plane].cells[AXIS_Y] > 32;
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const int32_t screen = axis == AXIS_X ? spec->screen.width : spec->screen.height;
        const int32_t more = axis == AXIS_X || climbs ? leeway[axis] : 0,
                      size = world_size(game, axis, screen);
        const Range own = game->own_camera[axis];
        Range *range = &game->camera[axis];
        *range = (Range){more == FAR && !size, own.first - more, own.last + more};
        if (!size) continue;
        range->first = MIN(own.first, more == FAR ? 0 : MAX(range->first, 0));
        range->last = MAX(own.last, more == FAR ? size - screen : MIN(range->last, size - screen));
    }
}

static void plan_window(Game *game) {
    const ScreenSpec *screen = &game->facts->spec->screen;
    const int32_t *at = game->facts->spec->planes[PLANE_WINDOW].at;
    const int32_t cells[AXES] = {screen->width / 8, screen->height / 8};
    GamePlane *window = &game->planes[PLANE_WINDOW];
    window->way = PLANE_FIXED;
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const unsigned edge = game->facts->setup->registers[REG_WINDOW_X + axis];
        const int32_t place = (int32_t)(edge % WINDOW_FAR_SIDE) * (axis == AXIS_X ? 2 : 1);
        const int32_t size = edge & WINDOW_FAR_SIDE ? cells[axis] - place
                             : edge                 ? place
                                                    : cells[axis];
        window->picture.first[axis] = -at[axis] / 8;
        window->picture.last[axis] = size - 1 - at[axis] / 8;
    }
}

static bool try_leeway(Game *game, const int32_t leeway[AXES], PlaneSize size, Job *job) {
    give_leeway(game, leeway);
    game->size = size;
    if (!plan_plane(game, PLANE_A, leeway[AXIS_X], job) ||
        !plan_plane(game, PLANE_B, leeway[AXIS_X], job))
        return false;
    for (Range *range = game->camera; range < game->camera + AXES; range++) {
        range->first = range->given ? -CAMERA_LIMIT : MAX(range->first, -CAMERA_LIMIT);
        range->last = range->given ? CAMERA_LIMIT : MIN(range->last, CAMERA_LIMIT);
    }
    return true;
}

bool views_plan(Game *game, Job *job) {
    const VramMap *vram = &game->facts->vram;
    const PlaneSize own = {{vram->plane_columns, vram->plane_rows}};
    if (vram->has_window) plan_window(game);
    for (size_t k = 0; k < COUNT_OF(LEEWAYS); k++) {
        if (try_leeway(game, LEEWAYS[k], own, job)) return true;
        for (const PlaneSize *size = SIZES; !game_replays(game) && size < SIZES + COUNT_OF(SIZES);
             size++)
            if (memcmp(size, &own, sizeof own) != 0 && try_leeway(game, LEEWAYS[k], *size, job))
                return true;
        if (!job_continues(job)) return false;
    }
    game->size = own;
    const ScrollPlane crowded = plan_plane(game, PLANE_A, false, job) ? PLANE_B : PLANE_A;
    game->planes[crowded].way = PLANE_RECORDED;
    return game_record(game, game->facts->spec->planes[crowded].pointer,
                       "Its lines move further apart than a plane can hold of its art. Art of "
                       "512x256, or a half or a quarter of that, would be live.");
}
