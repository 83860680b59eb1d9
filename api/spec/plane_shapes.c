#include "api/spec/scalars.h"
#include "api/spec/tile_rows.h"
#include "api/tiled/tiled.h"
#include "renderer/source/lanes.h"

static bool finish_tilemap(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    TileMapSpec *tilemap = object;
    json_t *tiled = json_object_get(json, "tiled");
    return tiled ? tiled_read(&tilemap->tiled, json_string_value(tiled), reader->files,
                              &reader->tiled, reader->arena, &tilemap->map, reader->job)
                 : read_tile_rows(reader, json_object_get(json, "rows"), tilemap);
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
    RULES(RULE(ONE_OF, "A tileset goes with \"rows\".", "tileset", "tiled"),
          RULE(NEEDS, "They say which tile goes where.", "rows", "tileset"),
          RULE(NEEDS, "A Tiled map brings its own.", "tileset", "rows", "tile_size", "seed")),
    .keeps_pointer = true,
    .finish = finish_tilemap,
};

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
    RULES(RULE(NEEDS, "That has the light stripes.", "image", "dark_image"),
          RULE(RIVALS, "The width is the built-in road's.", "image", "width")),
    .keeps_pointer = true,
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

static const char *const SOURCE_KEYS[] = {
    [SOURCE_IMAGE] = "image", "screens", "tilemap", "road", "lanes", NULL};

static void choose_source(json_t *json, PlaneSpec *plane) {
    plane->source = SOURCE_RULER;
    for (SourceKind kind = SOURCE_IMAGE; SOURCE_KEYS[kind]; kind++)
        if (json_object_get(json, SOURCE_KEYS[kind])) plane->source = kind;
    if (plane->source == SOURCE_SCREENS && !json_object_get(json, "wrap"))
        plane->wrap = !plane->loop ? WRAP_NONE : plane->direction == AXIS_X ? WRAP_X : WRAP_Y;
}

static bool finish_lanes(Reader *reader, const PlaneSpec *plane) {
    const ScreenSpec *screen = &reader->spec->screen;
    const int32_t most_left = screen->width - 8 * LANES_COLUMNS;
    if (plane->lanes.judge_line < screen->height && plane->lanes.left <= most_left) return true;
    return job_refuse(reader->job, pointer_to_key(reader, plane->pointer, "lanes"),
                      "On this screen, \"judge_line\" is at most %d and \"left\" at most %d.",
                      screen->height - 1, most_left);
}

static bool check_rows(Reader *reader, const PlaneSpec *plane) {
    for (size_t k = 0; plane->source >= SOURCE_ROAD && k < plane->effects.count; k++)
        if (plane->effects.items[k].rows.given)
            return job_refuse(reader->job,
                              pointer_to_key(reader, plane->effects.items[k].pointer, "rows"),
                              "A road or lanes has no rows of art to name. Use \"lines\".");
    return true;
}

static bool finish_plane(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    choose_source(json, object);
    return finish_lanes(reader, object) && check_rows(reader, object);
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
    RULES({RULE_RIVALS, SOURCE_KEYS + SOURCE_IMAGE, "A plane has one source."},
          RULE(NEEDS, "No other source has a use for it.", "screens", "direction", "loop", "tints"),
          RULE(RIVALS, "That already says how the art repeats.", "road", "lanes", "loop", "wrap")),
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
