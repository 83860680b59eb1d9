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
    static size_t (*const COMPRESS[])(struct libdeflate_compressor *, const void *, size_t, void *,
                                      size_t) = {
        [DEFLATE_RAW] = libdeflate_deflate_compress,
        [DEFLATE_ZLIB] = libdeflate_zlib_compress,
        [DEFLATE_GZIP] = libdeflate_gzip_compress,
    };
    const size_t room = libdeflate_gzip_compress_bound(deflater->compressor, bytes.size);
    uint8_t *to = buffer_reserve(out, room);
    out->size += COMPRESS[wrapper](deflater->compressor, bytes.data, bytes.size, to, room);
}

void deflater_free(Deflater *deflater) {
    libdeflate_free_compressor(deflater->compressor);
    deflater->compressor = NULL;
}

void gzip_append(Span bytes, int greatest_level, Buffer *out) {
    enum { LARGE_BYTES = 1 << 20, HUGE_BYTES = 8 << 20 };
    const int level = bytes.size > HUGE_BYTES ? 1 : bytes.size > LARGE_BYTES ? 4 : greatest_level;
    Deflater deflater = {.level = level < greatest_level ? level : greatest_level};
    deflater_append(&deflater, DEFLATE_GZIP, bytes, out);
    deflater_free(&deflater);
}
