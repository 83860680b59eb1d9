/* The user's name and title, made safe to write into C and assembler. */
#pragma once

#include "renderer/export/export.h"

enum { IDENTIFIER_BYTES = 64 };

typedef struct {
    char text[IDENTIFIER_BYTES];
} Identifier;

/* Starts with a letter. It may be a keyword, so it is only for use with a suffix. Warns where the
 * name had to change. */
Identifier label_identifier(ExportLabel label, Job *job);

/* Appends the title as one line that can stand in a block comment, before more text. */
void label_append_title(Buffer *out, const char *title);
