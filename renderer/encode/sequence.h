/* Plays a reel through the pipeline as bitmaps, a few to a task, for an encoder to compress and
 * join. */
#pragma once

#include "renderer/encode/bitmap.h"
#include "renderer/encode/cadence.h"
#include "renderer/encode/pipeline.h"

enum { SEQUENCE_MAX_BATCH = 8 };

typedef struct {
    uint32_t frame; /* counted from the reel's first */
    const Bitmap *bitmap;
    const Bitmap *before; /* NULL for the first */
} FramePair;

/* What an encoder makes of one pair. The sequence empties `data` before each use. */
typedef struct {
    uint32_t frame; /* the sequence sets these three from the pair */
    Extent extent;
    BitmapKind kind;
    Region region; /* what `data` covers, before scaling; 0 wide where nothing changed */
    Buffer data;
    unsigned bits; /* in a pixel */
    /* For GIF. */
    ColorTable table;
    int transparent;
} Subimage;

typedef struct {
    Reel *reel;
    uint32_t count;
    Cadence *cadence; /* chooses among the frames; NULL shows all */
    unsigned batch;   /* pairs in a task */
    /* Set for an animation. Its bitmaps use this table where they fit, and never shrink: a smaller
     * frame is centred on black. */
    ColorTable *shared;
    void *context;
    void (*compress)(void *context, unsigned worker, const FramePair *pairs, Subimage *subimages,
                     size_t count);
    bool (*join)(void *context, Subimage *subimage, Job *job);
    /* For an animation that grew, gets the first pair again at the final extent, compressed. Every
     * other subimage lies in the middle of that extent. */
    void (*replace_first)(void *context, Subimage *subimage);
} Sequence;

bool sequence_run(const Sequence *sequence, Job *job);
