/* Drawing on a rectangle of indexed pixels. What falls outside it is left out. */
#pragma once

#include "renderer/art/font.h"

#include <stdint.h>

typedef struct {
    uint8_t *pixels;
    int stride, width, height;
} Canvas;

/* The part must lie inside. */
static inline Canvas canvas_part(Canvas canvas, int x, int y, int width, int height) {
    return (Canvas){canvas.pixels + y * canvas.stride + x, canvas.stride, width, height};
}

void canvas_fill(Canvas canvas, int x, int y, int width, int height, uint8_t ink);
void canvas_write(Canvas canvas, int x, int y, const char *text, uint8_t ink);
