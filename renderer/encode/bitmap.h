/* A frame as an image file sees it: one table of distinct colours for all of its lines. */
#pragma once

#include "renderer/encode/color_table.h"
#include <stddef.h>
#include <stdint.h>

typedef struct {
    unsigned width, height;
} Extent;

typedef struct {
    unsigned x, y, width, height;
} Region;

typedef enum {
    BITMAP_SHARED, /* indices into a table that many bitmaps share, and that only grows */
    BITMAP_OWN,    /* indices into a table of its own */
    BITMAP_DEEP,   /* too many colours for a table: little-endian steps */
} BitmapKind;

/* A zeroed Bitmap is empty. Filling one again uses its memory again. */
typedef struct {
    Extent extent;
    BitmapKind kind;
    ColorTable table;
    Buffer pixels;
} Bitmap;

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

static inline unsigned bitmap_pixel_bytes(const Bitmap *bitmap) {
    return bitmap->kind == BITMAP_DEEP ? 2 : 1;
}

static inline const uint8_t *bitmap_at(const Bitmap *bitmap, unsigned x, unsigned y) {
    return &bitmap->pixels.data[(y * bitmap->extent.width + x) * bitmap_pixel_bytes(bitmap)];
}

static inline uint16_t steps_at(const uint8_t *deep_pixels, size_t k) {
    return (uint16_t)(deep_pixels[2 * k] | deep_pixels[2 * k + 1] << 8);
}

/* Adds the frame's colours to `shared`, which may be NULL, where all of them fit. */
void bitmap_of_frame(Bitmap *bitmap, const Frame *frame, ColorTable *shared);
/* Puts a black border round the bitmap. `shared` is the table that it was made with. */
void bitmap_enlarge(Bitmap *bitmap, Extent extent, ColorTable *shared);
/* Reserves room for `count` pixels, with zeroes after them for vector code to read. */
uint8_t *padded_room(Buffer *buffer, size_t count);
/* Returns its pixels, unset, in such room. */
uint8_t *bitmap_resize(Bitmap *bitmap, Extent extent, BitmapKind kind);
void bitmap_copy(Bitmap *to, const Bitmap *from);
/* A copy of kind BITMAP_DEEP. */
void bitmap_deepen(Bitmap *to, const Bitmap *from);
void bitmap_free(Bitmap *bitmap);

/* Whole-pixel enlargement. Writes each of `count` bytes `scale` times, for a scale of 1 to 4. */
void scale_row(uint8_t *to, const uint8_t *from, size_t count, unsigned scale);
