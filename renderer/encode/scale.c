#include "renderer/encode/scale.h"

#include <string.h>

void scale_row(uint8_t *to, const uint8_t *from, size_t count, unsigned scale) {
    if (scale == 1) {
        memcpy(to, from, count);
        return;
    }
    /* Four bytes at a time, of which the next pixel overwrites those too many. */
    for (; count > 1; count--, to += scale) memset(to, *from++, 4);
    if (count) memset(to, *from, scale);
}
