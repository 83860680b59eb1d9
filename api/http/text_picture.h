/* A message as a PNG, for an <img> that can show nothing else. */
#pragma once

#include "support/bytes.h"

/* As large as a frame, and taller where the text needs it. */
void text_picture_append(Buffer *out, const char *heading, const char *text);
