/* Numbers distinct runs of bytes from 0, in the order in which they first come. */
#pragma once

#include "support/bytes.h"

/* A zeroed Catalog is empty. */
typedef struct {
    Buffer items; /* back to back, so items of one type are an array */
    uint32_t count;
    size_t *starts;
    uint64_t *slots; /* a hash table: the hash above the number plus one */
    size_t slot_count;
} Catalog;

enum { CATALOG_ABSENT = INT32_MAX };

uint32_t catalog_find(const Catalog *catalog, const void *item, size_t size);
/* The item's number, which is the count so far where it is new. */
uint32_t catalog_add(Catalog *catalog, const void *item, size_t size);
static inline const void *catalog_item(const Catalog *catalog, uint32_t number) {
    return catalog->items.data + catalog->starts[number];
}
size_t catalog_bytes(const Catalog *catalog);
void catalog_free(Catalog *catalog);

/* Remembers a pointer for each key, so that work is done once. A zeroed Memo is empty. */
typedef struct {
    Catalog keys;
    Buffer values;
} Memo;

/* Holds NULL for a new key. Good until the next call. */
void **memo_slot(Memo *memo, const void *key, size_t size);
void memo_free(Memo *memo);
