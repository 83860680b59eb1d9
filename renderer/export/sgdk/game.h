/* A scene as a small SGDK game: how each plane and sprite gets onto the screen, and which of them
 * must be played from a recording. */
#pragma once

#include "renderer/export/cartridge/recording.h"
#include "renderer/export/live/live.h"
#include "renderer/scene/sprites.h"

enum {
    MOST_BANDS = 16,
    CAMERA_LIMIT = 32000,
    FIRST_USER_TILE = 16, /* SGDK's own come before */
};

/* Screen lines that scroll together. They show what lies between the places of their first and
 * last line, and up to `margin` pixels beyond. */
typedef struct {
    int32_t first, last, margin[AXES];
    /* Where it is not 0, `first` and `last` are rows of the world instead, which come again after
     * this many. That is twice the art's height, since a row of the art can show twice. */
    int32_t period;
} ViewBand;

/* The 68000's cycles to read and queue new cells, and to send them. */
typedef struct {
    double cycles, blank_cycles;
} StreamLoad;

typedef enum {
    PLANE_EMPTY,
    PLANE_FIXED,    /* a TILEMAP, loaded once */
    PLANE_STREAMED, /* a MAP, of which each band loads what comes into its view */
    PLANE_RECORDED,
} PlaneWay;

typedef struct {
    PlaneWay way;
    Area picture; /* the cells of its world that its PNG has */
    ViewBand bands[MOST_BANDS];
    size_t band_count;
    Range held[AXES];  /* where given, the pixels that stay loaded wherever the view is */
    bool shares_tiles; /* they are in the game's `shared` tiles, not in a set of its own */
    StreamLoad load;   /* of its busiest frame */
} GamePlane;

/* A sprite sheet as a SPRITE resource, which has no empty or unused pictures. */
typedef struct {
    int32_t *frames; /* for each picture of the sheet, or NO_FRAME */
    uint32_t frame_count, palette_line, most_parts;
    uint32_t all_tiles, frame_tiles; /* at most, however rescomp cuts them */
    bool uploaded;                   /* each copy has only its present frame in VRAM */
} GameSheet;

enum { NO_FRAME = -1 };

typedef struct {
    size_t owner; /* the first sprite with its sheet, which has the GameSheet */
    GameSheet sheet;
    uint32_t most_shown, slots; /* copies: in the spec's own run, and in the sprite engine */
    bool recorded;
} GameSprite;

typedef struct {
    const char *pointer; /* empty for the whole effect */
    const char *reason;
} RecordedPart;

typedef struct {
    const Scene *scene;
    const SceneFacts *facts;
    ExportLabel label;
    Arena arena;
    LIST_OF(RecordedPart) recorded;
    bool all_recorded; /* nothing below is then of use */

    uint32_t period; /* the stand-ins start again after this many frames */
    bool stand_ins_recorded, colors_recorded;
    Range own_camera[AXES], camera[AXES]; /* in the spec's run, and as far as the pad may take it */
    bool follows[AXES];                   /* the pad drives an input, and the camera goes by that */

    PlaneSize size;
    GamePlane planes[ALL_PLANES];
    /* After the animated tiles, those of the planes that have any and of recorded planes. */
    TilePool shared;
    Recording
        replay; /* of those planes and the colours, with one list of transfers for each frame */
    uint32_t replay_cycles;

    GameSprite *sprites;
    uint32_t most_shown; /* copies of all sprites on one frame */
    uint32_t mask_lines; /* of the sprite that hides what stands behind a crest, or 0 */
    uint32_t upload_tiles;

    Buffer header;
    LiveCost cost; /* of the whole game */
} Game;

/* False only where the job has ended or the scene cannot be played. Free the game either way. */
bool game_plan(Game *game, const Scene *scene, ExportLabel label, Job *job);
void game_free(Game *game);

/* Notes a part that is played from a recording, or with NULL that all is. Returns false. */
__attribute__((format(printf, 3, 4))) bool game_record(Game *game, const char *pointer,
                                                       const char *format, ...);

static inline uint32_t game_lap(const Game *game) {
    return game->facts->spec->frames == FRAMES_LOOP ? game->facts->length : 0;
}

static inline uint32_t animated_tile_count(const Art *art) {
    return art->pool.count - art->still_tiles;
}

static inline bool game_replays(const Game *game) {
    return game->planes[PLANE_A].way == PLANE_RECORDED ||
           game->planes[PLANE_B].way == PLANE_RECORDED;
}

static inline VramMap game_vram(const Game *game) {
    return vram_map(game->size, game->facts->vram.has_window);
}

/* In the worst frame, with SGDK's own work. */
static inline double game_cpu_percent(const Game *game) {
    const LiveCost *cost = &game->cost;
    return ceil(100.0 * (cost->step_cycles + cost->send_cycles + cost->interrupt_cycles) /
                cost->frame_cycles);
}

static inline const Value *camera_value(const Spec *spec, Axis axis) {
    return spec->camera.follow.pointer ? &spec->camera.follow.at[axis] : &spec->camera.at[axis];
}

/* The first input that the value names, or NULL. */
const Variable *first_input_in(const Spec *spec, const Value *value);

Mode game_mode(const Game *game, Axis axis);

/* Calls `see` on each frame of the spec's own run, until that returns false. */
bool game_play(Game *game, bool (*see)(Game *game, const Pose *pose, void *context, Job *job),
               void *context, Job *job);

/* Whether its vscroll may change there, which takes the interrupt handler, so no recording can do
 * it. */
bool plane_changes_between_lines(const Game *game, ScrollPlane plane);

/* The steps of the plan. Each is false where it has turned to a recording, or the job has ended. */

/* Chooses the planes' size, their ways and bands, and the camera's range. */
bool views_plan(Game *game, Job *job);
/* Fills in `replay`, and adds its tiles to the shared ones. */
bool replay_planes(Game *game, Job *job);
bool sheets_plan(Game *game, Job *job);
/* Decides which sheets are uploaded. Returns the tiles that they all take, which may pass `room`.
 */
uint32_t sheets_fit(Game *game, uint32_t room);
/* Leaves the live compiler's refusal in the job. */
bool header_write(Game *game, Job *job);
