#include "renderer/encode/gif_pack.h"

#include "renderer/encode/change.h"
#include "renderer/encode/lzw.h"
#include "renderer/encode/reduce.h"
#include "renderer/encode/scale.h"
#include "renderer/encode/unchanged.h"
#include "renderer/support/memory.h"

#include <gif_lib.h>
#include <string.h>

/* A delay is 16 bits of centiseconds, so equal frames may not merge without end. */
enum { MOST_MERGED_FRAMES = 30000 };

struct GifPacker {
    unsigned scale;
    Lzw *lzw;
    ChangeScratch change;
    Buffer before, masks, unscaled, images[FILM_MAX_BATCH];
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
    buffer_free(&packer->before);
    buffer_free(&packer->masks);
    buffer_free(&packer->unscaled);
    for (size_t k = 0; k < FILM_MAX_BATCH; k++) buffer_free(&packer->images[k]);
    memory_free(packer);
}

/* The buffer's room is zeroed at the end for vector code to read. */
static uint8_t *room_for(Buffer *buffer, size_t count) {
    uint8_t *room = buffer_reserve(buffer, count + FRAME_PADDING + 1);
    memset(room + count, 0, FRAME_PADDING + 1);
    return room;
}

static uint8_t *crop(uint8_t *to, const uint8_t *pixels, unsigned stride, Region region) {
    for (unsigned y = 0; y < region.height; y++)
        memcpy(&to[y * region.width], &pixels[(region.y + y) * stride + region.x], region.width);
    return to;
}

/* Sets the patch's colours, and writes its pixels. */
static void draw_patch(GifPacker *packer, const Still *still, Change change, Patch *patch,
                       uint8_t *to) {
    const Region region = change.region;
    patch->transparent = NO_TRANSPARENT_COLOR;
    if (still->kind == STILL_DEEP) {
        reduce_colors(still, region, &patch->table, to);
        return;
    }
    patch->table = still->table;
    crop(to, still->pixels.data, still->extent.width, region);
    const int clear = change.before ? color_table_add(&patch->table, STEPS_CLEAR) : -1;
    if (clear < 0) return;
    const size_t area = region.width * region.height;
    const uint8_t *before =
        crop(room_for(&packer->before, area), change.before, still->extent.width, region);
    if (clear_unchanged(to, before, area, (uint8_t)clear, &packer->masks))
        patch->transparent = clear;
}

/* The bits that the highest of the pixels needs; GIF allows no fewer than 2. */
static unsigned code_size_for(const uint8_t *pixels, size_t count) {
    typedef uint8_t Bytes __attribute__((vector_size(16)));
    Bytes all = {0}, some;
    for (size_t at = 0; at < count; at += sizeof some) {
        memcpy(&some, &pixels[at], sizeof some);
        all |= some;
    }
    int bits = 3;
    for (size_t k = 0; k < sizeof all; k++) bits |= all[k];
    return (unsigned)GifBitSize(bits + 1);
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
        uint8_t *pixels = room_for(&packer->images[k], area * scale * scale);
        uint8_t *unscaled = scale > 1 ? room_for(&packer->unscaled, area) : pixels;
        draw_patch(packer, shots[k].still, change, patch, unscaled);
        patch->bits = code_size_for(unscaled, area);
        if (scale > 1) scale_image(pixels, unscaled, change.region, scale);
        buffer_extend(&patch->data, 1);
        images[image_count++] =
            (LzwImage){{pixels, area * scale * scale}, patch->bits, &patch->data};
    }
    lzw_pack(packer->lzw, images, image_count);
}
