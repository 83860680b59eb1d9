#include "server/store/store.h"

#include "server/io.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

static const char FORMAT[] = "scrolld store 1\n";

typedef struct {
    char text[PATH_MAX];
} Path;

/* Empty, which names no file, where there is no folder or the path would be too long. */
static Path path_in(const Store *store, const char *prefix, const char *name) {
    Path path;
    if (!store->folder ||
        snprintf(path.text, PATH_MAX, "%s/%s%s", store->folder, prefix, name) >= PATH_MAX)
        path.text[0] = '\0';
    return path;
}

static bool is_id(const char *text) {
    return strspn(text, "0123456789abcdef") == STORE_ID_LENGTH && !text[STORE_ID_LENGTH];
}

static StoreId id_of(Span bytes) {
    struct sha256_ctx hash;
    uint8_t digest[SHA256_DIGEST_SIZE];
    sha256_init(&hash);
    sha256_update(&hash, bytes.size, bytes.data);
    sha256_digest(&hash, sizeof digest, digest);
    StoreId id = {0};
    base16_encode_update(id.text, sizeof digest, digest);
    return id;
}

static uint64_t in_blocks(uint64_t size) {
    return howmany(MAX(size, 1), STORE_BLOCK_BYTES) * STORE_BLOCK_BYTES;
}

const char *store_status_text(StoreStatus status) {
    switch (status) {
    case STORE_MISSING: return "no such item";
    case STORE_DAMAGED: return "the item is damaged, and storing it again will mend it";
    case STORE_OVER_QUOTA: return "the store is at its quota";
    case STORE_BUSY: return "another process holds its lock, or counting it takes too long";
    case STORE_OTHER_FORMAT: return "its store.format is not one that this release knows";
    default: return strerror(errno);
    }
}

/* STORE_MISSING where the folder is no store yet. */
static StoreStatus check_format(const Store *store) {
    Buffer found = {0};
    const Path path = path_in(store, "", "store.format");
    StoreStatus status = STORE_OK;
    if (!io_read_path(path.text, BUFSIZ, &found))
        status = errno == ENOENT ? STORE_MISSING : STORE_FAILED;
    else if (!span_equal(buffer_span(&found), span_of_text(FORMAT)))
        status = STORE_OTHER_FORMAT;
    buffer_free(&found);
    return status;
}

static bool sync_folder(const char *path) {
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return folder >= 0 && io_close(folder, fsync(folder) == 0);
}

/* As mkdir -p, with each new name on disk. An id is all that it takes to read an item, so other
 * users may not list them. */
static bool make_folders(const char *path) {
    char parent[PATH_MAX] = ".";
    for (size_t length = strspn(path, "/"); path[length]; length += strspn(path + length, "/")) {
        if (length) snprintf(parent, sizeof parent, "%.*s", (int)length, path);
        length += strcspn(path + length, "/");
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%.*s", (int)length, path);
        if (mkdir(folder, 0770) == 0 ? !sync_folder(parent) : errno != EEXIST) return false;
    }
    return true;
}

/* Needs the lock. The file is whole or absent at every moment. */
static bool install(const Store *store, Span bytes, const Path *path) {
    const Path incoming = path_in(store, "", "store.incoming");
    const int file = open(incoming.text, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (file < 0) return false;
    if (io_close(file, io_write_all(file, bytes) && fsync(file) == 0) &&
        rename(incoming.text, path->text) == 0)
        return true;
    const int cause = errno;
    unlink(incoming.text);
    errno = cause;
    return false;
}

/* Closing `file` gives the lock back, as the death of the process does. Without a job, it does not
 * wait. */
static StoreStatus take_lock(const Store *store, const Job *patience, int *file) {
    const Path path = path_in(store, "", "store.lock");
    *file = open(path.text, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (*file < 0) return STORE_FAILED;
    while (flock(*file, LOCK_EX | LOCK_NB) != 0) {
        const bool held = errno == EWOULDBLOCK;
        if (!held || !patience || job_expired(patience)) {
            io_close(*file, false);
            return held ? STORE_BUSY : STORE_FAILED;
        }
        usleep(1000);
    }
    return STORE_OK;
}

static StoreStatus create(const Store *store, const Job *job) {
    const Path items = path_in(store, "", "items"), format = path_in(store, "", "store.format");
    int lock = -1;
    StoreStatus status = make_folders(items.text) ? take_lock(store, job, &lock) : STORE_FAILED;
    if (status != STORE_OK) return status;
    status = check_format(store);
    if (status == STORE_MISSING)
        status = install(store, span_of_text(FORMAT), &format) && sync_folder(store->folder)
                     ? STORE_OK
                     : STORE_FAILED;
    io_close(lock, false);
    return status;
}

StoreStatus store_prepare(const Store *store, const Job *job) {
    const StoreStatus status = check_format(store);
    const Path items = path_in(store, "", "items");
    if (status == STORE_MISSING || (status == STORE_OK && access(items.text, F_OK) != 0))
        return create(store, job);
    int lock = -1;
    if (status == STORE_OK && take_lock(store, NULL, &lock) == STORE_OK) {
        const Path incoming = path_in(store, "", "store.incoming");
        unlink(incoming.text);
        close(lock);
    }
    return status;
}

StoreStatus store_list(const Store *store, StoreVisitor *visit, void *context) {
    StoreStatus status = check_format(store);
    if (status != STORE_OK) return status;
    const Path items = path_in(store, "", "items");
    DIR *folder = opendir(items.text);
    if (!folder) return errno == ENOENT ? STORE_OK : STORE_FAILED;
    for (const struct dirent *entry; status == STORE_OK && (entry = readdir(folder));) {
        struct stat file;
        if (!is_id(entry->d_name) || fstatat(dirfd(folder), entry->d_name, &file, 0) != 0) continue;
        StoreItem item = {.size = (uint64_t)file.st_size, .stored_at = file.st_mtime};
        memcpy(item.id.text, entry->d_name, STORE_ID_LENGTH);
        if (!visit(context, &item)) status = STORE_BUSY;
    }
    closedir(folder);
    return status;
}

/* The count in store.lock spares a walk over every item. It names the time of items/ that it was
 * true for, and is wiped before each change, so that a crash or an `rm` leads to a recount. */
typedef struct {
    char text[80];
} Tally;

static Tally tally_of(const Store *store, uint64_t used) {
    const Path items = path_in(store, "", "items");
    struct stat folder = {0};
    stat(items.text, &folder);
    Tally tally;
    snprintf(tally.text, sizeof tally.text, "%" PRIu64 " bytes at %jd.%09ld\n", used,
             (intmax_t)folder.st_mtim.tv_sec, folder.st_mtim.tv_nsec);
    return tally;
}

static bool read_tally(const Store *store, int lock, uint64_t *used) {
    Tally found = {0};
    if (pread(lock, found.text, sizeof found.text - 1, 0) <= 0) return false;
    *used = strtoull(found.text, NULL, 10);
    const Tally current = tally_of(store, *used);
    return strcmp(found.text, current.text) == 0;
}

bool store_bytes_used(const Store *store, uint64_t *bytes) {
    const Path path = path_in(store, "", "store.lock");
    const int file = open(path.text, O_RDONLY | O_CLOEXEC);
    return file >= 0 && io_close(file, read_tally(store, file, bytes));
}

typedef struct {
    const Job *job;
    int lock;
    uint64_t used;
    bool has_item; /* and it is whole */
} Change;

static bool count_item(void *context, const StoreItem *item) {
    Change *change = context;
    change->used += in_blocks(item->size);
    return !job_expired(change->job);
}

/* Damage changes an item's size unseen, so the count no longer says what that item took. */
static StoreStatus begin_change(const Store *store, const char *id, const Job *job,
                                Change *change) {
    *change = (Change){job};
    StoreStatus status = take_lock(store, job, &change->lock);
    if (status != STORE_OK) return status;
    Buffer bytes = {0};
    const StoreStatus found = store_get(store, id, &bytes);
    buffer_free(&bytes);
    change->has_item = found == STORE_OK;
    if ((found != STORE_OK && found != STORE_MISSING) ||
        !read_tally(store, change->lock, &change->used)) {
        change->used = 0;
        status = store_list(store, count_item, change);
    }
    if (status == STORE_OK && ftruncate(change->lock, 0) != 0) status = STORE_FAILED;
    if (status != STORE_OK) io_close(change->lock, false);
    return status;
}

static StoreStatus end_change(const Store *store, const Change *change, StoreStatus status) {
    const Path items = path_in(store, "", "items");
    if (status == STORE_OK && !sync_folder(items.text)) status = STORE_FAILED;
    const int cause = errno;
    const Tally tally = tally_of(store, change->used);
    io_write_all(change->lock, span_of_text(tally.text)); /* failing only costs a recount */
    close(change->lock);
    errno = cause;
    return status;
}

/* What the item takes of the quota; 0 where there is none. */
static uint64_t bytes_taken(const Path *path) {
    struct stat file;
    return stat(path->text, &file) == 0 ? in_blocks((uint64_t)file.st_size) : 0;
}

static StoreStatus add(const Store *store, Span bytes, const StoreId *id, uint64_t *used) {
    const Path path = path_in(store, "items/", id->text);
    const uint64_t after = *used - MIN(*used, bytes_taken(&path)) + in_blocks(bytes.size);
    if (after > store->quota) return STORE_OVER_QUOTA;
    if (!install(store, bytes, &path)) return STORE_FAILED;
    *used = after;
    return STORE_OK;
}

StoreStatus store_put(const Store *store, Span bytes, const Job *job, StoreId *id) {
    *id = id_of(bytes);
    Change change;
    StoreStatus status = store_prepare(store, job);
    if (status == STORE_OK) status = begin_change(store, id->text, job, &change);
    if (status != STORE_OK) return status;
    return end_change(store, &change,
                      change.has_item ? STORE_OK : add(store, bytes, id, &change.used));
}

StoreStatus store_remove(const Store *store, const char *id, const Job *job) {
    Change change;
    StoreStatus status = is_id(id) ? check_format(store) : STORE_MISSING;
    if (status == STORE_OK) status = begin_change(store, id, job, &change);
    if (status != STORE_OK) return status;
    const Path path = path_in(store, "items/", id);
    const uint64_t taken = bytes_taken(&path);
    if (unlink(path.text) == 0)
        change.used -= MIN(change.used, taken);
    else
        status = errno == ENOENT ? STORE_MISSING : STORE_FAILED;
    return end_change(store, &change, status);
}

StoreStatus store_get(const Store *store, const char *id, Buffer *bytes) {
    const StoreStatus status = is_id(id) ? check_format(store) : STORE_MISSING;
    if (status != STORE_OK) return status;
    const Path path = path_in(store, "items/", id);
    if (!io_read_path(path.text, UINT32_MAX, bytes))
        return errno == ENOENT ? STORE_MISSING : STORE_FAILED;
    const StoreId true_id = id_of(buffer_span(bytes));
    return strcmp(true_id.text, id) == 0 ? STORE_OK : STORE_DAMAGED;
}

bool store_has(const Store *store, const char *id) {
    const Path path = path_in(store, "items/", id);
    return is_id(id) && access(path.text, F_OK) == 0;
}
