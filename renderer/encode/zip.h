/* Writes a ZIP archive whose bytes depend only on its files. */
#pragma once

#include "renderer/support/bytes.h"

/* Start with {.out = buffer}. */
typedef struct {
    Buffer *out;
    Buffer directory;
    uint32_t count;
} Zip;

void zip_add(Zip *zip, const char *name, Span content, bool deflate);
/* Ends the archive and frees what `zip` holds. */
void zip_finish(Zip *zip);
