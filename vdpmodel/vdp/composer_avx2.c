#include "vdpmodel/vdp/composer.h"

#ifdef __x86_64__

#include "vdpmodel/vdp/memory.h"

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))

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

AVX2 static inline Vector equal(Vector vector, uint8_t byte) {
    return _mm256_cmpeq_epi8(vector, each(byte));
}

/* Goes by the top bit of each byte of the condition. */
AVX2 static inline Vector choose(Vector condition, Vector then, Vector otherwise) {
    return _mm256_blendv_epi8(otherwise, then, condition);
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

AVX2 static inline Vector tile_rows(const uint8_t *vram, unsigned name) {
    static const int32_t orders[2][CELL_SIDE] = {{0, 1, 2, 3, 4, 5, 6, 7},
                                                 {7, 6, 5, 4, 3, 2, 1, 0}};
    return _mm256_permutevar8x32_epi32(load(vram + (name & NAME_TILE) * TILE_BYTES),
                                       load(orders[(name & NAME_FLIP_Y) != 0]));
}

/* Each half of `packed` holds two rows of both cells; the upper half's lie four rows lower. */
AVX2 static inline void store_rows(uint8_t *out, size_t stride, Vector packed, Vector mirror,
                                   Vector attributes) {
    const Vector left = _mm256_srli_epi16(packed, 4) & each(LAYER_COLOR);
    const Vector right = packed & each(LAYER_COLOR);
    const Vector upper = _mm256_shuffle_epi8(_mm256_unpacklo_epi8(left, right), mirror);
    const Vector lower = _mm256_shuffle_epi8(_mm256_unpackhi_epi8(left, right), mirror);
    _mm256_storeu2_m128i((void *)(out + 4 * stride), (void *)out, upper | attributes);
    _mm256_storeu2_m128i((void *)(out + 5 * stride), (void *)(out + stride), lower | attributes);
}

AVX2 static inline int four_bytes(const uint8_t *bytes) {
    int number;
    memcpy(&number, bytes, sizeof number);
    return number;
}

AVX2 static void decode_pairs(uint8_t *out, size_t stride, const uint8_t *vram,
                              const uint8_t *names, unsigned count) {
    const Vector top_bytes = _mm256_setr_epi64x(0, 0x0202020202020202, 0, 0x0202020202020202);
    for (; count; count--, names += 4, out += PAIR_WIDTH) {
        const unsigned left = word_at(names), right = word_at(names + 2);
        const Vector tops = _mm256_shuffle_epi8(_mm256_set1_epi32(four_bytes(names)), top_bytes);
        const Vector attributes =
            (tops & each(LAYER_PRIORITY)) | (_mm256_srli_epi16(tops, 1) & each(0x30));
        const Vector mirror = mirror_shuffle(left / NAME_FLIP_X % 2 + right / NAME_FLIP_X % 2 * 2);
        const Vector left_rows = tile_rows(vram, left), right_rows = tile_rows(vram, right);
        store_rows(out, stride, _mm256_unpacklo_epi32(left_rows, right_rows), mirror, attributes);
        store_rows(out + 2 * stride, stride, _mm256_unpackhi_epi32(left_rows, right_rows), mirror,
                   attributes);
    }
}

AVX2 static void draw_sprites(uint8_t *out, const uint8_t *vram, const SpriteLine *line,
                              unsigned y) {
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
        store(place, choose(equal(colors, 0), load(place), colors | each(sprite->attributes)));
    }
}

AVX2 static inline Vector hidden_by(Vector front, Vector back) {
    return equal(front & each(LAYER_COLOR), 0) | (back & ~front);
}

AVX2 static inline Vector over(Vector front, Vector back) {
    return choose(hidden_by(front, back), back, front);
}

AVX2 static inline Vector shade(Vector sprite, Vector planes, Vector lit) {
    const Vector index = sprite & each(LAYER_INDEX), under = planes & each(LAYER_INDEX);
    const Vector level = choose(lit, each(PIXEL_NORMAL), each(PIXEL_SHADOW));
    const Vector raised = choose(lit, each(PIXEL_HIGHLIGHT), each(PIXEL_NORMAL));
    const Vector normal = sprite | equal(sprite & each(LAYER_COLOR), COLOR_NEVER_SHADOWED);
    Vector shown = choose(normal, index, index | level);
    shown = choose(equal(index, OPERATOR_HIGHLIGHT), under | raised, shown);
    shown = choose(equal(index, OPERATOR_SHADOW), under | each(PIXEL_SHADOW), shown);
    return choose(hidden_by(sprite, planes), under | level, shown);
}

AVX2 static void merge(uint8_t *out, const Layers *layers, unsigned width) {
    const Layers in = *layers;
    const Vector backdrop = each(in.backdrop);
    for (size_t x = 0; x < width; x += sizeof(Vector)) {
        const Vector a = load(in.a + x), b = load(in.b + x);
        const Vector planes = over(a, over(b, backdrop));
        if (in.shades) {
            store(out + x, shade(in.sprites ? load(in.sprites + x) : each(0), planes, a | b));
        } else {
            const Vector front = in.sprites ? over(load(in.sprites + x), planes) : planes;
            store(out + x, front & each(LAYER_INDEX));
        }
    }
}

const Composer *composer_avx2(void) {
    static const Composer composer = {decode_pairs, draw_sprites, merge};
    return __builtin_cpu_supports("avx2") ? &composer : NULL;
}

#else

const Composer *composer_avx2(void) {
    return NULL;
}

#endif
