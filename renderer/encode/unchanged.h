/* Makes unchanged pixels transparent where that helps LZW. */
#pragma once

#include "renderer/support/bytes.h"

/* Sets runs of `pixels` that are as in `before` to `clear`, and returns whether it set any. Both
 * are read up to 64 bytes past `count`. */
bool clear_unchanged(uint8_t *pixels, const uint8_t *before, size_t count, uint8_t clear,
                     Buffer *scratch);
