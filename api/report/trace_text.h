/* `.trace.json`. */
#pragma once

#include "renderer/rom/rom.h"
#include "renderer/scene/scene.h"

bool write_rom_trace(Span file, RomOptions options, Buffer *out, Job *job);
bool write_scene_trace(const Scene *scene, Buffer *out, Job *job);
