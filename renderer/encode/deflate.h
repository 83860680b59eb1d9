/* libdeflate's compressor, writing to a Buffer. */
#pragma once

#include "support/bytes.h"

/* Start with {.level = 1 to 12}. */
typedef struct {
    int level;
    struct libdeflate_compressor *compressor;
} Deflater;

typedef enum { DEFLATE_RAW, DEFLATE_ZLIB, DEFLATE_GZIP } DeflateWrapper;

void deflater_append(Deflater *deflater, DeflateWrapper wrapper, Span bytes, Buffer *out);
void deflater_free(Deflater *deflater);

/* One whole gzip file. It cannot be interrupted, so the larger `bytes` is, the less hard it tries.
 */
void gzip_append(Span bytes, int greatest_level, Buffer *out);
