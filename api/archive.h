/* A whole work as one file: a ZIP archive of spec.json and the files that it names. */
#pragma once

#include "api/bundle.h"

bool is_archive(Span file);

/* Where the bundle's `main` is an archive, the spec inside takes its place, and the other files
 * join the parts, named from the spec's folder. Unpacked, they keep to the limits of a form. */
bool archive_open(Bundle *bundle, Arena *arena, Job *job);
