#include "api/render/render.h"

#include "api/file_kind.h"
#include "api/inspect/inspect.h"
#include "api/json_text.h"
#include "api/lift/lift.h"
#include "api/render/figure_options.h"
#include "api/render/play_file.h"
#include "api/render/player_pages.h"
#include "api/report/report.h"
#include "api/spec/read.h"
#include "api/tiled/proposal.h"
#include "renderer/analysis/playable.h"
#include "renderer/encode/encode.h"
#include "renderer/export/live/live.h"
#include "renderer/inspect/hashes.h"
#include "renderer/inspect/viewer.h"
#include "renderer/rom/rom.h"

#include <string.h>
#include <sys/param.h>

static OutputId output_id(const RenderOrder *order) {
    return (OutputId)(order->output - OUTPUTS);
}

static bool heeds(const RenderOrder *order, OptionId id) {
    return order->output->options >> id & 1;
}

static ColorRamp colors_of(const RenderOrder *order) {
    return (ColorRamp)order->options->values[OPTION_COLORS];
}

FrameRange render_frame_range(const RenderOrder *order) {
    const RenderOptions *options = order->options;
    const uint32_t frames = heeds(order, OPTION_FRAMES) ? options->values[OPTION_FRAMES] : 1;
    return (FrameRange){
        .has_start = options->typed[OPTION_START] != NULL,
        .start = options->values[OPTION_START],
        .frames = !frames && output_id(order) == OUTPUT_TRACE ? 1 : frames,
    };
}

static void warn_of_unused_options(const RenderOrder *order, Job *job) {
    const RenderOptions *options = order->options;
    const unsigned used = output_uses(order->output, options) | order->used_by_others;
    for (unsigned id = 0; id < OPTION_COUNT; id++) {
        const bool changes_something =
            options->values[id] != OPTIONS[id].least || OPTIONS[id].kind == OPTION_IS_TEXT;
        if (!options->typed[id] || !changes_something || used >> id & 1) continue;
        const char *view = OPTIONS[OPTION_VIEW].choices[options->values[OPTION_VIEW]];
        job_warn(job, "option-unused", "The option \"%s\" does not apply to %s%s.",
                 OPTIONS[id].name, heeds(order, id) ? "view=" : ".",
                 heeds(order, id) ? view : order->output->suffix);
    }
}

/* Releases `members`, which is NULL where making them failed. */
static bool write_report(json_t *members, Buffer *out, const Job *job) {
    if (!members) return false;
    json_t *report = json_pack("{so}", "warnings", warnings_report(job));
    json_object_update_new(report, members);
    json_text_append(out, report);
    return true;
}

static bool write_table(const RenderOrder *order, Reel *reel, ScrollTables tables,
                        Rendering *rendering, Job *job) {
    const TableLayout layout = (TableLayout)order->options->values[OPTION_LAYOUT];
    const bool as_text = output_id(order) >= OUTPUT_HSCROLL_CSV;
    if (!(as_text ? encode_table_csv : encode_tables)(reel, layout, &tables, job)) return false;
    rendering->hscroll_mode = HSCROLL_MODE_NAMES[tables.hscroll_mode];
    rendering->vscroll_mode = VSCROLL_MODE_NAMES[tables.vscroll_mode];
    return true;
}

/* The outputs that a spec and a ROM have in common. */
static bool write_reel(const RenderOrder *order, Reel *reel, ExportLabel label,
                       Rendering *rendering, Job *job) {
    const uint32_t *values = order->options->values;
    const PictureStyle style = {MAX(values[OPTION_SCALE], 1), colors_of(order),
                                values[OPTION_BACKGROUND], values[OPTION_SLOW]};
    const Place place = {values[OPTION_LINE], order->options->typed[OPTION_X] != NULL,
                         values[OPTION_X], style.colors};
    const TableLayout layout = (TableLayout)values[OPTION_LAYOUT];
    Buffer *out = &rendering->bytes;
    switch (output_id(order)) {
    case OUTPUT_GIF: return encode_gif(reel, style, out, job);
    case OUTPUT_APNG: return encode_apng(reel, style, out, job);
    case OUTPUT_PNG: return encode_png(reel, style, out, job);
    case OUTPUT_FRAMES_ZIP: return encode_frames_zip(reel, style, out, job);
    case OUTPUT_HSCROLL:
    case OUTPUT_HSCROLL_CSV:
        return write_table(order, reel, (ScrollTables){.hscroll = out}, rendering, job);
    case OUTPUT_VSCROLL:
    case OUTPUT_VSCROLL_CSV:
        return write_table(order, reel, (ScrollTables){.vscroll = out}, rendering, job);
    case OUTPUT_C: return export_source(reel, LANGUAGE_C, layout, label, out, job);
    case OUTPUT_ASSEMBLER: return export_source(reel, LANGUAGE_ASSEMBLER, layout, label, out, job);
    case OUTPUT_HASHES: return encode_hashes(reel, out, job);
    case OUTPUT_STATE: return write_report(inspect_state(reel, place, job), out, job);
    case OUTPUT_PIXELS: return write_report(inspect_pixels(reel, place, job), out, job);
    default: return encode_crc(reel, out, job);
    }
}

static ViewerOptions viewer_options(const RenderOrder *order) {
    const uint32_t *values = order->options->values;
    if (!heeds(order, OPTION_VIEW) || output_id(order) == OUTPUT_REPORT) return (ViewerOptions){0};
    return (ViewerOptions){
        .view = values[OPTION_VIEW],
        .has_line = order->options->typed[OPTION_LINE] != NULL,
        .line = values[OPTION_LINE],
        .has_palette = values[OPTION_PALETTE] > 0,
        .palette = MAX(values[OPTION_PALETTE], 1) - 1,
        .transparent = values[OPTION_BACKGROUND],
        .no_outline = values[OPTION_OUTLINE],
    };
}

static Reel *open_reel(const RenderOrder *order, const ReelSource *source, Job *job) {
    return open_view(source, viewer_options(order),
                     heeds(order, OPTION_CROP) ? order->options : NULL, job);
}

static bool write_scene(const RenderOrder *order, const Scene *scene, const SceneOptions *options,
                        Rendering *rendering, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    rendering->hscroll_mode = HSCROLL_MODE_NAMES[facts->hscroll_mode];
    rendering->vscroll_mode = VSCROLL_MODE_NAMES[facts->vscroll_mode];
    if (facts->art) {
        rendering->art_pixels = facts->art->pixels;
        rendering->changed_art_pixels = facts->art->changed_pixels;
    }
    const char *name = order->options->typed[OPTION_NAME];
    const ExportLabel label = {name ? name : facts->spec->name, facts->spec->title};
    switch (output_id(order)) {
    case OUTPUT_LIVE: return export_live(scene, label, &rendering->bytes, &(LiveCost){0}, job);
    case OUTPUT_SGDK: return export_sgdk_project(scene, label, &rendering->bytes, job);
    case OUTPUT_ROM: return export_rom(scene, label, &rendering->bytes, job);
    case OUTPUT_HTML:
    case OUTPUT_EMBED:
    case OUTPUT_SITE:
        return write_standalone_player(order, scene, &rendering->bytes, job) &&
               warn_if_unplayable(scene, options, job);
    case OUTPUT_PLAY:
        return play_file_of_scene(scene, NULL, colors_of(order), &rendering->bytes, job) &&
               warn_if_unplayable(scene, options, job);
    case OUTPUT_REPORT: return write_report(scene_report(scene, job), &rendering->bytes, job);
    case OUTPUT_INPUTS: return write_inputs(scene, &rendering->bytes, job);
    case OUTPUT_TRACE:
        return warn_if_unplayable(scene, options, job) &&
               write_scene_trace(scene, &rendering->bytes, job);
    default: break;
    }
    PlayCheck *check = play_check_start(scene, options, job);
    Reel *reel =
        open_reel(order, &(ReelSource){scene, .listener = play_check_listener(check)}, job);
    const bool written = reel && write_reel(order, reel, label, rendering, job);
    if (reel) reel->close(reel);
    return play_check_finish(check, written, job);
}

static bool check_spec_options(const RenderOptions *options, Job *job) {
    if (options_marker(options))
        return job_refuse(job, NULL,
                          "start=log: is for a ROM, and this is a spec, which logs nothing. Give "
                          "the frame's number instead.");
    if (options->typed[OPTION_PRESS])
        return job_refuse(job, NULL,
                          "The option \"press\" is for a ROM, and this is a spec, which reads no "
                          "pad. Move the camera with keyframes instead.");
    if (options->typed[OPTION_REGION])
        return job_refuse(job, NULL,
                          "The option \"region\" is for a ROM, and this is a spec. Give it "
                          "\"screen\": {\"region\": \"%s\"} instead.",
                          OPTIONS[OPTION_REGION].choices[options->values[OPTION_REGION]]);
    return true;
}

/* A spec that was made for a map has had all the warnings that reading it could give. */
static bool render_spec(const RenderOrder *order, bool for_map, Rendering *rendering, Job *job) {
    if (order->output->needs_rom)
        return job_refuse(job, NULL,
                          "A .%s is lifted out of a ROM, and this is a spec already. To keep it "
                          "together with its files, zip them.",
                          order->output->suffix);
    if (output_id(order) == OUTPUT_FILES)
        return write_report(files_report(order->input, order->files, job), &rendering->bytes, job);
    const SceneOptions options = {render_frame_range(order), order->output->tables_only,
                                  order->art_cache};
    Arena arena = {0};
    const size_t warning_count = job->warning_count;
    const Spec *spec = spec_read_setting(order->input, order->options->typed[OPTION_SET],
                                         order->files, &arena, job);
    if (for_map) job->warning_count = warning_count;
    if (output_id(order) == OUTPUT_SPEC) {
        const Span text = span_without_byte_order_mark(order->input);
        if (spec) buffer_append(&rendering->bytes, text.data, text.size);
        arena_free(&arena);
        return spec != NULL;
    }
    Scene *scene =
        spec && check_spec_options(order->options, job) ? scene_compile(spec, &options, job) : NULL;
    const bool written = scene && write_scene(order, scene, &options, rendering, job);
    if (scene) scene_free(scene);
    arena_free(&arena);
    return written;
}

/* The order's files, and its input under a name. */
typedef struct {
    FileSource source;
    const RenderOrder *order;
    const char *name;
} FilesWithInput;

static bool fetch_with_input(const FileSource *source, const char *name, const char *pointer,
                             Arena *arena, Span *bytes, Job *job) {
    const FilesWithInput *files = (const FilesWithInput *)source;
    Asset asset = {files->order->input};
    const bool found = strcmp(name, files->name) == 0 ||
                       files_fetch(files->order->files, name, pointer, arena, &asset, job);
    *bytes = asset.bytes;
    return found;
}

static bool render_map(const RenderOrder *order, Rendering *rendering, Job *job) {
    const bool is_json = span_starts_with(span_without_byte_order_mark(order->input), "{");
    json_t *name = json_text_string(order->input_name ? order->input_name
                                    : is_json         ? "map.tmj"
                                                      : "map.tmx");
    const FilesWithInput files = {{fetch_with_input}, order, json_string_value(name)};
    Buffer spec = {0};
    /* A list of its files is most wanted while some are missing. */
    if (output_id(order) == OUTPUT_FILES)
        json_text_append(&spec,
                         json_pack("{s{s{s{sO}}}}", "planes", "a", "tilemap", "tiled", name));
    bool written = spec.size || tiled_propose_spec(files.name, &files.source, &spec, job);
    RenderOrder of_spec = *order;
    of_spec.input = buffer_span(&spec);
    of_spec.files = &files.source;
    written = written && render_spec(&of_spec, true, rendering, job);
    buffer_free(&spec);
    json_decref(name);
    return written;
}

static json_t *explained_report(const RenderOrder *order, const RomOptions *options, Job *job) {
    json_t *report = rom_report(order->input, *options, job);
    const LiftChoice choice = (LiftChoice)order->options->values[OPTION_LIFT];
    if (!report || choice == LIFT_NONE) return report;
    if (json_object_set_new(report, "lift",
                            lift_report(order->input, options, choice == LIFT_ART, job)) == 0)
        return report;
    json_decref(report);
    return NULL;
}

static bool render_rom(const RenderOrder *order, Rendering *rendering, Job *job) {
    if (order->output->needs_spec)
        return rom_check(order->input, job) &&
               job_refuse(job, NULL,
                          "A .%s is made from a spec, and this is a ROM already. Its scroll "
                          "tables are to be had as .hscroll.bin, .vscroll.bin, .c or .s.",
                          order->output->suffix);
    const RenderOptions *given = order->options;
    if (given->typed[OPTION_SET])
        return rom_check(order->input, job) &&
               job_refuse(job, NULL,
                          "The option \"set\" is for a spec's variables, and this is a ROM. Steer "
                          "it with \"press\" instead.");
    const RomOptions options = {
        .range = render_frame_range(order),
        .region = given->typed[OPTION_REGION]
                      ? (RegionChoice)(REGION_NTSC + given->values[OPTION_REGION])
                      : REGION_FROM_HEADER,
        .press = given->typed[OPTION_PRESS],
        .written_tables = given->values[OPTION_TABLE],
        .marker = options_marker(given),
        .symbols = order->symbols,
        .snapshots = order->snapshots,
    };
    if (output_id(order) == OUTPUT_REPORT)
        return write_report(explained_report(order, &options, job), &rendering->bytes, job);
    if (output_id(order) == OUTPUT_SPEC)
        return lift_motion(order->input, &options, &rendering->bytes, job);
    if (output_id(order) == OUTPUT_SPEC_ZIP)
        return lift_work(order->input, &options, &rendering->bytes, job);
    if (output_id(order) == OUTPUT_TRACE)
        return write_rom_trace(order->input, options, &rendering->bytes, job);
    if (output_id(order) == OUTPUT_PLAY)
        return play_file_of_rom(order->input, options, colors_of(order), &rendering->bytes, job);
    if (heeds(order, OPTION_CONTROLS))
        return write_standalone_player(order, NULL, &rendering->bytes, job);
    Reel *reel = open_reel(order, &(ReelSource){NULL, order->input, options}, job);
    if (!reel) return false;
    const ExportLabel label = {.name = given->typed[OPTION_NAME]};
    const bool written = write_reel(order, reel, label, rendering, job);
    reel->close(reel);
    return written;
}

bool render(const RenderOrder *order, Rendering *rendering, Job *job) {
    if (!order->input.size)
        return job_fail(job, PROBLEM_UNREADABLE, NULL,
                        "The input is empty. It should be a JSON spec or a Mega Drive ROM.");
    warn_of_unused_options(order, job);
    if (output_id(order) == OUTPUT_EMBED && order->link)
        return write_iframe_page(order, &rendering->bytes, job);
    const bool is_map = file_kind(order->input) == FILE_MAP;
    const bool written = is_map                       ? render_map(order, rendering, job)
                         : file_is_text(order->input) ? render_spec(order, false, rendering, job)
                                                      : render_rom(order, rendering, job);
    if (written && rendering->bytes.size > job->limits->answer_bytes)
        return job_refuse(job, NULL, "The answer would be %zu bytes, and the limit is %zu.",
                          rendering->bytes.size, job->limits->answer_bytes);
    return written && (!job_memory(job)->exceeded || job_continues(job));
}
