#include "api/render/options.h"

#include "renderer/encode/encode.h"
#include "renderer/encode/table.h"
#include "renderer/figure/plot.h"
#include "renderer/inspect/viewer.h"
#include "support/nearest.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char *const COLORS[] = {
    [COLORS_HARDWARE] = "hardware", [COLORS_LINEAR] = "linear", NULL};
static const char *const VIEWS[] = {[VIEW_SCREEN] = "screen",
                                    [VIEW_A] = "a",
                                    [VIEW_B] = "b",
                                    [VIEW_SPRITES] = "sprites",
                                    [VIEW_PLANE_A] = "plane-a",
                                    [VIEW_PLANE_B] = "plane-b",
                                    [VIEW_TILES] = "tiles",
                                    [VIEW_PALETTES] = "palettes",
                                    NULL};
static const char *const BACKGROUNDS[] = {"backdrop", "transparent", NULL};
static const char *const OUTLINES[] = {"on", "off", NULL};
static const char *const PALETTES[] = {"auto", "0", "1", "2", "3", NULL};
static const char *const PLOTS[] = {[PLOT_NOTHING] = "off", [PLOT_X] = "x", [PLOT_Y] = "y", NULL};
static const char *const PLANES[] = {"together", "apart", NULL};
static const char *const LAYOUTS[] = {
    [LAYOUT_LINES] = "lines", [LAYOUT_A] = "a", [LAYOUT_B] = "b", NULL};
static const char *const REGIONS[] = {"ntsc", "pal", NULL};
static const char *const TABLES[] = {"used", "written", NULL};
static const char *const LIFTS[] = {
    [LIFT_NONE] = "none", [LIFT_MOTION] = "motion", [LIFT_ART] = "art", NULL};

const Option OPTIONS[OPTION_COUNT] = {
    [OPTION_START] = {"start",
                      "The first frame, or log:TEXT for where a ROM logs that line. Default: 0, or "
                      "a ROM's first picture.",
                      OPTION_IS_NUMBER, 0, INT32_MAX, NULL},
    [OPTION_FRAMES] = {"frames", "How many frames. Default: the rest of a spec, 240 of a ROM.",
                       OPTION_IS_NUMBER, 1, INT32_MAX, NULL},
    [OPTION_SET] = {"set", "Numbers for a spec's variables, such as wind:2,tide:100.",
                    .kind = OPTION_IS_TEXT},
    [OPTION_SCALE] = {"scale", "Enlarges pictures by whole pixels, 1 to 4.", OPTION_IS_NUMBER, 1, 4,
                      NULL},
    [OPTION_COLORS] = {"colors", "The console's measured colour ramp (default), or an even one.",
                       OPTION_IS_CHOICE, .choices = COLORS},
    [OPTION_VIEW] = {"view",
                     "The screen (default), one layer alone, a whole plane, tiles or palettes.",
                     OPTION_IS_CHOICE, .choices = VIEWS},
    [OPTION_BACKGROUND] = {"background",
                           "Where no layer has a pixel: the backdrop (default), or nothing.",
                           OPTION_IS_CHOICE, .choices = BACKGROUNDS},
    [OPTION_OUTLINE] = {"outline",
                        "Whether a whole plane marks what the screen shows. Default: on.",
                        OPTION_IS_CHOICE, .choices = OUTLINES},
    [OPTION_LINE] =
        {"line",
         "The screen line at which to look into the VDP. Default: 0; for a whole plane, the last.",
         OPTION_IS_NUMBER, 0, SCREEN_MAX_HEIGHT - 1, NULL},
    [OPTION_X] = {"x", "One pixel of that line. Default: all.", OPTION_IS_NUMBER, 0,
                  SCREEN_MAX_WIDTH - 1, NULL},
    [OPTION_PALETTE] = {"palette",
                        "The palette line for view=tiles. Default: as each tile is used.",
                        OPTION_IS_CHOICE, .choices = PALETTES},
    [OPTION_CROP] = {"crop",
                     "A part of the picture: left, top, width and height, such as 0,96,320,128.",
                     .kind = OPTION_IS_TEXT},
    [OPTION_PLOT] = {"plot", "Draws the scroll values along x or y beside the picture.",
                     OPTION_IS_CHOICE, .choices = PLOTS},
    [OPTION_BANDS] = {"bands",
                      "Labels lines: auto for a spec's effects, or such as 0-63:Sky,144-223:Sea.",
                      .kind = OPTION_IS_TEXT},
    [OPTION_PLANES] = {"planes", "The screen alone (default), or each layer beside it.",
                       OPTION_IS_CHOICE, .choices = PLANES},
    [OPTION_SLOW] = {"slow", "Plays this many times slower, 1 to 30.", OPTION_IS_NUMBER, 1, 30,
                     NULL},
    [OPTION_CONTROLS] = {"controls",
                         "The player's: all (default), none, or of scrub,slow,layers,sliders,pad.",
                         .kind = OPTION_IS_TEXT},
    [OPTION_LAYOUT] = {"layout", "Both planes' words (default), or one plane's packed array.",
                       OPTION_IS_CHOICE, .choices = LAYOUTS},
    [OPTION_PRESS] = {"press", "A ROM's pad 1, such as 120-300:right+a,310:start.",
                      .kind = OPTION_IS_TEXT},
    [OPTION_REGION] = {"region", "The console that runs a ROM. Default: by its header.",
                       OPTION_IS_CHOICE, .choices = REGIONS},
    [OPTION_TABLE] = {"table",
                      "A ROM's scroll values: as lines used them (default), or at the frame's end.",
                      OPTION_IS_CHOICE, .choices = TABLES},
    [OPTION_LIFT] = {"lift", "What a ROM's report explains in words. Default: none.",
                     OPTION_IS_CHOICE, .choices = LIFTS},
    [OPTION_NAME] = {"name", "The identifier in exported code. Default: the spec's name.",
                     .kind = OPTION_IS_TEXT},
};

const Option *option_named(const char *name) {
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++)
        if (strcmp(option->name, name) == 0) return option;
    return NULL;
}

static bool refuse_unknown(const char *name, Job *job) {
    Nearest nearest = {.typed = name};
    Buffer list = {0};
    for (size_t k = 0; k < OPTION_COUNT; k++) {
        nearest_consider(&nearest, OPTIONS[k].name);
        buffer_printf(&list, "%s%s", k ? ", " : "", OPTIONS[k].name);
    }
    job_record_problem(job, PROBLEM_IMPOSSIBLE, NULL,
                       "There is no option \"%.60s\".%s There are: %s.", name,
                       suggest(nearest, "\"", "\"").text, (const char *)list.data);
    buffer_free(&list);
    return false;
}

static bool read_number(const Option *option, const char *text, uint32_t *value, Job *job) {
    const unsigned long long number = strtoull(text, NULL, 10);
    if (text[strspn(text, "0123456789")] || number < option->least || number > option->most)
        return job_refuse(job, NULL,
                          "The option \"%s\" takes a whole number from %" PRIu32 " to %" PRIu32
                          "%s, not \"%.60s\".",
                          option->name, option->least, option->most,
                          option == &OPTIONS[OPTION_START] ? " or a ROM's log:TEXT" : "", text);
    *value = (uint32_t)number;
    return true;
}

static bool read_choice(const Option *option, const char *text, uint32_t *value, Job *job) {
    for (*value = 0; option->choices[*value]; ++*value)
        if (strcasecmp(option->choices[*value], text) == 0) return true;
    Buffer list = {0};
    for (const char *const *choice = option->choices; *choice; choice++)
        buffer_printf(&list, "%s%s", !list.size ? "" : choice[1] ? ", " : " or ", *choice);
    job_record_problem(job, PROBLEM_IMPOSSIBLE, NULL,
                       "The option \"%s\" takes %s, not \"%.60s\".%s", option->name,
                       (const char *)list.data, text,
                       suggest(nearest_among(text, option->choices), "\"", "\"").text);
    buffer_free(&list);
    return false;
}

const char *options_marker(const RenderOptions *options) {
    static const char PREFIX[] = "log:";
    const char *start = options->typed[OPTION_START];
    return start && strncasecmp(start, PREFIX, strlen(PREFIX)) == 0 ? start + strlen(PREFIX) : NULL;
}

bool options_set(RenderOptions *options, const char *name, const char *value, Job *job) {
    const Option *option = option_named(name);
    if (!option) return refuse_unknown(name, job);
    const size_t id = (size_t)(option - OPTIONS);
    if (options->typed[id])
        return job_refuse(job, NULL, "The option \"%s\" is given twice. Give it once.", name);
    if (!*value)
        return job_refuse(job, NULL, "The option \"%s\" needs a value. %s", name, option->help);
    options->typed[id] = value;
    const char *marker = id == OPTION_START ? options_marker(options) : NULL;
    if (marker)
        return marker[strspn(marker, " \t\r")] ||
               job_refuse(job, NULL,
                          "start=log: needs the line that the ROM logs, as in log:ready.");
    switch (option->kind) {
    case OPTION_IS_NUMBER: return read_number(option, value, &options->values[id], job);
    case OPTION_IS_CHOICE: return read_choice(option, value, &options->values[id], job);
    default: return true;
    }
}
