#include "renderer/art/art.h"
#include "renderer/source/road.h"

#include <sys/param.h>

enum { WIDEST_ART = 4096 };

/* From the middle of the road outward: where each band ends, in half widths of the road. */
static const struct {
    double end;
    Color light, dark;
} BANDS[] = {
    {0.31, 0x666, 0x644},     {0.35, 0xEEE, 0x644}, /* a dashed lane line */
    {0.92, 0x666, 0x644},     {0.96, 0xEEE, 0xCCC}, /* the edge line */
    {1.00, 0x666, 0x644},     {1.14, 0xEEE, 0x22C}, /* the rumble strip */
    {1.30, 0x6AC, 0x48A},                           /* sand */
    {INFINITY, 0x2A4, 0x282},                       /* grass */
};

static bool measure_image(const Asset *image, uint32_t *width, uint32_t *height, Job *job) {
    const ArtPiece piece = {
        .kind = ART_IMAGES, .pointer = image->pointer, .images = image, .image_count = 1};
    if (!art_measure(&piece, width, height, job)) return false;
    *width *= 8;
    *height *= 8;
    return true;
}

bool road_shape(const RoadSpec *road, const ScreenSpec *screen, const Scope *start,
                RoadShape *shape, Job *job) {
    *shape = (RoadShape){.spec = road, .screen = screen};
    if (road->image.pointer) return measure_image(&road->image, &shape->width, &shape->depth, job);
    double horizon = 0;
    if (!value_at(&road->horizon, start, &horizon, job) ||
        !value_at(&road->height, start, &shape->height, job))
        return false;
    /* Numbers out of range are refused on frame 0, so here they need only be harmless. */
    shape->height = fmax(shape->height, 1);
    const double reach = screen->height - whole_pixels(fmin(fmax(horizon, 0), screen->height - 1));
    const bool changes = road->horizon.varies || road->height.varies;
    shape->depth = changes ? SCREEN_MAX_HEIGHT : (uint32_t)ceil(reach / 8) * 8;
    const double widest =
        road->width * BANDS[COUNT_OF(BANDS) - 2].end * shape->depth / shape->height;
    /* A cell of plain grass on each side repeats outward. */
    shape->width = (uint32_t)fmin(ceil(widest / 16) * 16 + 16, WIDEST_ART);
    return true;
}

static void draw_built_in(const RoadShape *shape, Picture *picture) {
    const uint32_t half = shape->width / 2;
    for (uint32_t r = 0; r < shape->depth; r++) {
        uint16_t *light = picture->pixels + r * shape->width,
                 *dark = light + shape->depth * shape->width;
        const double half_road = shape->spec->width / 2 * r / shape->height;
        size_t band = 0;
        for (uint32_t out = 0; out < half; out++) {
            while (band < COUNT_OF(BANDS) - 1 && out + 0.5 > BANDS[band].end * half_road) band++;
            light[half + out] = light[half - 1 - out] = PICTURE_OPAQUE | BANDS[band].light;
            dark[half + out] = dark[half - 1 - out] = PICTURE_OPAQUE | BANDS[band].dark;
        }
    }
}

static uint16_t darker(uint16_t pixel) {
    unsigned levels[3];
    for (unsigned channel = 0; channel < 3; channel++)
        levels[channel] = MAX(color_level(pixel, channel), 1) - 1;
    return pixel ? PICTURE_OPAQUE | color_from_levels(levels[0], levels[1], levels[2]) : 0;
}

static bool copy_image(const RoadShape *shape, const Asset *image, uint16_t *to, Job *job) {
    Picture read = {0};
    if (!picture_read_png(image, &read, job)) return false;
    const bool fits = read.width == shape->width && read.height == shape->depth;
    for (size_t k = 0; fits && k < (size_t)read.width * read.height; k++)
        to[k] =
            read.pixels[k] & PICTURE_OPAQUE ? read.pixels[k] & (PICTURE_OPAQUE | PICTURE_COLOR) : 0;
    if (!fits)
        job_refuse(job, image->pointer,
                   "This image is %ux%u, and the light one %ux%u. Make them the same size.",
                   read.width, read.height, shape->width, shape->depth);
    picture_free(&read);
    return fits;
}

bool road_picture(const RoadShape *shape, Picture *picture, Job *job) {
    const RoadSpec *road = shape->spec;
    *picture = picture_new(shape->width, 2 * shape->depth);
    if (!road->image.pointer) {
        draw_built_in(shape, picture);
        return true;
    }
    const size_t area = (size_t)shape->width * shape->depth;
    uint16_t *light = picture->pixels, *dark = light + area;
    if (!copy_image(shape, &road->image, light, job)) return false;
    if (road->dark_image.pointer) return copy_image(shape, &road->dark_image, dark, job);
    for (size_t k = 0; k < area; k++) dark[k] = darker(light[k]);
    return true;
}
