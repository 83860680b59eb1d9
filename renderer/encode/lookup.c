#include "renderer/encode/lookup.h"

static uint8_t plain_bytes(uint8_t *to, const uint8_t *from, size_t count, const uint8_t map[256]) {
    uint8_t highest = 0;
    for (size_t k = 0; k < count; k++) {
        to[k] = map[from[k]];
        if (to[k] > highest) highest = to[k];
    }
    return highest;
}

static void plain_words(uint8_t *to, const uint8_t *from, size_t count, const WordMap *map) {
    for (size_t k = 0; k < count; k++) {
        to[2 * k] = map->low[from[k]];
        to[2 * k + 1] = map->high[from[k]];
    }
}

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define AVX2_INLINE __attribute__((target("avx2"), always_inline)) static inline

enum { VECTOR = 32, WIDE_VECTOR = 64, FEW_VALUES = 64 };

/* A shuffle looks up 16 entries, and gives 0 for an index with its top bit set. */
AVX2_INLINE __m256i look_up(__m256i bytes, const uint8_t *map, unsigned values) {
    const int has_upper_half = _mm256_movemask_epi8(bytes);
    __m256i found = _mm256_setzero_si256();
#pragma GCC unroll 16
    for (unsigned first = 0; first < values; first += 16) {
        if (first == 128 && !has_upper_half) break;
        const __m256i part =
            _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)&map[first]));
        found |= _mm256_shuffle_epi8(part, _mm256_adds_epu8(bytes, _mm256_set1_epi8(0x70)));
        bytes = _mm256_sub_epi8(bytes, _mm256_set1_epi8(16));
    }
    return found;
}

/* The last vector of a row overlaps the one before it. */
static size_t vector_start(size_t at, size_t count) {
    return at + VECTOR <= count ? at : count - VECTOR;
}

AVX2_INLINE uint8_t bytes_below(uint8_t *restrict to, const uint8_t *from, size_t count,
                                const uint8_t *restrict map, unsigned values) {
    __m256i highest = _mm256_setzero_si256();
    for (size_t next = 0; next < count; next += VECTOR) {
        const size_t at = vector_start(next, count);
        const __m256i found = look_up(_mm256_loadu_si256((const void *)&from[at]), map, values);
        _mm256_storeu_si256((void *)&to[at], found);
        highest = _mm256_max_epu8(highest, found);
    }
    /* There is a horizontal minimum of words, and none of bytes or of maxima. */
    const __m128i half =
        ~_mm_max_epu8(_mm256_castsi256_si128(highest), _mm256_extracti128_si256(highest, 1));
    return (uint8_t)~_mm_cvtsi128_si32(
        _mm_minpos_epu16(_mm_min_epu8(half, _mm_srli_epi16(half, 8))));
}

AVX2_INLINE void words_below(uint8_t *restrict to, const uint8_t *from, size_t count,
                             const WordMap *restrict map, unsigned values) {
    for (size_t next = 0; next < count; next += VECTOR) {
        const size_t at = vector_start(next, count);
        /* Unpacking works within each half, so the middle quarters trade places first. */
        const __m256i bytes =
            _mm256_permute4x64_epi64(_mm256_loadu_si256((const void *)&from[at]), 0xD8);
        const __m256i low = look_up(bytes, map->low, values);
        const __m256i high = look_up(bytes, map->high, values);
        _mm256_storeu_si256((void *)&to[2 * at], _mm256_unpacklo_epi8(low, high));
        _mm256_storeu_si256((void *)&to[2 * at + VECTOR], _mm256_unpackhi_epi8(low, high));
    }
}

AVX2 static uint8_t vector_bytes(uint8_t *to, const uint8_t *from, size_t count, const uint8_t *map,
                                 unsigned values) {
    return values <= FEW_VALUES ? bytes_below(to, from, count, map, FEW_VALUES)
                                : bytes_below(to, from, count, map, 256);
}

AVX2 static void vector_words(uint8_t *to, const uint8_t *from, size_t count, const WordMap *map,
                              unsigned values) {
    if (values <= FEW_VALUES)
        words_below(to, from, count, map, FEW_VALUES);
    else
        words_below(to, from, count, map, 256);
}

#define AVX512 __attribute__((target("avx512bw,avx512vbmi")))

/* One permutation looks up 64 entries, or 128 from two vectors. */
AVX512 static inline __m512i look_up_wide(__m512i bytes, const uint8_t *map, unsigned values) {
    if (values <= FEW_VALUES) return _mm512_permutexvar_epi8(bytes, _mm512_loadu_si512(map));
    return _mm512_mask_blend_epi8(
        _mm512_movepi8_mask(bytes),
        _mm512_permutex2var_epi8(_mm512_loadu_si512(map), bytes, _mm512_loadu_si512(map + 64)),
        _mm512_permutex2var_epi8(_mm512_loadu_si512(map + 128), bytes,
                                 _mm512_loadu_si512(map + 192)));
}

AVX512 static void wide_words(uint8_t *restrict to, const uint8_t *from, size_t count,
                              const WordMap *restrict map, unsigned values) {
    /* Unpacking works within each quarter, so the eighths are interleaved first. */
    const __m512i eighths = _mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7);
    for (size_t at = 0; at < count; at += WIDE_VECTOR) {
        const __m512i bytes = _mm512_permutexvar_epi64(eighths, _mm512_loadu_si512(&from[at]));
        const __m512i low = look_up_wide(bytes, map->low, values);
        const __m512i high = look_up_wide(bytes, map->high, values);
        _mm512_storeu_si512(&to[2 * at], _mm512_unpacklo_epi8(low, high));
        _mm512_storeu_si512(&to[2 * at + WIDE_VECTOR], _mm512_unpackhi_epi8(low, high));
    }
}
#endif

uint8_t lookup_bytes(uint8_t *to, const uint8_t *from, size_t count, const uint8_t map[256],
                     __attribute__((unused)) unsigned values) {
#ifdef __x86_64__
    if (count >= VECTOR && __builtin_cpu_supports("avx2"))
        return vector_bytes(to, from, count, map, values);
#endif
    return plain_bytes(to, from, count, map);
}

void lookup_words(uint8_t *to, const uint8_t *from, size_t count, const WordMap *map,
                  __attribute__((unused)) unsigned values) {
#ifdef __x86_64__
    if (count % WIDE_VECTOR == 0 && __builtin_cpu_supports("avx512vbmi")) {
        wide_words(to, from, count, map, values);
        return;
    }
    if (count >= VECTOR && __builtin_cpu_supports("avx2")) {
        vector_words(to, from, count, map, values);
        return;
    }
#endif
    plain_words(to, from, count, map);
}
