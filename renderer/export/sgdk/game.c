#include "renderer/export/sgdk/game.h"

#include "renderer/motion/drivers.h"
#include "renderer/scene/scroller.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

bool game_record(Game *game, const char *pointer, const char *format, ...) {
    char reason[sizeof(Problem)];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (!pointer) game->all_recorded = true, game->recorded.count = 0;
    game->recorded.items[game->recorded.count++] =
        (RecordedPart){pointer ? pointer : "", arena_printf(&game->arena, "%s", reason)};
    return false;
}

Mode game_mode(const Game *game, Axis axis) {
    const Mode mode = live_mode(game->facts->motion, axis);
    /* A recording may have moved lines to other parts of the plane. */
    return axis == AXIS_X && game_replays(game) ? MAX(mode, (Mode)game->facts->hscroll_mode) : mode;
}

bool game_play(Game *game, bool (*see)(Game *game, const Pose *pose, void *context, Job *job),
               void *context, Job *job) {
    const SceneFacts *facts = game->facts;
    Scroller *scroller = memory_zeroed(1, sizeof *scroller);
    scroller_start(scroller, facts->motion, game_lap(game), facts->art_list->worlds,
                   (PlaneLayout){game->size});
    bool played = true;
    for (uint32_t frame = 0; played && frame < facts->count; frame++)
        played = scroller_next(scroller, job) && see(game, &scroller->pose, context, job);
    scroller_free(scroller);
    memory_free(scroller);
    return played;
}

void game_free(Game *game) {
    tile_pool_free(&game->shared);
    recording_free(&game->replay);
    buffer_free(&game->header);
    arena_free(&game->arena);
}
