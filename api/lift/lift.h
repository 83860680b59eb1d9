/* From a ROM to a spec that does the same. */
#pragma once

#include "renderer/rom/rom.h"

#include <jansson.h>

/* `.spec.json`: the motion alone. */
bool lift_motion(Span rom, const RomOptions *options, Buffer *out, Job *job);

/* `.spec.zip`: the same with its art, and a note of what is what. */
bool lift_work(Span rom, const RomOptions *options, Buffer *out, Job *job);

/* What the report says under `lift`. */
json_t *lift_report(Span rom, const RomOptions *options, bool with_art, Job *job);
