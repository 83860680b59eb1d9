#include "renderer/encode/deflate.h"

#include "support/memory.h"

#include <libdeflate.h>

static void *allocate(size_t size) {
    return memory_resized(NULL, 1, size);
}

/* Before main, since a block must be freed by the allocator that made it. */
__attribute__((constructor)) static void charge_libdeflate_to_jobs(void) {
    libdeflate_set_memory_allocator(allocate, memory_free);
}

void deflater_append(Deflater *deflater, DeflateWrapper wrapper, Span bytes, Buffer *out) {
    if (!deflater->compressor) deflater->compressor = libdeflate_alloc_compressor(deflater->level);
    const size_t room = libdeflate_zlib_compress_bound(deflater->compressor, bytes.size);
    uint8_t *to = buffer_reserve(out, room);
    out->size += (wrapper == DEFLATE_ZLIB ? libdeflate_zlib_compress : libdeflate_deflate_compress)(
        deflater->compressor, bytes.data, bytes.size, to, room);
}

void deflater_free(Deflater *deflater) {
    libdeflate_free_compressor(deflater->compressor);
    deflater->compressor = NULL;
}
