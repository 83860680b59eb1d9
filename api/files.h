/* Fetches the files that a spec names. */
#pragma once

#include "renderer/spec/asset.h"
#include "support/job.h"
#include "support/memory.h"

/* The caller's part: `stored:ID`, and plain names, which are multipart parts on the server and
 * paths on the command line. */
typedef struct FileSource {
    /* Records a problem at `pointer` where there is no such file. The bytes live in the arena or
     * outlive it. */
    bool (*fetch)(const struct FileSource *source, const char *name, const char *pointer,
                  Arena *arena, Span *bytes, Job *job);
} FileSource;

/* Reads `builtin:` and `data:` names itself, and gives the rest to `source`, which may be NULL.
 * `pointer` must outlive the asset. */
bool files_fetch(const FileSource *source, const char *name, const char *pointer, Arena *arena,
                 Asset *asset, Job *job);
