/* What a plane with no source shows: a grid that makes any movement easy to read. */
#pragma once

#include "renderer/art/picture.h"

enum { RULER_WIDTH = 512, RULER_HEIGHT = 256 };

/* The front one is see-through, so that the back one shows behind it. */
Picture ruler_picture(bool front);
