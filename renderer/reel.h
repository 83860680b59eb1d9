/* A run of frames from a spec or a ROM. Encoders see nothing else of either. */
#pragma once

#include "support/job.h"
#include "vdpmodel/vdp/frame.h"

typedef struct Reel {
    uint32_t first, count; /* the frames asked for */
    bool pal;
    /* Plays the next frame, `first` to begin with. With NEED_NOTHING, `frame` may be NULL. Calls
     * may come from any thread, one at a time. It watches the job's deadline. */
    bool (*next)(struct Reel *reel, Frame *frame, FrameNeed need, Job *job);
    void (*close)(struct Reel *reel);
    /* Set before the first frame, or NULL. It is told of the lines of each frame that is drawn. */
    struct VdpObserver *observer;
    /* In a figure, where `next` draws the picture that it then lays out; else NULL. A caller who
     * wants to keep those pictures may point it elsewhere. */
    Frame *plain;
    /* An encoder's promise that each Frame is zeroed, or as this reel left it. Pixels that a frame
     * already holds may then be left in it. */
    bool keeps_frames;
} Reel;

/* Which frames, as the user asked. */
typedef struct {
    bool has_start;
    uint32_t start;
    uint32_t frames; /* 0: the source's default */
} FrameRange;

/* Refuses a run over the limits on frames in one answer and on the last frame. */
bool reel_within_limits(uint32_t first, uint32_t count, Job *job);
