#include "api/render/output.h"

#include "renderer/inspect/viewer.h"
#include "support/bytes.h"
#include "support/nearest.h"

#include <string.h>
#include <strings.h>

enum {
    RUN = 1 << OPTION_START | 1 << OPTION_FRAMES | 1 << OPTION_SET | 1 << OPTION_PRESS |
          1 << OPTION_REGION,
    VIEWS = 1 << OPTION_VIEW | 1 << OPTION_BACKGROUND | 1 << OPTION_OUTLINE | 1 << OPTION_LINE |
            1 << OPTION_PALETTE,
    FIGURES = 1 << OPTION_CROP | 1 << OPTION_PLOT | 1 << OPTION_BANDS | 1 << OPTION_PLANES,
    PICTURES = RUN | VIEWS | FIGURES | 1 << OPTION_SCALE | 1 << OPTION_COLORS,
    ONE_LINE = (RUN & ~(1 << OPTION_FRAMES)) | 1 << OPTION_LINE | 1 << OPTION_COLORS,
    TABLES = RUN | 1 << OPTION_LAYOUT | 1 << OPTION_TABLE,
    PLAYED = RUN | 1 << OPTION_COLORS,
    PLAYER = PLAYED | 1 << OPTION_PLOT | 1 << OPTION_SLOW | 1 << OPTION_CONTROLS,
    LIFTED = RUN | 1 << OPTION_TABLE,
    NAMED = 1 << OPTION_NAME,
};

#define TEXT "text/plain; charset=utf-8"
#define HTML "text/html; charset=utf-8"
#define CSV "text/csv; charset=utf-8"
#define BINARY "application/octet-stream"

const Output OUTPUTS[OUTPUT_COUNT] = {
    [OUTPUT_GIF] = {"gif", "image/gif", "A looping animation at true speed",
                    .options = PICTURES | 1 << OPTION_SLOW},
    [OUTPUT_APNG] = {"apng", "image/apng", "An animation of every frame",
                     .options = PICTURES | 1 << OPTION_SLOW},
    [OUTPUT_PNG] = {"png", "image/png", "One frame", .options = PICTURES & ~(1 << OPTION_FRAMES)},
    [OUTPUT_FRAMES_ZIP] = {"frames.zip", "application/zip", "Every frame as a numbered PNG",
                           .options = PICTURES},
    [OUTPUT_HTML] = {"html", HTML, "One page that plays it, with no daemon", .options = PLAYER},
    [OUTPUT_SITE] = {"site.zip", "application/zip", "The same as a folder for a static site",
                     .options = PLAYER},
    [OUTPUT_EMBED] = {"embed", HTML, "A page for an iframe, which plays the link",
                      .options = PLAYER},
    [OUTPUT_PLAY] = {"play", "application/gzip", "What the player loads", .options = PLAYED},
    [OUTPUT_HSCROLL] = {"hscroll.bin", BINARY, "The horizontal scroll table of each frame", TABLES,
                        .tables_only = true},
    [OUTPUT_VSCROLL] = {"vscroll.bin", BINARY, "The vertical scroll table of each frame", TABLES,
                        .tables_only = true},
    [OUTPUT_HSCROLL_CSV] = {"hscroll.csv", CSV, "The horizontal scroll table as text", TABLES,
                            .tables_only = true},
    [OUTPUT_VSCROLL_CSV] = {"vscroll.csv", CSV, "The vertical scroll table as text", TABLES,
                            .tables_only = true},
    [OUTPUT_INPUTS] = {"inputs.csv", CSV, "The camera and the inputs of each frame", RUN,
                       .tables_only = true, .needs_spec = true},
    [OUTPUT_C] = {"c", TEXT, "The tables as C source", TABLES | NAMED, .tables_only = true},
    [OUTPUT_ASSEMBLER] = {"s", TEXT, "The tables as GNU assembler source", TABLES | NAMED,
                          .tables_only = true},
    [OUTPUT_LIVE] = {"live.h", TEXT, "C for a game, which follows its camera and inputs", NAMED,
                     .needs_spec = true},
    [OUTPUT_SGDK] = {"sgdk.zip", "application/zip", "A small SGDK game with the effect",
                     RUN | NAMED, .needs_spec = true},
    [OUTPUT_ROM] = {"gen", BINARY, "A ROM that plays the effect", RUN | NAMED, .needs_spec = true},
    [OUTPUT_CRC] = {"crc", TEXT, "A CRC-32 of each frame", .options = RUN | VIEWS},
    [OUTPUT_HASHES] = {"hashes.csv", CSV,
                       "Also a CRC-32 of each frame's scroll, colours, tiles and sprites",
                       .options = RUN},
    [OUTPUT_STATE] = {"state.json", "application/json",
                      "Registers, palettes and sprites at one line", .options = ONE_LINE},
    [OUTPUT_PIXELS] = {"pixels.json", "application/json", "Where each pixel of one line comes from",
                       .options = ONE_LINE | 1 << OPTION_X},
    [OUTPUT_TRACE] = {"trace.json", "application/json",
                      "Each write, transfer and interrupt, with its place in the frame",
                      .options = RUN},
    /* It takes the options of whatever render it reports on. */
    [OUTPUT_REPORT] = {"report.json", "application/json", "Warnings, modes and hardware budget",
                       .options = PICTURES | PLAYER | TABLES | NAMED | 1 << OPTION_LIFT},
    [OUTPUT_FILES] = {"files.json", "application/json", "The files that a spec uses or lacks",
                      .needs_spec = true},
    [OUTPUT_SPEC] = {"spec.json", "application/json",
                     "A ROM's motion as a spec, or a spec that shows a Tiled map",
                     .options = LIFTED},
    [OUTPUT_SPEC_ZIP] = {"spec.zip", "application/zip", "A ROM's effect as a spec, with its art",
                         LIFTED, .needs_rom = true},
};

unsigned output_uses(const Output *output, const RenderOptions *options) {
    const unsigned view = options->values[OPTION_VIEW];
    unsigned ignored = view < VIEW_PLANE_A ? 1U << OPTION_LINE : 0;
    if (view != VIEW_PLANE_A && view != VIEW_PLANE_B) ignored |= 1U << OPTION_OUTLINE;
    if (view != VIEW_TILES) ignored |= 1U << OPTION_PALETTE;
    return output->options >> OPTION_VIEW & 1 ? output->options & ~ignored : output->options;
}

static const Output *refuse_suffix(const char *suffix, Job *job) {
    Nearest nearest = {.typed = suffix};
    Buffer list = {0};
    for (size_t k = 0; k < OUTPUT_COUNT; k++) {
        /* Whoever types .zip or .bin has left out the first half. */
        const char *second_half = strchr(OUTPUTS[k].suffix, '.');
        if (second_half && strcasecmp(second_half + 1, suffix) == 0 && !nearest.name)
            nearest = (Nearest){suffix, OUTPUTS[k].suffix, .distance = 0};
        nearest_consider(&nearest, OUTPUTS[k].suffix);
        buffer_printf(&list, " .%s", OUTPUTS[k].suffix);
    }
    if (*suffix)
        job_record_problem(job, PROBLEM_NOT_FOUND, NULL,
                           "There is no output \".%.40s\".%s There are:%s", suffix,
                           suggest(nearest, "\".", "\"").text, (const char *)list.data);
    else
        job_record_problem(job, PROBLEM_NOT_FOUND, NULL,
                           "The name needs a suffix that picks the output, one of:%s",
                           (const char *)list.data);
    buffer_free(&list);
    return NULL;
}

const Output *output_with_suffix(const char *suffix, Job *job) {
    for (size_t k = 0; k < OUTPUT_COUNT; k++)
        if (strcasecmp(OUTPUTS[k].suffix, suffix) == 0) return &OUTPUTS[k];
    return refuse_suffix(suffix, job);
}

const Output *output_for_path(const char *path, Job *job) {
    const char *name = basename(path), *first_dot = strchr(name, '.');
    /* A file may be called by the suffix alone, as report.json is. */
    for (const char *end = name; end; end = strchr(end, '.')) {
        end += *end == '.';
        for (size_t k = 0; k < OUTPUT_COUNT; k++)
            if (first_dot && strcasecmp(OUTPUTS[k].suffix, end) == 0) return &OUTPUTS[k];
    }
    return refuse_suffix(first_dot ? first_dot + 1 : "", job);
}
