/* The members of `.report.json`. The job gathers `warnings` while the others are made. */
#pragma once

#include "api/files.h"
#include "renderer/rom/rom.h"
#include "renderer/scene/scene.h"
#include <jansson.h>

json_t *warnings_report(const Job *job);

json_t *scene_report(const Scene *scene, Job *job);

/* As CSV, the camera and each input on every frame that was asked for. */
bool write_inputs(const Scene *scene, Buffer *out, Job *job);

json_t *rom_report(Span file, RomOptions options, Job *job);

/* The files that a spec names, also through its maps and their tilesets. */
json_t *files_report(Span spec, const FileSource *files, Job *job);

/* `.trace.json`. */
bool write_rom_trace(Span file, RomOptions options, Buffer *out, Job *job);
bool write_scene_trace(const Scene *scene, Buffer *out, Job *job);
