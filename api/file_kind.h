/* The kinds of file that may be stored. */
#pragma once

#include "api/files.h"

typedef enum {
    FILE_SPEC,
    FILE_IMAGE,
    FILE_CHART,
    FILE_MAP,
    FILE_ASEPRITE,
    FILE_TABLE,
    FILE_ROM
} FileKind;

extern const char *const FILE_KIND_NAMES[];

/* Whether the file is text, and so to be read as a spec rather than as a ROM. */
bool file_is_text(Span input);

/* By its bytes. Text of no other kind counts as a spec, and anything else as a ROM. */
FileKind file_kind(Span file);

/* Refuses a spec, image or ROM that cannot be read, so that no link is handed out for it. */
bool file_check(Span file, FileKind kind, const FileSource *files, Job *job);
