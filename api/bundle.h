/* A spec or a ROM together with the files that came with it. */
#pragma once

#include "support/bytes.h"
#include "support/job.h"
#include "support/memory.h"

enum { BUNDLE_MAX_PARTS = 1000 };

typedef struct {
    const char *name, *file_name; /* either may be empty */
    Span bytes;
} Part;

/* Borrows all that it points to. */
typedef struct {
    Span main;
    const Part *parts;
    size_t part_count;
} Bundle;

/* `main` is the part named "spec", else the one .json file, else the only part but "symbols". */
bool bundle_from_form(const Part *parts, size_t count, Arena *arena, Bundle *bundle, Job *job);

/* The part named "symbols"; without `data` where there is none. */
Span bundle_symbols(const Bundle *bundle);

/* By part name, else by file name, else by the most pieces in which a path ends alike. */
bool bundle_find(const Bundle *bundle, const char *name, const char *pointer, Span *bytes,
                 Job *job);

/* As one file, which is `main` itself where there is nothing else. */
void bundle_pack(const Bundle *bundle, Buffer *out);
bool bundle_unpack(Span file, Arena *arena, Bundle *bundle, Job *job);

/* A whole work as one file: a ZIP archive of spec.json and the files that it names. */
bool is_archive(Span file);

/* Where the bundle's `main` is an archive, the spec inside takes its place, and the other files
 * join the parts, named from the spec's folder. Unpacked, they keep to the limits of a form. */
bool archive_open(Bundle *bundle, Arena *arena, Job *job);
