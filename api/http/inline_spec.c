#include "api/http/body.h"

#include "api/http/compression.h"

#include <nettle/base64.h>
#include <string.h>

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

bool inline_spec_decode(const char *encoded, Buffer *spec, Job *job) {
    Buffer packed = {0};
    const bool decoded =
        decode_base64url(encoded, &packed, job) &&
        decompress(COMPRESSION_ZLIB, buffer_span(&packed), "The spec in the URL",
                   "Was the link cut short? It must be packed with zlib (not gzip or raw "
                   "deflate), then written as base64url.",
                   spec, job);
    buffer_free(&packed);
    return decoded;
}
