/* Plays a reel through the pipeline as stills, a few to a task, for an encoder to pack and join. */
#pragma once

#include "renderer/encode/cadence.h"
#include "renderer/encode/pipeline.h"
#include "renderer/encode/still.h"

enum { FILM_MAX_BATCH = 8 };

typedef struct {
    uint32_t frame; /* counted from the reel's first */
    const Still *still;
    const Still *before; /* NULL for the first */
} Shot;

/* What an encoder makes of one shot. The film empties `data` before each use. */
typedef struct {
    uint32_t frame; /* the film sets these three from the shot */
    Extent extent;
    StillKind kind;
    Region region; /* what `data` covers, before scaling; 0 wide where nothing changed */
    Buffer data;
    unsigned bits; /* in a pixel */
    /* For GIF. */
    ColorTable table;
    int transparent;
} Patch;

typedef struct {
    Reel *reel;
    uint32_t count;
    Cadence *cadence; /* chooses among the frames; NULL shows all */
    unsigned batch;   /* shots in a task */
    /* Set for an animation. Its stills use this table where they fit, and never shrink: a smaller
     * frame is centred on black. */
    ColorTable *shared;
    void *context;
    void (*pack)(void *context, unsigned worker, const Shot *shots, Patch *patches, size_t count);
    bool (*join)(void *context, Patch *patch, Job *job);
    /* For an animation that grew, gets the first shot again at the final extent, packed. Every
     * other patch lies in the middle of that extent. */
    void (*replace_first)(void *context, Patch *patch);
} Film;

bool film_run(const Film *film, Job *job);
