#include "vdpmodel/vdp/composer.h"

#ifdef __x86_64__

#include "vdpmodel/vdp/memory.h"

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))

#define MERGE_BYTES 32
#define MERGE_TARGET AVX2
#include "vdpmodel/vdp/merge.h"

typedef __m256i Vector;

AVX2 static inline Vector load(const void *bytes) {
    return _mm256_loadu_si256(bytes);
}

AVX2 static inline void store(void *bytes, Vector vector) {
    _mm256_storeu_si256(bytes, vector);
}

AVX2 static inline Vector each(uint8_t byte) {
    return _mm256_set1_epi8((char)byte);
}

/* Byte shuffles for two cells side by side, by which of them are mirrored. */
AVX2 static inline Vector mirror_shuffle(unsigned left_and_right) {
    static const uint8_t shuffles[4][PAIR_WIDTH] = {
        {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15},
        {7, 6, 5, 4, 3, 2, 1, 0, 8, 9, 10, 11, 12, 13, 14, 15},
        {0, 1, 2, 3, 4, 5, 6, 7, 15, 14, 13, 12, 11, 10, 9, 8},
        {7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8},
    };
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)shuffles[left_and_right]));
}

/* The permutation goes by the low three bits of each of `rows`. */
AVX2 static inline Vector tile_rows(const uint8_t *vram, unsigned name, Vector rows, Vector flip) {
    return _mm256_permutevar8x32_epi32(load(vram + (name & NAME_TILE) * TILE_BYTES),
                                       rows ^ _mm256_srai_epi32(flip, 31));
}

/* Each half of `packed` holds two rows of both cells; the upper half's lie four rows lower. */
AVX2 static inline void store_rows(uint8_t *out, Vector packed, Vector mirror, Vector attributes) {
    const Vector left = _mm256_srli_epi16(packed, 4) & each(LAYER_COLOR);
    const Vector right = packed & each(LAYER_COLOR);
    const Vector upper = _mm256_shuffle_epi8(_mm256_unpacklo_epi8(left, right), mirror);
    const Vector lower = _mm256_shuffle_epi8(_mm256_unpackhi_epi8(left, right), mirror);
    _mm256_storeu2_m128i((void *)(out + 4 * STRIP_WIDTH), (void *)out, upper | attributes);
    _mm256_storeu2_m128i((void *)(out + 5 * STRIP_WIDTH), (void *)(out + STRIP_WIDTH),
                         lower | attributes);
}

AVX2 static inline int four_bytes(const uint8_t *bytes) {
    int number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

AVX2 static inline void decode_pair(uint8_t *out, const uint8_t *vram, const uint8_t *names,
                                    Vector rows) {
    const Vector top_bytes = _mm256_setr_epi64x(0, 0x0202020202020202, 0, 0x0202020202020202);
    const Vector both = _mm256_set1_epi32(four_bytes(names));
    const Vector tops = _mm256_shuffle_epi8(both, top_bytes);
    const Vector attributes =
        (tops & each(LAYER_PRIORITY)) | (_mm256_srli_epi16(tops, 1) & each(0x30));
    const unsigned left = word_at(names), right = word_at(names + 2);
    const Vector mirror = mirror_shuffle(left / NAME_FLIP_X % 2 + right / NAME_FLIP_X % 2 * 2);
    /* The shifts bring each name's NAME_FLIP_Y to the sign. */
    const Vector left_rows = tile_rows(vram, left, rows, _mm256_slli_epi32(both, 27));
    const Vector right_rows = tile_rows(vram, right, rows, _mm256_slli_epi32(both, 11));
    store_rows(out, _mm256_unpacklo_epi32(left_rows, right_rows), mirror, attributes);
    store_rows(out + 2 * STRIP_WIDTH, _mm256_unpackhi_epi32(left_rows, right_rows), mirror,
               attributes);
}

AVX2 void avx2_decode_pairs(const uint8_t *vram, const PairRun *runs, unsigned count) {
    static const int32_t counting[2 * CELL_SIDE] = {0, 1, 2, 3, 4, 5, 6, 7, 0, 1, 2, 3, 4, 5, 6, 7};
    for (; count; count--, runs++) {
        const PairRun run = *runs;
        const Vector rows = load(counting + run.top_row);
        for (size_t i = 0; i < run.count; i++)
            decode_pair(run.out + i * PAIR_WIDTH, vram, run.names + i * PAIR_BYTES, rows);
    }
}

AVX2 void avx2_draw_sprites(uint8_t *out, const uint8_t *vram, const SpriteLine *line, unsigned y) {
    static const int64_t cell_masks[8] = {-1, -1, -1, -1};
    for (unsigned i = line->count; i--;) {
        const Sprite *sprite = &line->shown[i];
        const Vector bytes = _mm256_cvtepu8_epi16(
            _mm_setr_epi32(four_bytes(vram + sprite_cell_address(sprite, y, 0)),
                           four_bytes(vram + sprite_cell_address(sprite, y, 1)),
                           four_bytes(vram + sprite_cell_address(sprite, y, 2)),
                           four_bytes(vram + sprite_cell_address(sprite, y, 3))));
        const Vector nibbles = _mm256_srli_epi16(bytes, 4) | _mm256_slli_epi16(bytes, 8);
        const Vector colors = _mm256_shuffle_epi8(nibbles, mirror_shuffle(3U * sprite->mirrored)) &
                              each(LAYER_COLOR) & load(cell_masks + 4 - sprite->cells);
        uint8_t *place = out + sprite->x;
        store(place, _mm256_blendv_epi8(colors | each(sprite->attributes), load(place),
                                        _mm256_cmpeq_epi8(colors, each(0))));
    }
}

const Composer *composer_avx2(void) {
    static const Composer composer = {avx2_decode_pairs, avx2_draw_sprites, merge};
    return __builtin_cpu_supports("avx2") ? &composer : NULL;
}

#else

const Composer *composer_avx2(void) {
    return NULL;
}

#endif
