#include "api/report/report.h"

#include "api/json_text.h"
#include "renderer/analysis/glitches.h"
#include "renderer/encode/table.h"
#include "renderer/export/cartridge/cartridge.h"
#include "renderer/export/live/live.h"
#include "renderer/export/sgdk/game.h"
#include "renderer/motion/drivers.h"
#include "renderer/scene/animated_tiles.h"
#include "renderer/scene/vram.h"

enum { PALETTE_LINES = 4, LINE_ENTRIES = 16, SPRITE_BYTES = 8 };

static uint32_t line_colors(const Art *art, unsigned line) {
    return (uint32_t)__builtin_popcountll(art->used >> line * LINE_ENTRIES & 0xFFFE);
}

/* As a spec would name it: each channel's top three bits are its level. */
static json_t *color_text(Color color) {
    unsigned rgb = 0;
    for (unsigned channel = 0; channel < 3; channel++)
        rgb = rgb << 8 | color_level(color, channel) * 255 / 7;
    return json_sprintf("#%06x", rgb);
}

static json_t *art_report(const SceneFacts *facts) {
    const Art *art = facts->art;
    const int32_t *rows = facts->motion->art_rows;
    json_t *palette = json_array(), *counts = json_array();
    for (unsigned line = 0; line < PALETTE_LINES; line++) {
        json_t *colors = json_array();
        for (unsigned k = line * LINE_ENTRIES; k < (line + 1) * LINE_ENTRIES; k++)
            json_array_append_new(colors,
                                  art->used >> k & 1 ? color_text(art->palette[k]) : json_null());
        json_array_append_new(palette, colors);
        json_array_append_new(counts, json_integer(line_colors(art, line)));
    }
    return json_pack("{so so sI sI sI s{si si}}", "palette", palette, "colors", counts, "tiles",
                     (json_int_t)art->pool.count, "pixels", (json_int_t)art->pixels,
                     "changed_pixels", (json_int_t)art->changed_pixels, "rows", "a", rows[PLANE_A],
                     "b", rows[PLANE_B]);
}

/* Keeps the map in order of address. */
static void add_area(json_t *map, const char *name, int address, int bytes) {
    if (!bytes) return;
    size_t at = json_array_size(map);
    while (at &&
           json_integer_value(json_object_get(json_array_get(map, at - 1), "address")) > address)
        at--;
    json_array_insert_new(
        map, at, json_pack("{ss si si}", "name", name, "address", address, "bytes", bytes));
}

static json_t *vram_report(const SceneFacts *facts) {
    const VramMap *vram = &facts->vram;
    const ScreenSpec *screen = &facts->spec->screen;
    const int plane_tiles = vram->fixed_tiles - vram->sprite_tiles;
    const int plane_bytes = 2 * vram->plane_columns * vram->plane_rows;
    const int window_cells =
        vram->has_window ? (int)window_columns(screen) * screen->height / 8 : 0;
    json_t *map = json_array();
    const int animated = (int)(facts->art->pool.count - facts->art->still_tiles);
    const int first_still = animated ? FIRST_ANIMATED_SLOT + animated : 0;
    add_area(map, "animated tiles", FIRST_ANIMATED_SLOT * TILE_BYTES, animated * TILE_BYTES);
    add_area(map, "tiles", first_still * TILE_BYTES, (plane_tiles - first_still) * TILE_BYTES);
    add_area(map, "sprite tiles", plane_tiles * TILE_BYTES, vram->sprite_tiles * TILE_BYTES);
    for (unsigned first = vram->fixed_tiles, end; facts->streams_tiles && first < TILE_SLOTS;
         first = end + 1) {
        for (end = first; end < TILE_SLOTS && vram_slot_is_free(vram, end);) end++;
        add_area(map, "streamed tiles", (int)first * TILE_BYTES, (int)(end - first) * TILE_BYTES);
    }
    add_area(map, "plane a", vram->planes[PLANE_A], plane_bytes);
    add_area(map, "plane b", vram->planes[PLANE_B], plane_bytes);
    add_area(map, "window", vram->planes[PLANE_WINDOW], 2 * window_cells);
    add_area(map, "hscroll", vram->hscroll, 4 * screen->height);
    add_area(map, "sprites", vram->sprites, screen->width / 4 * SPRITE_BYTES);
    return json_pack("{so s{si si} s{sb sb sb sb}}", "map", map, "plane", "columns",
                     vram->plane_columns, "rows", vram->plane_rows, "streams", "a",
                     facts->streams_cells[PLANE_A], "b", facts->streams_cells[PLANE_B], "tiles",
                     facts->streams_tiles, "sprites", facts->uploads_sprites);
}

static json_t *add_peak(json_t *budget, const char *key, Peak peak, const char *label,
                        const char *unit) {
    json_t *item = json_pack("{sI sI ss ss}", "used", (json_int_t)peak.used, "limit",
                             (json_int_t)peak.limit, "label", label, "unit", unit);
    if (peak.frame != NOWHERE) json_object_set_new(item, "frame", json_integer(peak.frame));
    if (peak.line != NOWHERE) json_object_set_new(item, "line", json_integer(peak.line));
    json_object_set_new(budget, key, item);
    return item;
}

static json_t *budget_report(const Budget *budget, const Glitches *glitches) {
    Peak colors = peak_within(LINE_ENTRIES - 1);
    for (unsigned line = 0; line < PALETTE_LINES; line++)
        if (line_colors(budget->facts->art, line) > colors.used)
            colors.used = line_colors(budget->facts->art, line);

    json_t *out = json_object();
    add_peak(out, "tiles", budget->tiles, "Tiles in VRAM", "tiles");
    add_peak(out, "colors_per_line", colors, "Colours per palette line", "colours");
    json_t *dma = add_peak(out, "dma_bytes", budget->dma_bytes, "DMA in the worst frame", "bytes");
    json_object_set_new(dma, "transfers", json_integer(budget->heaviest.transfers));
    add_peak(out, "interrupts_per_frame", budget->interrupts, "Interrupts per frame", "interrupts");
    add_peak(out, "words_per_interrupt", budget->interrupt_words, "Words per interrupt", "words");
    add_peak(out, "colors_per_interrupt", budget->line_colors, "Colours per interrupt", "colours");
    add_peak(out, "sprites_per_line", glitches->sprites, "Sprites per line", "sprites");
    add_peak(out, "sprite_pixels_per_line", glitches->sprite_pixels, "Sprite pixels per line",
             "pixels");
    add_peak(out, "rom_bytes", budget->rom_bytes, "ROM size", "bytes");
    return out;
}

static bool drivers_on(const SceneFacts *facts, uint32_t frame, Scope *time, double *values,
                       Job *job) {
    const uint32_t key_time = facts->spec->frames == FRAMES_LOOP ? frame % facts->length : frame;
    *time = (Scope){.t = frame, .key_time = key_time, .count = 1, .kind = SPAN_OF_NOTHING};
    return drivers_at(facts->spec, time, values, job);
}

/* Gives how many there are, and their places among the variables in the order written. */
static size_t find_inputs(const Spec *spec, size_t places[VARIABLES_MAX]) {
    size_t count = 0;
    for (uint32_t written = 0; written < spec->variables.count; written++)
        for (size_t k = 0; k < spec->variables.count; k++)
            if (spec->variables.items[k].is_input && spec->variables.items[k].written == written)
                places[count++] = k;
    return count;
}

/* Each with its value on the first frame asked for. */
static json_t *inputs_report(const SceneFacts *facts, Job *job) {
    Scope time;
    double values[VARIABLES_MAX];
    if (!drivers_on(facts, facts->first, &time, values, job)) return NULL;
    size_t places[VARIABLES_MAX];
    const size_t count = find_inputs(facts->spec, places);
    json_t *inputs = json_array();
    for (size_t k = 0; k < count; k++) {
        const Variable *input = &facts->spec->variables.items[places[k]];
        json_array_append_new(
            inputs, json_pack("{ss sf sf sf sf sb ss*}", "name", input->name, "min", input->min,
                              "max", input->max, "step", input->step, "value", values[places[k]],
                              "animated", (value_uses(&input->value) & (USES_T | USES_CAMERA)) != 0,
                              "description", input->description));
    }
    return inputs;
}

bool write_inputs(const Scene *scene, Buffer *out, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    size_t places[VARIABLES_MAX];
    const size_t count = find_inputs(facts->spec, places);
    buffer_printf(out, "frame,cam_x,cam_y");
    for (size_t k = 0; k < count; k++)
        buffer_printf(out, ",%s", facts->spec->variables.items[places[k]].name);
    for (uint32_t frame = facts->first; frame < facts->first + facts->count; frame++) {
        Scope time;
        double values[VARIABLES_MAX];
        if (!job_continues(job) || !drivers_on(facts, frame, &time, values, job)) return false;
        /* Adding 0 turns -0 into 0. */
        buffer_printf(out, "\n%u,%.12g,%.12g", frame, time.camera[AXIS_X] + 0.0,
                      time.camera[AXIS_Y] + 0.0);
        for (size_t k = 0; k < count; k++) buffer_printf(out, ",%.12g", values[places[k]] + 0.0);
    }
    buffer_printf(out, "\n");
    return true;
}

json_t *warnings_report(const Job *job) {
    json_t *warnings = json_array();
    for (size_t k = 0; k < job->warning_count; k++)
        json_array_append_new(warnings,
                              json_pack("{ss so}", "code", job->warnings[k].code, "detail",
                                        json_text_string(job->warnings[k].detail)));
    return warnings;
}

/* A spec that cannot be live still has a report, which says why. */
static json_t *live_report(const Scene *scene, Job *job) {
    LiveCost cost;
    if (!export_live(scene, (ExportLabel){0}, NULL, &cost, job)) {
        if (!job_continues(job)) return NULL;
        json_t *refusal = json_pack("{so so}", "refused", json_text_string(job->problem.detail),
                                    "pointer", json_text_string(job->problem.pointer));
        job->problem = (Problem){0};
        return refusal;
    }
    const double cycles = (double)cost.step_cycles + cost.send_cycles + cost.interrupt_cycles;
    return json_pack("{sf sf sI sI sI sI sI sI}", "cpu_percent",
                     round(1000 * cycles / cost.frame_cycles) / 10, "blank_lines",
                     round(10.0 * cost.send_cycles / LIVE_LINE_CYCLES) / 10, "blank_lines_limit",
                     (json_int_t)(cost.blank_cycles / LIVE_LINE_CYCLES), "step_cycles",
                     (json_int_t)cost.step_cycles, "send_cycles", (json_int_t)cost.send_cycles,
                     "interrupt_cycles", (json_int_t)cost.interrupt_cycles, "rom_bytes",
                     (json_int_t)cost.rom_bytes, "ram_bytes", (json_int_t)cost.ram_bytes);
}

/* What the SGDK project plays from a recording, and why. */
static json_t *project_report(const Scene *scene, Job *job) {
    Game game;
    json_t *report = NULL;
    if (game_plan(&game, scene, (ExportLabel){0}, job)) {
        json_t *parts = json_array();
        for (size_t k = 0; k < game.recorded.count; k++)
            json_array_append_new(
                parts,
                json_pack("{so so}", "pointer", json_text_string(game.recorded.items[k].pointer),
                          "reason", json_text_string(game.recorded.items[k].reason)));
        report = json_pack("{sf so}", "cpu_percent",
                           game.all_recorded ? 100 : game_cpu_percent(&game), "recorded", parts);
    }
    game_free(&game);
    return report;
}

json_t *scene_report(const Scene *scene, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    const ScreenSpec *screen = &facts->spec->screen;
    Glitches glitches = glitches_new();
    Budget budget;
    if (!cartridge_measure(scene, &glitches.observer, &budget, job)) return NULL;
    budget_warn(&budget, job);
    glitches_warn(&glitches, job);
    return json_pack("{ss ss sI sI sI s{si si} s{ss ss} so so so so so so}", "source", "spec",
                     "region", screen->region == TV_PAL ? "pal" : "ntsc", "start",
                     (json_int_t)facts->first, "frames", (json_int_t)facts->count, "length",
                     (json_int_t)facts->length, "screen", "width", screen->width, "height",
                     screen->height, "modes", "hscroll", HSCROLL_MODE_NAMES[facts->hscroll_mode],
                     "vscroll", VSCROLL_MODE_NAMES[facts->vscroll_mode], "inputs",
                     inputs_report(facts, job), "art", art_report(facts), "vram",
                     vram_report(facts), "budget", budget_report(&budget, &glitches), "live",
                     live_report(scene, job), "project", project_report(scene, job));
}
