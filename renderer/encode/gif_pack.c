#include "renderer/encode/gif_pack.h"

#include "renderer/encode/change.h"
#include "renderer/encode/lzw.h"
#include "renderer/encode/reduce.h"
#include "renderer/encode/scale.h"
#include "renderer/support/memory.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

/* A delay is 16 bits of centiseconds, so equal frames may not merge without end. */
enum { MOST_MERGED_FRAMES = 30000 };

struct GifPacker {
    unsigned scale;
    Lzw *lzw;
    ChangeScratch change;
    Buffer unscaled, images[FILM_MAX_BATCH];
};

GifPacker *gif_packer_new(unsigned scale) {
    GifPacker *packer = memory_zeroed(1, sizeof *packer);
    packer->scale = scale;
    packer->lzw = lzw_new();
    return packer;
}

void gif_packer_free(GifPacker *packer) {
    if (!packer) return;
    lzw_free(packer->lzw);
    change_scratch_free(&packer->change);
    buffer_free(&packer->unscaled);
    for (size_t k = 0; k < FILM_MAX_BATCH; k++) buffer_free(&packer->images[k]);
    free(packer);
}

static void crop(const Still *still, Change change, Patch *patch, uint8_t *to) {
    const Region region = change.region;
    patch->transparent = NO_TRANSPARENT_COLOR;
    if (still->kind == STILL_DEEP) {
        reduce_colors(still, region, &patch->table, to);
        return;
    }
    patch->table = still->table;
    for (unsigned y = 0; y < region.height; y++)
        memcpy(&to[y * region.width], still_at(still, region.x, region.y + y), region.width);
}

static void scale_image(uint8_t *to, const uint8_t *from, Region region, unsigned scale) {
    const size_t stride = region.width * scale;
    for (unsigned y = 0; y < region.height; y++, to += stride * scale) {
        scale_row(to, &from[y * region.width], region.width, scale);
        for (unsigned copy = 1; copy < scale; copy++) memcpy(to + copy * stride, to, stride);
    }
}

static Change change_to_show(GifPacker *packer, const Shot *shot) {
    /* What shows of a deep still is not exact, so an exact one leaves none of it standing. */
    const bool covers_deep =
        shot->before && shot->before->kind == STILL_DEEP && shot->still->kind != STILL_DEEP;
    const bool fresh = covers_deep || shot->frame % MOST_MERGED_FRAMES == 0;
    return change_between(fresh ? NULL : shot->before, shot->still, &packer->change);
}

void gif_pack(GifPacker *packer, const Shot *shots, Patch *patches, size_t count) {
    const unsigned scale = packer->scale;
    LzwImage images[FILM_MAX_BATCH];
    size_t image_count = 0;
    for (size_t k = 0; k < count; k++) {
        Patch *patch = &patches[k];
        const Change change = change_to_show(packer, &shots[k]);
        patch->region = change.region;
        const size_t area = change.region.width * change.region.height;
        if (!area) continue;
        uint8_t *pixels = buffer_reserve(&packer->images[k], area * scale * scale);
        uint8_t *unscaled = scale > 1 ? buffer_reserve(&packer->unscaled, area) : pixels;
        crop(shots[k].still, change, patch, unscaled);
        if (scale > 1) scale_image(pixels, unscaled, change.region, scale);
        patch->code_size =
            patch->table.count > 4 ? (unsigned)GifBitSize((int)patch->table.count) : 2;
        buffer_extend(&patch->data, 1);
        images[image_count++] =
            (LzwImage){{pixels, area * scale * scale}, patch->code_size, &patch->data};
    }
    lzw_pack(packer->lzw, images, image_count);
}
