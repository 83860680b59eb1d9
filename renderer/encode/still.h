/* A frame as an image file sees it: one table of distinct colours for all of its lines. */
#pragma once

#include "renderer/encode/color_table.h"

typedef struct {
    unsigned width, height;
} Extent;

typedef struct {
    unsigned x, y, width, height;
} Region;

typedef enum {
    STILL_SHARED, /* indices into a table that many stills share, and that only grows */
    STILL_OWN,    /* indices into a table of its own */
    STILL_DEEP,   /* too many colours for a table: little-endian steps */
} StillKind;

/* A zeroed Still is empty. Filling one again uses its memory again. */
typedef struct {
    Extent extent;
    StillKind kind;
    ColorTable table;
    Buffer pixels;
} Still;

static inline bool extent_equal(Extent a, Extent b) {
    return a.width == b.width && a.height == b.height;
}

static inline Region region_of(Extent extent) {
    return (Region){0, 0, extent.width, extent.height};
}

/* Where `inner` lies in the middle of `outer`. Centring in two steps gives the same as in one. */
static inline Region region_centred(Extent inner, Extent outer) {
    return (Region){outer.width / 2 - inner.width / 2, outer.height / 2 - inner.height / 2,
                    inner.width, inner.height};
}

static inline unsigned still_pixel_bytes(const Still *still) {
    return still->kind == STILL_DEEP ? 2 : 1;
}

static inline const uint8_t *still_at(const Still *still, unsigned x, unsigned y) {
    return &still->pixels.data[(y * still->extent.width + x) * still_pixel_bytes(still)];
}

static inline uint16_t steps_at(const uint8_t *deep_pixels, size_t k) {
    return (uint16_t)(deep_pixels[2 * k] | deep_pixels[2 * k + 1] << 8);
}

/* Adds the frame's colours to `shared`, which may be NULL, where all of them fit. */
void still_of_frame(Still *still, const Frame *frame, ColorTable *shared);
/* Puts a black border round the still. `shared` is the table that it was made with. */
void still_enlarge(Still *still, Extent extent, ColorTable *shared);
void still_copy(Still *to, const Still *from);
/* A copy of kind STILL_DEEP. */
void still_deepen(Still *to, const Still *from);
void still_free(Still *still);
