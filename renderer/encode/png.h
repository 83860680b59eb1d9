/* Single PNG files from plain indexed pixels. */
#pragma once

#include "renderer/support/bytes.h"

typedef struct {
    uint32_t width, height;
    const uint8_t *pixels; /* rows are `width` bytes apart */
    const uint8_t (*palette)[3];
    unsigned colors;
} IndexedImage;

/* Keeps the indices and the palette as they are. */
void png_append_indexed(Buffer *out, const IndexedImage *image);
