/* zlib inflates a step at a time, so that the job can stop. One call of libdeflate cannot be
 * interrupted, and takes seconds over a body of empty blocks. */
#include "api/http/compression.h"

#define ZLIB_CONST
#include <stdlib.h>
#include <strings.h>
#include <sys/param.h>
#include <zlib.h>

Compression compression_named(const char *encoding) {
    if (!encoding || strcasecmp(encoding, "identity") == 0) return COMPRESSION_NONE;
    if (strcasecmp(encoding, "gzip") == 0 || strcasecmp(encoding, "x-gzip") == 0)
        return COMPRESSION_GZIP;
    return strcasecmp(encoding, "deflate") == 0 ? COMPRESSION_ZLIB : COMPRESSION_UNKNOWN;
}

/* Takes what it inflates off `rest`. Gives zlib's status. */
static int inflate_step(z_stream *stream, Span *rest, Buffer *out) {
    enum { STEP_BYTES = 64 << 10 };
    stream->next_in = rest->data;
    stream->avail_in = (uInt)MIN(rest->size, STEP_BYTES);
    stream->next_out = buffer_reserve(out, STEP_BYTES);
    stream->avail_out = STEP_BYTES;
    const uInt offered = stream->avail_in;
    const int status = inflate(stream, Z_NO_FLUSH);
    *rest = (Span){stream->next_in, rest->size - (offered - stream->avail_in)};
    out->size += STEP_BYTES - stream->avail_out;
    return status;
}

bool decompress(Compression compression, Span packed, const char *what, const char *advice,
                Buffer *out, Job *job) {
    enum { GZIP_WRAPPER = 16 };
    const size_t limit = job->limits->body_bytes;
    const bool gzip = compression == COMPRESSION_GZIP;
    z_stream stream = {0};
    if (inflateInit2(&stream, MAX_WBITS + (gzip ? GZIP_WRAPPER : 0)) != Z_OK) abort();
    int status = Z_OK;
    while (status == Z_OK && out->size <= limit && job_continues(job)) {
        status = inflate_step(&stream, &packed, out);
        if (status != Z_STREAM_END || !gzip) continue;
        /* A gzip file is any number of members, which zeros may pad. */
        while (packed.size && !*packed.data) packed = (Span){packed.data + 1, packed.size - 1};
        if (packed.size) status = inflateReset(&stream);
    }
    inflateEnd(&stream);
    if (out->size > limit) {
        buffer_free(out);
        return job_fail(job, PROBLEM_TOO_LARGE, NULL,
                        "%s inflates to more than the limit of %zu bytes.", what, limit);
    }
    return (status == Z_STREAM_END && !packed.size) ||
           job_fail(job, PROBLEM_UNREADABLE, NULL, "%s is not whole %s data. %s", what,
                    gzip ? "gzip" : "zlib", advice);
}
