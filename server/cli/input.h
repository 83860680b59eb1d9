/* A spec or a ROM that is read once, for any number of renders. */
#pragma once

#include "api/render/render.h"
#include "server/job_files.h"
#include "server/settings.h"

typedef struct {
    const Settings *settings;
    const char *name; /* without its folder; NULL for standard input */
    Buffer bytes, symbols;
    Arena arena;
    Store store;
    Bundle bundle;
    LoadedFiles loaded;
    JobFiles files;
    ArtCache *art_cache;
    SnapshotCache *snapshots;
} Input;

/* Reads a whole file, or with "-" standard input, within the limit on a body. */
bool input_read_file(const char *path, Buffer *bytes, Job *job);

/* `reused` is for more than one render. Starts `job`. Close the input whatever happens. */
bool input_open(Input *input, const char *path, const Settings *settings, bool reused, Job *job);
/* Takes the output and the options from `order`, and starts `job` afresh. */
bool input_render(Input *input, RenderOrder order, Rendering *rendering, Job *job);
void input_close(Input *input);
