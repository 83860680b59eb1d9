#include "renderer/export/sgdk/project.h"

#include "renderer/encode/encode.h"
#include "renderer/export/label.h"
#include "renderer/export/sgdk_names.h"
#include "support/embedded.h"
#include "vdpmodel/vdp/registers.h"

#include <stdio.h>
#include <string.h>

void project_add_text(Project *project, const char *path, const char *name) {
    char template[48];
    snprintf(template, sizeof template, "sgdk/%s", name);
    Buffer text = {0};
    template_fill(template, &project->fields, &text);
    zip_add(&project->zip, path, buffer_span(&text), true);
    buffer_free(&text);
}

void project_add_png(Project *project, const char *name, Buffer *png) {
    char path[64];
    snprintf(path, sizeof path, "res/%s.png", name);
    zip_add(&project->zip, path, buffer_span(png), false);
    buffer_free(png);
    *png = (Buffer){0};
}

void project_add_recording(Project *project, const Recording *recording) {
    zip_add(&project->zip, "res/changes.bin", buffer_span(&recording->pool.image), true);
    zip_add(&project->zip, "res/change_index.bin", buffer_span(&recording->index), true);
    project_write(project, "resources",
                  "BIN changes \"changes.bin\" %d\nBIN change_index \"change_index.bin\" 2\n",
                  DMA_BANK_BYTES);
    project->rom_bytes += DMA_BANK_BYTES + recording->pool.image.size + recording->index.size;
    const Span beam = embedded_file("renderer/export/cartridge/beam.s");
    buffer_append(field(&project->fields, "beam"), beam.data, beam.size);
    project_add_text(project, "src/beam.s", "beam.s");
}

void project_set_up_planes(Project *project, const VramMap *vram, Mode across, Mode down) {
    project_write(project, "screen_setup", "    VDP_setScrollingMode(%s, %s);\n",
                  SGDK_MODES[AXIS_X][across], SGDK_MODES[AXIS_Y][down]);
    /* Otherwise they are as SGDK starts. */
    if (vram->plane_columns * vram->plane_rows < PLANE_MAX_CELLS) return;
    project_write(project, "screen_setup",
                  "    VDP_setPlaneSize(%u, %u, FALSE);\n"
                  "    VDP_setHScrollTableAddress(0x%04X);\n"
                  "    VDP_setSpriteListAddress(0x%04X);\n",
                  vram->plane_columns, vram->plane_rows, vram->hscroll, vram->sprites);
    if (vram->has_window)
        project_write(project, "screen_setup", "    VDP_setWindowAddress(0x%04X);\n",
                      vram->planes[PLANE_WINDOW]);
}
