/* Tells flicker and flashes from motion. */
#pragma once

#include "vdpmodel/vdp/frame.h"

/* Whether `frame` shows what neither of its neighbours does, or lacks what both show, other than by
 * things moving or fading steadily. */
bool frame_stands_out(const Frame *before, const Frame *frame, const Frame *after);

/* Whether a sprite comes and goes, or a plane jumps to and fro, all through these frames. That
 * tells flicker where one frame alone could be a passing pose or a turn. */
enum { ALTERNATION_FRAMES = 6 };
bool frames_alternate(const Frame *const frames[ALTERNATION_FRAMES]);
