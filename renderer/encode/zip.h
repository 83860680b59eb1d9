/* Writes a ZIP archive whose bytes depend only on its files. */
#pragma once

#include "support/bytes.h"

/* What the format holds without its 64-bit extension. The caller keeps below both. */
#define ZIP_MAX_FILES 0xFFFE
#define ZIP_MAX_BYTES 0xFFFFFFFEU

/* Start with {.out = buffer}, an empty one. */
typedef struct {
    Buffer *out;
    Buffer directory;
    uint32_t count;
} Zip;

void zip_add(Zip *zip, const char *name, Span content, bool deflate);
/* Ends the archive and frees what `zip` holds. */
void zip_finish(Zip *zip);
