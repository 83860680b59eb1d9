#include "renderer/export/sgdk/project.h"

#include "renderer/encode/encode.h"
#include "renderer/export/cartridge/recording.h"
#include "renderer/export/label.h"
#include "renderer/export/sgdk/pictures.h"
#include "renderer/export/sgdk/plan.h"
#include "renderer/export/sgdk_names.h"
#include "renderer/scene/palette.h"
#include "renderer/scene/vram.h"
#include "support/embedded.h"
#include "support/memory.h"
#include "vdpmodel/vdp/registers.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    SGDK_OWN_BYTES = 64 << 10, /* the library and its resources */
    DEFAULT_QUEUE_SIZE = 80,
    BACKDROP_REGISTER = 7,
};

void project_add_binary(Project *project, const char *name, Span bytes, size_t alignment) {
    char path[64];
    snprintf(path, sizeof path, "res/%s.bin", name);
    zip_add(&project->zip, path, bytes, true);
    buffer_printf(field(&project->fields, "resources"), "BIN %s \"%s.bin\" %zu\n", name, name,
                  alignment);
    project->rom_bytes += bytes.size + alignment;
}

static void add_text(Project *project, const char *path, const char *template) {
    Buffer text = {0};
    char name[64];
    snprintf(name, sizeof name, "sgdk/%s", template);
    template_fill(name, &project->fields, &text);
    zip_add(&project->zip, path, buffer_span(&text), true);
    buffer_free(&text);
}

static void add_screen_setup(Buffer *code, const SceneFacts *facts) {
    const ScreenSpec *screen = &facts->spec->screen;
    const VramMap *vram = &facts->vram;
    const uint8_t *registers = facts->setup->registers;
    if (screen->width != SCREEN_MAX_WIDTH) buffer_printf(code, "    VDP_setScreenWidth256();\n");
    if (screen->height == SCREEN_MAX_HEIGHT) buffer_printf(code, "    VDP_setScreenHeight240();\n");
    if (screen->shadow_highlight) buffer_printf(code, "    VDP_setHilightShadow(TRUE);\n");
    if (registers[BACKDROP_REGISTER])
        buffer_printf(code, "    VDP_setBackgroundColor(%u);\n", registers[BACKDROP_REGISTER]);
    buffer_printf(code,
                  "    VDP_setScrollingMode(%s, %s);\n"
                  "    VDP_setPlaneSize(%u, %u, FALSE);\n"
                  "    VDP_setBGAAddress(0x%04X);\n"
                  "    VDP_setBGBAddress(0x%04X);\n"
                  "    VDP_setHScrollTableAddress(0x%04X);\n"
                  "    VDP_setSpriteListAddress(0x%04X);\n",
                  SGDK_MODES[AXIS_X][facts->hscroll_mode], SGDK_MODES[AXIS_Y][facts->vscroll_mode],
                  vram->plane_columns, vram->plane_rows, vram->planes[PLANE_A],
                  vram->planes[PLANE_B], vram->hscroll, vram->sprites);
    if (!vram->has_window) return;
    buffer_printf(code, "    VDP_setWindowAddress(0x%04X);\n", vram->planes[PLANE_WINDOW]);
    for (Axis axis = 0; axis < AXES; axis++) {
        const unsigned edge = registers[REG_WINDOW_X + axis];
        if (edge)
            buffer_printf(code, "    VDP_setWindow%cPos(%s, %u);\n", "HV"[axis],
                          edge & WINDOW_FAR_SIDE ? "TRUE" : "FALSE", edge % WINDOW_FAR_SIDE);
    }
}

static bool replaces_tiles(const SceneFacts *facts) {
    return facts->streams_tiles || facts->uploads_sprites || facts->animation_count;
}

static void add_pictures(Project *project, const SceneFacts *facts, const Vdp *vdp) {
    static const char *const names[ALL_PLANES] = {"map_a", "map_b", "map_window"};
    Buffer png = {0};
    project->rom_bytes += append_tiles_png(&png, facts, vdp);
    zip_add(&project->zip, "res/tiles.png", buffer_span(&png), false);
    for (unsigned plane = 0; plane < ALL_PLANES && !replaces_tiles(facts); plane++) {
        const PlaneCells table = name_table_of(facts, vdp, plane);
        if (!table.rows) continue;
        png.size = 0;
        project->rom_bytes += append_map_png(&png, table, vdp);
        char path[32];
        snprintf(path, sizeof path, "res/%s.png", names[plane]);
        zip_add(&project->zip, path, buffer_span(&png), false);
        buffer_printf(field(&project->fields, "resources"), "TILEMAP %s \"%s.png\" art_tiles\n",
                      names[plane], names[plane]);
        buffer_printf(field(&project->fields, "map_setup"),
                      "    VDP_setTileMap(%s, &%s, 0, 0, %u, %u, CPU);\n", SGDK_PLANES[plane],
                      names[plane], table.columns, table.rows);
    }
    buffer_free(&png);
}

static void add_changes(Project *project, const Recording *recording, size_t alignment) {
    project_add_binary(project, "changes", buffer_span(&recording->pool.image), alignment);
    project_add_binary(project, "change_index", buffer_span(&recording->index), 2);
    field_set_flag(&project->fields, "changes", true);
}

static void list_changes(Buffer *text, const ProjectPlan *plan) {
    const struct {
        bool changes;
        const char *name;
    } parts[] = {
        {plan->purposes >> WRITE_TILES & 1, "tiles"},
        {plan->purposes >> WRITE_CELLS & 1, "map cells"},
        {plan->purposes >> WRITE_SPRITES & 1, "sprites"},
        {plan->purposes >> WRITE_PALETTE & 1, "colours"},
        {plan->color_lines > 0, "colours by line"},
        {plan->vscroll_lines > 0, "vscroll by line"},
    };
    for (size_t k = 0; k < COUNT_OF(parts); k++)
        if (parts[k].changes) buffer_printf(text, "%s%s", text->size ? ", " : "", parts[k].name);
}

/* Scrolling as code, and the rest through SGDK's queue and an interrupt handler. */
static void add_code(Project *project, const ProjectPlan *plan, const Recording *recording) {
    Fields *fields = &project->fields;
    for (size_t k = 0; k < TRACKS; k++) project_add_track(project, &plan->tracks[k]);
    if (!recording->most_transfers && !plan->vscroll_lines && !plan->color_lines) return;
    /* SGDK misplaces a spaced-out transfer that crosses a 128 KB boundary. */
    size_t alignment = 2;
    while (recording->spaced_out && alignment < recording->pool.image.size &&
           alignment < DMA_BANK_BYTES)
        alignment *= 2;
    add_changes(project, recording, alignment);
    list_changes(field(fields, "changed"), plan);
    field_set_flag(fields, "lines", plan->vscroll_lines || plan->color_lines);
    field_set_flag(fields, "color_lines", plan->color_lines);
    if (recording->most_transfers + TRACKS > DEFAULT_QUEUE_SIZE)
        buffer_printf(field(fields, "queue_size"), "%u", recording->most_transfers + TRACKS);
}

/* SGDK's calls load the art. rescomp may pick any of two equal tiles for a cell, which is wrong
 * once one is replaced, so with such tiles the cells stay in the opening. */
static Recording new_recording(const SceneFacts *facts, TransferForm form, unsigned left_out) {
    const unsigned cells = replaces_tiles(facts) ? 0 : 1U << WRITE_CELLS;
    return (Recording){form, left_out, 1U << WRITE_TILES | 1U << WRITE_PALETTE | cells};
}

/* Everything as the cartridge plays it. */
static bool add_beam(Project *project, const Scene *scene, Job *job) {
    Recording recording = new_recording(scene_facts(scene), TRANSFERS_AS_CHAINS, 0);
    Budget budget;
    const bool made =
        recording_make(&recording, scene, &budget, NULL, job) && budget_holds(&budget, job);
    if (made) {
        const Span beam = embedded_file("renderer/export/cartridge/beam.s");
        buffer_append(field(&project->fields, "beam"), beam.data, beam.size);
        add_changes(project, &recording, DMA_BANK_BYTES);
        add_text(project, "src/beam.s", "beam.s");
    }
    recording_free(&recording);
    return made;
}

static void set_fields(Project *project, const Budget *budget, ExportLabel label) {
    const SceneFacts *facts = budget->facts;
    const ScreenSpec *screen = &facts->spec->screen;
    Fields *fields = &project->fields;
    if (label.title || label.name)
        label_append_title(field(fields, "title"), label.title ? label.title : label.name);
    else
        buffer_printf(field(fields, "title"), "A scroll effect");
    buffer_printf(field(fields, "frames"), "%" PRIu32, facts->count);
    buffer_printf(field(fields, "height"), "%" PRId32, screen->height);
    buffer_printf(field(fields, "color_point"), "0x%02X", color_point(screen));
    field_set_flag(fields, "dark_restart", budget->dark_restart.ticks > 0);
    field_set_flag(fields, "pal", screen->region == TV_PAL);
    add_screen_setup(field(fields, "screen_setup"), facts);
}

static void add_build_files(Project *project) {
    /* Where SGDK 2.11, and then later versions, keep what main.c depends on. */
    static const char *const DEPENDENCY_FILES[] = {"out/src/main.d", "out/release/_deps/src/main.d",
                                                   "out/debug/_deps/src/main.d"};
    for (size_t k = 0; k < COUNT_OF(DEPENDENCY_FILES); k++)
        add_text(project, DEPENDENCY_FILES[k], "rebuild.d");
    /* For NTSC too, or a project unzipped over a PAL one would keep that region. */
    add_text(project, "src/boot/rom_head.c", "rom_head.c");
    add_text(project, "src/rom_header.c", "rom_header.c");
    add_text(project, "Makefile", "Makefile");
    add_text(project, "README.txt", "README.txt");
}

static bool add_files(Project *project, const Scene *scene, const ProjectPlan *plan,
                      const Recording *recording, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    add_pictures(project, facts, (const Vdp *)recording->opening.data);
    const size_t code_bytes =
        project->rom_bytes + plan->budget->rom_bytes.used + DMA_BANK_BYTES + plan_table_bytes(plan);
    if (plan_leaves_time_for_code(plan) && code_bytes <= ROM_MAX_BYTES)
        add_code(project, plan, recording);
    else if (!add_beam(project, scene, job))
        return false;
    add_text(project, "res/resources.res", "resources.res");
    add_text(project, "src/main.c", "main.c");
    add_build_files(project);
    return project->rom_bytes <= ROM_MAX_BYTES ||
           job_refuse(job, NULL,
                      "With SGDK's own code, the ROM would take about %zu bytes, and a cartridge "
                      "holds 4 MiB. Ask for fewer frames.",
                      project->rom_bytes);
}

bool export_sgdk_project(const Scene *scene, ExportLabel label, Buffer *out, Job *job) {
    Budget budget;
    ProjectPlan *plan = plan_new(scene_facts(scene), &budget, job);
    if (!plan) return false;
    Recording recording =
        new_recording(scene_facts(scene), TRANSFERS_AS_ARGUMENTS, SCROLL_PURPOSES);
    bool made = recording_make(&recording, scene, &budget, &plan->watcher, job) &&
                budget_holds(&budget, job) && plan_split_tracks(plan, job);
    if (made) {
        Project project = {.zip = {.out = out}, .rom_bytes = SGDK_OWN_BYTES};
        set_fields(&project, &budget, label);
        made = add_files(&project, scene, plan, &recording, job);
        zip_finish(&project.zip);
        fields_free(&project.fields);
    }
    recording_free(&recording);
    plan_free(plan);
    return made && answer_fits(out->size, job);
}
