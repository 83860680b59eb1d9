/* What a project's live header has beyond `.live.h`: the stand-ins, each band's view, and where the
 * sprites are. */
#pragma once

#include "renderer/export/live/parts.h"
#include "renderer/export/live/tracks.h"
#include "renderer/export/sgdk/game.h"
#include "renderer/scene/sprite_motion.h"

/* A plane's values on one axis, by the items of the header's mode. */
static inline LiveTrack *header_track(const Game *game, LiveParts *parts, ScrollPlane plane,
                                      Axis axis) {
    LiveTrack *track = arena_zeroed(&parts->program->arena, 1, sizeof *track);
    *track = (LiveTrack){&parts->formulas, game->facts->motion, parts->roads, plane, axis};
    if (axis == AXIS_X) track->down = header_track(game, parts, plane, AXIS_Y);
    track_start(track, game_mode(game, axis));
    return track;
}

/* Adds the code that places the spec's sprite of that index, from the slot `first` on. */
void placements_write(Game *game, LiveParts *parts, size_t index, uint32_t first);
