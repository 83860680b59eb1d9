/* Decoding and merging gain from the wider vectors; sprites do not. */
#include "vdpmodel/vdp/composer.h"

#ifdef __x86_64__

#include "vdpmodel/vdp/memory.h"

#include <immintrin.h>

#define AVX512 __attribute__((target("avx512bw,avx512vbmi")))

#define MERGE_BYTES 64
#define MERGE_TARGET AVX512
#include "vdpmodel/vdp/merge.h"

enum { GROUP_PAIRS = 4 };

/* A lane for each row of a tile that it holds, or for each cell of a group. */
typedef int32_t Rows __attribute__((vector_size(64)));
typedef int64_t Cells __attribute__((vector_size(64)));

AVX512 static inline __m256i tile_named(const uint8_t *vram, const uint8_t *name) {
    return _mm256_loadu_si256((const void *)(vram + (word_at(name) & NAME_TILE) * TILE_BYTES));
}

AVX512 static inline __m512i tiles_of_pair(const uint8_t *vram, const uint8_t *names) {
    return _mm512_inserti64x4(_mm512_castsi256_si512(tile_named(vram, names)),
                              tile_named(vram, names + 2), 1);
}

/* Two pairs as they show: their upper four rows, then their lower. Each row has the four cells. */
typedef struct {
    __m512i halves[2];
} TwoPairs;

AVX512 static inline TwoPairs two_pairs(const uint8_t *vram, const uint8_t *names, Cells flips,
                                        int first_cell) {
    const Rows upper = {0, 8, 16, 24, 1, 9, 17, 25, 2, 10, 18, 26, 3, 11, 19, 27};
    const Rows cells = {0, 2, 4, 6, 0, 2, 4, 6, 0, 2, 4, 6, 0, 2, 4, 6};
    const Rows rows =
        upper ^ (Rows)_mm512_permutexvar_epi32((__m512i)(cells + 2 * first_cell), (__m512i)flips);
    const __m512i left = tiles_of_pair(vram, names),
                  right = tiles_of_pair(vram, names + PAIR_BYTES);
    return (TwoPairs){{_mm512_permutex2var_epi32(left, (__m512i)rows, right),
                       _mm512_permutex2var_epi32(left, (__m512i)(rows ^ 4), right)}};
}

AVX512 static inline void decode_group(uint8_t *out, const uint8_t *vram, const uint8_t *names) {
    /* Where in a row's 32 bits each of its pixels starts. Mirroring reverses their order. */
    const int64_t nibbles = 0x181C1014080C0004, mirroring = 0x1C1C1C1C1C1C1C1C;
    const Cells tops = (Cells)_mm512_cvtepu16_epi64(_mm_loadu_si128((const void *)names));
    const Cells flips = ((tops & NAME_FLIP_Y >> 8) != 0) & (CELL_SIDE - 1);
    const Cells starts = nibbles ^ (((tops & NAME_FLIP_X >> 8) != 0) & mirroring);
    const Cells bits = (tops & LAYER_PRIORITY) | (tops >> 1 & 0x30);
    const Pixels attributes = (Pixels)_mm512_multishift_epi64_epi8((__m512i){0}, (__m512i)bits);
    const TwoPairs left = two_pairs(vram, names, flips, 0);
    const TwoPairs right = two_pairs(vram, names + 2 * PAIR_BYTES, flips, 4);
#pragma GCC unroll 8
    for (int y = 0; y < CELL_SIDE; y++) {
        const Cells places = (Cells){0, 1, 2, 3, 16, 17, 18, 19} + y % 4 * 4;
        const __m512i row =
            _mm512_permutex2var_epi32(left.halves[y / 4], (__m512i)places, right.halves[y / 4]);
        const Pixels colors = (Pixels)_mm512_multishift_epi64_epi8((__m512i)starts, row);
        _mm512_storeu_si512(out + y * STRIP_WIDTH, (__m512i)((colors & LAYER_COLOR) | attributes));
    }
}

/* A run's last group overlaps the one before it. */
AVX512 static void decode_pairs(const uint8_t *vram, const PairRun *runs, unsigned count) {
    const PairRun run = *runs;
    if (count > 1 || run.count < GROUP_PAIRS || run.top_row) {
        avx2_decode_pairs(vram, runs, count);
        return;
    }
    for (size_t next = 0; next < run.count; next += GROUP_PAIRS) {
        const size_t at = next + GROUP_PAIRS <= run.count ? next : run.count - GROUP_PAIRS;
        decode_group(run.out + at * PAIR_WIDTH, vram, run.names + at * PAIR_BYTES);
    }
}

/* Processors without VBMI slow their clock for such vectors. */
const Composer *composer_avx512(void) {
    static const Composer composer = {decode_pairs, avx2_draw_sprites, merge};
    return __builtin_cpu_supports("avx512vbmi") ? &composer : NULL;
}

#else

const Composer *composer_avx512(void) {
    return NULL;
}

#endif
