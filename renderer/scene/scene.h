/* A spec compiled to what a game would put into the VDP: a setup, then each frame's writes. */
#pragma once

#include "renderer/art/import/import.h"
#include "renderer/motion/motion.h"
#include "renderer/reel.h"
#include "renderer/scene/palette.h"
#include "renderer/scene/writes.h"
#include "renderer/spec/spec.h"

typedef struct Scene Scene;

typedef struct {
    FrameRange range;    /* time runs on where this reaches past the spec's `frames` */
    bool tables_only;    /* imports no art; such a scene has no setup, player or pictures */
    ArtCache *art_cache; /* optional */
    const Scene *tables; /* optional: one of the same spec's tables, whose loop is taken over */
} SceneOptions;

/* `spec` must outlive the scene, which does not change once made. */
Scene *scene_compile(const Spec *spec, const SceneOptions *options, Job *job);
void scene_free(Scene *scene);

/* Byte addresses. Fixed tiles fill VRAM from 0; streamed ones also use the gaps between tables. */
typedef struct {
    uint16_t planes[ALL_PLANES], hscroll, sprites;
    uint16_t plane_columns, plane_rows;
    bool has_window;
    uint16_t tile_room;    /* how many tiles fit */
    uint16_t fixed_tiles;  /* loaded once, from tile 0 on; streamed ones follow */
    uint16_t sprite_tiles; /* the last of the fixed ones */
} VramMap;

/* A run of fixed slots that holds one of several pictures. No still cell names those slots. */
typedef struct {
    uint32_t first_slot, tile_count, picture_count;
    const Tile *tiles; /* picture by picture */
    /* One of these picks the picture: whole_pixels(value) modulo their count; or how many frames
     * each lasts, over and over from frame 0. */
    const Value *value;
    const uint32_t *durations;
    const char *pointer; /* NULL for a Tiled map's */
} TileAnimation;

typedef struct {
    const Spec *spec;
    const MotionPlan *motion;
    uint32_t length;       /* of the whole animation, with "loop" worked out */
    uint32_t first, count; /* the frames asked for */
    HscrollMode hscroll_mode;
    VscrollMode vscroll_mode;
    /* Whether the plane's scroll values are exactly those of the spec's formulas: they are not
     * where lines had to be moved to share the plane, or a forced mode dropped some. */
    bool follows_formulas[SCROLL_PLANES];

    /* The rest is unset with `tables_only`. */
    const Art *art;
    const struct ArtList *art_list;
    const struct SceneSprites *sprites;
    const PalettePlan *palette;
    VramMap vram;
    bool streams_cells[SCROLL_PLANES], streams_tiles;
    bool uploads_sprites;
    const TileAnimation *animations; /* the setup holds their picture 0 */
    size_t animation_count;
    /* Registers, VRAM and CRAM before frame 0's writes. The display is on and interrupts off. */
    const Vdp *setup;
} SceneFacts;

const SceneFacts *scene_facts(const Scene *scene);

/* Its motion from frame 0 on, before it is fitted to the hardware. The caller frees it. */
Motion scene_motion(const Scene *scene);

/* What a plane's art shows at any column and row of its endless world. */
Cell scene_world_cell(const Scene *scene, size_t plane, int32_t column, int32_t row);

/* The frames asked for. The scene must outlive the reel. */
Reel *scene_reel(const Scene *scene, View view);

typedef struct WritesListener {
    void (*hear)(struct WritesListener *listener, uint32_t frame, const FrameWrites *writes);
} WritesListener;

/* Tells of the writes of frame 0, 1, 2 and so on, for as long as the reel leaves none out. */
void scene_reel_tell(Reel *reel, WritesListener *listener);

/* Yields the writes of frame 0, 1, 2 and so on.
 *
 * Each frame has its scroll tables, its palette and its sprite table whole. Of the streamed cells
 * and the streamed or animated tiles, frame 0 has all that it shows, so it can follow the setup or
 * any later frame. Each later frame has those that the one before did not show. So playing them in
 * a loop is exact. */
typedef struct ScenePlayer ScenePlayer;

ScenePlayer *scene_player_new(const Scene *scene);
void scene_player_free(ScenePlayer *player);
/* The writes are good until the next call. */
const FrameWrites *scene_player_next(ScenePlayer *player, Job *job);
