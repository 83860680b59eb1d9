#include "renderer/figure/canvas.h"

#include <string.h>
#include <sys/param.h>

void canvas_fill(Canvas canvas, int x, int y, int width, int height, uint8_t ink) {
    const int left = MAX(x, 0), right = MIN(x + width, canvas.width);
    for (int row = MAX(y, 0); left < right && row < MIN(y + height, canvas.height); row++)
        memset(canvas.pixels + row * canvas.stride + left, ink, (size_t)(right - left));
}

void canvas_write(Canvas canvas, int x, int y, const char *text, uint8_t ink) {
    for (; *text; text++, x += FONT_WIDTH)
        for (int row = MAX(-y, 0); row < MIN(FONT_HEIGHT, canvas.height - y); row++)
            for (int column = MAX(-x, 0); column < MIN(FONT_WIDTH, canvas.width - x); column++)
                if (font_pixel(*text, (unsigned)column, (unsigned)row))
                    canvas.pixels[(y + row) * canvas.stride + x + column] = ink;
}
