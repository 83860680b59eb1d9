#include "api/spec/scalars.h"

static bool finish_screen(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    ScreenSpec *screen = object;
    screen->backdrop_given = json_object_get(json, "backdrop") != NULL;
    if (screen->height == 224 || screen->region == TV_PAL) return true;
    return job_refuse(reader->job, "/screen/height",
                      "Only a PAL console shows 240 lines. Use 224, or add \"region\": \"pal\".");
}

static const Shape SCREEN = {
    "\"screen\"",
    FIELDS({KEY("width", INTEGER, ScreenSpec, width, "In pixels."), .min = 256, .max = 320,
            .step = 64, .fallback = 320},
           {KEY("height", INTEGER, ScreenSpec, height, "In lines; 240 needs PAL."), .min = 224,
            .max = 240, .step = 16, .fallback = 224},
           {KEY("region", CHOICE, ScreenSpec, region, "60 or 50 frames a second."),
            CHOICES("ntsc", "pal")},
           {KEY("backdrop", COLOR, ScreenSpec, backdrop,
                "The colour behind everything. Left out: black, or an indexed PNG's colour 0."),
            .unset = true},
           {KEY("shadow_highlight", BOOLEAN, ScreenSpec, shadow_highlight,
                "Darkens all that has no priority.")}),
    .finish = finish_screen,
};

static const Shape FOLLOW = {
    "\"follow\"",
    FIELDS({KEY("x", VALUE, PointSpec, at[AXIS_X], "The point's x in the world."), .max = 2048},
           {KEY("y", VALUE, PointSpec, at[AXIS_Y], "The point's y in the world."), .max = 1024}),
    .keeps_pointer = true,
};

static const Shape CAMERA = {
    "\"camera\"",
    FIELDS({KEY("x", VALUE, CameraSpec, at[AXIS_X], "The view's left edge in the world."),
            .min = -512, .max = 512},
           {KEY("y", VALUE, CameraSpec, at[AXIS_Y], "The view's top edge in the world."),
            .min = -256, .max = 256},
           {KEY("follow", OBJECT, CameraSpec, follow,
                "A point to keep in the middle, instead of x and y."),
            .shape = &FOLLOW},
           {KEY("world", SIZE, CameraSpec, world,
                "The width and height that a following camera stays in."),
            .min = 1, .max = POSITION_LIMIT}),
    RULES(RULE(RIVALS, "Following a point places the camera.", "x", "follow"),
          RULE(RIVALS, "Following a point places the camera.", "y", "follow"),
          RULE(NEEDS, "To limit x and y, use clamp().", "follow", "world")),
    .keeps_pointer = true,
};

/* Keys are read in this order, so the screen and the variables are known before all that needs
 * them. */
const Shape SPEC_SHAPE = {
    "a spec",
    "A Mega Drive scroll effect.",
    FIELDS(
        {.name = "$schema", .kind = FIELD_NOTE, .description = "For editors; it is ignored."},
        {KEY("version", INTEGER, Spec, version, "The version of this format."), .min = 1, .max = 1,
         .fallback = 1},
        {KEY("title", TEXT, Spec, title, "For galleries, ROM headers and comments.")},
        {KEY("description", TEXT, Spec, description, "What it shows.")},
        {KEY("name", TEXT, Spec, name, "What exported tables are called.")},
        {KEY("frames", FRAMES, Spec, frames,
             "The animation's length, or \"loop\" for the shortest that repeats."),
         .min = 1, .max = INT32_MAX, .fallback = 120},
        {KEY("screen", OBJECT, Spec, screen, "The video mode."), .shape = &SCREEN},
        {KEY("hscroll", CHOICE, Spec, mode[AXIS_X],
             "Forces a mode; by default the cheapest exact one."),
         CHOICES("plane", "tile", "line"), .fallback = MODE_CHEAPEST, .unset = true},
        {KEY("vscroll", CHOICE, Spec, mode[AXIS_Y],
             "Forces a mode; by default the cheapest exact one."),
         CHOICES("plane", "column", "line"), .fallback = MODE_CHEAPEST, .unset = true},
        {KEY("math", CHOICE, Spec, math, "fix16 cuts every term to 1/64, as SGDK does."),
         CHOICES("exact", "fix16")},
        {KEY("vars", VARIABLES, Spec, variables,
             "Named values for any expression. One with min and max is an input.")},
        {KEY("camera", OBJECT, Spec, camera, "Where the view is in the world."), .shape = &CAMERA},
        {KEY("planes", OBJECT, Spec, planes, "What each plane shows and how it moves."),
         .shape = &PLANES_SHAPE},
        {KEY("sprites", LIST, Spec, sprites, "Earlier ones lie in front."), .max = 128,
         ITEMS(SpriteSpec, .kind = FIELD_OBJECT, .shape = &SPRITE_SHAPE)},
        {KEY("palette", LIST, Spec, palette, "Colour effects, applied in order."), .max = 64,
         ITEMS(PaletteEffectSpec, .kind = FIELD_OBJECT, .shape = &PALETTE_EFFECT_SHAPE)}),
};
