#include "renderer/scene/cast.h"

#include "renderer/source/ruler.h"

#include <string.h>

static ArtPiece plane_piece(const PlaneSpec *plane) {
    switch (plane->source) {
    case SOURCE_IMAGE:
        return (ArtPiece){.kind = ART_IMAGES,
                          .pointer = plane->image.pointer,
                          .images = &plane->image,
                          .image_count = 1};
    case SOURCE_SCREENS:
        return (ArtPiece){
            .kind = ART_IMAGES,
            .pointer = plane->pointer,
            .images = plane->screens.items,
            .image_count = plane->screens.count,
            .stacked = plane->direction == AXIS_Y,
            .tints = plane->tints.items,
            .tint_count = plane->tints.count,
        };
    case SOURCE_TILEMAP:
        return (ArtPiece){
            .kind = ART_TILE_MAP, .pointer = plane->tilemap.pointer, .map = &plane->tilemap.map};
    default: return (ArtPiece){.kind = ART_DRAWN, .pointer = plane->pointer};
    }
}

static bool measure_plane(Cast *cast, const MotionPlan *plan, size_t index, Job *job) {
    const PlaneSpec *plane = &plan->spec->planes[index];
    World *world = &cast->worlds[index];
    if (plane->source == SOURCE_NONE) return true;
    const ArtPiece *piece = &cast->pieces[cast->piece_count];
    cast->piece_of[index] = cast->piece_count;
    cast->pieces[cast->piece_count++] = plane_piece(plane);
    if (plane->source == SOURCE_LANES) {
        *world = (World){{LANES_COLUMNS, 1}, {BEYOND_NOTHING, BEYOND_MORE}};
        return true;
    }
    if (plane->source == SOURCE_ROAD) {
        const RoadShape *road = &plan->roads[index];
        *world = (World){{(int32_t)road->width / 8, (int32_t)road->depth / 4},
                         {BEYOND_EDGE, BEYOND_NOTHING}};
        return true;
    }
    uint32_t columns = RULER_WIDTH / 8, rows = RULER_HEIGHT / 8;
    if (plane->source != SOURCE_RULER && !art_measure(piece, &columns, &rows, job)) return false;
    *world = (World){{(int32_t)columns, (int32_t)rows}};
    if (plane->wrap == WRAP_BOTH || plane->wrap == WRAP_X) world->beyond[AXIS_X] = BEYOND_REPEAT;
    if (plane->wrap == WRAP_BOTH || plane->wrap == WRAP_Y) world->beyond[AXIS_Y] = BEYOND_REPEAT;
    return true;
}

static size_t sheet_piece(Cast *cast, const SpriteSpec *sprite) {
    for (size_t k = 0; k < cast->piece_count; k++)
        if (cast->pieces[k].sprite &&
            span_equal(cast->pieces[k].images->bytes, sprite->sheet.bytes))
            return k;
    cast->pieces[cast->piece_count] = (ArtPiece){.kind = ART_IMAGES,
                                                 .pointer = sprite->sheet.pointer,
                                                 .sprite = true,
                                                 .images = &sprite->sheet,
                                                 .image_count = 1};
    return cast->piece_count++;
}

static bool measure_sheet(Cast *cast, const SpriteSpec *sprite, Sheet *sheet, Arena *arena,
                          Job *job) {
    uint32_t columns = 0, rows = 0;
    sheet->piece = sheet_piece(cast, sprite);
    if (!art_measure(&cast->pieces[sheet->piece], &columns, &rows, job)) return false;
    const uint32_t wide = sheet->picture[AXIS_X] =
        sprite->size.given ? (uint32_t)sprite->size.width / 8 : columns;
    const uint32_t high = sheet->picture[AXIS_Y] =
        sprite->size.given ? (uint32_t)sprite->size.height / 8 : rows;
    if (columns % wide || rows % high)
        return job_refuse(job, arena_printf(arena, "%s/size", sprite->pointer),
                          "The sheet is %ux%u, which is not a whole number of %ux%u pictures.",
                          columns * 8, rows * 8, wide * 8, high * 8);
    if (wide > SCREEN_MAX_WIDTH / 8 || high > SCREEN_MAX_WIDTH / 8)
        return job_refuse(job, sprite->sheet.pointer,
                          "The sheet is %ux%u, and a sprite is at most %d pixels a side. Give one "
                          "picture's \"size\".",
                          columns * 8, rows * 8, SCREEN_MAX_WIDTH);
    sheet->across = columns / wide;
    sheet->pictures = sheet->across * (rows / high);
    for (size_t k = 0; k < sprite->frames.count; k++)
        if ((uint32_t)sprite->frames.items[k] >= sheet->pictures)
            return job_refuse(job, arena_printf(arena, "%s/frames/%zu", sprite->pointer, k),
                              "There is no picture %d: the sheet's %ux%u pictures go from 0 to %u.",
                              sprite->frames.items[k], wide * 8, high * 8, sheet->pictures - 1);
    return true;
}

bool cast_measure(Cast *cast, const MotionPlan *plan, Arena *arena, Job *job) {
    const Spec *spec = plan->spec;
    *cast = (Cast){
        .pieces = arena_zeroed(arena, ALL_PLANES + spec->sprites.count, sizeof *cast->pieces),
        .sheets = arena_zeroed(arena, spec->sprites.count, sizeof *cast->sheets),
    };
    for (size_t plane = 0; plane < ALL_PLANES; plane++)
        if (!measure_plane(cast, plan, plane, job)) return false;
    for (size_t k = 0; k < spec->sprites.count; k++)
        if (!measure_sheet(cast, &spec->sprites.items[k], &cast->sheets[k], arena, job))
            return false;
    return true;
}

const Art *cast_import(const Cast *cast, const MotionPlan *plan, ArtCache *cache, Job *job) {
    const Spec *spec = plan->spec;
    ArtPiece *pieces = memory_zeroed(cast->piece_count, sizeof *pieces);
    memcpy(pieces, cast->pieces, cast->piece_count * sizeof *pieces);
    Picture drawn[ALL_PLANES] = {0};
    bool ready = true;
    for (size_t plane = 0; plane < ALL_PLANES && ready; plane++) {
        const SourceKind source = spec->planes[plane].source;
        if (source == SOURCE_RULER) drawn[plane] = ruler_picture(plane != PLANE_B);
        if (source == SOURCE_LANES) drawn[plane] = lanes_swatch();
        if (source == SOURCE_ROAD) ready = road_picture(&plan->roads[plane], &drawn[plane], job);
        if (drawn[plane].pixels) pieces[cast->piece_of[plane]].drawn = &drawn[plane];
    }
    const Art *art =
        ready ? art_import(cache, pieces, cast->piece_count, spec->screen.shadow_highlight, job)
              : NULL;
    for (size_t plane = 0; plane < ALL_PLANES; plane++) picture_free(&drawn[plane]);
    memory_free(pieces);
    return art;
}

Color cast_backdrop(const Cast *cast, const Spec *spec, const Art *art) {
    const size_t rear = spec->planes[PLANE_B].source == SOURCE_NONE ? PLANE_A : PLANE_B;
    if (spec->screen.backdrop_given || spec->planes[rear].source == SOURCE_NONE)
        return spec->screen.backdrop;
    return art->grids[cast->piece_of[rear]].backdrop;
}
