/* Reads back what the encoders write, with giflib, libpng and libdeflate. A file that is not
 * valid ends the test. */
#pragma once

#include "support/bytes.h"

#include <gif_lib.h>

/* What a viewer shows after each frame. */
typedef struct {
    unsigned width, height, count;
    bool indexed;
    Buffer rgb;    /* frame after frame */
    Buffer delays; /* a double for each, in seconds */
} Decoded;

/* For DGifOpen, whose user data is the Span that is left. */
int read_span(GifFileType *gif, GifByteType *to, int count);

Decoded decode_gif(Span file);
Decoded decode_png(Span file);
Decoded decode_apng(Span file);
void decoded_free(Decoded *decoded);

static inline uint8_t *decoded_at(const Decoded *decoded, size_t frame, size_t x, size_t y) {
    return &decoded->rgb.data[((frame * decoded->height + y) * decoded->width + x) * 3];
}

static inline double decoded_delay(const Decoded *decoded, size_t frame) {
    return ((const double *)decoded->delays.data)[frame];
}

/* Finds a file through the archive's directory, and checks its CRC. The caller frees it. */
Buffer decode_zip_file(Span archive, const char *name);
unsigned decode_zip_count(Span archive);
