#include "server/job_files.h"

#include "server/io.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

/* A small spec could otherwise name the whole store. */
enum { MAX_BODIES_LOADED = 8, MAX_FILES_LOADED = 4096 };

struct LoadedFile {
    LoadedFile *previous;
    size_t number;
    bool stored;
    Buffer bytes;
    char name[];
};

static bool recall(const LoadedFiles *loaded, bool stored, const char *name, Span *bytes) {
    for (const LoadedFile *file = loaded->last; file; file = file->previous)
        if (file->stored == stored && strcmp(file->name, name) == 0) {
            *bytes = buffer_span(&file->bytes);
            return true;
        }
    return false;
}

static Span remember(LoadedFiles *loaded, bool stored, const char *name, Buffer bytes) {
    const size_t name_size = strlen(name) + 1;
    LoadedFile *file = memory_zeroed(1, sizeof *file + name_size);
    *file = (LoadedFile){loaded->last, loaded->last ? loaded->last->number + 1 : 1, stored, bytes};
    memcpy(file->name, name, name_size);
    loaded->last = file;
    loaded->bytes += bytes.size;
    return buffer_span(&bytes);
}

StoreStatus loaded_files_from_store(LoadedFiles *loaded, const Store *store, const char *id,
                                    Span *bytes) {
    if (recall(loaded, true, id, bytes)) return STORE_OK;
    Buffer content = {0};
    const StoreStatus status = store_get(store, id, &content);
    if (status != STORE_OK) {
        buffer_free(&content);
        return status;
    }
    *bytes = remember(loaded, true, id, content);
    buffer_append(&loaded->stored_ids, id, sizeof(StoreId));
    return STORE_OK;
}

void loaded_files_free(LoadedFiles *loaded) {
    while (loaded->last) {
        LoadedFile *file = loaded->last;
        loaded->last = file->previous;
        buffer_free(&file->bytes);
        memory_free(file);
    }
    buffer_free(&loaded->stored_ids);
}

static bool fetch_stored(const JobFiles *files, const char *id, const char *pointer, Span *bytes,
                         Job *job) {
    const StoreStatus status = loaded_files_from_store(files->loaded, files->store, id, bytes);
    if (status == STORE_MISSING)
        return job_refuse(job, pointer,
                          "Nothing is stored as \"%.80s\". POST the file to /v1/stored, and write "
                          "the id of the answer after \"stored:\".",
                          id);
    return status == STORE_OK ||
           job_refuse(job, pointer, "Cannot read stored:%s: %s.", id, store_status_text(status));
}

static bool fetch_path(const JobFiles *files, const char *name, const char *pointer, Arena *arena,
                       Span *bytes, Job *job) {
    const char *path = arena_printf(arena, "%s%s", *name == '/' ? "" : files->folder, name);
    /* One file has many paths. */
    struct stat status = {0};
    const bool exists = stat(path, &status) == 0;
    const char *identity =
        arena_printf(arena, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    if (exists && recall(files->loaded, false, identity, bytes)) return true;
    if (!job_affords(job, 1, MIN((size_t)status.st_size, job->limits->body_bytes))) return false;
    Buffer content = {0};
    if (io_read_path(path, job->limits->body_bytes, &content)) {
        *bytes = remember(files->loaded, false, identity, content);
        return true;
    }
    buffer_free(&content);
    if (errno == EFBIG)
        return job_fail(job, PROBLEM_TOO_LARGE, pointer,
                        "%.300s is over the limit of %zu bytes, which --max-body raises.", path,
                        job->limits->body_bytes);
    return job_refuse(job, pointer, "Cannot read %.300s: %s. A path starts at the spec's folder.",
                      path, strerror(errno));
}

static bool fetch(const FileSource *source, const char *name, const char *pointer, Arena *arena,
                  Span *bytes, Job *job) {
    static const char STORED[] = "stored:";
    const JobFiles *files = (const JobFiles *)source;
    const LoadedFiles *loaded = files->loaded;
    if (!job_continues(job)) return false;
    const bool found = span_starts_with(span_of_text(name), STORED)
                           ? fetch_stored(files, name + strlen(STORED), pointer, bytes, job)
                       : files->bundle ? bundle_find(files->bundle, name, pointer, bytes, job)
                                       : fetch_path(files, name, pointer, arena, bytes, job);
    const size_t most = MAX_BODIES_LOADED * job->limits->body_bytes;
    if (loaded->bytes > most || (loaded->last && loaded->last->number > MAX_FILES_LOADED))
        return job_refuse(job, pointer, "A spec may name %d files, of %zu bytes in all.",
                          MAX_FILES_LOADED, most);
    return found;
}

JobFiles job_files_in_bundle(const Bundle *bundle, const Store *store, LoadedFiles *loaded) {
    return (JobFiles){{fetch}, store, .bundle = bundle, .loaded = loaded};
}

JobFiles job_files_in_folder(const char *folder, const Store *store, LoadedFiles *loaded) {
    return (JobFiles){{fetch}, store, .folder = folder, .loaded = loaded};
}
