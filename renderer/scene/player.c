#include "renderer/scene/animated_tiles.h"
#include "renderer/scene/line_pixels.h"
#include "renderer/scene/streamer.h"

struct ScenePlayer {
    const Scene *scene;
    Scroller scroller;
    Streamer *streamer;
    Upload *uploads;
    uint32_t *held_pictures; /* of the animated tiles */
    WriteList writes;
    FrameColors colors;
    SpriteTable sprites; /* kept where there is a water line */
    /* What the VDP holds on the line that write_between_lines has come to. */
    uint16_t vsram[SCROLL_PLANES][SCREEN_MAX_COLUMNS];
    uint16_t cram[CRAM_ENTRIES];
};

ScenePlayer *scene_player_new(const Scene *scene) {
    ScenePlayer *player = memory_zeroed(1, sizeof *player);
    player->scene = scene;
    player->streamer = streamer_new(scene);
    player->uploads = memory_zeroed(scene->uploads.slots.count, sizeof *player->uploads);
    player->held_pictures = memory_zeroed(scene->facts.animation_count, sizeof(uint32_t));
    scene_start_scroller(scene, &player->scroller);
    return player;
}

void scene_player_free(ScenePlayer *player) {
    if (!player) return;
    scroller_free(&player->scroller);
    streamer_free(player->streamer);
    memory_free(player->uploads);
    memory_free(player->held_pictures);
    write_list_free(&player->writes);
    memory_free(player);
}

Scroller *scene_player_scroller(ScenePlayer *player) {
    return &player->scroller;
}

static void write_scroll(ScenePlayer *player, Axis axis, ScrollPlane plane) {
    const SceneFacts *facts = &player->scene->facts;
    const Track *track = &player->scroller.views[plane].given[axis];
    const bool is_x = axis == AXIS_X;
    const uint32_t every = is_x && facts->hscroll_mode == HSCROLL_TILE ? 8 : 1;
    const bool has_table =
        is_x ? facts->hscroll_mode != HSCROLL_PLANE : facts->vscroll_mode == VSCROLL_COLUMN;
    uint16_t hscroll[SCREEN_MAX_HEIGHT];
    uint16_t *words = is_x ? hscroll : player->vsram[plane];
    const BlockWrite whole = {
        .purpose = is_x ? WRITE_HSCROLL : WRITE_VSCROLL,
        .memory = is_x ? VDP_VRAM : VDP_VSRAM,
        .address = (uint16_t)((is_x ? facts->vram.hscroll : 0) + 2 * plane),
        .step = (uint8_t)(has_table ? 4 * every : 2),
        .count = (uint16_t)(has_table ? track->count / every : 1),
        .words = words,
    };
    for (size_t k = 0; k < whole.count; k++) words[k] = (uint16_t)track->at[k * every];
    write_list_copy(&player->writes, whole);
}

static bool write_palette(ScenePlayer *player, Job *job) {
    if (!palette_colors(&player->scene->palette, &player->scroller.pose.time, &player->colors, job))
        return false;
    for (size_t entry = 0; entry < CRAM_ENTRIES; entry++)
        player->cram[entry] = player->colors.at[entry][0];
    write_list_copy(&player->writes,
                    (BlockWrite){WRITE_PALETTE, VDP_CRAM, 0, 2, CRAM_ENTRIES, player->cram});
    return true;
}

static bool write_sprites(ScenePlayer *player, Job *job) {
    const Scene *scene = player->scene;
    SpriteTable table;
    const Pose *pose = &player->scroller.pose;
    if (!sprites_table(&scene->sprites, pose, &table, job)) return false;
    if (scene->palette.has_water_line) player->sprites = table;
    uploads_write(&scene->uploads, &scene->sprites, (uint32_t)pose->time.t, player->uploads, &table,
                  &player->writes);
    write_list_copy(&player->writes,
                    (BlockWrite){WRITE_SPRITES, VDP_VRAM, scene->facts.vram.sprites, 2,
                                 (uint16_t)(table.count * SPRITE_WORDS),
                                 (const uint16_t *)table.entries});
    return true;
}

static void write_line_vscroll(ScenePlayer *player, ScrollPlane plane, int32_t y) {
    const uint16_t word = (uint16_t)player->scroller.views[plane].given[AXIS_Y].at[y];
    uint16_t *shadow = player->vsram[plane];
    if (word != *shadow)
        write_list_line(&player->writes,
                        (LineWrite){(uint8_t)y, VDP_VSRAM, (uint8_t)(2 * plane), word});
    *shadow = word;
}

/* From the first column that changes to the last. */
static void write_band(ScenePlayer *player, ScrollPlane plane, const ColumnBand *band) {
    uint16_t *shadow = player->vsram[plane];
    uint32_t first = 0, end = player->scroller.pose.tracks[plane][AXIS_Y].count;
    while (first < end && shadow[first] == (uint16_t)band->at[first]) first++;
    while (first < end && shadow[end - 1] == (uint16_t)band->at[end - 1]) end--;
    for (uint32_t column = first; column < end; column++) {
        shadow[column] = (uint16_t)band->at[column];
        write_list_line(&player->writes,
                        (LineWrite){(uint8_t)band->line, VDP_VSRAM,
                                    (uint8_t)(4 * column + 2 * plane), shadow[column]});
    }
}

static void write_line_colors(ScenePlayer *player, int32_t y, ColorDebts *debts) {
    const Scene *scene = player->scene;
    const PalettePlan *plan = &scene->palette;
    const uint64_t waiting = palette_waiting(plan, &player->colors, y, player->cram, debts);
    if (!waiting) return;
    uint16_t on_line[CRAM_ENTRIES] = {0};
    if (plan->has_water_line &&
        (unsigned)__builtin_popcountll(waiting) > colors_between_lines(&plan->spec->screen))
        line_pixels(scene, &player->scroller.pose, &player->sprites, y, on_line);
    for (uint64_t rest =
             palette_changes(plan, &player->colors, y, player->cram, waiting, on_line, debts);
         rest; rest &= rest - 1) {
        const unsigned entry = first_entry(rest);
        player->cram[entry] = player->colors.at[entry][y];
        write_list_line(&player->writes, (LineWrite){(uint8_t)y, VDP_CRAM, (uint8_t)(2 * entry),
                                                     player->cram[entry]});
    }
}

static void write_between_lines(ScenePlayer *player) {
    const Scene *scene = player->scene;
    const ColumnBands *bands = player->scroller.pose.bands;
    const bool vscroll = scene->facts.vscroll_mode == VSCROLL_LINE;
    if (!vscroll && !scene->palette.by_line && !bands[PLANE_A].count && !bands[PLANE_B].count)
        return;
    uint32_t next_band[SCROLL_PLANES] = {0};
    ColorDebts debts = {0};
    for (int32_t y = 1; y < scene->facts.spec->screen.height; y++) {
        bool busy = false;
        for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++) {
            if (vscroll) write_line_vscroll(player, plane, y);
            if (next_band[plane] == bands[plane].count) continue;
            const ColumnBand *band = &bands[plane].items[next_band[plane]];
            busy |= band->line <= y + 1;
            if (band->line != y) continue;
            write_band(player, plane, band);
            next_band[plane]++;
        }
        if (!busy) write_line_colors(player, y, &debts);
    }
}

const FrameWrites *scene_player_next(ScenePlayer *player, Job *job) {
    const Spec *spec = player->scene->facts.spec;
    write_list_clear(&player->writes);
    if (!scroller_next(&player->scroller, job)) return NULL;
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
            write_scroll(player, axis, plane);
    if (spec->palette.count && !write_palette(player, job)) return NULL;
    if (spec->sprites.count && !write_sprites(player, job)) return NULL;
    if (!tile_animations_write(&player->scene->facts, &player->scroller.pose.time,
                               player->held_pictures, &player->writes, job))
        return NULL;
    if (player->streamer &&
        !streamer_next(player->streamer, &player->scroller, &player->writes, job))
        return NULL;
    write_between_lines(player);
    return write_list_finish(&player->writes);
}
