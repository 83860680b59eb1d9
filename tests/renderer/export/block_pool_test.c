#include "renderer/export/cartridge/block_pool.h"
#include "support/random.h"
#include "tests/support/test.h"

#include <string.h>

enum { BLOCKS = 3000, LARGEST = 1000 };

static Span make_block(uint64_t seed, uint8_t bytes[LARGEST]) {
    const size_t size = 8 + 2 * random_below(&seed, LARGEST / 2 - 4);
    for (size_t k = 0; k < size; k++) bytes[k] = (uint8_t)random_next(&seed);
    return (Span){bytes, size};
}

TEST(blocks_are_stored_once_and_never_across_a_dma_bank) {
    BlockPool pool = {0};
    uint8_t bytes[LARGEST];
    uint32_t offsets[BLOCKS];
    for (size_t k = 0; k < BLOCKS; k++) offsets[k] = block_pool_add(&pool, make_block(k, bytes));
    const size_t size = pool.image.size;
    CHECK(size > (size_t)8 * DMA_BANK_BYTES);
    for (size_t k = 0; k < BLOCKS; k++) {
        const Span block = make_block(k, bytes);
        REQUIRE(block_pool_add(&pool, block) == offsets[k]);
        REQUIRE(offsets[k] % DMA_BANK_BYTES + block.size <= DMA_BANK_BYTES);
        REQUIRE(memcmp(pool.image.data + offsets[k], block.data, block.size) == 0);
    }
    CHECK_EQUAL(pool.image.size, size);
    block_pool_free(&pool);
}
