#include "renderer/scene/art_list.h"

#include "renderer/source/ruler.h"
#include "renderer/spec/overlay.h"

#include <string.h>

static ArtPiece road_piece(const PlaneSpec *plane, Arena *arena) {
    const Asset images[] = {plane->road.image, plane->road.dark_image};
    return (ArtPiece){.kind = images[0].pointer ? ART_ROAD : ART_DRAWN,
                      .use = USE_ROAD,
                      .pointer = plane->pointer,
                      .images = arena_copy(arena, images, sizeof images),
                      .image_count = images[1].pointer ? 2 : 1};
}

static ArtPiece plane_piece(const PlaneSpec *plane, Arena *arena) {
    switch (plane->source) {
    case SOURCE_IMAGE:
        return (ArtPiece){.kind = ART_IMAGES,
                          .use = USE_PLANE,
                          .pointer = plane->image.pointer,
                          .images = &plane->image,
                          .image_count = 1};
    case SOURCE_SCREENS:
        return (ArtPiece){
            .kind = ART_IMAGES,
            .use = USE_SCREENS,
            .pointer = plane->pointer,
            .images = plane->screens.items,
            .image_count = plane->screens.count,
            .stacked = plane->direction == AXIS_Y,
            .tints = plane->tints.items,
            .tint_count = plane->tints.count,
        };
    case SOURCE_TILEMAP:
        return (ArtPiece){.kind = ART_TILE_MAP,
                          .use = USE_TILESET,
                          .pointer = plane->tilemap.pointer,
                          .map = &plane->tilemap.map};
    case SOURCE_BLANK:
        return (ArtPiece){.kind = ART_BLANK, .use = USE_PLANE, .pointer = plane->pointer};
    case SOURCE_ROAD: return road_piece(plane, arena);
    default: return (ArtPiece){.kind = ART_DRAWN, .pointer = plane->pointer};
    }
}

static void add_plane(ArtList *art_list, const PlaneSpec *plane, size_t index, Arena *arena) {
    if (plane->source == SOURCE_NONE) return;
    art_list->piece_of[index] = art_list->piece_count;
    ArtPiece *piece = &art_list->pieces[art_list->piece_count++];
    *piece = plane_piece(plane, arena);
    if (has_overlays(plane)) piece->overlays = plane;
    if (index == PLANE_WINDOW) piece->use = USE_WINDOW;
}

static World plane_world(const MotionPlan *plan, size_t index, const CellGrid *grid) {
    const PlaneSpec *plane = &plan->spec->planes[index];
    if (plane->source == SOURCE_LANES)
        return (World){{LANES_COLUMNS, 1}, {BEYOND_NOTHING, BEYOND_MORE}};
    if (plane->source == SOURCE_ROAD) {
        const RoadShape *road = &plan->roads[index];
        return (World){{(int32_t)road->width / 8, (int32_t)road->depth / 4},
                       {BEYOND_EDGE, BEYOND_NOTHING}};
    }
    World world = plane->source == SOURCE_RULER
                      ? (World){{RULER_WIDTH / 8, RULER_HEIGHT / 8}}
                      : (World){{(int32_t)grid->columns, (int32_t)grid->rows}};
    if (plane->wrap == WRAP_BOTH || plane->wrap == WRAP_X) world.beyond[AXIS_X] = BEYOND_REPEAT;
    if (plane->wrap == WRAP_BOTH || plane->wrap == WRAP_Y) world.beyond[AXIS_Y] = BEYOND_REPEAT;
    return world;
}

static bool same_atlas(const Atlas *a, const Atlas *b) {
    return a->count == b->count && a->width == b->width && a->height == b->height &&
           (!a->count || memcmp(a->frames, b->frames, a->count * sizeof *a->frames) == 0);
}

static size_t sheet_piece(ArtList *art_list, const SpriteSpec *sprite) {
    for (size_t k = 0; k < art_list->piece_count; k++)
        if (art_list->pieces[k].use == USE_SPRITE &&
            same_asset(art_list->pieces[k].images, &sprite->sheet) &&
            same_atlas(art_list->pieces[k].atlas, &sprite->atlas))
            return k;
    art_list->pieces[art_list->piece_count] =
        (ArtPiece){.kind = sprite->atlas.count ? ART_ATLAS : ART_IMAGES,
                   .use = USE_SPRITE,
                   .pointer = sprite->sheet.pointer,
                   .images = &sprite->sheet,
                   .image_count = 1,
                   .atlas = &sprite->atlas};
    return art_list->piece_count++;
}

static bool divide_sheet(const SpriteSpec *sprite, const CellGrid *grid, SpriteSheet *sheet,
                         Arena *arena, Job *job) {
    const uint32_t columns = grid->columns, rows = grid->rows;
    sheet->pixels[AXIS_X] = sprite->size.given ? sprite->size.width : 8 * (int32_t)columns;
    sheet->pixels[AXIS_Y] = sprite->size.given ? sprite->size.height : 8 * (int32_t)rows;
    const uint32_t wide = sheet->picture[AXIS_X] = (uint32_t)(sheet->pixels[AXIS_X] + 7) / 8;
    const uint32_t high = sheet->picture[AXIS_Y] = (uint32_t)(sheet->pixels[AXIS_Y] + 7) / 8;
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
                              "There is no picture %d: the sheet's %dx%d pictures go from 0 to %u.",
                              sprite->frames.items[k], sheet->pixels[AXIS_X], sheet->pixels[AXIS_Y],
                              sheet->pictures - 1);
    return true;
}

bool art_list_measure(ArtList *art_list, const MotionPlan *plan, Arena *arena, Job *job) {
    const Spec *spec = plan->spec;
    *art_list = (ArtList){
        .pieces = arena_zeroed(arena, ALL_PLANES + spec->sprites.count, sizeof *art_list->pieces),
        .sheets = arena_zeroed(arena, spec->sprites.count, sizeof *art_list->sheets),
    };
    for (size_t plane = 0; plane < ALL_PLANES; plane++)
        add_plane(art_list, &spec->planes[plane], plane, arena);
    for (size_t k = 0; k < spec->sprites.count; k++) {
        if (!job_continues(job)) return false;
        art_list->sheets[k].piece = sheet_piece(art_list, &spec->sprites.items[k]);
    }
    CellGrid *grids = arena_zeroed(arena, art_list->piece_count, sizeof *grids);
    if (!art_measure_all(art_list->pieces, art_list->piece_count, grids, job)) return false;
    for (size_t plane = 0; plane < ALL_PLANES; plane++)
        if (spec->planes[plane].source != SOURCE_NONE)
            art_list->worlds[plane] = plane_world(plan, plane, &grids[art_list->piece_of[plane]]);
    for (size_t k = 0; k < spec->sprites.count; k++) {
        SpriteSheet *sheet = &art_list->sheets[k];
        if (!divide_sheet(&spec->sprites.items[k], &grids[sheet->piece], sheet, arena, job))
            return false;
    }
    return true;
}

const Art *art_list_import(const ArtList *art_list, const MotionPlan *plan, ArtCache *cache,
                           Job *job) {
    const Spec *spec = plan->spec;
    ArtPiece *pieces = memory_zeroed(art_list->piece_count, sizeof *pieces);
    memcpy(pieces, art_list->pieces, art_list->piece_count * sizeof *pieces);
    Picture drawn[ALL_PLANES] = {0};
    for (size_t plane = 0; plane < ALL_PLANES; plane++) {
        const SourceKind source = spec->planes[plane].source;
        if (source == SOURCE_RULER) drawn[plane] = ruler_picture(plane != PLANE_B);
        if (source == SOURCE_LANES) drawn[plane] = lanes_swatch();
        if (source == SOURCE_ROAD && !spec->planes[plane].road.image.pointer)
            drawn[plane] = road_picture(&plan->roads[plane]);
        if (drawn[plane].pixels) pieces[art_list->piece_of[plane]].drawn = &drawn[plane];
    }
    const Art *art =
        art_import(cache, pieces, art_list->piece_count, spec->screen.shadow_highlight, job);
    for (size_t plane = 0; plane < ALL_PLANES; plane++) picture_free(&drawn[plane]);
    memory_free(pieces);
    return art;
}

Color art_list_backdrop(const ArtList *art_list, const Spec *spec, const Art *art) {
    static const size_t FROM_THE_REAR[] = {PLANE_B, PLANE_A, PLANE_WINDOW};
    if (spec->screen.backdrop_given) return spec->screen.backdrop;
    const size_t rear = spec->planes[PLANE_B].source == SOURCE_NONE ? PLANE_A : PLANE_B;
    for (size_t k = 0; k < COUNT_OF(FROM_THE_REAR); k++) {
        const size_t plane = FROM_THE_REAR[k], piece = art_list->piece_of[plane];
        if (spec->planes[plane].source == SOURCE_NONE) continue;
        const TileMap *map = art_list->pieces[piece].map;
        if (map && map->has_background) return map->background;
        if (plane == rear && art->grids[piece].backdrop) return art->grids[piece].backdrop;
    }
    return spec->screen.backdrop;
}
