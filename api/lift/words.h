/* An explanation in sentences, for the report. */
#pragma once

#include "renderer/lift/explanation.h"
#include "renderer/lift/leftover.h"

#include <jansson.h>

/* A list with the camera and each band: where it is, a short label and a sentence. */
json_t *bands_in_words(const Explanation *explanation, Arena *arena);

/* The same for what was recorded. */
json_t *recordings_in_words(const Footage *footage, const Leftover *leftover, Arena *arena);

/* The sentences of the report's `lift`, as a text file. */
void append_report_text(Buffer *out, json_t *report, const Footage *footage);
