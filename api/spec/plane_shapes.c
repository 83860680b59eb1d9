#include "api/spec/scalars.h"
#include "api/spec/tile_rows.h"
#include "api/tiled/tiled.h"
#include "renderer/source/lanes.h"

static bool finish_tilemap(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    TileMapSpec *tilemap = object;
    json_t *tiled = json_object_get(json, "tiled"), *rows = json_object_get(json, "rows");
    if (tiled && json_object_size(json) == 1)
        return tiled_read(&tilemap->tiled, json_string_value(tiled), reader->files, &reader->tiled,
                          reader->arena, &tilemap->map, reader->job);
    if (!tiled && rows && tilemap->tileset.pointer) return read_tile_rows(reader, rows, tilemap);
    return job_refuse(reader->job, tilemap->pointer,
                      "A tilemap needs \"tileset\" and \"rows\", or else \"tiled\" alone.");
}

static const Shape TILEMAP = {
    "a tilemap",
    FIELDS({KEY("tileset", FILE, TileMapSpec, tileset, "A PNG of tiles.")},
           {KEY("tile_size", INTEGER, TileMapSpec, tile_size, "A tile's side in pixels."), .min = 1,
            .max = 512, .fallback = 8},
           {KEY("rows", ROWS, TileMapSpec, map,
                "Rows of tile numbers from 0; -1 is empty, and a list picks one by the seed.")},
           {KEY("seed", INTEGER, TileMapSpec, seed, "Decides the picks."), .max = INT32_MAX},
           {KEY("tiled", FILE, TileMapSpec, tiled,
                "A Tiled map, .tmx or .tmj, in place of the other keys.")}),
    .keeps_pointer = true,
    .finish = finish_tilemap,
};

static bool finish_road(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    const RoadSpec *road = object;
    if (road->dark_image.pointer && !road->image.pointer)
        return job_refuse(reader->job, road->dark_image.pointer,
                          "\"dark_image\" needs \"image\" beside it, for the light stripes.");
    if (road->image.pointer && json_object_get(json, "width"))
        return job_refuse(reader->job, pointer_to_key(reader, road->pointer, "width"),
                          "\"width\" is the built-in road's. Leave it out beside \"image\".");
    return true;
}

#define ROAD_VALUE(member, low, high, description_)                                                \
    KEY(#member, VALUE, RoadSpec, member, description_), .min = (low), .max = (high)
#define BY_LINE (USES_CAMERA | USES_INDEX | USES_Y)

static const Shape ROAD = {
    "a road",
    FIELDS({ROAD_VALUE(curve, -200, 200, "How many pixels the far end bends to the right."),
            .uses = BY_LINE},
           {ROAD_VALUE(hill, -80, 80, "How many pixels the far end rises."), .uses = BY_LINE},
           {ROAD_VALUE(x, -2000, 2000, "How far right of the camera the road lies, in road units."),
            .uses = BY_LINE},
           {ROAD_VALUE(speed, 0, 160, "Road units driven each frame."), .uses = USES_CAMERA,
            .fallback = 40},
           {ROAD_VALUE(horizon, 32, 192, "The line where level ground ends."), .uses = USES_CAMERA,
            .fallback = 112},
           {ROAD_VALUE(height, 400, 3000, "The camera's height in road units."),
            .uses = USES_CAMERA, .fallback = 1000},
           {ROAD_VALUE(fov, 40, 140, "The field of view in degrees."), .uses = USES_CAMERA,
            .fallback = 100},
           {ROAD_VALUE(stripe, 80, 1280, "The length of one stripe in road units."),
            .uses = BY_LINE, .fallback = 320},
           {ROAD_VALUE(drift, 0, 0.002,
                       "Each frame, the other plane moves left by curve * speed * drift."),
            .uses = USES_CAMERA, .fallback = 0.0005},
           {KEY("width", NUMBER, RoadSpec, width, "The built-in road's width in road units."),
            .min = 100, .max = 20000, .fallback = 2600},
           {KEY("image", FILE, RoadSpec, image, "Your own straight road, from the horizon down.")},
           {KEY("dark_image", FILE, RoadSpec, dark_image,
                "The same in its dark stripes; by default a shade darker.")}),
    .keeps_pointer = true,
    .finish = finish_road,
};

static const Shape LANES = {
    "lanes",
    FIELDS(
        {KEY("chart", FILE, LanesSpec, chart, "It names a BMS chart."), .required = true},
        {KEY("speed", NUMBER, LanesSpec, speed, "Stretches the chart, so that notes fall faster."),
         .min = 0.1, .max = 20, .fallback = 1},
        {KEY("pixels_per_bar", NUMBER, LanesSpec, pixels_per_bar,
             "The height of four beats at speed 1."),
         .min = 8, .max = 4096, .fallback = 192},
        {KEY("judge_line", INTEGER, LanesSpec, judge_line, "The screen line where notes arrive."),
         .max = SCREEN_MAX_HEIGHT - 1, .fallback = 192},
        {KEY("left", INTEGER, LanesSpec, left, "The lanes' left edge."),
         .max = SCREEN_MAX_WIDTH - 8 * LANES_COLUMNS, .step = 8, .fallback = 80},
        {KEY("seed", INTEGER, LanesSpec, seed, "Decides #RANDOM."), .max = INT32_MAX}),
};

static bool finish_source(Reader *reader, json_t *json, PlaneSpec *plane) {
    static const char *const KEYS[] = {
        [SOURCE_IMAGE] = "image", "screens", "tilemap", "road", "lanes"};
    plane->source = SOURCE_RULER;
    for (SourceKind kind = SOURCE_IMAGE; kind <= SOURCE_LANES; kind++) {
        if (!json_object_get(json, KEYS[kind])) continue;
        if (plane->source != SOURCE_RULER)
            return job_refuse(reader->job, pointer_to_key(reader, plane->pointer, KEYS[kind]),
                              "A plane has one source, but this has \"%s\" and \"%s\". Keep one.",
                              KEYS[plane->source], KEYS[kind]);
        plane->source = kind;
    }
    return true;
}

static bool finish_wrap(Reader *reader, json_t *json, PlaneSpec *plane) {
    static const char *const SCREENS_KEYS[] = {"direction", "loop", "tints"};
    for (size_t k = 0; k < COUNT_OF(SCREENS_KEYS); k++)
        if (plane->source != SOURCE_SCREENS && json_object_get(json, SCREENS_KEYS[k]))
            return job_refuse(reader->job, pointer_to_key(reader, plane->pointer, SCREENS_KEYS[k]),
                              "\"%s\" belongs with \"screens\", which this plane does not have.",
                              SCREENS_KEYS[k]);
    const bool has_wrap = json_object_get(json, "wrap");
    if (has_wrap && (plane->source >= SOURCE_ROAD || json_object_get(json, "loop")))
        return job_refuse(reader->job, pointer_to_key(reader, plane->pointer, "wrap"),
                          "\"wrap\" does not go with a road, lanes or \"loop\". Leave it out.");
    if (plane->source == SOURCE_SCREENS && !has_wrap)
        plane->wrap = !plane->loop ? WRAP_NONE : plane->direction == AXIS_X ? WRAP_X : WRAP_Y;
    return true;
}

static bool finish_lanes(Reader *reader, const PlaneSpec *plane) {
    const ScreenSpec *screen = &reader->spec->screen;
    const int32_t most_left = screen->width - 8 * LANES_COLUMNS;
    if (plane->lanes.judge_line < screen->height && plane->lanes.left <= most_left) return true;
    return job_refuse(reader->job, pointer_to_key(reader, plane->pointer, "lanes"),
                      "On this screen, \"judge_line\" is at most %d and \"left\" at most %d.",
                      screen->height - 1, most_left);
}

static bool finish_plane(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    return finish_source(reader, json, object) && finish_wrap(reader, json, object) &&
           finish_lanes(reader, object);
}

static bool finish_window(Reader *reader, const Shape *shape, json_t *json, void *object) {
    const PlaneSpec *window = object;
    if (window->effects.count)
        return job_refuse(reader->job, pointer_to_key(reader, window->pointer, "effects"),
                          "The VDP never scrolls the window. Put the effects on plane a or b.");
    return finish_plane(reader, shape, json, object);
}

static const Shape ANY_PLANE = {
    "a plane",
    FIELDS({KEY("image", FILE, PlaneSpec, image, "A PNG of any size.")},
           {KEY("screens", LIST, PlaneSpec, screens, "PNGs joined in a strip."), .min = 1,
            .max = 256, ITEMS(Asset, .kind = FIELD_FILE)},
           {KEY("direction", CHOICE, PlaneSpec, direction,
                "The axis that the screens are joined along."),
            CHOICES("x", "y")},
           {KEY("loop", BOOLEAN, PlaneSpec, loop, "Whether the screens repeat for ever.")},
           {KEY("tints", LIST, PlaneSpec, tints,
                "What the screens' colours are multiplied by on each lap."),
            .min = 1, .max = 16, ITEMS(Color, .kind = FIELD_COLOR)},
           {KEY("tilemap", OBJECT, PlaneSpec, tilemap, "A world of tiles."), .shape = &TILEMAP},
           {KEY("wrap", CHOICE, PlaneSpec, wrap, "The axes that the art repeats on."),
            CHOICES("both", "none", "x", "y")},
           {KEY("priority", BOOLEAN, PlaneSpec, priority,
                "Puts the plane in front of all that has no priority.")},
           {KEY("effects", LIST, PlaneSpec, effects, "What moves the plane; they add up."),
            .max = 512, ITEMS(EffectSpec, .kind = FIELD_OBJECT, .shape = &EFFECT_SHAPE)}),
};

static const Shape PLANE = {
    "a plane",
    .base = &ANY_PLANE,
    FIELDS({KEY("road", OBJECT, PlaneSpec, road, "A road in perspective."), .shape = &ROAD},
           {KEY("lanes", OBJECT, PlaneSpec, lanes, "A rhythm game's falling notes."),
            .shape = &LANES}),
    .keeps_pointer = true,
    .finish = finish_plane,
};

static const Shape WINDOW = {
    "the window",
    .base = &ANY_PLANE,
    FIELDS({KEY("edge", CHOICE, PlaneSpec, edge, "The side of the screen that it covers."),
            CHOICES("top", "bottom", "left", "right")},
           {KEY("size", INTEGER, PlaneSpec, size,
                "How many pixels it covers from there; by default the art's."),
            .min = 8, .max = SCREEN_MAX_WIDTH, .step = 8, .unset = true}),
    .keeps_pointer = true,
    .finish = finish_window,
};

#define PLANE_KEY(name_, index, description_)                                                      \
    .name = (name_), .kind = FIELD_OBJECT, .offset = (index) * sizeof(PlaneSpec),                  \
    .description = (description_)

const Shape PLANES_SHAPE = {
    "\"planes\"",
    FIELDS(
        {PLANE_KEY("a", PLANE_A, "The front plane."), .shape = &PLANE},
        {PLANE_KEY("b", PLANE_B, "The back plane."), .shape = &PLANE},
        {PLANE_KEY("window", PLANE_WINDOW, "A fixed panel in plane A's place."), .shape = &WINDOW}),
};
