#include "api/http/inline_spec.h"

#include <libdeflate.h>
#include <nettle/base64.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* zlib's checksum finds a text that was cut short, so padding can be left unchecked. */
static bool decode_base64url(const char *encoded, Buffer *packed, Job *job) {
    static const char ALPHABET[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    const size_t length = strspn(encoded, ALPHABET);
    struct base64_decode_ctx decoder;
    base64url_decode_init(&decoder);
    uint8_t *room = buffer_reserve(packed, BASE64_DECODE_LENGTH(length));
    if (!encoded[length + strspn(encoded + length, "=")] &&
        base64_decode_update(&decoder, &packed->size, room, length, encoded))
        return true;
    return job_fail(job, PROBLEM_UNREADABLE, NULL,
                    "The spec in the URL is not base64url: character %zu is \"%c\". It takes "
                    "letters, digits, - in place of + and _ in place of /.",
                    length + 1, encoded[length]);
}

static bool inflate(Span packed, Buffer *spec, Job *job) {
    enum { FIRST_GUESS = 1 << 16 };
    const size_t limit = job->limits->body_bytes;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater) abort();
    enum libdeflate_result result = LIBDEFLATE_INSUFFICIENT_SPACE;
    for (size_t room = 0; result == LIBDEFLATE_INSUFFICIENT_SPACE && room < limit;) {
        room = MIN(MAX(FIRST_GUESS, 4 * room), limit);
        buffer_free(spec);
        result = libdeflate_zlib_decompress(inflater, packed.data, packed.size,
                                            buffer_reserve(spec, room), room, &spec->size);
    }
    libdeflate_free_decompressor(inflater);
    if (result == LIBDEFLATE_INSUFFICIENT_SPACE)
        return job_fail(job, PROBLEM_TOO_LARGE, NULL,
                        "The spec in the URL inflates to more than the limit of %zu bytes.", limit);
    return result == LIBDEFLATE_SUCCESS ||
           job_fail(job, PROBLEM_UNREADABLE, NULL,
                    "The spec in the URL is not whole zlib data. Was the link cut short? It must "
                    "be packed with zlib (not gzip or raw deflate), then written as base64url.");
}

bool inline_spec_decode(const char *encoded, Buffer *spec, Job *job) {
    Buffer packed = {0};
    const bool decoded =
        decode_base64url(encoded, &packed, job) && inflate(buffer_span(&packed), spec, job);
    buffer_free(&packed);
    return decoded;
}
