#include "renderer/art/import/import.h"
#include "renderer/source/road.h"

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
    const ArtPiece piece = {.kind = ART_IMAGES,
                            .use = USE_ROAD,
                            .pointer = image->pointer,
                            .images = image,
                            .image_count = 1};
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

Picture road_picture(const RoadShape *shape) {
    const Picture picture = picture_new(shape->width, 2 * shape->depth);
    const uint32_t half = shape->width / 2;
    for (uint32_t r = 0; r < shape->depth; r++) {
        uint16_t *light = picture.pixels + r * shape->width,
                 *dark = light + shape->depth * shape->width;
        const double half_road = shape->spec->width / 2 * r / shape->height;
        size_t band = 0;
        for (uint32_t out = 0; out < half; out++) {
            while (band < COUNT_OF(BANDS) - 1 && out + 0.5 > BANDS[band].end * half_road) band++;
            light[half + out] = light[half - 1 - out] = PICTURE_OPAQUE | BANDS[band].light;
            dark[half + out] = dark[half - 1 - out] = PICTURE_OPAQUE | BANDS[band].dark;
        }
    }
    return picture;
}
