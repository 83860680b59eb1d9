#include "renderer/art/decode/second_palette.h"

#include "renderer/art/decode/raster.h"
#include "support/memory.h"

#include <sys/param.h>

enum { COLOR_WORDS = 0x1000, GIVEN = 0x8000 };

static Color color_of(Rgba pixel) {
    return color_from_rgb(pixel.red, pixel.green, pixel.blue);
}

static Rgba pixel_at(const Raster *raster, size_t at) {
    return raster->indexed ? raster->palette[((const uint8_t *)raster->pixels)[at]]
                           : ((const Rgba *)raster->pixels)[at];
}

bool second_palette_by_index(const Asset *image, Color colors[SECOND_PALETTE_SIZE],
                             uint64_t *changed, Job *job) {
    Raster raster = {0};
    if (!raster_inspect(image, USE_PLANE, &raster, job)) return false;
    if (!raster.indexed)
        return job_refuse(job, image->pointer,
                          "This PNG is not indexed, so it has no palette. Give the same picture in "
                          "the art's own colours as \"original\".");
    const bool decoded = raster_decode(image, 1, &raster, job);
    memory_free(raster.pixels);
    *changed = 0;
    for (unsigned k = 0; decoded && k < MIN(raster.palette_size, SECOND_PALETTE_SIZE); k++) {
        colors[k] = color_of(raster.palette[k]);
        *changed |= UINT64_C(1) << k;
    }
    return decoded;
}

static bool decode_pair(const Asset *original, const Asset *image, Raster *from, Raster *to,
                        Job *job) {
    if (!raster_inspect(original, USE_PLANE, from, job) ||
        !raster_inspect(image, USE_PLANE, to, job))
        return false;
    const bool same_size = from->width == to->width && from->height == to->height;
    if (!same_size && !(from->indexed && to->indexed))
        return job_refuse(job, image->pointer,
                          "This is %ux%u and \"original\" is %ux%u. They must be the same picture "
                          "in two sets of colours, or else both indexed.",
                          to->width, to->height, from->width, from->height);
    if (same_size && 2 * (uint64_t)to->width * to->height > job->limits->image_pixels)
        return job_refuse(job, image->pointer,
                          "Together with \"original\" this has more pixels than the limit for "
                          "images. A small picture of each colour will do.");
    return raster_decode(original, same_size ? from->height : 1, from, job) &&
           raster_decode(image, same_size ? to->height : 1, to, job);
}

bool second_palette_by_color(const Asset *original, const Asset *image,
                             Color colors[SECOND_PALETTE_SIZE], uint64_t *changed, Job *job) {
    Raster from = {0}, to = {0};
    uint16_t becomes[COLOR_WORDS] = {0};
    const bool decoded = decode_pair(original, image, &from, &to, job);
    const bool by_pixel = from.width == to.width && from.height == to.height;
    const size_t count =
        by_pixel ? (size_t)from.width * from.height : MIN(from.palette_size, to.palette_size);
    /* Backward, so that the first of a colour has the last word. */
    for (size_t at = decoded ? count : 0; at-- > 0;) {
        const Rgba before = by_pixel ? pixel_at(&from, at) : from.palette[at];
        const Rgba after = by_pixel ? pixel_at(&to, at) : to.palette[at];
        if (rgba_is_opaque(before) && rgba_is_opaque(after))
            becomes[color_of(before)] = GIVEN | color_of(after);
    }
    memory_free(from.pixels);
    memory_free(to.pixels);
    *changed = 0;
    for (unsigned k = 0; k < SECOND_PALETTE_SIZE; k++) {
        if (!becomes[colors[k]]) continue;
        colors[k] = becomes[colors[k]] & (GIVEN - 1);
        *changed |= UINT64_C(1) << k;
    }
    return decoded;
}
