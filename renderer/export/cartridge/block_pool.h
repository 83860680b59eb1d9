/* A growing image of blocks for DMA: equal blocks are stored once, and none lies across a 128 KB
 * boundary, where the VDP's source address would wrap. */
#pragma once

#include "support/bytes.h"

enum { DMA_BANK_BYTES = 128 << 10 };

/* A zeroed pool is empty. Its owner may append to `image` too. */
typedef struct {
    Buffer image;
    size_t dropped; /* bytes only counted, since no cartridge could hold them */
    struct PooledBlock *slots;
    size_t slot_count, block_count;
} BlockPool;

/* The block's offset in the image. It is neither empty nor larger than a bank. */
uint32_t block_pool_add(BlockPool *pool, Span block);
void block_pool_free(BlockPool *pool);
