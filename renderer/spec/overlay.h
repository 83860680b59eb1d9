/* What is drawn onto a plane's art: animations, then texts. Places are pixels of the art. */
#pragma once

#include "renderer/spec/spec.h"

enum { ANIMATION_MAX_PICTURES = 1024, TEXT_MAX_BYTES = 4096, FURTHEST_PLACE = 1 << 20 };

typedef struct AnimationSpec {
    const char *pointer;
    Asset image;
    int32_t at[AXES];
    Size fill;
    bool behind;

    /* It steps through the image's pictures, */
    Size size;
    LIST_OF(int32_t) frames;
    int32_t hold;
    Value frame;

    /* or, where `shift` is given, has a picture for each pixel that the image can move by. */
    Value shift;
    Axis axis;
    bool cylinder;
} AnimationSpec;

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Alignment;

typedef struct TextSpec {
    const char *pointer;
    const char *text; /* valid UTF-8, as are `characters` */
    int32_t at[AXES];
    Alignment align;
    int32_t scale;
    Color color, shadow;
    bool has_shadow;
    Asset font;
    Size size;
    const char *characters;
} TextSpec;

static inline bool has_overlays(const PlaneSpec *plane) {
    return plane->animations.count || plane->texts.count;
}
