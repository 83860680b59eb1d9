#include "renderer/encode/deflate.h"

#include <libdeflate.h>
#include <stdlib.h>

void deflater_append(Deflater *deflater, DeflateWrapper wrapper, Span bytes, Buffer *out) {
    if (!deflater->compressor) deflater->compressor = libdeflate_alloc_compressor(deflater->level);
    if (!deflater->compressor) abort(); /* out of memory */
    const size_t room = libdeflate_zlib_compress_bound(deflater->compressor, bytes.size);
    uint8_t *to = buffer_reserve(out, room);
    out->size += (wrapper == DEFLATE_ZLIB ? libdeflate_zlib_compress : libdeflate_deflate_compress)(
        deflater->compressor, bytes.data, bytes.size, to, room);
}

void deflater_free(Deflater *deflater) {
    libdeflate_free_compressor(deflater->compressor);
    deflater->compressor = NULL;
}
