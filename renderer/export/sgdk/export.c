#include "renderer/export/sgdk/project.h"

#include "renderer/encode/encode.h"
#include "renderer/export/label.h"
#include "renderer/export/sgdk_names.h"
#include "support/embedded.h"
#include "vdpmodel/vdp/registers.h"

#include <stdio.h>
#include <string.h>

enum { SGDK_OWN_BYTES = 64 << 10 /* the library and its resources */ };

static void set_up_screen(Project *project, const SceneFacts *facts) {
    const ScreenSpec *screen = &facts->spec->screen;
    if (screen->width != SCREEN_MAX_WIDTH)
        project_write(project, "screen_setup", "    VDP_setScreenWidth256();\n");
    if (screen->height == SCREEN_MAX_HEIGHT)
        project_write(project, "screen_setup", "    VDP_setScreenHeight240();\n");
    if (screen->shadow_highlight)
        project_write(project, "screen_setup", "    VDP_setHilightShadow(TRUE);\n");
    for (Axis axis = 0; axis < AXES; axis++) {
        const unsigned edge = facts->setup->registers[REG_WINDOW_X + axis];
        if (edge)
            project_write(project, "screen_setup", "    VDP_setWindow%cPos(%s, %u);\n", "HV"[axis],
                          edge & WINDOW_FAR_SIDE ? "TRUE" : "FALSE", edge % WINDOW_FAR_SIDE);
    }
}

/* In lines that a plain editor shows whole. */
static void write_paragraph(Buffer *out, const char *indent, const char *text) {
    enum { WIDTH = 92 };
    while (*text) {
        size_t length = strnlen(text, WIDTH);
        const char *gap = text[length] ? memrchr(text, ' ', length) : NULL;
        if (gap) length = (size_t)(gap - text);
        buffer_printf(out, "%s%.*s\n", indent, (int)length, text);
        text += length + (gap != NULL);
    }
}

static void set_fields(Project *project, const Game *game) {
    const ScreenSpec *screen = &game->facts->spec->screen;
    const ExportLabel label = game->label;
    if (label.title || label.name)
        label_append_title(field(&project->fields, "title"),
                           label.title ? label.title : label.name);
    else
        project_write(project, "title", "A scroll effect");
    project_write(project, "frames", "%u", game->facts->count);
    project_write(project, "height", "%d", screen->height);
    project_write(project, "color_point", "0x%02X", color_point(screen));
    field_set_flag(&project->fields, "pal", screen->region == TV_PAL);
    field_set_flag(&project->fields, "all_recorded", game->all_recorded);
    for (const RecordedPart *part = game->recorded.items;
         part < game->recorded.items + game->recorded.count; part++) {
        if (*part->pointer) project_write(project, "recorded", "    %s\n", part->pointer);
        write_paragraph(field(&project->fields, "recorded"), *part->pointer ? "        " : "    ",
                        part->reason);
    }
    set_up_screen(project, game->facts);
}

static void add_build_files(Project *project) {
    /* Where SGDK 2.11, and then later versions, keep what main.c depends on. */
    static const char *const DEPENDENCY_FILES[] = {"out/src/main.d", "out/release/_deps/src/main.d",
                                                   "out/debug/_deps/src/main.d"};
    for (size_t k = 0; k < COUNT_OF(DEPENDENCY_FILES); k++)
        project_add_text(project, DEPENDENCY_FILES[k], "rebuild.d");
    /* For NTSC too, or a project unzipped over a PAL one would keep that region. */
    project_add_text(project, "src/boot/rom_head.c", "rom_head.c");
    project_add_text(project, "src/rom_header.c", "rom_header.c");
    project_add_text(project, "Makefile", "Makefile");
    project_add_text(project, "README.txt", "README.txt");
}

static bool add_files(Project *project, const Game *game, Job *job) {
    set_fields(project, game);
    if (game->all_recorded ? !project_add_player(project, game->scene, job)
                           : !project_add_game(project, game, job))
        return false;
    zip_add(&project->zip, "res/resources.res", buffer_span(field(&project->fields, "resources")),
            true);
    add_build_files(project);
    if (game->all_recorded)
        job_warn(job, "project-recorded",
                 "The project plays a recording, which takes the whole 68000. %s",
                 game->recorded.items[0].reason);
    return project->rom_bytes <= ROM_MAX_BYTES ||
           job_refuse(job, NULL,
                      "With SGDK's own code, the ROM would take about %zu bytes, and a cartridge "
                      "holds 4 MiB. Ask for fewer frames.",
                      project->rom_bytes);
}

bool export_sgdk_project(const Scene *scene, ExportLabel label, Buffer *out, Job *job) {
    Game game;
    Project project = {.zip = {.out = out}, .rom_bytes = SGDK_OWN_BYTES};
    const bool made = game_plan(&game, scene, label, job) && add_files(&project, &game, job);
    zip_finish(&project.zip);
    fields_free(&project.fields);
    game_free(&game);
    return made && answer_fits(out->size, job);
}
