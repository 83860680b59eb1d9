#include "api/inspect/inspect.h"

#include "renderer/encode/color_table.h"
#include "vdpmodel/vdp/sprites.h"

enum { LINE_COLORS = 16 };

typedef struct {
    Place place;
    Sample *sample;
    Frame frame;
    Vdp scratch;
    PlaneProbe planes[SCROLL_PLANES][SCREEN_MAX_WIDTH];
    SpriteProbe sprites[SCREEN_MAX_WIDTH];
} Inspection;

static json_t *color_text(const Inspection *inspection, uint8_t pixel) {
    uint8_t rgb[3];
    steps_to_rgb(pixel_steps(inspection->sample->vdp.cram, pixel), inspection->place.colors, rgb);
    return json_sprintf("#%02x%02x%02x", rgb[0], rgb[1], rgb[2]);
}

static json_t *palettes(const Inspection *inspection) {
    json_t *lines = json_array();
    for (unsigned first = 0; first < CRAM_ENTRIES; first += LINE_COLORS) {
        json_t *line = json_array();
        for (unsigned entry = first; entry < first + LINE_COLORS; entry++)
            json_array_append_new(line, json_pack("{so so}", "word",
                                                  word_text(inspection->sample->vdp.cram[entry]),
                                                  "color", color_text(inspection, (uint8_t)entry)));
        json_array_append_new(lines, line);
    }
    return lines;
}

/* Adds what a name word says, other than its tile. */
static json_t *with_attributes(json_t *object, unsigned name) {
    const uint8_t attributes = name_attributes(name);
    json_object_update_new(object, json_pack("{si sb sb sb}", "palette",
                                             (attributes & LAYER_INDEX) / LINE_COLORS, "priority",
                                             attributes & LAYER_PRIORITY, "flip_x",
                                             name & NAME_FLIP_X, "flip_y", name & NAME_FLIP_Y));
    return object;
}

static json_t *sprite_list(const Inspection *inspection) {
    static const char *const FATES[] = {
        [SPRITE_DRAWN] = "drawn", [SPRITE_CUT] = "cut", [SPRITE_HIDDEN] = "hidden"};
    const Sample *sample = inspection->sample;
    const Vdp *vdp = &sample->vdp;
    json_t *list = json_array();
    for (unsigned k = 0; k < vdp->sprites.count; k++) {
        const Sprite *sprite = &vdp->sprites.linked[k];
        const unsigned name = vdp_sprite_word(vdp, sprite->entry, SPRITE_NAME);
        int lines_lost = 0;
        for (unsigned line = 0; line < vdp->scan.height; line++)
            lines_lost += sample->lost[line][sprite->entry];
        json_t *item = json_pack(
            "{si si si si si si si ss? si}", "number", sprite->entry, "link",
            (int)vdp_sprite_link(vdp, sprite->entry), "x", sprite->x, "y", sprite->y, "width",
            sprite->cells * CELL_SIDE, "height", sprite->lines, "tile", (int)(name & NAME_TILE),
            "on_line", FATES[vdp_sprite_fate(vdp, sprite, &sample->sprites, sample->line)],
            "lines_lost", lines_lost);
        json_array_append_new(list, with_attributes(item, name));
    }
    return list;
}

static json_t *state_members(Inspection *inspection, Job *job) {
    (void)job;
    const Vdp *vdp = &inspection->sample->vdp;
    const uint16_t *hscroll = inspection->frame.scroll.hscroll[inspection->place.line];
    json_t *vsram = json_array();
    for (size_t k = 0; k < VSRAM_ENTRIES; k++)
        json_array_append_new(vsram, json_integer(vdp->vsram[k]));
    return json_pack("{so so so s{si si} so}", "registers", decoded_registers(vdp), "palettes",
                     palettes(inspection), "sprites", sprite_list(inspection), "hscroll", "a",
                     (int16_t)hscroll[PLANE_A], "b", (int16_t)hscroll[PLANE_B], "vsram", vsram);
}

static json_t *plane_layer(const Vdp *vdp, const PlaneProbe *probe, const char *plane) {
    const unsigned name = word_at(vdp->vram + probe->address);
    json_t *layer =
        json_pack("{ss si si so si si si si}", "layer", probe->window ? "window" : plane, "tile",
                  (int)(name & NAME_TILE), "index", probe->pixel & LAYER_COLOR, "address",
                  word_text(probe->address), "column", probe->column, "row", probe->row, "hscroll",
                  (int16_t)probe->hscroll, "vscroll", probe->vscroll);
    return with_attributes(layer, name);
}

static json_t *sprite_layer(const Vdp *vdp, const SpriteProbe *probe) {
    json_t *layer = json_pack("{ss si si si}", "layer", "sprite", "tile", probe->tile, "index",
                              probe->pixel & LAYER_COLOR, "number", probe->entry);
    return with_attributes(layer, vdp_sprite_word(vdp, probe->entry, SPRITE_NAME));
}

static json_t *pixel_at(const Inspection *inspection, unsigned x) {
    static const char *const SHADES[] = {"normal", "shadow", "highlight"};
    const Sample *sample = inspection->sample;
    const Vdp *vdp = &sample->vdp;
    const SpriteProbe *sprite = &inspection->sprites[x];
    json_t *layers[] = {
        [FRONT_BACKDROP] = NULL,
        [FRONT_A] = plane_layer(vdp, &inspection->planes[PLANE_A][x], "a"),
        [FRONT_B] = plane_layer(vdp, &inspection->planes[PLANE_B][x], "b"),
        [FRONT_SPRITE] = sprite->pixel ? sprite_layer(vdp, sprite) : NULL,
    };
    const json_t *front = layers[sample->fronts[sample->line][x]];
    const uint8_t pixel = inspection->frame.pixels[sample->line * inspection->frame.width + x];
    return json_pack("{si ss sO? si si ss so s[o* o o]}", "x", (int)x, "layer",
                     front ? json_string_value(json_object_get(front, "layer")) : "backdrop",
                     "tile", json_object_get(front, "tile"), "palette",
                     pixel % CRAM_ENTRIES / LINE_COLORS, "index", pixel % LINE_COLORS, "shade",
                     SHADES[pixel / CRAM_ENTRIES], "color", color_text(inspection, pixel), "layers",
                     layers[FRONT_SPRITE], layers[FRONT_A], layers[FRONT_B]);
}

static json_t *pixel_members(Inspection *inspection, Job *job) {
    const Place place = inspection->place;
    const Sample *sample = inspection->sample;
    const unsigned width = inspection->frame.width;
    if (place.x >= width) {
        job_record_problem(job, PROBLEM_IMPOSSIBLE, NULL,
                           "There is no x %u. This screen's pixels are 0 to %u.", place.x,
                           width - 1);
        return NULL;
    }
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        vdp_probe_plane(&sample->vdp, &inspection->scratch, plane, place.line,
                        inspection->planes[plane]);
    vdp_probe_sprites(&sample->vdp, &sample->sprites, place.line, inspection->sprites);
    json_t *pixels = json_array();
    for (unsigned x = place.x; x < (place.has_x ? place.x + 1 : width); x++)
        json_array_append_new(pixels, pixel_at(inspection, x));
    return json_pack("{so}", "pixels", pixels);
}

static json_t *inspect(Reel *reel, Place place, json_t *(*members_of)(Inspection *, Job *),
                       Job *job) {
    Inspection *inspection = memory_zeroed(1, sizeof *inspection);
    inspection->place = place;
    inspection->sample = sample_new(reel, place.line);
    const Frame *frame = &inspection->frame;
    json_t *members = sample_next(inspection->sample, reel, &inspection->frame, job)
                          ? members_of(inspection, job)
                          : NULL;
    json_t *answer = members ? json_pack("{sI si s{si si}}", "frame", (json_int_t)reel->first,
                                         "line", (int)place.line, "screen", "width", frame->width,
                                         "height", frame->height)
                             : NULL;
    json_object_update_new(answer, members);
    reel->observer = NULL;
    memory_free(inspection->sample);
    memory_free(inspection);
    /* Past the job's memory, jansson leaves out what it cannot allocate. */
    if (job_continues(job)) return answer;
    json_decref(answer);
    return NULL;
}

json_t *inspect_state(Reel *reel, Place place, Job *job) {
    return inspect(reel, place, state_members, job);
}

json_t *inspect_pixels(Reel *reel, Place place, Job *job) {
    return inspect(reel, place, pixel_members, job);
}
