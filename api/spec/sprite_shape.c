#include "api/spec/scalars.h"

static bool finish_sprite(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape, (void)json;
    const SpriteSpec *sprite = object;
    if (sprite->blend != BLEND_NORMAL && !reader->spec->screen.shadow_highlight)
        return job_refuse(reader->job, pointer_to_key(reader, sprite->pointer, "blend"),
                          "This needs \"screen\": {\"shadow_highlight\": true}.");
    return true;
}

enum { BY_COPY = USES_CAMERA | USES_INDEX };

const Shape SPRITE_SHAPE = {
    "a sprite",
    FIELDS(
        {KEY("sheet", FILE, SpriteSpec, sheet, "It names a PNG of the sprite's pictures."),
         .required = true},
        {KEY("size", SIZE, SpriteSpec, size,
             "One picture's width and height; by default the sheet's."),
         .min = 8, .max = 320, .step = 8},
        {KEY("x", VALUE, SpriteSpec, at[AXIS_X], "Its left edge."), .min = -32, .max = 320,
         .uses = BY_COPY},
        {KEY("y", VALUE, SpriteSpec, at[AXIS_Y], "Its top edge."), .min = -32, .max = 224,
         .uses = BY_COPY},
        {KEY("space", CHOICE, SpriteSpec, space, "In world space it moves with the camera."),
         CHOICES("screen", "world")},
        {KEY("frames", LIST, SpriteSpec, frames, "The pictures to cycle through; by default all."),
         .min = 1, .max = 1024, ITEMS(int32_t, .kind = FIELD_INTEGER, .max = 65535)},
        {KEY("hold", INTEGER, SpriteSpec, hold, "For how many frames each picture shows."),
         .min = 1, .max = 3600, .fallback = 6},
        {KEY("frame", VALUE, SpriteSpec, frame, "Picks the place in frames, instead of hold."),
         .max = 16, .unset = true, .uses = BY_COPY},
        {KEY("count", INTEGER, SpriteSpec, count, "How many copies, told apart by i."), .min = 1,
         .max = SPAN_MAX, .fallback = 1},
        {KEY("flip_x", SWITCH, SpriteSpec, flip[AXIS_X], "Mirrors it left to right."),
         .uses = BY_COPY},
        {KEY("flip_y", SWITCH, SpriteSpec, flip[AXIS_Y], "Turns it upside down."), .uses = BY_COPY},
        {KEY("visible", SWITCH, SpriteSpec, visible, "Whether it shows."), .fallback = 1,
         .uses = BY_COPY},
        {KEY("priority", BOOLEAN, SpriteSpec, priority,
             "Puts it in front of planes that have priority.")},
        {KEY("blend", CHOICE, SpriteSpec, blend, "Darkens or brightens what lies under its shape."),
         CHOICES("normal", "shadow", "highlight")},
        NAME_AND_COMMENT),
    RULES(RULE(RIVALS, "Each picks the picture.", "frame", "hold")),
    .keeps_pointer = true,
    .finish = finish_sprite,
};
