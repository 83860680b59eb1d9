/* PNG files in every format, written and read without libpng, so that they can check it. */
#pragma once

#include "renderer/spec/color.h"
#include "support/bytes.h"

typedef enum { GREY = 0, RGB = 2, INDEXED = 3, GREY_ALPHA = 4, RGB_ALPHA = 6 } ColorType;

/* Where a Color would be, for a transparent pixel. */
enum { CLEAR = -1 };

typedef struct {
    int width, height;
    ColorType type;
    int depth;
    bool interlaced;
    uint16_t *samples;
    uint8_t palette[256][3];
    int palette_size;
    uint8_t trns[256]; /* the tRNS chunk, as it is in the file */
    int trns_size;
    Buffer chunks; /* any more, to go before the pixels */
} PngFile;

/* Every sample is 0. An indexed file has a full palette in which no two colours are alike. */
PngFile png_file_new(int width, int height, ColorType type, int depth);
void png_file_free(PngFile *file);

int png_file_channels(const PngFile *file);
uint16_t *png_file_at(const PngFile *file, int x, int y);
/* For 8-bit RGB_ALPHA. */
void png_file_put(const PngFile *file, int x, int y, int color);
/* What a viewer shows, in the hardware's colours. Past an edge, the last row or column repeats. */
int png_file_color(const PngFile *file, int x, int y);

void append_png_chunk(Buffer *out, const char *name, const void *data, size_t size);
/* Replaces what `out` holds. */
void png_file_write(const PngFile *file, Buffer *out);
/* Of a valid file. */
PngFile png_file_read(Span bytes);
