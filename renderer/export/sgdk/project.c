#include "renderer/export/sgdk/project.h"

#include "renderer/encode/answer.h"
#include "renderer/export/label.h"
#include "renderer/export/movie.h"
#include "renderer/export/recorded.h"
#include "renderer/export/sgdk/calls.h"
#include "renderer/export/sgdk/pictures.h"
#include "renderer/export/sgdk/plan.h"
#include "renderer/support/memory.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_QUEUE_SIZE = 80, BACKDROP_REGISTER = 7 };

void project_add_binary(Project *project, const char *name, Span bytes, size_t alignment) {
    char path[64];
    snprintf(path, sizeof path, "res/%s.bin", name);
    zip_add(&project->zip, path, bytes, true);
    buffer_printf(field(&project->fields, "resources"), "BIN %s \"%s.bin\" %zu\n", name, name,
                  alignment);
    project->resource_bytes += bytes.size + alignment;
}

static void add_text(Project *project, const char *path, const char *template) {
    Buffer text = {0};
    template_fill(template, &project->fields, &text);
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
        const unsigned edge = registers[WINDOW_COLUMN_REGISTER + axis];
        if (edge)
            buffer_printf(code, "    VDP_setWindow%cPos(%s, %u);\n", "HV"[axis],
                          edge & WINDOW_FAR_SIDE ? "TRUE" : "FALSE", edge % WINDOW_FAR_SIDE);
    }
}

static void add_pictures(Project *project, const SceneFacts *facts, const uint16_t *memory) {
    static const char *const names[ALL_PLANES] = {"map_a", "map_b", "map_window"};
    Buffer png = {0};
    project->resource_bytes += append_tiles_png(&png, facts, memory);
    zip_add(&project->zip, "res/tiles.png", buffer_span(&png), false);
    /* rescomp may pick any of two equal tiles, which is wrong once one is replaced. */
    for (unsigned plane = 0; plane < ALL_PLANES && !facts->streams_tiles; plane++) {
        const NameTable table = name_table_of(facts, memory, plane);
        if (!table.rows) continue;
        png.size = 0;
        project->resource_bytes += append_map_png(&png, table, memory);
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

static void add_changes(Project *project, const Movie *movie, Span index) {
    /* SGDK misplaces a spaced-out transfer that crosses a 128 KB boundary. */
    size_t alignment = 2;
    while (movie->spaced_out && alignment < movie->pool.image.size && alignment < DMA_BANK_BYTES)
        alignment *= 2;
    project_add_binary(project, "changes", buffer_span(&movie->pool.image), alignment);
    project_add_binary(project, "change_index", index, 2);
    Fields *fields = &project->fields;
    field_set_flag(fields, "changes", true);
    field_set_flag(fields, "lines", movie->has_vscroll || movie->has_colors);
    field_set_flag(fields, "vscroll_lines", movie->has_vscroll);
    field_set_flag(fields, "color_lines", movie->has_colors);
    if (movie->most_transfers + TRACKS > DEFAULT_QUEUE_SIZE)
        buffer_printf(field(fields, "queue_size"), "%u", movie->most_transfers + TRACKS);
}

/* The first frame's art, and what the code does not work out by itself. */
static bool add_recording(Project *project, const Scene *scene, const Plan *plan, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    Recorder *recorder = recorder_new(scene, job);
    if (!recorder) return false;
    Movie movie = {.form = TRANSFERS_AS_ARGUMENTS};
    const size_t index_bytes = (facts->count + (size_t)1) * MOVIE_FRAME_BYTES;
    uint8_t(*index)[MOVIE_FRAME_BYTES] = memory_zeroed(1, index_bytes);
    unsigned left_out = plan->scrolls_by_code ? SCROLL_PURPOSES : 0;
    const LoopFrame *frame;
    while ((frame = recorder_next(recorder, job))) {
        movie_add_frame(&movie, frame, left_out, index[frame->number - facts->first]);
        if (frame->restart) break;
    }
    if (frame) {
        frame = recorder_opening(recorder);
        left_out |= 1U << WRITE_TILES | 1U << WRITE_PALETTE;
        if (!facts->streams_tiles) left_out |= 1U << WRITE_CELLS;
        movie_add_frame(&movie, frame, left_out, index[facts->count]);
        add_pictures(project, facts, frame->memory);
        if (movie.most_transfers || movie.has_vscroll || movie.has_colors)
            add_changes(project, &movie, (Span){index[0], index_bytes});
    }
    free(index);
    movie_free(&movie);
    recorder_free(recorder);
    return frame != NULL;
}

static void add_sources(Project *project, const Plan *plan, ExportLabel label) {
    const SceneFacts *facts = plan->budget.facts;
    const ScreenSpec *screen = &facts->spec->screen;
    Fields *fields = &project->fields;
    if (label.title || label.name)
        label_append_title(field(fields, "title"), label.title ? label.title : label.name);
    else
        buffer_printf(field(fields, "title"), "A scroll effect");
    buffer_printf(field(fields, "frames"), "%" PRIu32, facts->count);
    buffer_printf(field(fields, "height"), "%" PRId32, screen->height);
    buffer_printf(field(fields, "color_point"), "0x%02X", color_point(screen));
    field_set_flag(fields, "dark_restart", plan->budget.dark_restart.ticks > 0);
    field_set_flag(fields, "pal", screen->region == TV_PAL);
    add_screen_setup(field(fields, "screen_setup"), facts);
    for (size_t k = 0; k < TRACKS && plan->scrolls_by_code; k++)
        project_add_track(project, &plan->tracks[k]);

    add_text(project, "res/resources.res", "resources.res");
    add_text(project, "src/main.c", "main.c");
    if (screen->region == TV_PAL) add_text(project, "src/boot/rom_head.c", "rom_head.c");
    add_text(project, "Makefile", "Makefile");
    add_text(project, "README.txt", "README.txt");
}

bool export_sgdk_project(const Scene *scene, ExportLabel label, Buffer *out, Job *job) {
    Plan *plan = plan_new(scene, job);
    if (!plan) return false;
    Project project = {.zip = {.out = out}, .resource_bytes = SGDK_OWN_BYTES};
    const bool recorded = add_recording(&project, scene, plan, job);
    if (recorded) add_sources(&project, plan, label);
    zip_finish(&project.zip);
    fields_free(&project.fields);
    plan_free(plan);
    if (recorded && project.resource_bytes > ROM_MAX_BYTES)
        return job_refuse(job, NULL,
                          "With SGDK's own code, the ROM would take about %zu bytes, and a "
                          "cartridge holds 4 MiB. Ask for fewer frames.",
                          project.resource_bytes);
    return recorded && answer_fits(out->size, job);
}
