/* A folder of files named by the SHA-256 of their content. Any number of threads and processes may
 * use one at once.
 *
 *   store.format    the version of this layout
 *   store.lock      locked by whoever changes the store; holds a count of the bytes in use
 *   store.incoming  the item being written, renamed into items/ once it is on disk
 *   items/ID
 */
#pragma once

#include "support/bytes.h"
#include "support/job.h"

#include <time.h>

enum { STORE_ID_LENGTH = 64, STORE_BLOCK_BYTES = 4096 };

typedef struct {
    char text[STORE_ID_LENGTH + 1];
} StoreId;

typedef struct {
    const char *folder; /* NULL where there is none: nothing is found, and nothing can be kept */
    uint64_t quota;     /* each item counts as a whole number of blocks */
} Store;

typedef enum {
    STORE_OK,
    STORE_MISSING,
    STORE_DAMAGED, /* the file's bytes are not those of its name */
    STORE_OVER_QUOTA,
    STORE_BUSY, /* the job expired while it waited for the lock, or counted the items */
    STORE_OTHER_FORMAT,
    STORE_FAILED, /* errno has the cause */
} StoreStatus;

/* The cause in a few words. Call it before errno changes. */
const char *store_status_text(StoreStatus status);

/* Creates the store where there is none, and clears away what a killed writer left. */
StoreStatus store_prepare(const Store *store, const Job *job);

/* STORE_OK means that the item is on disk. */
StoreStatus store_put(const Store *store, Span bytes, const Job *job, StoreId *id);
StoreStatus store_remove(const Store *store, const char *id, const Job *job);

/* `id` may be any text. The caller frees `bytes` whatever happens. */
StoreStatus store_get(const Store *store, const char *id, Buffer *bytes);
bool store_has(const Store *store, const char *id);

typedef struct {
    StoreId id;
    uint64_t size;
    time_t stored_at;
} StoreItem;

/* False ends the listing, as STORE_BUSY. */
typedef bool StoreVisitor(void *context, const StoreItem *item);
/* STORE_MISSING where the folder is no store. */
StoreStatus store_list(const Store *store, StoreVisitor *visit, void *context);

/* As counted at the last change, without taking the lock. False while there is no such count. */
bool store_bytes_used(const Store *store, uint64_t *bytes);
