/* The options that make a picture a figure: crop, plot, bands and planes. */
#pragma once

#include "api/render/options.h"
#include "renderer/inspect/viewer.h"
#include "renderer/rom/rom.h"
#include "renderer/scene/scene.h"

/* What reels are opened from: a scene, or else a ROM. */
typedef struct {
    const Scene *scene;
    Span rom;
    RomOptions rom_options;
    WritesListener *listener; /* optional, for a scene */
} ReelSource;

/* The reel of that view. With `figure_options`, which may be NULL, it is the figure that they ask
 * for. */
Reel *open_view(const ReelSource *source, ViewerOptions viewer, const RenderOptions *figure_options,
                Job *job);
