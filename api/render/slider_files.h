/* A player that has no daemon gets a .play file for each setting of its sliders. */
#pragma once

#include "api/render/play_file.h"
#include "api/render/render.h"

/* A file's number has a digit for each slider, which is 0 where it is left to the spec. */
typedef bool SliderFileTaker(void *context, size_t number, Span bytes, Job *job);

/* Hands over the files in order, from number 1 on. A setting that the spec cannot show is left out,
 * with a warning. */
bool play_slider_files(const RenderOrder *order, const Stops *stops, SliderFileTaker *taker,
                       void *context, Job *job);
