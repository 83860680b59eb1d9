#include "api/spec/scalars.h"
#include "renderer/spec/overlay.h"

#include <string.h>

#define PLACE(Type, name_, axis, description_)                                                     \
    KEY(name_, INTEGER, Type, at[axis], description_), .min = -FURTHEST_PLACE, .max = FURTHEST_PLACE

/* Every tile across it differs, so no plane has use for a wider one. */
enum { WIDEST_CYLINDER = 1024 };

static bool finish_animation(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape, (void)json;
    const AnimationSpec *animation = object;
    const int32_t across =
        animation->axis == AXIS_X ? animation->fill.width : animation->fill.height;
    return !animation->cylinder || across <= WIDEST_CYLINDER ||
           job_refuse(reader->job, pointer_to_key(reader, animation->pointer, "fill"),
                      "This makes the cylinder %d pixels across, and the limit is %d.", across,
                      WIDEST_CYLINDER);
}

const Shape ANIMATION_SHAPE = {
    "an animation",
    FIELDS(
        {KEY("image", FILE, AnimationSpec, image, "It names a PNG of pictures, or one pattern."),
         .required = true},
        {PLACE(AnimationSpec, "x", AXIS_X, "Its left edge in the plane's art.")},
        {PLACE(AnimationSpec, "y", AXIS_Y, "Its top edge in the plane's art.")},
        {KEY("fill", SIZE, AnimationSpec, fill,
             "The width and height that it repeats over; by default one picture's."),
         .min = 1, .max = FURTHEST_PLACE},
        {KEY("behind", BOOLEAN, AnimationSpec, behind, "Shows only where the art is transparent.")},
        {KEY("size", SIZE, AnimationSpec, size, "One picture's width and height."), .min = 1,
         .max = 1024},
        {KEY("frames", LIST, AnimationSpec, frames,
             "The pictures to step through; by default all."),
         .min = 1, .max = ANIMATION_MAX_PICTURES,
         ITEMS(int32_t, .kind = FIELD_INTEGER, .max = 65535)},
        {KEY("hold", INTEGER, AnimationSpec, hold, "For how many frames each picture shows."),
         .min = 1, .max = 3600, .fallback = 6},
        {KEY("frame", VALUE, AnimationSpec, frame, "Picks the place in frames, instead of hold."),
         .max = 16, .unset = true, .uses = USES_CAMERA},
        {KEY("shift", VALUE, AnimationSpec, shift,
             "How many pixels the image has slid inside its tiles, right or up."),
         .min = -64, .max = 64, .unset = true, .uses = USES_CAMERA},
        {KEY("axis", CHOICE, AnimationSpec, axis, "The axis that it slides along."),
         CHOICES("x", "y")},
        {KEY("cylinder", BOOLEAN, AnimationSpec, cylinder,
             "Wraps the sliding image round a cylinder that spans the fill.")},
        NAME_AND_COMMENT),
    RULES(RULE(ONE_OF, "It steps through pictures of a size, or shifts one.", "size", "shift"),
          RULE(NEEDS, "That cuts the image into pictures.", "size", "frames", "hold", "frame"),
          RULE(NEEDS, "That slides the image.", "shift", "axis", "cylinder"),
          RULE(RIVALS, "Each picks the picture.", "frame", "hold")),
    .keeps_pointer = true,
    .finish = finish_animation,
};

static bool finish_text(Reader *reader, const Shape *shape, json_t *json, void *object) {
    (void)shape;
    TextSpec *text = object;
    text->has_shadow = json_object_get(json, "shadow") != NULL;
    if (!json_object_get(json, "color")) text->color = color_from_levels(7, 7, 7);
    const bool text_fits = strlen(text->text) <= TEXT_MAX_BYTES;
    return (text_fits && (!text->characters || strlen(text->characters) <= TEXT_MAX_BYTES)) ||
           job_refuse(reader->job,
                      pointer_to_key(reader, text->pointer, text_fits ? "characters" : "text"),
                      "This is longer than the limit of %d bytes.", TEXT_MAX_BYTES);
}

const Shape TEXT_SHAPE = {
    "a text",
    FIELDS(
        {KEY("text", TEXT, TextSpec, text, "The words. They may run over several lines."),
         .required = true},
        {PLACE(TextSpec, "x", AXIS_X, "Its left edge, middle or right edge in the plane's art.")},
        {PLACE(TextSpec, "y", AXIS_Y, "Its top edge in the plane's art.")},
        {KEY("align", CHOICE, TextSpec, align, "Which part of each line lies at x."),
         CHOICES("left", "center", "right")},
        {KEY("scale", INTEGER, TextSpec, scale, "How many times larger than the font it is."),
         .min = 1, .max = 16, .fallback = 1},
        {KEY("color", COLOR, TextSpec, color, "The built-in font's colour; by default white."),
         .unset = true},
        {KEY("shadow", COLOR, TextSpec, shadow, "The colour of a shadow below the built-in font."),
         .unset = true},
        {KEY("font", FILE, TextSpec, font, "A PNG of characters, across and then down.")},
        {KEY("size", SIZE, TextSpec, size, "One character's width and height; by default 8x8."),
         .min = 1, .max = 128},
        {KEY("characters", TEXT, TextSpec, characters,
             "Those of the font, in order; by default ASCII from the space on.")},
        NAME_AND_COMMENT),
    RULES(RULE(NEEDS, "The built-in font is 8x8 ASCII.", "font", "size", "characters"),
          RULE(RIVALS, "A font has its own colours.", "font", "color"),
          RULE(RIVALS, "A font has its own colours.", "font", "shadow")),
    .keeps_pointer = true,
    .finish = finish_text,
};
