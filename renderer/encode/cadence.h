/* Chooses the frames of a reel that a GIF shows, and when.
 *
 * Browsers honour no delay under 2 centiseconds, so of six NTSC frames, which last 10, a GIF can
 * show five. It shows the three even ones, unless that would hide flicker or a flash. */
#pragma once

#include "renderer/reel.h"
#include "vdpmodel/vdp/frame.h"

enum { SHORTEST_DELAY = 2 }; /* browsers play a shorter one as 10 */

typedef struct {
    const Frame *frame; /* NULL after the last; good until the next is asked for */
    uint32_t number;    /* counted from the reel's first */
} ChosenFrame;

typedef struct Cadence Cadence;

/* NULL where the job cannot afford it. `slow` is PictureStyle's; in slow motion all frames show. */
Cadence *cadence_new(Reel *reel, unsigned slow, Job *job);
void cadence_free(Cadence *cadence);
bool cadence_next(Cadence *cadence, ChosenFrame *chosen, Job *job);
/* When a frame that was chosen appears, or for the reel's count, when the reel ends. */
uint64_t cadence_centiseconds(const Cadence *cadence, uint32_t number);

/* Tells flicker and flashes from motion. Whether `frame` shows what neither of its neighbours does,
 * or lacks what both show, other than by things moving or fading steadily. */
bool frame_stands_out(const Frame *before, const Frame *frame, const Frame *after);

/* Whether a sprite comes and goes, or a plane jumps to and fro, all through these frames. That
 * tells flicker where one frame alone could be a passing pose or a turn. */
enum { ALTERNATION_FRAMES = 6 };
bool frames_alternate(const Frame *const frames[ALTERNATION_FRAMES]);
