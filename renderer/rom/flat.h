#pragma once

#include "vdpmodel/vdp/frame.h"

/* Whether every pixel of a picture has the same colour. */
bool frame_is_flat(const Frame *frame);
