/* A file that a spec names, already fetched. */
#pragma once

#include "renderer/support/bytes.h"

typedef struct {
    Span bytes;          /* no data: the key was left out */
    const char *pointer; /* where the spec names it, for messages */
} Asset;
