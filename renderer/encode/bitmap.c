#include "renderer/encode/bitmap.h"
#include "renderer/encode/line_colors.h"
#include <string.h>

/* In a map from pixel values to indices, a colour not met yet. It is also the last index, whose
 * rows are merely slower for it. */
enum { UNSEEN = TABLE_COLORS - 1 };

uint8_t *padded_room(Buffer *buffer, size_t count) {
    uint8_t *room = buffer_reserve(buffer, count + FRAME_PADDING + 1);
    memset(room + count, 0, FRAME_PADDING + 1);
    return room;
}

uint8_t *bitmap_resize(Bitmap *bitmap, Extent extent, BitmapKind kind) {
    bitmap->extent = extent;
    bitmap->kind = kind;
    const size_t size = extent.width * extent.height * bitmap_pixel_bytes(bitmap);
    bitmap->pixels.size = 0;
    padded_room(&bitmap->pixels, size);
    return buffer_extend(&bitmap->pixels, size);
}

static bool add_unseen(uint8_t *row, const uint8_t *pixels, const LineColors *colors,
                       uint8_t map[256], ColorTable *table) {
    const size_t width = colors->frame->width;
    for (const uint8_t *unseen; (unseen = memchr(row, UNSEEN, width));) {
        const uint8_t pixel = pixels[unseen - row];
        const int index = color_table_add(table, line_colors_steps(colors, pixel));
        if (index < 0) return false;
        if (index == UNSEEN) break;
        map[pixel] = (uint8_t)index;
        lookup_bytes(row, pixels, width, map, colors->values);
    }
    for (size_t x = 0; table->count == TABLE_COLORS && x < width; x++) {
        const int index = color_table_find(table, line_colors_steps(colors, pixels[x]));
        if (index < 0) return false;
        row[x] = (uint8_t)index;
    }
    return true;
}

/* Only colours that show enter the table. False where they do not all fit. */
static bool index_frame(uint8_t *row, const Frame *frame, ColorTable *table) {
    LineColors colors;
    line_colors_start(&colors, frame);
    uint8_t map[256] = {0};
    for (unsigned y = 0; y < frame->height; y++, row += frame->width) {
        for (uint64_t left = line_colors_seek(&colors, y); left; left &= left - 1)
            for (unsigned pixel = (unsigned)__builtin_ctzll(left); pixel < colors.values;
                 pixel += CRAM_ENTRIES) {
                const int index = color_table_find(table, line_colors_steps(&colors, pixel));
                map[pixel] = (uint8_t)(index < 0 ? UNSEEN : index);
            }
        const uint8_t *pixels = &frame->pixels[y * frame->width];
        if (lookup_bytes(row, pixels, frame->width, map, colors.values) == UNSEEN &&
            !add_unseen(row, pixels, &colors, map, table))
            return false;
    }
    return true;
}

/* A picture with transparency is for use as art, so it keeps the console's indices where it can. */
static bool is_art(const Frame *frame) {
    return frame->palettes[0][0] == CRAM_CLEAR && frame->palette_count == 1 && !frame->shaded;
}

static void keep_indices(Bitmap *bitmap, const Frame *frame) {
    const Extent extent = {frame->width, frame->height};
    memcpy(bitmap_resize(bitmap, extent, BITMAP_OWN), frame->pixels, extent.width * extent.height);
    ColorTable *table = &bitmap->table;
    table->count = CRAM_ENTRIES;
    for (unsigned entry = 0; entry < CRAM_ENTRIES; entry++) {
        table->colors[entry] = pixel_steps(frame->palettes[0], (uint8_t)entry);
        table->index_of[table->colors[entry]] = (uint8_t)entry;
    }
}

void bitmap_of_frame(Bitmap *bitmap, const Frame *frame, ColorTable *shared) {
    if (!shared && is_art(frame)) {
        keep_indices(bitmap, frame);
        return;
    }
    const Extent extent = {frame->width, frame->height};
    if (shared) {
        const unsigned before = shared->count;
        /* There must stay room for a border's black. */
        if (index_frame(bitmap_resize(bitmap, extent, BITMAP_SHARED), frame, shared) &&
            (shared->count < TABLE_COLORS || color_table_find(shared, STEPS_BLACK) >= 0)) {
            bitmap->table = *shared;
            return;
        }
        shared->count = before;
    }
    bitmap->table.count = 0;
    if (index_frame(bitmap_resize(bitmap, extent, BITMAP_OWN), frame, &bitmap->table)) return;
    uint8_t *steps = bitmap_resize(bitmap, extent, BITMAP_DEEP);
    LineColors colors;
    line_colors_start(&colors, frame);
    for (unsigned y = 0; y < extent.height; y++)
        line_colors_expand(&colors, y, &steps[2 * y * extent.width]);
}

static unsigned brightness(uint16_t steps) {
    return (steps >> 8U) + (steps >> 4U & 15U) + (steps & 15U);
}

/* Black, or the darkest colour where there is no room for black: a border is not worth an inexact
 * picture. */
static uint8_t border_index(ColorTable *table) {
    color_table_add(table, STEPS_BLACK);
    unsigned darkest = 0;
    for (unsigned k = 0; k < table->count; k++)
        if (brightness(table->colors[k]) < brightness(table->colors[darkest])) darkest = k;
    return (uint8_t)darkest;
}

void bitmap_enlarge(Bitmap *bitmap, Extent extent, ColorTable *shared) {
    if (extent_equal(bitmap->extent, extent)) return;
    uint8_t border = STEPS_BLACK;
    if (bitmap->kind == BITMAP_OWN) border = border_index(&bitmap->table);
    if (bitmap->kind == BITMAP_SHARED) {
        border = border_index(shared);
        bitmap->table = *shared;
    }
    const Region inner = region_centred(bitmap->extent, extent);
    const size_t bytes = bitmap_pixel_bytes(bitmap);
    Buffer old = bitmap->pixels;
    bitmap->pixels = (Buffer){0};
    uint8_t *pixels = bitmap_resize(bitmap, extent, bitmap->kind);
    memset(pixels, border, bitmap->pixels.size);
    for (size_t y = 0; y < inner.height; y++)
        memcpy(&pixels[((inner.y + y) * extent.width + inner.x) * bytes],
               &old.data[y * inner.width * bytes], inner.width * bytes);
    buffer_free(&old);
}

void bitmap_copy(Bitmap *to, const Bitmap *from) {
    to->table = from->table;
    memcpy(bitmap_resize(to, from->extent, from->kind), from->pixels.data, from->pixels.size);
}

void bitmap_deepen(Bitmap *to, const Bitmap *from) {
    if (from->kind == BITMAP_DEEP) {
        bitmap_copy(to, from);
        return;
    }
    WordMap map = {0};
    for (unsigned k = 0; k < from->table.count; k++) {
        map.low[k] = (uint8_t)from->table.colors[k];
        map.high[k] = (uint8_t)(from->table.colors[k] >> 8);
    }
    lookup_words(bitmap_resize(to, from->extent, BITMAP_DEEP), from->pixels.data, from->pixels.size,
                 &map, from->table.count);
}

void bitmap_free(Bitmap *bitmap) {
    buffer_free(&bitmap->pixels);
}

void scale_row(uint8_t *to, const uint8_t *from, size_t count, unsigned scale) {
    if (scale == 1) {
        memcpy(to, from, count);
        return;
    }
    /* Four bytes at a time, of which the next pixel overwrites those too many. */
    for (; count > 1; count--, to += scale) memset(to, *from++, 4);
    if (count) memset(to, *from, scale);
}
