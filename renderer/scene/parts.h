/* The inside of a Scene, for this folder only. */
#pragma once

#include "renderer/scene/art_list.h"
#include "renderer/scene/palette.h"
#include "renderer/scene/scene.h"
#include "renderer/scene/sprite_uploads.h"
#include "renderer/scene/survey.h"

struct Scene {
    SceneFacts facts;
    Arena arena;
    MotionPlan plan;
    uint32_t lap;
    const Art *loop_art; /* what a scene of tables found its loop by, or NULL */
    ArtList art_list;
    Survey survey;

    PalettePlan palette;
    SceneSprites sprites;
    UploadPlan uploads;
    uint16_t *fixed_slots; /* for each tile of the art, its slot in VRAM; 0 where it is streamed */
};

/* As the art has it, without the plane's own priority. NULL for NO_CELL. */
static inline const Cell *scene_row(const Scene *scene, size_t plane, int32_t row) {
    const CellGrid *grid = &scene->facts.art->grids[scene->art_list.piece_of[plane]];
    return row == NO_CELL ? NULL : &grid->cells[(size_t)row * grid->columns];
}

/* The cell of a plane's art at a column and row that world_fold gave. */
static inline Cell scene_cell(const Scene *scene, size_t plane, int32_t column, int32_t row) {
    const Cell cell =
        column == NO_CELL || row == NO_CELL ? 0 : scene_row(scene, plane, row)[column];
    return cell | (scene->facts.spec->planes[plane].priority ? CELL_PRIORITY : 0);
}

/* Fills in the VRAM map and the setup, and decides what is streamed. */
bool scene_set_up(Scene *scene, Job *job);

static inline void scene_start_scroller(const Scene *scene, Scroller *scroller) {
    scroller_start(scroller, &scene->plan, scene->lap, scene->art_list.worlds,
                   scene->survey.layout);
}
/* Moving it on skips frames: the next writes then start from the last frame that had any. */
Scroller *scene_player_scroller(ScenePlayer *player);
