/* GIF's LZW, for several images at once. */
#pragma once

#include "support/bytes.h"

/* Compressing this many images takes little longer than compressing the largest alone. */
enum { LZW_LANES = 4 };

typedef struct {
    Span pixels;        /* at least one */
    unsigned code_size; /* 2 to 8 bits, enough for every pixel */
    Buffer *out;        /* gets the codes from clear to end, not cut into blocks */
} LzwImage;

typedef struct Lzw Lzw;

Lzw *lzw_new(void);
void lzw_free(Lzw *lzw);
void lzw_compress(Lzw *lzw, const LzwImage *images, size_t count);
