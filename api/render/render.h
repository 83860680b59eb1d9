/* The one way from a spec or a ROM to an output, for the server and the command line alike. */
#pragma once

#include "api/files.h"
#include "api/render/options.h"
#include "api/render/output.h"
#include "renderer/art/import/import.h"
#include "renderer/reel.h"
#include "renderer/rom/snapshots.h"

typedef struct {
    Span input;
    const FileSource *files; /* optional */
    ArtCache *art_cache;     /* optional */
    const Output *output;
    const RenderOptions *options;
    SnapshotCache *snapshots; /* optional */
    unsigned used_by_others;  /* a bit for each option that is there for another output */
    const char *input_name;   /* optional: what a spec that is made for a map calls it */
    Span symbols;             /* a ROM's; optional */
    const char *link;         /* the last part of a link's path, without its suffix; or NULL */
} RenderOrder;

/* Start with a zeroed one, and free `bytes` whatever happens. */
typedef struct {
    Buffer bytes;
    const char *hscroll_mode, *vscroll_mode; /* NULL where the render did not find them out */
    uint64_t art_pixels, changed_art_pixels;
} Rendering;

/* The frames that an order asks for. */
FrameRange render_frame_range(const RenderOrder *order);

bool render(const RenderOrder *order, Rendering *rendering, Job *job);
