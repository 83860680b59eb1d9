/* A message as a PNG, for an <img> that can show nothing else. */
#pragma once

#include "support/bytes.h"
#include <stdbool.h>

/* As large as a frame, and taller where the text needs it. */
void text_picture_append(Buffer *out, const char *heading, const char *text);

/* A small bitmap font of printable ASCII. */
enum { FONT_WIDTH = 6, FONT_HEIGHT = 8 }; /* with the gap to the next letter */

/* Any other byte is drawn as a box. */
bool font_pixel(char letter, unsigned x, unsigned y);
