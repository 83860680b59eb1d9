#include "api/render/player_pages.h"

#include "api/percent.h"
#include "api/render/play_file.h"
#include "api/render/slider_files.h"
#include "renderer/encode/zip.h"
#include "support/embedded.h"
#include "support/nearest.h"

#include <nettle/base64.h>
#include <stdio.h>
#include <string.h>

#define SEPARATORS ", +"
#define PLAY_FILE "effect.play"
#define STILL_FILE "effect.png"

static const char *const CONTROLS[] = {"all",    "none",    "scrub", "slow",
                                       "layers", "sliders", "pad",   NULL};

Span player_script(void) {
    return embedded_file("player/player.js");
}

static void append_escaped(Buffer *out, const char *text) {
    for (; *text; text++)
        if (strchr("&<>\"'", *text))
            buffer_printf(out, "&#%d;", *text);
        else
            buffer_append(out, text, 1);
}

static void append_base64(Buffer *out, Span bytes) {
    base64_encode_raw((char *)buffer_extend(out, BASE64_ENCODE_RAW_LENGTH(bytes.size)), bytes.size,
                      bytes.data);
}

/* Refuses an unknown one. `has_sliders` may be NULL. */
static bool check_controls(const RenderOptions *options, bool *has_sliders, Job *job) {
    const char *text = options->typed[OPTION_CONTROLS] ? options->typed[OPTION_CONTROLS] : "all";
    for (size_t length; *(text += strspn(text, SEPARATORS)); text += length) {
        length = strcspn(text, SEPARATORS);
        char name[32];
        snprintf(name, sizeof name, "%.*s", (int)length, text);
        const char *const *known = CONTROLS;
        while (*known && strcasecmp(*known, name) != 0) known++;
        if (!*known)
            return job_refuse(job, NULL,
                              "The player has no control \"%s\".%s The option \"controls\" takes "
                              "all, none, or a list of scrub, slow, layers, sliders and pad.",
                              name, suggest(nearest_among(name, CONTROLS), "\"", "\"").text);
        if (has_sliders) *has_sliders |= known == CONTROLS || strcmp(*known, "sliders") == 0;
    }
    return true;
}

/* Up to the body. The player fills the window, so that the page suits an iframe too. */
static void append_head(Buffer *out, const char *title, const char *scripts) {
    buffer_printf(out, "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n");
    if (scripts)
        buffer_printf(out,
                      "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
                      "script-src %s 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src 'self' "
                      "data:; connect-src 'self'\">\n",
                      scripts);
    buffer_printf(out, "<meta name=\"viewport\" content=\"width=device-width\">\n<title>");
    append_escaped(out, title);
    buffer_printf(out, "</title>\n<style>\n"
                       "body { margin: 0; background: #00001d }\n"
                       "scrolld-player, img { width: 100vw; height: 100dvh }\n"
                       "img { display: block; object-fit: contain; image-rendering: pixelated }\n"
                       "</style>\n");
}

/* The element's start tag, and the picture for where scripts are off. */
static void append_element(Buffer *out, const RenderOptions *options, const char *src,
                           const char *picture, const char *title) {
    const char *controls = options->typed[OPTION_CONTROLS];
    buffer_printf(out, "<scrolld-player src=\"");
    append_escaped(out, src);
    buffer_printf(out, "\" controls=\"%s\"", controls ? controls : "all");
    if (options->values[OPTION_PLOT])
        buffer_printf(out, " plot=\"%s\"",
                      OPTIONS[OPTION_PLOT].choices[options->values[OPTION_PLOT]]);
    if (options->typed[OPTION_SLOW])
        buffer_printf(out, " slow=\"%u\"", options->values[OPTION_SLOW]);
    buffer_printf(out, ">\n<noscript><img src=\"");
    append_escaped(out, picture);
    buffer_printf(out, "\" alt=\"");
    append_escaped(out, title);
    buffer_printf(out, "\"></noscript>\n");
}

/* Those of the options that both the output and a .play file heed. */
static RenderOptions options_for(OutputId output, const RenderOptions *given) {
    RenderOptions options = {0};
    for (unsigned id = 0; id < OPTION_COUNT; id++) {
        if (!((OUTPUTS[output].options & OUTPUTS[OUTPUT_PLAY].options) >> id & 1)) continue;
        options.typed[id] = given->typed[id];
        options.values[id] = given->values[id];
    }
    return options;
}

bool write_iframe_page(const RenderOrder *order, Buffer *out, Job *job) {
    static const char TITLE[] = "A Mega Drive scroll effect";
    if (!check_controls(order->options, NULL, job)) return false;
    const RenderOptions options = options_for(OUTPUT_PLAY, order->options);
    Buffer query = {0};
    for (unsigned id = 0; id < OPTION_COUNT; id++) {
        if (!options.typed[id]) continue;
        buffer_printf(&query, "%c%s=", query.size ? '&' : '?', OPTIONS[id].name);
        percent_append_encoded(&query, options.typed[id]);
    }
    buffer_append(&query, "", 1);
    Arena arena = {0};
    append_head(out, TITLE, "'self'");
    append_element(out, order->options, arena_printf(&arena, "./%s%s", order->link, query.data),
                   arena_printf(&arena, "./%s.gif%s", order->link, query.data), TITLE);
    buffer_printf(out, "</scrolld-player>\n<script src=\"../player.js\"></script>\n");
    arena_free(&arena);
    buffer_free(&query);
    return true;
}

/* A page with its files inside it, or beside it in an archive. */
typedef struct {
    RenderOrder order;
    Zip zip; /* its `out` is NULL for one file */
    Buffer *page;
    Arena arena;
} Site;

static bool add_file(Site *site, const char *name, Span bytes, Job *job) {
    if (site->zip.out) {
        zip_add(&site->zip, name, bytes, false);
        return answer_fits(site->zip.out->size, job);
    }
    if (!job_affords(job, 2, bytes.size)) return false;
    buffer_printf(site->page, "<script type=\"application/gzip\" data-file=\"%s\">", name);
    append_base64(site->page, bytes);
    buffer_printf(site->page, "</script>\n");
    return answer_fits(site->page->size, job);
}

/* The caller frees `bytes`. */
static bool render_part(const Site *site, OutputId output, Buffer *bytes, Job *job) {
    const RenderOptions options = options_for(output, site->order.options);
    RenderOrder order = site->order;
    order.output = &OUTPUTS[output];
    order.options = &options;
    Rendering rendering = {0};
    const bool rendered = render(&order, &rendering, job);
    *bytes = rendering.bytes;
    return rendered;
}

static bool add_slider_file(void *context, size_t number, Span bytes, Job *job) {
    Site *site = context;
    return add_file(site, arena_printf(&site->arena, "effect.%zu.play", number), bytes, job);
}

static void begin_page(Site *site, const char *title, Span still) {
    Buffer picture = {0}, hash = {0};
    if (site->zip.out) {
        buffer_printf(&picture, STILL_FILE);
        zip_add(&site->zip, STILL_FILE, still, false);
        zip_add(&site->zip, "player.js", player_script(), true);
    } else {
        buffer_printf(&picture, "data:image/png;base64,");
        append_base64(&picture, still);
        buffer_append(&picture, "", 1);
        struct sha256_ctx sha;
        uint8_t digest[SHA256_DIGEST_SIZE];
        sha256_init(&sha);
        sha256_update(&sha, player_script().size, player_script().data);
        sha256_digest(&sha, sizeof digest, digest);
        buffer_printf(&hash, "'sha256-");
        append_base64(&hash, (Span){digest, sizeof digest});
        buffer_printf(&hash, "'");
    }
    append_head(site->page, title, (const char *)hash.data);
    append_element(site->page, site->order.options, PLAY_FILE, (const char *)picture.data, title);
    buffer_free(&picture);
    buffer_free(&hash);
}

static void end_page(Site *site) {
    const char *script = site->zip.out ? "" : (const char *)player_script().data;
    buffer_printf(site->page, "</scrolld-player>\n<script%s>%s</script>\n",
                  site->zip.out ? " src=\"player.js\"" : "", script);
    if (site->zip.out) zip_add(&site->zip, "index.html", buffer_span(site->page), true);
}

bool write_standalone_player(const RenderOrder *order, const Scene *scene, Buffer *out, Job *job) {
    enum { ART_CACHE_BYTES = 64 << 20 };
    bool has_sliders = false;
    if (!check_controls(order->options, &has_sliders, job)) return false;
    const bool is_folder = order->output == &OUTPUTS[OUTPUT_SITE];
    Buffer index = {0}, file = {0}, still = {0};
    Site site = {*order, {.out = is_folder ? out : NULL}, is_folder ? &index : out};
    if (!order->art_cache) site.order.art_cache = art_cache_new(ART_CACHE_BYTES);

    Stops stops = {0};
    const size_t warning_count = job->warning_count;
    bool good =
        render_part(&site, OUTPUT_PLAY, &file, job) && render_part(&site, OUTPUT_PNG, &still, job);
    /* Making the scene has given a spec's warnings already. */
    if (scene) job->warning_count = warning_count;
    if (good && scene && has_sliders) stops = stops_for_scene(scene, file.size);
    if (stops.count) {
        file.size = 0;
        good = play_file_of_scene(scene, &stops, (ColorRamp)order->options->values[OPTION_COLORS],
                                  &file, job);
    }
    const char *title = scene ? scene_facts(scene)->spec->title : "A Mega Drive ROM";
    if (good) begin_page(&site, title ? title : "A scroll effect", buffer_span(&still));
    good = good && add_file(&site, PLAY_FILE, buffer_span(&file), job) &&
           (!stops.count || play_slider_files(&site.order, &stops, add_slider_file, &site, job));
    if (good) end_page(&site);

    if (is_folder) zip_finish(&site.zip);
    if (!order->art_cache) art_cache_free(site.order.art_cache);
    buffer_free(&index);
    buffer_free(&file);
    buffer_free(&still);
    arena_free(&site.arena);
    return good;
}
