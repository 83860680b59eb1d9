#include "support/catalog.h"

#include "support/memory.h"
#include "support/random.h"

#include <string.h>

static uint64_t stir(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

/* Two chains, so that the multiplications overlap. */
static uint32_t hash_of(const uint8_t *bytes, size_t size) {
    uint64_t even = size, odd = 0, words[2];
    for (; size >= sizeof words; bytes += sizeof words, size -= sizeof words) {
        memcpy(words, bytes, sizeof words);
        even = stir(even, words[0]);
        odd = stir(odd, words[1]);
    }
    for (size_t k = 0; k < size; k++) odd = stir(odd, bytes[k]);
    return (uint32_t)random_mix(even + random_mix(odd));
}

/* The slot that holds the item, or the empty one where it belongs. */
static uint64_t *slot_for(const Catalog *catalog, uint32_t hash, const void *item, size_t size) {
    for (size_t at = hash;; at++) {
        uint64_t *slot = &catalog->slots[at & (catalog->slot_count - 1)];
        if (!*slot) return slot;
        if (*slot >> 32 != hash) continue;
        const size_t *start = &catalog->starts[(uint32_t)*slot - 1];
        if (start[1] - start[0] == size && memcmp(catalog->items.data + *start, item, size) == 0)
            return slot;
    }
}

static void grow(Catalog *catalog) {
    const size_t count = catalog->slot_count ? 2 * catalog->slot_count : 256;
    uint64_t *slots = memory_zeroed(count, sizeof *slots);
    for (size_t k = 0; k < catalog->slot_count; k++) {
        if (!catalog->slots[k]) continue;
        size_t at = (size_t)(catalog->slots[k] >> 32);
        while (slots[at & (count - 1)]) at++;
        slots[at & (count - 1)] = catalog->slots[k];
    }
    memory_free(catalog->slots);
    catalog->slots = slots;
    catalog->slot_count = count;
    catalog->starts = memory_resized(catalog->starts, count / 2 + 1, sizeof *catalog->starts);
    catalog->starts[0] = 0;
}

uint32_t catalog_find(const Catalog *catalog, const void *item, size_t size) {
    const uint64_t slot = catalog->count ? *slot_for(catalog, hash_of(item, size), item, size) : 0;
    return slot ? (uint32_t)slot - 1 : CATALOG_ABSENT;
}

uint32_t catalog_add(Catalog *catalog, const void *item, size_t size) {
    if (catalog->count == catalog->slot_count / 2) grow(catalog);
    const uint32_t hash = hash_of(item, size);
    uint64_t *slot = slot_for(catalog, hash, item, size);
    if (!*slot) {
        buffer_append(&catalog->items, item, size);
        catalog->starts[++catalog->count] = catalog->items.size;
        *slot = (uint64_t)hash << 32 | catalog->count;
    }
    return (uint32_t)*slot - 1;
}

size_t catalog_bytes(const Catalog *catalog) {
    return catalog->items.capacity +
           catalog->slot_count * (sizeof *catalog->slots + sizeof *catalog->starts / 2);
}

void catalog_free(Catalog *catalog) {
    buffer_free(&catalog->items);
    memory_free(catalog->starts);
    memory_free(catalog->slots);
    *catalog = (Catalog){0};
}

void **memo_slot(Memo *memo, const void *key, size_t size) {
    const uint32_t known = memo->keys.count, number = catalog_add(&memo->keys, key, size);
    if (number == known) *(void **)buffer_extend(&memo->values, sizeof(void *)) = NULL;
    return (void **)memo->values.data + number;
}

void memo_free(Memo *memo) {
    catalog_free(&memo->keys);
    buffer_free(&memo->values);
}
