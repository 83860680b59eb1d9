/* Whole-pixel enlargement. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Writes each of `count` bytes `scale` times, for a scale of 1 to 4. */
void scale_row(uint8_t *to, const uint8_t *from, size_t count, unsigned scale);
