/* An effect spec as typed data, checked and with its files fetched. docs/spec.md says what each
 * key means. */
#pragma once

#include "renderer/spec/atlas.h"
#include "renderer/spec/color.h"
#include "renderer/spec/tile_map.h"
#include "renderer/spec/value.h"
#include "vdpmodel/vdp/frame.h"

#define LIST_OF(Type)                                                                              \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count;                                                                              \
    }

/* Two whole numbers: a first and a last, ends included, or a width and a height. */
typedef struct {
    bool given;
    int32_t first, last;
} Range;

typedef struct {
    bool given;
    int32_t width, height;
} Size;

/* A run of screen lines. One that moves may cover any, so `first` and `last` are the screen's. */
typedef struct {
    bool given;
    int32_t first, last;
    bool moves;
    Value ends[2]; /* the first and the last, which may lie off the screen */
} Lines;

typedef enum { AXIS_X, AXIS_Y, AXES } Axis;
typedef enum { TV_NTSC, TV_PAL } TvSystem;

typedef struct {
    int32_t width, height;
    TvSystem region;
    Color backdrop;
    bool backdrop_given;
    bool shadow_highlight;
} ScreenSpec;

typedef struct {
    const char *pointer;
    Value at[AXES];
} PointSpec;

typedef struct {
    const char *pointer;
    Value at[AXES];
    PointSpec follow;
    Size world;
} CameraSpec;

typedef enum {
    EFFECT_SCROLL,
    EFFECT_WAVE,
    EFFECT_SKEW,
    EFFECT_SPLIT,
    EFFECT_PARALLAX,
    EFFECT_FLOOR,
    EFFECT_TILT,
    EFFECT_ROLL,
    EFFECT_PERSPECTIVE,
    EFFECT_TABLE,
} EffectType;

/* What a recorded frame has an entry for: all the screen, each of its tile rows, lines or columns,
 * or each item of the effect's span. */
typedef enum { TABLE_PLANE, TABLE_TILE, TABLE_LINE, TABLE_COLUMN, TABLE_SPAN } TableMode;

/* Recorded scroll values: signed big-endian words, frame after frame. */
typedef struct {
    Asset file;
    TableMode mode;
    bool packed;       /* an entry is one word, not a pair */
    ScrollPlane plane; /* whose word of a pair it plays */
    int32_t hold;
    Value frame;              /* where given, it stands in for t / hold */
    uint32_t frames, entries; /* in the file, and in each frame */
} TableSpec;

static inline int16_t table_word(const TableSpec *table, uint32_t frame, uint32_t entry) {
    const size_t at = (size_t)frame * table->entries + entry;
    const uint8_t *word = table->file.bytes.data + 2 * (table->packed ? at : 2 * at + table->plane);
    return (int16_t)(word[0] << 8 | word[1]);
}

/* Only the values of its type are set. */
typedef struct {
    const char *pointer;
    const char *name; /* the user's text, or NULL */
    EffectType type;
    Axis axis;
    Lines lines;   /* filled in */
    Range columns; /* filled in; `columns.given` makes it a column effect */
    Range rows;    /* of the art; where given, they decide which lines it covers */
    bool uniform;  /* it gives every line or column that it covers the same value */
    Value offset, speed, modulo;
    Value amplitude, wavelength, period, phase;
    Value slope, pivot;
    Value distance, thickness;
    Value factor, depth;
    Value far, near, anchor;
    Value angle, center[AXES];
    TableSpec table;
} EffectSpec;

static inline bool effect_moves_along(const EffectSpec *effect, Axis axis) {
    return effect->type == EFFECT_TILT || effect->axis == axis;
}

/* Whether it covers other lines on other frames. */
static inline bool effect_wanders(const EffectSpec *effect) {
    return effect->lines.moves || effect->rows.given;
}

/* What the effect covers, or may come to cover, on an axis that it moves along. */
static inline Scope effect_span(const EffectSpec *effect, Axis axis) {
    const bool of_columns =
        axis == AXIS_Y && (effect->columns.given || effect->type == EFFECT_TILT);
    const int32_t first = of_columns ? effect->columns.first : effect->lines.first;
    const int32_t last = of_columns ? effect->columns.last : effect->lines.last;
    return (Scope){.first = first,
                   .count = (size_t)last - (size_t)first + 1,
                   .kind = of_columns ? SPAN_OF_COLUMNS : SPAN_OF_LINES};
}

/* How many rows, lines or columns it has values for. */
static inline size_t effect_size(const EffectSpec *effect) {
    return effect->rows.given ? (size_t)effect->rows.last - (size_t)effect->rows.first + 1
                              : effect_span(effect, effect->axis).count;
}

typedef struct {
    const char *pointer;
    Asset tileset, tiled;
    int32_t tile_size, seed;
    LIST_OF(const char *) layers;
    int32_t corner[AXES];
    Size size;
    bool still;
    TileMap map;
} TileMapSpec;

typedef struct {
    const char *pointer;
    Value horizon, x, curve, hill, speed, height, fov, stripe, drift;
    double width;
    Asset image, dark_image;
} RoadSpec;

typedef struct {
    Asset chart;
    double pixels_per_bar, speed;
    int32_t judge_line; /* a screen line */
    int32_t left;       /* the lanes' left edge in pixels, a multiple of 8 */
    int32_t seed;
} LanesSpec;

typedef enum {
    SOURCE_NONE, /* the plane is not listed */
    SOURCE_RULER,
    SOURCE_BLANK, /* it has only animations and texts */
    SOURCE_IMAGE,
    SOURCE_SCREENS,
    SOURCE_TILEMAP,
    SOURCE_ROAD,
    SOURCE_LANES,
} SourceKind;

typedef enum { WRAP_BOTH, WRAP_NONE, WRAP_X, WRAP_Y } Wrap;
typedef enum { EDGE_TOP, EDGE_BOTTOM, EDGE_LEFT, EDGE_RIGHT } Edge;

typedef struct PlaneSpec {
    const char *pointer;
    SourceKind source;
    bool priority;
    Wrap wrap;
    Asset image;
    LIST_OF(Asset) screens;
    Axis direction;
    bool loop;
    LIST_OF(Color) tints;
    TileMapSpec tilemap;
    RoadSpec road;
    LanesSpec lanes;
    LIST_OF(struct AnimationSpec) animations;
    LIST_OF(struct TextSpec) texts;
    int32_t at[AXES]; /* of the art; on a plane that scrolls, its last effects already hold this */
    LIST_OF(EffectSpec) effects;
    Edge edge;    /* the window's */
    int32_t size; /* the window's, in pixels from its edge; 0: the art's */
} PlaneSpec;

enum { PLANE_WINDOW = SCROLL_PLANES, ALL_PLANES };

typedef enum { SPACE_SCREEN, SPACE_WORLD } Space;
typedef enum { BLEND_NORMAL, BLEND_SHADOW, BLEND_HIGHLIGHT } Blend;
enum { RIDES_NOTHING = -1 };

/* Where a sprite stands on a road, in road units. */
typedef struct {
    const char *pointer; /* NULL where it stands on none */
    ScrollPlane plane;
    Value distance, ahead; /* from the start of the drive, or else from the camera */
    Value side;
    Value height; /* where given, it picks the picture */
    double every; /* 0: it comes once */
} RoadPlaceSpec;

typedef struct {
    const char *pointer;
    Asset sheet, aseprite;
    const char *tag;
    Atlas atlas; /* from `aseprite`, which also fills in `size`, `frames` and `holds` */
    Size size;
    LIST_OF(int32_t) frames;
    const int32_t *holds; /* NULL, or one for each of `frames`, instead of `hold` */
    int32_t hold, count;
    Value at[AXES], frame, flip[AXES], visible;
    Space space;
    int32_t ride; /* a ScrollPlane, or RIDES_NOTHING */
    RoadPlaceSpec road;
    Value anchor[AXES]; /* the pixel of the picture that the plane or the road carries */
    Blend blend;
    bool priority;
} SpriteSpec;

/* A palette entry, by its index or by the colour that the art has there. */
typedef struct {
    const char *pointer;
    enum { ENTRY_INDEX, ENTRY_COLOR } by;
    uint16_t value;
} EntrySpec;

typedef enum {
    PALETTE_CYCLE,
    PALETTE_FADE,
    PALETTE_GRADIENT,
    PALETTE_TINT,
    PALETTE_SWAP,
} PaletteEffectType;

typedef struct {
    const char *pointer;
    PaletteEffectType type;
    LIST_OF(EntrySpec) colors;
    int32_t hold, lead;
    Color to; /* a fade's, or what a tint multiplies by */
    LIST_OF(Color) swapped;
    Asset image, original;
    Value amount;
    EntrySpec color;
    Lines lines;
    LIST_OF(Color) stops;
    Value offset;
} PaletteEffectSpec;

typedef enum { MATH_EXACT, MATH_FIX16 } Math;

enum { FRAMES_LOOP = 0, MODE_CHEAPEST = -1 };

typedef struct {
    int32_t version;
    const char *title, *description, *name; /* each NULL where left out; the user's text */
    int32_t frames;
    ScreenSpec screen;
    int32_t mode[AXES]; /* MODE_CHEAPEST, or a forced HscrollMode and VscrollMode */
    Math math;
    LIST_OF(Variable) variables; /* each after those that it names */
    CameraSpec camera;
    PlaneSpec planes[ALL_PLANES];
    LIST_OF(SpriteSpec) sprites;
    LIST_OF(PaletteEffectSpec) palette;
    double last_keyframe; /* the latest frame that any value has a key on */
} Spec;
