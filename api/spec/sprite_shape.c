#include "api/spec/parts.h"
#include "api/spec/scalars.h"

enum { BY_COPY = USES_CAMERA | USES_INDEX };

static bool finish_road_place(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    RoadPlaceSpec *place = object;
    const PlaneSpec *planes = reader->spec->planes;
    if (!json_object_get(json, "plane"))
        place->plane = planes[PLANE_A].source == SOURCE_ROAD ? PLANE_A : PLANE_B;
    return planes[place->plane].source == SOURCE_ROAD ||
           job_refuse(reader->job, place->pointer,
                      "There is no road to stand on. Give %s plane a \"road\".",
                      json_object_get(json, "plane") ? "that" : "a");
}

static const Shape ROAD_PLACE = {
    "a sprite's \"road\"",
    FIELDS({KEY("distance", VALUE, RoadPlaceSpec, distance,
                "Road units from the start of the drive; the camera passes it."),
            .max = 20000, .fallback = 4000, .unset = true, .uses = BY_COPY},
           {KEY("ahead", VALUE, RoadPlaceSpec, ahead,
                "Road units in front of the camera, instead; it keeps pace."),
            .max = 20000, .fallback = 4000, .unset = true, .uses = BY_COPY},
           {KEY("side", VALUE, RoadPlaceSpec, side, "Road units right of the road's middle."),
            .min = -4000, .max = 4000, .uses = BY_COPY},
           {KEY("every", NUMBER, RoadPlaceSpec, every,
                "It comes again after so many road units; 0 for never."),
            .max = POSITION_LIMIT},
           {KEY("height", VALUE, RoadPlaceSpec, height,
                "In road units. The picture that is nearest in size shows."),
            .max = 4000, .fallback = 1000, .unset = true, .uses = BY_COPY},
           {KEY("plane", CHOICE, RoadPlaceSpec, plane, "Whose road, where both planes have one."),
            CHOICES("a", "b"), .unset = true}),
    RULES(RULE(ONE_OF, "Each says how far off it is.", "distance", "ahead")),
    .keeps_pointer = true,
    .finish = finish_road_place,
};

static bool refuse_key(Reader *reader, const SpriteSpec *sprite, const char *key, const char *why) {
    return job_refuse(reader->job, pointer_to_key(reader, sprite->pointer, key), "%s", why);
}

static bool finish_sprite(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    SpriteSpec *sprite = object;
    const bool has_hold = json_object_get(json, "hold");
    if (sprite->blend != BLEND_NORMAL && !reader->spec->screen.shadow_highlight)
        return refuse_key(reader, sprite, "blend",
                          "This needs \"screen\": {\"shadow_highlight\": true}.");
    if (sprite->ride != RIDES_NOTHING && reader->spec->planes[sprite->ride].source == SOURCE_NONE)
        return refuse_key(reader, sprite, "ride", "That plane is not listed in \"planes\".");
    if (sprite->ride != RIDES_NOTHING && reader->spec->planes[sprite->ride].source == SOURCE_ROAD)
        return refuse_key(reader, sprite, "ride",
                          "That plane is a road. Use \"road\": {\"distance\": 4000} instead.");
    if (sprite->road.height.pointer && (has_hold || sprite->frame.pointer))
        return refuse_key(reader, sprite, has_hold ? "hold" : "frame",
                          "The \"height\" on the road picks the picture. Leave one of them out.");
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        if (sprite->anchor[axis].pointer && sprite->ride == RIDES_NOTHING && !sprite->road.pointer)
            return job_refuse(reader->job, sprite->anchor[axis].pointer,
                              "An anchor needs \"ride\" or \"road\" beside it.");
    if (span_starts_with(span_without_byte_order_mark(sprite->sheet.bytes), "{"))
        return refuse_key(reader, sprite, "sheet",
                          "This is JSON. Name Aseprite's JSON in \"aseprite\", and its PNG here.");
    if (sprite->aseprite.pointer && !aseprite_read(reader, sprite)) return false;
    if (has_hold) sprite->holds = NULL;
    return true;
}

const Shape SPRITE_SHAPE = {
    "a sprite",
    FIELDS(
        {KEY("sheet", FILE, SpriteSpec, sheet, "It names a PNG of the sprite's pictures."),
         .required = true},
        {KEY("aseprite", FILE, SpriteSpec, aseprite,
             "The JSON that Aseprite exported with the sheet: sizes, durations and tags.")},
        {KEY("tag", TEXT, SpriteSpec, tag, "The Aseprite tag to play; by default all pictures.")},
        {KEY("size", SIZE, SpriteSpec, size,
             "One picture's width and height; by default the sheet's."),
         .min = 8, .max = 320, .step = 8},
        {KEY("x", VALUE, SpriteSpec, at[AXIS_X], "Its left edge."), .min = -32, .max = 320,
         .uses = BY_COPY},
        {KEY("y", VALUE, SpriteSpec, at[AXIS_Y], "Its top edge."), .min = -32, .max = 224,
         .uses = BY_COPY},
        {KEY("space", CHOICE, SpriteSpec, space, "In world space it moves with the camera."),
         CHOICES("screen", "world")},
        {KEY("ride", CHOICE, SpriteSpec, ride,
             "Makes x and y a place in that plane's art, which carries it through every effect."),
         CHOICES("a", "b"), .fallback = RIDES_NOTHING, .unset = true},
        {KEY("road", OBJECT, SpriteSpec, road,
             "Stands it on the road; x and y then only nudge it."),
         .shape = &ROAD_PLACE},
        {KEY("anchor_x", VALUE, SpriteSpec, anchor[AXIS_X],
             "The picture's column that the plane or road carries; by default the middle."),
         .max = 64, .unset = true, .uses = BY_COPY},
        {KEY("anchor_y", VALUE, SpriteSpec, anchor[AXIS_Y],
             "The picture's row that the plane or road carries; by default the last."),
         .max = 64, .unset = true, .uses = BY_COPY},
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
    RULES(RULE(RIVALS, "Each picks the picture.", "frame", "hold"),
          RULE(RIVALS, "Each says where it is.", "space", "ride", "road"),
          RULE(RIVALS, "Aseprite's file has the size.", "aseprite", "size"),
          RULE(RIVALS, "Each lists the pictures.", "tag", "frames"),
          RULE(NEEDS, "Tags are in Aseprite's JSON.", "aseprite", "tag")),
    .keeps_pointer = true,
    .finish = finish_sprite,
};
