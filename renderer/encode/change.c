#include "renderer/encode/change.h"

#include "renderer/encode/lookup.h"

#include <string.h>

/* Around the pixels of `after` that are not as in `before`, which is laid out alike. */
static Region bounds(const uint8_t *before, const Bitmap *after) {
    const unsigned bytes = bitmap_pixel_bytes(after), stride = after->extent.width * bytes;
    const uint8_t *now = after->pixels.data;
    unsigned top = 0, bottom = after->extent.height, left = stride, right = 0;
    while (top < bottom && memcmp(&before[top * stride], &now[top * stride], stride) == 0) top++;
    if (top == bottom) return (Region){0};
    while (memcmp(&before[(bottom - 1) * stride], &now[(bottom - 1) * stride], stride) == 0)
        bottom--;
    for (unsigned y = top; y < bottom && right - left != stride; y++) {
        const uint8_t *a = &before[y * stride], *b = &now[y * stride];
        if (memcmp(a, b, left) != 0)
            for (left = 0; a[left] == b[left];) left++;
        if (memcmp(a + right, b + right, stride - right) != 0)
            for (right = stride; a[right - 1] == b[right - 1];) right--;
    }
    left /= bytes;
    return (Region){left, top, (right + bytes - 1) / bytes - left, bottom - top};
}

/* NULL where a full table leaves no index for a colour that is gone. */
static const uint8_t *in_indices_of(const Bitmap *after, const Bitmap *before, Bitmap *scratch) {
    if (before->kind == BITMAP_SHARED && after->kind == BITMAP_SHARED) return before->pixels.data;
    uint8_t map[TABLE_COLORS] = {0};
    for (unsigned k = 0; k < before->table.count; k++) {
        const int index = color_table_find(&after->table, before->table.colors[k]);
        if (index < 0 && after->table.count == TABLE_COLORS) return NULL;
        map[k] = (uint8_t)(index < 0 ? TABLE_COLORS - 1 : index);
    }
    lookup_bytes(bitmap_resize(scratch, before->extent, BITMAP_OWN), before->pixels.data,
                 before->pixels.size, map, before->table.count);
    return scratch->pixels.data;
}

Change change_between(const Bitmap *before, const Bitmap *after, ChangeScratch *scratch) {
    if (!before || !extent_equal(before->extent, after->extent))
        return (Change){region_of(after->extent), NULL};
    if (before->kind != BITMAP_DEEP && after->kind != BITMAP_DEEP) {
        const uint8_t *indices = in_indices_of(after, before, &scratch->before);
        if (indices) return (Change){bounds(indices, after), indices};
    }
    bitmap_deepen(&scratch->before, before);
    bitmap_deepen(&scratch->after, after);
    return (Change){bounds(scratch->before.pixels.data, &scratch->after), NULL};
}

void change_scratch_free(ChangeScratch *scratch) {
    bitmap_free(&scratch->before);
    bitmap_free(&scratch->after);
}
