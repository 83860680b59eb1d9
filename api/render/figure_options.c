#include "api/render/figure_options.h"

#include "api/spec/shape.h"
#include "renderer/figure/figure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Takes a number of up to four digits, and the spaces around it. */
static bool take_number(const char **text, unsigned *number) {
    const char *digits = *text + strspn(*text, " ");
    const size_t length = strspn(digits, "0123456789");
    *number = (unsigned)strtoul(digits, NULL, 10);
    *text = digits + length + strspn(digits + length, " ");
    return length >= 1 && length <= 4;
}

static bool take(const char **text, char wanted) {
    if (**text != wanted) return false;
    ++*text;
    return true;
}

static bool read_crop(const char *text, Region *crop, Job *job) {
    const char *at = text;
    return !text ||
           (take_number(&at, &crop->x) && take(&at, ',') && take_number(&at, &crop->y) &&
            take(&at, ',') && take_number(&at, &crop->width) && take(&at, ',') &&
            take_number(&at, &crop->height) && !*at && crop->width && crop->height) ||
           job_refuse(
               job, NULL,
               "The option \"crop\" takes the left, top, width and height in pixels, such as "
               "0,96,320,128, not \"%.60s\".",
               text);
}

static bool read_band(const char **text, Band *band, Job *job) {
    const char *item = *text;
    const int length = (int)strcspn(item, ",");
    unsigned first = 0, last = 0;
    const bool good = take_number(text, &first);
    last = first;
    if (!good || (take(text, '-') && !take_number(text, &last)) || !take(text, ':'))
        return job_refuse(job, NULL,
                          "The option \"bands\" takes auto, or lines with their labels, such as "
                          "0-63:Sky,144-223:Sea. It cannot read \"%.*s\".",
                          length < 60 ? length : 60, item);
    if (first > last || last >= SCREEN_MAX_HEIGHT)
        return job_refuse(job, NULL, "In bands, %u-%u must go downward, within the lines 0 to %d.",
                          first, last, SCREEN_MAX_HEIGHT - 1);
    *text += strspn(*text, " ");
    const Span label = {(const uint8_t *)*text, strcspn(*text, ",")};
    if (label.size > BAND_LABEL_LETTERS)
        return job_refuse(job, NULL,
                          "In bands, the label of %u-%u is over the limit of %d letters.", first,
                          last, BAND_LABEL_LETTERS);
    *band = (Band){(int)first, (int)last};
    band_set_label(band, label);
    *text += label.size;
    return true;
}

/* Its name, or else its type, with the number that tells it from its neighbours. */
static void label_effect(Band *band, const EffectSpec *effect) {
    const bool by_depth = effect->type == EFFECT_PARALLAX && effect->depth.pointer;
    const char *type = by_depth ? "depth" : EFFECT_SHAPE.fields[0].choices[effect->type];
    const Value *telling = by_depth                          ? &effect->depth
                           : effect->type == EFFECT_SCROLL   ? &effect->speed
                           : effect->type == EFFECT_PARALLAX ? &effect->factor
                                                             : NULL;
    char text[64];
    if (telling && telling->pointer && telling->kind == VALUE_NUMBER)
        snprintf(text, sizeof text, "%c %s %.3g", 'A' + band->plane, type, telling->number);
    else
        snprintf(text, sizeof text, "%c %s", 'A' + band->plane, type);
    band_set_label(band, span_of_text(effect->name ? effect->name : text));
}

static bool list_effects(const Scene *scene, Bands *bands, Job *job) {
    if (!scene)
        return job_refuse(job, NULL,
                          "bands=auto labels a spec's effects, and this is a ROM. Give the lines "
                          "and labels, such as 0-63:Sky,144-223:Sea.");
    const Spec *spec = scene_facts(scene)->spec;
    for (ScrollPlane plane = PLANE_A; plane < SCROLL_PLANES; plane++)
        for (size_t k = 0; k < spec->planes[plane].effects.count; k++) {
            const EffectSpec *effect = &spec->planes[plane].effects.items[k];
            if (bands->count == BANDS_MAX) {
                job_warn(job, "bands-left-out", "Only the first %d effects have a label.",
                         BANDS_MAX);
                return true;
            }
            Band *band = &bands->items[bands->count++];
            *band =
                (Band){effect->lines.first, effect->lines.last, .effect = effect, .plane = plane};
            label_effect(band, effect);
        }
    return true;
}

static bool read_bands(const char *text, const Scene *scene, Figure *figure, Job *job) {
    Bands *bands = &figure->bands;
    if (text && strcasecmp(text, "auto") == 0)
        return list_effects(figure->scene = scene, bands, job);
    while (text && *(text += strspn(text, ", "))) {
        if (bands->count == BANDS_MAX)
            return job_refuse(job, NULL, "The option \"bands\" takes at most %d bands.", BANDS_MAX);
        if (!read_band(&text, &bands->items[bands->count++], job)) return false;
    }
    return true;
}

static bool check_view(const RenderOptions *options, Job *job) {
    const unsigned view = options->values[OPTION_VIEW];
    const char *name = OPTIONS[OPTION_VIEW].choices[view];
    if (options->values[OPTION_PLANES] && view != VIEW_SCREEN)
        return job_refuse(job, NULL, "planes=apart shows every layer already. Leave out view=%s.",
                          name);
    return view <= VIEW_SPRITES ||
           (!options->values[OPTION_PLOT] && !options->typed[OPTION_BANDS]) ||
           job_refuse(
               job, NULL,
               "The plot and bands go beside the screen's lines, which view=%s does not show.",
               name);
}

static Reel *open_plain(const ReelSource *source, ViewerOptions viewer, Job *job) {
    RomOptions options = source->rom_options;
    options.view = viewer_source_view(&viewer);
    Reel *reel = source->scene ? scene_reel(source->scene, options.view)
                               : rom_open(source->rom, &options, job);
    if (source->scene) scene_reel_tell(reel, source->listener);
    return reel ? viewer_open(reel, &viewer) : NULL;
}

static bool open_layers(const ReelSource *source, ViewerOptions viewer, Figure *figure, Job *job) {
    static const View VIEWS[FIGURE_LAYERS] = {VIEW_B, VIEW_A, VIEW_SPRITES};
    const bool has_sprites = !source->scene || scene_facts(source->scene)->spec->sprites.count;
    figure->checks_holes = !viewer.transparent;
    viewer.transparent = true;
    for (size_t k = 0; k < FIGURE_LAYERS && (has_sprites || VIEWS[k] != VIEW_SPRITES); k++) {
        viewer.view = VIEWS[k];
        figure->layers[k] = open_plain(source, viewer, job);
        if (!figure->layers[k]) return false;
    }
    return true;
}

Reel *open_view(const ReelSource *source, ViewerOptions viewer, const RenderOptions *figure_options,
                Job *job) {
    const RenderOptions *options = figure_options;
    if (!options) return open_plain(source, viewer, job);
    Figure figure = {.plot = (PlotAxis)options->values[OPTION_PLOT]};
    if (!check_view(options, job) || !read_crop(options->typed[OPTION_CROP], &figure.crop, job) ||
        !read_bands(options->typed[OPTION_BANDS], source->scene, &figure, job))
        return NULL;
    Reel *picture = open_plain(source, viewer, job);
    if (!picture) return NULL;
    const bool rehearses = figure.plot && picture->count > 1;
    if (rehearses) figure.rehearsal = open_plain(source, (ViewerOptions){0}, job);
    const bool opened =
        (!rehearses || figure.rehearsal) &&
        (!options->values[OPTION_PLANES] || open_layers(source, viewer, &figure, job));
    Reel *reel = figure_open(picture, &figure);
    if (!opened) reel->close(reel);
    return opened ? reel : NULL;
}
