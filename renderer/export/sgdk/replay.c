/* Records the scroll values and cells of the planes that cannot be live, and likewise the colours.
 * The planes' tiles stay in VRAM.
 */
#include "renderer/export/sgdk/game.h"

#include "renderer/export/sgdk/pictures.h"
#include "renderer/scene/animated_tiles.h"
#include "renderer/scene/write_list.h"

#include <sys/param.h>

enum { TICKS_A_CYCLE = 7, UNKNOWN = 0 };

typedef struct {
    Game *game;
    Vdp vdp;
    Cell shared[TILE_SLOTS]; /* 1 + the shared tile and flips for what each slot holds */
    WriteList writes;
} Replayer;

bool plane_changes_between_lines(const Game *game, ScrollPlane plane) {
    const MotionPlan *plan = game->facts->motion;
    const PlaneSpec *spec = &plan->spec->planes[plane];
    if (!plan->by_columns)
        return game->facts->vscroll_mode == VSCROLL_LINE &&
               plan->finest[plane][AXIS_Y] == MODE_LINE;
    for (const EffectSpec *effect = spec->effects.items;
         effect && effect < spec->effects.items + spec->effects.count; effect++)
        if (effect_moves_along(effect, AXIS_Y) &&
            (effect->lines.moves || effect->lines.first > 0 ||
             effect->lines.last < plan->spec->screen.height - 1))
            return true;
    return false;
}

static uint16_t game_word(Replayer *replayer, uint16_t word) {
    const uint32_t animated = animated_tile_count(replayer->game->facts->art);
    const uint32_t slot = word % TILE_SLOTS;
    if (!slot) return word;
    if (slot < FIRST_ANIMATED_SLOT + animated)
        return (uint16_t)(word - FIRST_ANIMATED_SLOT + FIRST_USER_TILE);
    if (replayer->shared[slot] == UNKNOWN) {
        const Tile tile = tile_in_vram(&replayer->vdp, slot);
        replayer->shared[slot] = 1 + tile_pool_share(&replayer->game->shared, &tile);
    }
    const Cell cell = replayer->shared[slot] - 1;
    return name_table_word((Cell)(word >> 11) ^ cell,
                           (FIRST_USER_TILE + animated + (cell >> CELL_TILE_SHIFT)) % TILE_SLOTS);
}

static void add_cells(Replayer *replayer, BlockWrite block) {
    uint16_t *words = write_list_block(&replayer->writes, block);
    for (size_t k = 0; k < block.count; k++)
        words[k] = game_word(replayer, vdp_read_word(&replayer->vdp, VDP_VRAM,
                                                     (uint16_t)(block.address + k * block.step)));
}

/* In the header's mode, which may be finer than the scene's. */
static void add_scroll(Replayer *replayer, ScrollPlane plane, Axis axis) {
    const Game *game = replayer->game;
    const SceneFacts *facts = game->facts;
    const ScreenSpec *screen = &facts->spec->screen;
    const bool across = axis == AXIS_X;
    const int32_t counts[AXES][3] = {{1, screen->height / 8, screen->height},
                                     {1, screen->width / 16, 1}};
    const Mode mode = game_mode(game, axis);
    const Mode own = across ? (Mode)facts->hscroll_mode : (Mode)facts->vscroll_mode;
    const BlockWrite block = {across ? WRITE_HSCROLL : WRITE_VSCROLL, across ? VDP_VRAM : VDP_VSRAM,
                              (uint16_t)((across ? facts->vram.hscroll : 0U) + 2 * plane),
                              across && mode == MODE_BLOCKS ? 32 : 4, (uint16_t)counts[axis][mode]};
    const int32_t own_step = across && own == MODE_BLOCKS ? 32 : 4;
    uint16_t *words = write_list_block(&replayer->writes, block);
    for (int32_t k = 0; k < block.count; k++)
        words[k] = vdp_read_word(
            &replayer->vdp, block.memory,
            (uint16_t)(block.address + k * counts[axis][own] / block.count * own_step));
}

static void add_plane(Replayer *replayer, const FrameWrites *writes, ScrollPlane plane) {
    const VramMap *vram = &replayer->game->facts->vram;
    const int32_t table = vram->planes[plane], bytes = 2 * vram->plane_columns * vram->plane_rows;
    for (const BlockWrite *block = writes->blocks;
         block && block < writes->blocks + writes->block_count; block++)
        if (block->purpose == WRITE_CELLS && block->address >= table &&
            block->address < table + bytes)
            add_cells(replayer, *block);
    add_scroll(replayer, plane, AXIS_X);
    add_scroll(replayer, plane, AXIS_Y);
}

/* Returns the cycles that the list takes. */
static uint32_t store(Replayer *replayer) {
    const FrameWrites *writes = write_list_finish(&replayer->writes);
    recording_add_transfers(&replayer->game->replay, writes);
    const BlankLoad load =
        blank_load(&replayer->game->facts->spec->screen, writes->blocks, writes->block_count);
    write_list_clear(&replayer->writes);
    return load.ticks / TICKS_A_CYCLE;
}

static bool record_all(Game *game, const char *because) {
    const RecordedPart *last = &game->recorded.items[game->recorded.count - 1];
    return game_record(game, NULL, "%s: %s It cannot be recorded alone, since %s.", last->pointer,
                       last->reason, because);
}

static bool replay(Replayer *replayer, ScenePlayer *player, Job *job) {
    Game *game = replayer->game;
    const VramMap *vram = &game->facts->vram;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        if (game->planes[plane].way == PLANE_RECORDED)
            add_cells(replayer, (BlockWrite){WRITE_CELLS, VDP_VRAM, vram->planes[plane], 2,
                                             (uint16_t)(vram->plane_columns * vram->plane_rows)});
    store(replayer);
    for (uint32_t frame = 0; frame < game->facts->count; frame++) {
        const FrameWrites *writes = scene_player_next(player, job);
        if (!writes) return false;
        for (const LineWrite *write = writes->lines;
             write && write < writes->lines + writes->line_count; write++)
            if (write->memory == VDP_VSRAM &&
                game->planes[write->address / 2 % 2].way == PLANE_RECORDED)
                return record_all(game, "its vscroll changes between lines");
        frame_writes_play_blank(writes, &replayer->vdp);
        for (const BlockWrite *block = writes->blocks;
             block && block < writes->blocks + writes->block_count; block++)
            for (size_t k = 0; block->purpose == WRITE_TILES && k < block->count; k += TILE_WORDS)
                replayer->shared[(block->address + 2 * k) / TILE_BYTES] = UNKNOWN;
        for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
            if (game->planes[plane].way == PLANE_RECORDED) add_plane(replayer, writes, plane);
        if (game->colors_recorded)
            write_list_copy(&replayer->writes, (BlockWrite){WRITE_PALETTE, VDP_CRAM, 0, 2,
                                                            CRAM_ENTRIES, replayer->vdp.cram});
        const uint32_t cycles = store(replayer);
        game->replay_cycles = MAX(game->replay_cycles, cycles);
    }
    const BlockPool *pool = &game->replay.pool;
    return pool->image.size + pool->dropped <= ROM_MAX_BYTES / 2 ||
           record_all(game, "it would take over 2 MiB");
}

bool replay_planes(Game *game, Job *job) {
    game->replay_cycles = 0;
    if (!game_replays(game) && !game->colors_recorded) return true;
    Replayer *replayer = memory_zeroed(1, sizeof *replayer);
    replayer->game = game;
    replayer->vdp = *game->facts->setup;
    ScenePlayer *player = scene_player_new(game->scene);
    const bool made = replay(replayer, player, job);
    scene_player_free(player);
    write_list_free(&replayer->writes);
    memory_free(replayer);
    return made;
}
