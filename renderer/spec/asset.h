/* A file that a spec names, already fetched. */
#pragma once

#include "support/bytes.h"

typedef struct {
    Span bytes;          /* no data: the key was left out */
    const char *pointer; /* where the spec names it, for messages */
} Asset;

/* A file that is named again has the same address, which spares reading it. */
static inline bool same_asset(const Asset *a, const Asset *b) {
    return (a->bytes.data == b->bytes.data && a->bytes.size == b->bytes.size) ||
           span_equal(a->bytes, b->bytes);
}
