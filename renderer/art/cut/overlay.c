#include "renderer/art/cut/cutters.h"

#include "renderer/spec/elementary.h"

#include <sys/param.h>

/* What a plane wraps by itself. */
static const int32_t LEAST_BLANK[AXES] = {512, 256};

/* Pictures that repeat over a rectangle of the art. */
typedef struct {
    const char *pointer;
    const Sheet *sheet;
    int32_t at[AXES], size[AXES];
    int32_t period[AXES];           /* one picture's size */
    const AnimationSpec *animation; /* NULL for a text, as is the clock */
    const Clock *clock;
    int32_t *round[AXES]; /* for each pixel across a cylinder, how far round it that is */
} Overlay;

/* All that decides what becomes of a cell. */
typedef struct {
    uint32_t under;
    int32_t start[AXES];            /* where the cell's corner lies in the pictures */
    int32_t first[AXES], end[AXES]; /* its pixels that are covered */
} Patch;

bool overlays_add_sheets(Cutting *cutting, const ArtPiece *piece) {
    const PlaneSpec *plane = piece->overlays;
    for (size_t k = 0; k < plane->animations.count; k++)
        if (!strip_sheet(cutting, &plane->animations.items[k].image)) return false;
    for (size_t k = 0; k < plane->texts.count; k++) {
        const Asset *font = &plane->texts.items[k].font;
        if (font->pointer && !strip_sheet(cutting, font)) return false;
    }
    return true;
}

static bool place_animation(Cutting *cutting, const AnimationSpec *animation, bool decode,
                            Overlay *overlay) {
    Sheet *sheet = strip_sheet(cutting, &animation->image);
    if (!sheet || !(decode ? sheets_decode : sheets_measure)(&cutting->sheets, sheet, cutting->job))
        return false;
    const Size one = animation->size.given
                         ? animation->size
                         : (Size){true, (int32_t)sheet->width, (int32_t)sheet->height},
               all = animation->fill.given ? animation->fill : one;
    *overlay = (Overlay){animation->pointer,
                         sheet,
                         {animation->at[AXIS_X], animation->at[AXIS_Y]},
                         {all.width, all.height},
                         {one.width, one.height},
                         animation};
    if (sheet->width % (uint32_t)one.width == 0 && sheet->height % (uint32_t)one.height == 0)
        return true;
    return job_refuse(cutting->job, animation->pointer,
                      "The image is %ux%u, which is not a whole number of %dx%d pictures. Check "
                      "\"size\".",
                      sheet->width, sheet->height, one.width, one.height);
}

bool overlays_measure(Cutting *cutting, const ArtPiece *piece, CellGrid *grid) {
    const PlaneSpec *plane = piece->overlays;
    int32_t end[AXES];
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        end[axis] = piece->use == USE_WINDOW ? 1 : LEAST_BLANK[axis];
    for (size_t k = 0; k < plane->animations.count + plane->texts.count; k++) {
        Overlay overlay;
        if (k < plane->texts.count)
            text_place(&plane->texts.items[k], overlay.at, overlay.size);
        else if (!place_animation(cutting, &plane->animations.items[k - plane->texts.count], false,
                                  &overlay))
            return false;
        for (Axis axis = AXIS_X; axis < AXES; axis++)
            end[axis] = MAX(end[axis], overlay.at[axis] + overlay.size[axis]);
    }
    return cutting_size_grid(cutting, cells_across((uint64_t)end[AXIS_X]),
                             cells_across((uint64_t)end[AXIS_Y]), grid);
}

static uint32_t wrapped(int32_t value, int32_t period) {
    return (uint32_t)((value % period + period) % period);
}

/* Where the pixel at `place` in the overlay comes from in its sheet. */
static uint32_t source_of(const Overlay *overlay, uint32_t picture, Axis axis, int32_t place) {
    const AnimationSpec *animation = overlay->animation;
    const int32_t period = overlay->period[axis];
    if (!animation) return (uint32_t)place;
    if (animation->shift.pointer) {
        if (axis != animation->axis) return wrapped(place, period);
        /* The signs are the hardware's: right, or up. */
        const int32_t shift = axis == AXIS_X ? -(int32_t)picture : (int32_t)picture;
        return wrapped((overlay->round[axis] ? overlay->round[axis][place] : place) + shift,
                       period);
    }
    const uint32_t across = overlay->sheet->width / (uint32_t)overlay->period[AXIS_X];
    if (animation->frames.count) picture = (uint32_t)animation->frames.items[picture];
    return (axis == AXIS_X ? picture % across : picture / across) * (uint32_t)period +
           wrapped(place, period);
}

static RawTile patch_picture(const Overlay *overlay, const Patch *patch, uint32_t picture) {
    uint32_t from[AXES][8];
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        for (int32_t k = patch->first[axis]; k < patch->end[axis]; k++)
            from[axis][k] = source_of(overlay, picture, axis, patch->start[axis] + k);
    RawTile tile = {0};
    for (int32_t y = patch->first[AXIS_Y]; y < patch->end[AXIS_Y]; y++)
        for (int32_t x = patch->first[AXIS_X]; x < patch->end[AXIS_X]; x++)
            tile.pixels[8 * y + x] = sheet_pixel(overlay->sheet, from[AXIS_X][x], from[AXIS_Y][y]);
    return tile;
}

static bool is_behind(const Overlay *overlay) {
    return overlay->animation && overlay->animation->behind;
}

/* The cell keeps the priority that either gives it. */
static RawTile blended(const Overlay *overlay, const RawTile *art, const RawTile *own) {
    const bool behind = is_behind(overlay);
    const RawTile *front = behind ? art : own, *back = behind ? own : art;
    RawTile tile = {0};
    for (size_t k = 0; k < COUNT_OF(tile.pixels); k++) {
        const ArtPixel shown = (front->pixels[k] & ART_PIXEL_MASK ? front : back)->pixels[k];
        tile.pixels[k] = shown | (art->pixels[k] & ART_PIXEL_PRIORITY);
    }
    return tile;
}

/* Which pixels are opaque in some of a tile's pictures, and which in all. */
typedef struct {
    uint64_t some, all;
} Cover;

static void add_cover(Cover *cover, const RawTile *tile) {
    uint64_t opaque = 0;
    for (size_t k = 0; k < COUNT_OF(tile->pixels); k++)
        opaque |= (uint64_t)((tile->pixels[k] & ART_PIXEL_MASK) != 0) << k;
    *cover = (Cover){cover->some | opaque, cover->all & opaque};
}

/* Where the art's cell is animated too, only one of the two may show. */
static bool choose_clock(const Cutting *cutting, const Overlay *overlay, Pictures under,
                         const RawTile *own, const Clock **clock) {
    *clock = overlay->clock ? overlay->clock : under.clock;
    if (!overlay->clock || !under.clock) return true;
    Cover of_art = {0, UINT64_MAX}, of_own = of_art;
    for (uint32_t k = 0; k < under.count; k++)
        add_cover(&of_art, raw_tile_at(cutting, under.raw_tiles[k]));
    for (uint32_t k = 0; k < overlay->clock->picture_count; k++) add_cover(&of_own, &own[k]);
    const bool behind = is_behind(overlay);
    if (!(of_art.some & ~(behind ? 0 : of_own.all))) return true;
    *clock = under.clock;
    return !(of_own.some & ~(behind ? of_art.all : 0));
}

/* `room` is for the overlay's pictures and those of the result. */
static bool make_patch(Cutting *cutting, const Overlay *overlay, const Patch *patch, Buffer *room,
                       const int32_t cell[AXES], uint32_t *made) {
    const Pictures under = cutting_pictures(cutting, &patch->under);
    const uint32_t count = overlay->clock ? overlay->clock->picture_count : 1;
    RawTile *own = (RawTile *)buffer_reserve(room, (count + MAX(count, under.count)) * sizeof *own),
            *result = own + count;
    for (uint32_t k = 0; k < count; k++) own[k] = patch_picture(overlay, patch, k);
    const Clock *clock = NULL;
    if (!choose_clock(cutting, overlay, under, own, &clock))
        return job_refuse(cutting->job, overlay->pointer,
                          "This shares the 8x8 cell at %d, %d with another animation, and a tile "
                          "can follow only one. Move them apart, on multiples of 8 pixels.",
                          8 * cell[AXIS_X], 8 * cell[AXIS_Y]);
    for (uint32_t k = 0; k < (clock ? clock->picture_count : 1); k++)
        result[k] =
            blended(overlay, raw_tile_at(cutting, under.raw_tiles[clock == under.clock ? k : 0]),
                    &own[clock == overlay->clock ? k : 0]);
    return cutting_add_pictures(cutting, clock, result, made) && cutting_continues(cutting);
}

static Patch patch_at(const Overlay *overlay, const int32_t cell[AXES], uint32_t under) {
    Patch patch = {under};
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const int32_t start = 8 * cell[axis] - overlay->at[axis];
        const bool repeats = start > 0 && !overlay->round[axis];
        patch.start[axis] = repeats ? start % overlay->period[axis] : start;
        patch.first[axis] = MAX(-start, 0);
        patch.end[axis] = MIN(overlay->size[axis] - start, 8);
    }
    return patch;
}

static bool draw_overlay(Cutting *cutting, const Overlay *overlay, const CellGrid *grid) {
    const int32_t art[AXES] = {8 * (int32_t)grid->columns, 8 * (int32_t)grid->rows};
    int32_t first[AXES], end[AXES], cell[AXES];
    for (Axis axis = AXIS_X; axis < AXES; axis++) {
        const int32_t from = overlay->at[axis], to = from + overlay->size[axis];
        /* An animation is cut off at the art's edge, but a text must be whole to be read. */
        if (overlay->animation ? from >= art[axis] || to <= 0 : from < 0 || to > art[axis])
            return job_refuse(cutting->job, overlay->pointer,
                              "This runs from %c %d to %d, but the plane's art is %dx%d pixels. "
                              "Move it onto the art.",
                              "xy"[axis], from, to - 1, art[AXIS_X], art[AXIS_Y]);
        first[axis] = MAX(from, 0) / 8;
        end[axis] = (MIN(to, art[axis]) + 7) / 8;
    }
    Catalog patches = {0};
    Buffer made = {0}, room = {0};
    bool drawn = true;
    for (cell[AXIS_Y] = first[AXIS_Y]; drawn && cell[AXIS_Y] < end[AXIS_Y]; cell[AXIS_Y]++) {
        Cell *row = grid->cells + (size_t)cell[AXIS_Y] * grid->columns;
        drawn = job_continues(cutting->job);
        for (cell[AXIS_X] = first[AXIS_X]; drawn && cell[AXIS_X] < end[AXIS_X]; cell[AXIS_X]++) {
            const Patch patch = patch_at(overlay, cell, row[cell[AXIS_X]]);
            const uint32_t known = patches.count,
                           number = catalog_add(&patches, &patch, sizeof patch);
            uint32_t *results = (uint32_t *)buffer_reserve(&made, sizeof *results) - known;
            if (number == known) {
                drawn = make_patch(cutting, overlay, &patch, &room, cell, &results[number]);
                made.size += sizeof *results;
            }
            if (drawn) row[cell[AXIS_X]] = results[number];
        }
    }
    catalog_free(&patches);
    buffer_free(&made);
    buffer_free(&room);
    return drawn;
}

/* Seen from afar. The image lies flat in the middle, where it is as it would be without. */
static int32_t *cylinder_places(int32_t diameter) {
    int32_t *places = memory_zeroed((size_t)diameter, sizeof *places);
    const double radius = diameter / 2.0;
    int32_t round = (int32_t)floor(radius - radius * M_PI_2);
    for (int32_t pixel = 0; pixel < diameter; pixel++) {
        for (;; round++) {
            double edge = fmin((round + 1 - radius) / radius, M_PI_2);
            sines(&edge, 1);
            if (radius + radius * edge > pixel + 0.5) break;
        }
        places[pixel] = round;
    }
    return places;
}

static bool count_pictures(const Overlay *overlay, uint32_t *count, Job *job) {
    const AnimationSpec *animation = overlay->animation;
    const int32_t width = overlay->period[AXIS_X], height = overlay->period[AXIS_Y];
    *count = animation->shift.pointer ? (uint32_t)overlay->period[animation->axis]
                                      : overlay->sheet->width / (uint32_t)width *
                                            (overlay->sheet->height / (uint32_t)height);
    for (size_t k = 0; k < animation->frames.count; k++)
        if ((uint32_t)animation->frames.items[k] >= *count)
            return job_refuse(job, animation->pointer,
                              "\"frames\" has picture %d, but the image's %dx%d pictures go from 0 "
                              "to %u.",
                              animation->frames.items[k], width, height, *count - 1);
    if (animation->frames.count) *count = (uint32_t)animation->frames.count;
    return *count <= ANIMATION_MAX_PICTURES ||
           job_refuse(job, animation->pointer,
                      "This has %u pictures, and the limit is %d. Use a smaller image.", *count,
                      ANIMATION_MAX_PICTURES);
}

static bool draw_animation(Cutting *cutting, const AnimationSpec *animation, Clock *clock,
                           const CellGrid *grid) {
    Overlay overlay;
    if (!place_animation(cutting, animation, true, &overlay) ||
        !count_pictures(&overlay, &clock->picture_count, cutting->job))
        return false;
    overlay.clock = clock;
    if (animation->cylinder)
        overlay.round[animation->axis] = cylinder_places(overlay.size[animation->axis]);
    const bool drawn = draw_overlay(cutting, &overlay, grid);
    memory_free(overlay.round[animation->axis]);
    return drawn;
}

static bool draw_text(Cutting *cutting, const TextSpec *text, const CellGrid *grid) {
    Sheet picture;
    Overlay overlay = {text->pointer, &picture, .period = {INT32_MAX, INT32_MAX}};
    text_place(text, overlay.at, overlay.size);
    const bool drawn = text_draw(cutting, text, &picture) && draw_overlay(cutting, &overlay, grid);
    memory_free(picture.pixels);
    return drawn;
}

bool overlays_draw(Cutting *cutting, const ArtPiece *piece, uint32_t place, CellGrid *grid) {
    const PlaneSpec *plane = piece->overlays;
    for (uint32_t k = 0; k < plane->animations.count; k++) {
        cutting->pointer = plane->animations.items[k].pointer;
        if (!draw_animation(cutting, &plane->animations.items[k],
                            &(Clock){.piece = place, .index = k}, grid))
            return false;
    }
    for (size_t k = 0; k < plane->texts.count; k++)
        if (!draw_text(cutting, &plane->texts.items[k], grid)) return false;
    return true;
}
