/* Where one job's spec gets its files: the store, and either its parts or the disk. */
#pragma once

#include "api/bundle.h"
#include "api/files.h"
#include "server/store/store.h"

typedef struct LoadedFile LoadedFile;

/* Each file is read once, however often the spec names it. */
typedef struct {
    LoadedFile *last;
    size_t bytes;
    Buffer stored_ids; /* a StoreId for each item read */
} LoadedFiles;

typedef struct {
    FileSource source;
    const Store *store;
    const Bundle *bundle; /* the server's: plain names are its parts */
    const char *folder;   /* the command line's: they are paths from here, given with its slash */
    LoadedFiles *loaded;
} JobFiles;

JobFiles job_files_in_bundle(const Bundle *bundle, const Store *store, LoadedFiles *loaded);
JobFiles job_files_in_folder(const char *folder, const Store *store, LoadedFiles *loaded);

/* The bytes are good until loaded_files_free. */
StoreStatus loaded_files_from_store(LoadedFiles *loaded, const Store *store, const char *id,
                                    Span *bytes);
void loaded_files_free(LoadedFiles *loaded);
