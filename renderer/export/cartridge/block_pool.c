#include "renderer/export/cartridge/block_pool.h"

#include "support/memory.h"

#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_BYTES = 16 << 20, FIRST_SLOT_COUNT = 1024 };

typedef struct PooledBlock {
    uint32_t hash, offset, size;
} PooledBlock;

/* The slot of an equal block, or else a free one. */
static PooledBlock *find_slot(const BlockPool *pool, uint32_t hash, Span block) {
    for (size_t k = hash;; k++) {
        PooledBlock *slot = &pool->slots[k & (pool->slot_count - 1)];
        if (!slot->size) return slot;
        if (slot->hash == hash &&
            span_equal((Span){pool->image.data + slot->offset, slot->size}, block))
            return slot;
    }
}

static void grow_slots(BlockPool *pool) {
    PooledBlock *old = pool->slots;
    const size_t old_count = pool->slot_count;
    pool->slot_count = old_count ? 2 * old_count : FIRST_SLOT_COUNT;
    pool->slots = memory_zeroed(pool->slot_count, sizeof *pool->slots);
    for (size_t k = 0; k < old_count; k++)
        if (old[k].size) *find_slot(pool, old[k].hash, (Span){0}) = old[k];
    memory_free(old);
}

uint32_t block_pool_add(BlockPool *pool, Span block) {
    if (2 * pool->block_count >= pool->slot_count) grow_slots(pool);
    const uint32_t hash = libdeflate_crc32(0, block.data, block.size);
    PooledBlock *slot = find_slot(pool, hash, block);
    if (slot->size) return slot->offset;
    if (pool->image.size > KEPT_BYTES) {
        pool->dropped += block.size;
        return 0;
    }
    const size_t room = DMA_BANK_BYTES - pool->image.size % DMA_BANK_BYTES;
    if (block.size > room) memset(buffer_extend(&pool->image, room), 0, room);
    *slot = (PooledBlock){hash, (uint32_t)pool->image.size, (uint32_t)block.size};
    pool->block_count++;
    buffer_append(&pool->image, block.data, block.size);
    return slot->offset;
}

void block_pool_free(BlockPool *pool) {
    buffer_free(&pool->image);
    memory_free(pool->slots);
    *pool = (BlockPool){0};
}
