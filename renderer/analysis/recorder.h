/* A scene's frames as an endless loop, each cut down to the words that it changes. */
#pragma once

#include "renderer/scene/scene.h"
#include "vdpmodel/vdp/observer.h"

typedef struct {
    uint32_t number;
    bool restart;              /* it is the first frame, reached from the last */
    FrameWrites writes;        /* since the frame before */
    const FrameScroll *scroll; /* what the VDP then used */
} LoopFrame;

#define SCROLL_PURPOSES (1U << WRITE_HSCROLL | 1U << WRITE_VSCROLL)

typedef struct Recorder Recorder;

/* Plays up to `first`, from which it loops through `count` frames. */
Recorder *recorder_new(const Scene *scene, uint32_t first, uint32_t count, Job *job);
void recorder_free(Recorder *recorder);

/* The VDP as the first frame's vertical blank leaves it. */
const Vdp *recorder_first_vdp(const Recorder *recorder);

/* The first frame as reached from power-on with VRAM cleared. Call it before recorder_next. */
const LoopFrame *recorder_opening(Recorder *recorder);

/* Call it once for each of the frames. It yields the second frame, the third and so on, and ends
 * with the first, whose changes depend on all the others. Good until the next call. `observer` may
 * be NULL. */
const LoopFrame *recorder_next(Recorder *recorder, VdpObserver *observer, Job *job);

/* One that plays nothing itself. It is given the scene's writes from frame 0 on instead. */
Recorder *recorder_new_follower(const Scene *scene);
const LoopFrame *recorder_follow(Recorder *recorder, uint32_t number, const FrameWrites *writes);
