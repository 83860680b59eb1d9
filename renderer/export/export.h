/* Source code and cartridges. `name` is the user's text, or NULL for a default. */
#pragma once

#include "renderer/encode/table.h"
#include "renderer/scene/scene.h"

typedef enum { LANGUAGE_C, LANGUAGE_ASSEMBLER } Language;

typedef struct {
    const char *name, *title;
} ExportLabel;

/* The scroll tables of a spec or a ROM. */
bool export_source(Reel *reel, Language language, TableLayout layout, ExportLabel label,
                   Buffer *out, Job *job);

/* Each plays the scene's frames in a loop. */
bool export_rom(const Scene *scene, ExportLabel label, Buffer *out, Job *job);
bool export_sgdk_project(const Scene *scene, ExportLabel label, Buffer *out, Job *job);
