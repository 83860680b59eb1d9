/* Files built into the program, by their path in the project: the Makefile's EMBEDDED. */
#pragma once

#include "support/bytes.h"

typedef struct {
    const char *path;
    Span bytes; /* followed by a NUL */
} EmbeddedFile;

/* Ends with a NULL path. */
extern const EmbeddedFile EMBEDDED_FILES[];

/* Its data is NULL where there is no such file. */
Span embedded_file(const char *path);
