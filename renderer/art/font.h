/* A small bitmap font of printable ASCII. */
#pragma once

#include <stdbool.h>

enum { FONT_WIDTH = 6, FONT_HEIGHT = 8 }; /* with the gap to the next letter */

/* Any other byte is drawn as a box. */
bool font_pixel(char letter, unsigned x, unsigned y);
