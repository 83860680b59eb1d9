#include "api/http/packing.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>

Packing packing_named(const char *encoding) {
    if (!encoding || strcasecmp(encoding, "identity") == 0) return PACKING_NONE;
    if (strcasecmp(encoding, "gzip") == 0 || strcasecmp(encoding, "x-gzip") == 0)
        return PACKING_GZIP;
    return strcasecmp(encoding, "deflate") == 0 ? PACKING_ZLIB : PACKING_UNKNOWN;
}

bool packing_undo(Packing packing, Span packed, const char *what, const char *advice, Buffer *out,
                  Job *job) {
    enum { FIRST_GUESS = 1 << 16 };
    const size_t limit = job->limits->body_bytes;
    const bool gzip = packing == PACKING_GZIP;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) abort();
    enum libdeflate_result result = LIBDEFLATE_INSUFFICIENT_SPACE;
    size_t used = 0;
    for (size_t room = 0; result == LIBDEFLATE_INSUFFICIENT_SPACE && room < limit;) {
        room = MIN(MAX(FIRST_GUESS, 4 * MAX(room, packed.size)), limit);
        buffer_free(out);
        result = (gzip ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex)(
            inflater, packed.data, packed.size, buffer_reserve(out, room), room, &used, &out->size);
    }
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        return job_fail(job, PROBLEM_TOO_LARGE, NULL,
                        "%s inflates to more than the limit of %zu bytes.", what, limit);
    return (result == LIBDEFLATE_SUCCESS && used == packed.size) ||
           job_fail(job, PROBLEM_UNREADABLE, NULL, "%s is not one whole run of %s data. %s", what,
                    gzip ? "gzip" : "zlib", advice);
}
