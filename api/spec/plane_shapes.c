#include "api/spec/parts.h"
#include "api/spec/scalars.h"
#include "api/tiled/tiled.h"
#include "renderer/source/lanes.h"
#include "renderer/spec/overlay.h"

#include <string.h>

static bool finish_tilemap(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    TileMapSpec *tilemap = object;
    json_t *tiled = json_object_get(json, "tiled");
    if (!tiled) return read_tile_rows(reader, json_object_get(json, "rows"), tilemap);
    const TiledChoice choice = {
        .layers = tilemap->layers.items,
        .layer_count = tilemap->layers.count,
        .layers_pointer = pointer_to_key(reader, tilemap->pointer, "layers"),
        .still = tilemap->still,
        .pal = reader->spec->screen.region == TV_PAL,
    };
    if (!tiled_read(&tilemap->tiled, json_string_value(tiled), &choice, reader->files,
                    &reader->tiled, reader->arena, &tilemap->map, reader->job))
        return false;
    if (tilemap->size.given)
        tiled_crop(&tilemap->map, tilemap->corner,
                   (const int32_t[]){tilemap->size.width, tilemap->size.height}, reader->arena);
    return true;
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
                "A Tiled map, .tmx or .tmj, in place of the keys above.")},
           {KEY("layers", LIST, TileMapSpec, layers,
                "The names of the map's layers or groups to show; by default all visible ones."),
            .min = 1, .max = TILED_MAX_LAYERS, ITEMS(const char *, .kind = FIELD_TEXT)},
           {KEY("size", SIZE, TileMapSpec, size,
                "The width and height of the part of the map to take; by default all of it."),
            .min = 8, .max = FURTHEST_PLACE, .step = 8},
           {KEY("left", INTEGER, TileMapSpec, corner[AXIS_X], "That part's left edge in the map."),
            .min = -FURTHEST_PLACE, .max = FURTHEST_PLACE},
           {KEY("top", INTEGER, TileMapSpec, corner[AXIS_Y], "That part's top edge in the map."),
            .min = -FURTHEST_PLACE, .max = FURTHEST_PLACE},
           {KEY("still", BOOLEAN, TileMapSpec, still, "Leaves out the map's tile animations.")}),
    RULES(RULE(ONE_OF, "A tileset goes with \"rows\".", "tileset", "tiled"),
          RULE(NEEDS, "They say which tile goes where.", "rows", "tileset"),
          RULE(NEEDS, "A Tiled map brings its own.", "tileset", "rows", "tile_size", "seed"),
          RULE(NEEDS, "That is about a Tiled map.", "tiled", "layers", "size", "still"),
          RULE(NEEDS, "Together they name a part of the map.", "size", "left", "top")),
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

static const char *const AXIS_KEYS[] = {"x", "y"};

static void choose_source(json_t *json, PlaneSpec *plane) {
    plane->source = has_overlays(plane) ? SOURCE_BLANK : SOURCE_RULER;
    for (SourceKind kind = SOURCE_IMAGE; SOURCE_KEYS[kind]; kind++)
        if (json_object_get(json, SOURCE_KEYS[kind])) plane->source = kind;
}

/* Art does not repeat along an axis on which it is placed. */
static void choose_wrap(json_t *json, PlaneSpec *plane) {
    if (json_object_get(json, "wrap")) return;
    bool repeats[AXES];
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        repeats[axis] = plane->source == SOURCE_SCREENS ? plane->loop && plane->direction == axis
                                                        : !json_object_get(json, AXIS_KEYS[axis]);
    plane->wrap = repeats[AXIS_X] ? (repeats[AXIS_Y] ? WRAP_BOTH : WRAP_X)
                                  : (repeats[AXIS_Y] ? WRAP_Y : WRAP_NONE);
}

/* The art's place is one more scroll effect, so that all that reads the motion has it. */
static bool add_placing(Reader *reader, PlaneSpec *plane, Axis axis) {
    if (!plane->at[axis]) return true;
    const size_t count = plane->effects.count++;
    EffectSpec *effects = arena_zeroed(reader->arena, count + 1, sizeof *effects);
    if (count) memcpy(effects, plane->effects.items, count * sizeof *effects);
    plane->effects.items = effects;
    json_t *scroll = json_pack("{ss ss si}", "type", "scroll", "axis", AXIS_KEYS[axis], "offset",
                               axis == AXIS_X ? plane->at[axis] : -plane->at[axis]);
    const bool read =
        read_object(reader, &EFFECT_SHAPE, scroll,
                    pointer_to_key(reader, plane->pointer, AXIS_KEYS[axis]), &effects[count]);
    json_decref(scroll);
    return read;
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

static bool has_own_parallax(const PlaneSpec *plane) {
    for (size_t k = 0; k < plane->effects.count; k++)
        if (plane->effects.items[k].type == EFFECT_PARALLAX ||
            plane->effects.items[k].type == EFFECT_FLOOR)
            return true;
    return false;
}

static void warn_of_layers(Reader *reader, const PlaneSpec *plane) {
    const TileMap *map = &plane->tilemap.map;
    for (size_t k = 0; map->tiled && k < map->layer_count; k++) {
        const TileLayer *layer = &map->layers[k];
        const bool moves = layer->parallax[AXIS_X] != 1 || layer->parallax[AXIS_Y] != 1;
        const bool cut = (layer->offset_x < 0 && !layer->repeats[AXIS_X]) ||
                         (layer->offset_y < 0 && !layer->repeats[AXIS_Y]);
        if (moves && layer->role != LAYER_MASK && !has_own_parallax(plane))
            tiled_warn(reader->job, map->pointer,
                       "layer \"%.80s\" has a parallax factor, but moves with the rest. Give the "
                       "plane a `parallax` effect, or render the map by itself.",
                       layer->name);
        if (cut && !layer->blocks && !map->cropped)
            tiled_warn(reader->job, map->pointer,
                       "layer \"%.80s\" starts before the map's edge, and is cut off there. Set "
                       "`left`, `top` and `size` to take it in.",
                       layer->name);
    }
}

static bool finish_plane(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    PlaneSpec *plane = object;
    choose_source(json, plane);
    choose_wrap(json, plane);
    warn_of_layers(reader, plane);
    return finish_lanes(reader, plane) && check_rows(reader, plane) &&
           add_placing(reader, plane, AXIS_X) && add_placing(reader, plane, AXIS_Y);
}

static bool finish_window(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    PlaneSpec *window = object;
    if (window->effects.count)
        return job_refuse(reader->job, pointer_to_key(reader, window->pointer, "effects"),
                          "The VDP never scrolls the window. Put the effects on plane a or b.");
    choose_source(json, window);
    choose_wrap(json, window);
    warn_of_layers(reader, window);
    if (window->source == SOURCE_BLANK && !json_object_get(json, "wrap")) window->wrap = WRAP_NONE;
    return true;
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
           {KEY("animations", LIST, PlaneSpec, animations,
                "Parts of the art whose tiles change; later ones lie in front."),
            .max = 64, ITEMS(AnimationSpec, .kind = FIELD_OBJECT, .shape = &ANIMATION_SHAPE)},
           {KEY("texts", LIST, PlaneSpec, texts, "Words written onto the art."), .max = 256,
            ITEMS(TextSpec, .kind = FIELD_OBJECT, .shape = &TEXT_SHAPE)},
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

static const char DRAWN_BY_ITSELF[] = "That fills its plane. Use the other one, or the window.";

static const Shape PLANE = {
    "a plane",
    .base = &ANY_PLANE,
    FIELDS(
        {KEY("road", OBJECT, PlaneSpec, road, "A road in perspective."), .shape = &ROAD},
        {KEY("lanes", OBJECT, PlaneSpec, lanes, "A rhythm game's falling notes."), .shape = &LANES},
        {KEY("x", INTEGER, PlaneSpec, at[AXIS_X], "Where the art's left edge lies."),
         .min = -FURTHEST_PLACE, .max = FURTHEST_PLACE},
        {KEY("y", INTEGER, PlaneSpec, at[AXIS_Y], "Where the art's top edge lies."),
         .min = -FURTHEST_PLACE, .max = FURTHEST_PLACE}),
    RULES(RULE(RIVALS, DRAWN_BY_ITSELF, "road", "lanes", "animations"),
          RULE(RIVALS, DRAWN_BY_ITSELF, "road", "lanes", "texts"),
          RULE(RIVALS, "That has its own place.", "road", "lanes", "x"),
          RULE(RIVALS, "That has its own place.", "road", "lanes", "y")),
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
            .min = 8, .max = SCREEN_MAX_WIDTH, .step = 8, .unset = true},
           {KEY("x", INTEGER, PlaneSpec, at[AXIS_X],
                "How far into the window the art's left edge lies."),
            .max = SCREEN_MAX_WIDTH, .step = 8},
           {KEY("y", INTEGER, PlaneSpec, at[AXIS_Y],
                "How far into the window the art's top edge lies."),
            .max = SCREEN_MAX_HEIGHT, .step = 8}),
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
