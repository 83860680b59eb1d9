/* Compressed input: a body with a Content-Encoding, or the spec in a URL. */
#pragma once

#include "support/bytes.h"
#include "support/job.h"

typedef enum {
    COMPRESSION_NONE,
    COMPRESSION_GZIP,
    COMPRESSION_ZLIB,
    COMPRESSION_UNKNOWN
} Compression;

/* From a Content-Encoding header, which may be NULL. */
Compression compression_named(const char *encoding);

/* Up to the limit on a body. `what` names the input, such as "The body", and `advice` follows the
 * news that it is damaged. The caller frees `out` whatever happens. */
bool decompress(Compression compression, Span packed, const char *what, const char *advice,
                Buffer *out, Job *job);
