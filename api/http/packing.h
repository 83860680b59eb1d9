/* Compressed input: a body with a Content-Encoding, or the spec in a URL. */
#pragma once

#include "renderer/support/bytes.h"
#include "renderer/support/job.h"

typedef enum { PACKING_NONE, PACKING_GZIP, PACKING_ZLIB, PACKING_UNKNOWN } Packing;

/* From a Content-Encoding header, which may be NULL. */
Packing packing_named(const char *encoding);

/* Up to the limit on a body. `what` names the input, such as "The body", and `advice` follows the
 * news that it is damaged. The caller frees `out` whatever happens. */
bool packing_undo(Packing packing, Span packed, const char *what, const char *advice, Buffer *out,
                  Job *job);
