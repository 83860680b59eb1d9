/* A project that plays the whole scene as a cartridge does, where no game can show it. */
#include "renderer/export/sgdk/pictures.h"
#include "renderer/export/sgdk/project.h"
#include "renderer/export/sgdk_names.h"

/* rescomp may pick any of two equal tiles for a cell, which is wrong once one is replaced. So with
 * such tiles the cells stay in the recording. */
static bool replaces_tiles(const SceneFacts *facts) {
    return facts->streams_tiles || facts->uploads_sprites || facts->animation_count;
}

static void add_pictures(Project *project, const SceneFacts *facts, const Vdp *vdp) {
    static const char *const names[ALL_PLANES] = {"map_a", "map_b", "map_window"};
    Buffer png = {0};
    project->rom_bytes += append_vram_png(&png, facts, vdp);
    project_add_png(project, "tiles", &png);
    project_write(project, "resources",
                  "PALETTE art_palette \"tiles.png\"\nTILESET art_tiles \"tiles.png\" NONE NONE\n");
    for (unsigned plane = 0; plane < ALL_PLANES && !replaces_tiles(facts); plane++) {
        const NameTable table = name_table_of(facts, vdp, plane);
        if (!table.rows) continue;
        project->rom_bytes += append_table_png(&png, table, vdp);
        project_add_png(project, names[plane], &png);
        project_write(project, "resources", "TILEMAP %s \"%s.png\" art_tiles\n", names[plane],
                      names[plane]);
        project_write(project, "map_setup", "    VDP_setTileMap(%s, &%s, 0, 0, %u, %u, CPU);\n",
                      SGDK_PLANES[plane], names[plane], table.columns, table.rows);
    }
}

bool project_add_player(Project *project, const Scene *scene, Job *job) {
    const SceneFacts *facts = scene_facts(scene);
    const unsigned cells = replaces_tiles(facts) ? 0 : 1U << WRITE_CELLS;
    Recording recording = {1U << WRITE_TILES | 1U << WRITE_PALETTE | cells};
    Budget budget;
    const bool made = recording_make(&recording, scene, &budget, job) && budget_holds(&budget, job);
    if (made) {
        field_set_flag(&project->fields, "dark_restart", budget.dark_restart.ticks > 0);
        project_set_up_planes(project, &facts->vram, (Mode)facts->hscroll_mode,
                              (Mode)facts->vscroll_mode);
        add_pictures(project, facts, (const Vdp *)recording.opening.data);
        project_add_recording(project, &recording);
        project_add_text(project, "src/main.c", "recorded_main.c");
    }
    recording_free(&recording);
    return made;
}
