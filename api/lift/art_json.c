#include "api/lift/art_json.h"

#include "api/lift/motion_json.h"
#include "api/lift/notation.h"
#include "renderer/encode/png/parts.h"
#include "renderer/lift/color_effects.h"
#include "renderer/lift/regression.h"
#include "renderer/lift/tile_animations.h"
#include "vdpmodel/vdp/registers.h"

static const char *const PLANE_NAMES[ALL_PLANES] = {"Plane A", "Plane B", "The window"};
static const char *const FILE_STEMS[ALL_PLANES] = {"plane-a", "plane-b", "window"};

typedef struct {
    Stitched cells;
    LiftedAnimations animations;
    LayerImage image;
} PlaneArt;

typedef struct {
    LiftedWork *work;
    Arena *arena;
    const LiftedColors *colors;
} Writer;

#define LEAVE_OUT(writer, ...)                                                                     \
    json_array_append_new((writer)->work->left_out, json_sprintf(__VA_ARGS__))
#define EXPLAIN(writer, label, ...)                                                                \
    json_array_append_new((writer)->work->explained,                                               \
                          json_pack("{ss so}", "label", label, "text", json_sprintf(__VA_ARGS__)))

static uint8_t channel_byte(Color color, unsigned channel) {
    return (uint8_t)(color_level(color, channel) * 255 / 7);
}

static json_t *color_json(Color color) {
    return json_sprintf("#%02x%02x%02x", channel_byte(color, 0), channel_byte(color, 1),
                        channel_byte(color, 2));
}

/* Returns the name. */
static const char *add_png(const Writer *writer, const char *name, const LayerImage *image) {
    uint8_t palette[256][3];
    for (unsigned index = 0; index < COUNT_OF(palette); index++)
        for (unsigned channel = 0; channel < 3; channel++)
            palette[index][channel] =
                channel_byte(writer->colors->palette[index % CRAM_ENTRIES], channel);
    Buffer png = {0};
    png_append_indexed(&png, &(IndexedImage){image->width, image->height, image->pixels,
                                             (const uint8_t(*)[3])palette, COUNT_OF(palette)});
    const LiftedFile file = {name, {arena_copy(writer->arena, png.data, png.size), png.size}};
    buffer_append(&writer->work->files, &file, sizeof file);
    buffer_free(&png);
    return name;
}

static uint64_t entries_in(const LayerImage *image) {
    bool shown[256] = {0};
    for (size_t k = 0; k < (size_t)image->width * image->height; k++)
        shown[image->pixels[k]] = true;
    uint64_t entries = 0;
    for (unsigned pixel = 0; pixel < COUNT_OF(shown); pixel++)
        if (shown[pixel] && pixel & LAYER_COLOR) entries |= (uint64_t)1 << (pixel & LAYER_INDEX);
    return entries;
}

static json_t *animation_json(const Writer *writer, unsigned plane, uint32_t index,
                              const LiftedAnimation *animation) {
    const char *name =
        arena_printf(writer->arena, "%s-animation-%u.png", FILE_STEMS[plane], index + 1);
    const int32_t *size = animation->size, *fill = animation->fill;
    json_t *pictures = json_array();
    for (size_t k = 0; k < animation->pictures.count; k++)
        json_array_append_new(pictures, json_integer(animation->pictures.items[k]));
    const bool repeats = fill[AXIS_X] > size[AXIS_X] || fill[AXIS_Y] > size[AXIS_Y];
    EXPLAIN(writer, "animation", "%s: %u tiles are redrawn, in %zu steps%s.", PLANE_NAMES[plane],
            animation->tiles, animation->pictures.count,
            animation->period
                ? arena_printf(writer->arena, " that repeat every %u frames", animation->period)
                : "");
    return json_pack("{ss si si s[i i] so* so so}", "image",
                     add_png(writer, name, &animation->sheet), "x", animation->at[AXIS_X], "y",
                     animation->at[AXIS_Y], "size", size[AXIS_X], size[AXIS_Y], "fill",
                     repeats ? json_pack("[i i]", fill[AXIS_X], fill[AXIS_Y]) : NULL, "frames",
                     pictures, "frame", driver_json(&animation->place, 1, NULL, writer->arena));
}

static json_t *placement_json(const Writer *writer, unsigned plane, const Stitched *cells) {
    static const char *const EDGES[] = {
        [EDGE_TOP] = "top", [EDGE_BOTTOM] = "bottom", [EDGE_LEFT] = "left", [EDGE_RIGHT] = "right"};
    const int32_t x = cells->origin[AXIS_X] * CELL_SIDE, y = cells->origin[AXIS_Y] * CELL_SIDE;
    if (plane == PLANE_WINDOW) return json_pack("{ss}", "edge", EDGES[cells->edge]);
    if (cells->streamed)
        EXPLAIN(writer, "stitched",
                "%s is streamed. What came into view is stitched into %dx%d pixels.",
                PLANE_NAMES[plane], cells->size[AXIS_X] * CELL_SIDE,
                cells->size[AXIS_Y] * CELL_SIDE);
    return json_pack("{so* so* ss*}", "x", x ? json_integer(x) : NULL, "y",
                     y ? json_integer(y) : NULL, "wrap", x || y ? "both" : NULL);
}

static void add_plane(const Writer *writer, unsigned plane, const PlaneArt *art) {
    json_t *planes = json_object_get(writer->work->spec, "planes");
    if (art->cells.cut_short)
        LEAVE_OUT(writer, "Part of the window: a spec's stays along one edge.");
    if (art->cells.changing)
        LEAVE_OUT(writer,
                  "%s: %u cells also showed something else. Each has what it showed for longest.",
                  PLANE_NAMES[plane], art->cells.changing);
    if (art->animations.tiles_left_out)
        LEAVE_OUT(writer, "%s: the redrawing of %u tiles, which is more than an animation holds.",
                  PLANE_NAMES[plane], art->animations.tiles_left_out);
    if (!art->image.width) {
        json_object_del(planes, PLANE_KEYS[plane]);
        return;
    }
    json_t *json = json_pack(
        "{ss}", "image",
        add_png(writer, arena_printf(writer->arena, "%s.png", FILE_STEMS[plane]), &art->image));
    json_object_update_new(json, placement_json(writer, plane, &art->cells));
    json_object_update(json, json_object_get(planes, PLANE_KEYS[plane]));
    json_t *animations = art->animations.count ? json_array() : NULL;
    for (uint32_t k = 0; k < art->animations.count; k++)
        json_array_append_new(animations,
                              animation_json(writer, plane, k, &art->animations.items[k]));
    if (animations) json_object_set_new(json, "animations", animations);
    json_object_set_new(planes, PLANE_KEYS[plane], json);
}

static json_t *entries_json(const LiftedColorEffect *effect) {
    json_t *entries = json_array();
    for (uint32_t k = 0; k < effect->entry_count; k++)
        json_array_append_new(entries, json_integer(effect->entries[k]));
    return entries;
}

static json_t *colors_json(const LiftedColorEffect *effect) {
    json_t *colors = json_array();
    for (uint32_t k = 0; k < effect->color_count; k++)
        json_array_append_new(colors, color_json(effect->colors[k]));
    return colors;
}

static json_t *color_effect_json(const Writer *writer, const LiftedColorEffect *effect,
                                 int32_t lines) {
    const bool switches = !driver_is_constant(&effect->amount);
    json_t *amount = switches || effect->type == PALETTE_FADE
                         ? driver_json(&effect->amount, 1, NULL, writer->arena)
                         : NULL;
    switch (effect->type) {
    case PALETTE_CYCLE:
        EXPLAIN(writer, "cycle", "%u colours go round, a step every %u frames.",
                effect->entry_count, effect->hold);
        return json_pack("{ss so si so*}", "type", "cycle", "colors", entries_json(effect), "hold",
                         (int)effect->hold, "lead",
                         effect->lead ? json_integer(effect->lead) : NULL);
    case PALETTE_GRADIENT:
        EXPLAIN(writer, "gradient", "Colour %u changes from line to line.", effect->entries[0]);
        return json_pack("{ss si so}", "type", "gradient", "color", effect->entries[0], "stops",
                         colors_json(effect));
    case PALETTE_FADE:
        EXPLAIN(writer, "fade", "%u colours fade, to within one level.", effect->entry_count);
        return json_pack("{ss so so so}", "type", "fade", "colors", entries_json(effect), "to",
                         color_json(effect->colors[0]), "amount", amount);
    default:
        EXPLAIN(writer, "swap", "%u colours change to others %s.", effect->entry_count,
                switches ? "over time, to within one level" : "below a line");
        return json_pack(
            "{ss so* so so so*}", "type", "swap", "lines",
            switches ? NULL
                     : json_pack("[o i]", driver_json(&effect->first_line, 1, NULL, writer->arena),
                                 lines - 1),
            "colors", entries_json(effect), "to", colors_json(effect), "amount", amount);
    }
}

static void add_colors(const Writer *writer, const SeenArt *seen, int32_t lines) {
    json_t *spec = writer->work->spec;
    if (!json_object_get(spec, "screen")) json_object_set_new(spec, "screen", json_object());
    json_object_update_new(
        json_object_get(spec, "screen"),
        json_pack("{so so*}", "backdrop", color_json(writer->colors->palette[0]),
                  "shadow_highlight",
                  seen->has_typical && vdp_shades(&seen->typical) ? json_true() : NULL));
    json_t *effects = writer->colors->count ? json_array() : NULL;
    for (uint32_t k = 0; k < writer->colors->count; k++)
        json_array_append_new(effects, color_effect_json(writer, &writer->colors->items[k], lines));
    if (effects) json_object_set_new(spec, "palette", effects);
    if (writer->colors->left_out)
        LEAVE_OUT(writer, "Some changes of %d colours, which no colour effect was found for.",
                  __builtin_popcountll(writer->colors->left_out));
}

void add_art(LiftedWork *work, SeenArt *seen, int32_t lines, bool plain, Arena *arena, Job *job) {
    Fitter fitter = {job, arena, regression_new()};
    PlaneArt *planes = arena_zeroed(arena, ALL_PLANES, sizeof *planes);
    uint64_t used = 1;
    for (unsigned plane = 0; plane < ALL_PLANES; plane++) {
        PlaneArt *art = &planes[plane];
        art->cells = plane == PLANE_WINDOW
                         ? stitch_window(seen, arena)
                         : stitch_plane(seen, (ScrollPlane)plane, !plain, arena, job);
        if (!art->cells.cells) continue;
        art->animations = find_animations(&fitter, seen, &art->cells, !plain);
        art->image = stitched_image(&art->cells, seen, arena);
        used |= entries_in(&art->image);
        for (uint32_t k = 0; k < art->animations.count; k++)
            used |= entries_in(&art->animations.items[k].sheet);
    }
    const Writer writer = {work, arena, find_color_effects(&fitter, seen, used, lines)};
    memory_free(fitter.regression);
    for (unsigned plane = 0; plane < ALL_PLANES; plane++) add_plane(&writer, plane, &planes[plane]);
    add_colors(&writer, seen, lines);
    if (seen->has_sprites) LEAVE_OUT(&writer, "The sprites.");
    if (seen->has_interlace)
        LEAVE_OUT(&writer, "The art of interlaced frames, which a spec cannot show.");
    if (seen->overflowed)
        LEAVE_OUT(&writer, "The art that came into view last, as there was too much.");
}
