/* LZW's cost follows the edges, the places where a pixel differs from the one before it. Clearing
 * a run of unchanged pixels removes the edges in it and makes two new ones, so a run is cleared
 * only where it holds three. The work is done on masks, with a bit for each pixel. */
#include "renderer/encode/gif/parts.h"

#include <math.h>
#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef int8_t Bytes __attribute__((vector_size(16)));
typedef uint64_t Halves __attribute__((vector_size(16)));

enum { WORD = 64, EDGES_TO_CLEAR = 3, SPARSE_PERCENT = 85 };

typedef struct {
    uint64_t unchanged, edges, cleared;
} Masks;

static Bytes load(const uint8_t *from) {
    Bytes bytes;
    memcpy(&bytes, from, sizeof bytes);
    return bytes;
}

static uint64_t equal_bits(const uint8_t *a, const uint8_t *b) {
    uint64_t bits = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
    for (size_t k = 0; k < WORD; k += sizeof(Bytes))
        bits |= (uint64_t)_mm_movemask_epi8((__m128i)(load(a + k) == load(b + k))) << k;
#else
    for (size_t k = 0; k < WORD; k++) bits |= (uint64_t)(a[k] == b[k]) << k;
#endif
    return bits;
}

/* The bits of `runs` from each of `seeds` to the end of its run: a carry ripples just so far. */
static uint64_t spread_up(uint64_t seeds, uint64_t runs) {
    seeds &= runs;
    return (((runs + seeds) ^ runs) | seeds) & runs;
}

static uint64_t spread_down(uint64_t seeds, uint64_t runs) {
    seeds &= runs;
#pragma GCC unroll 6
    for (unsigned step = 1; step < WORD; step *= 2) {
        seeds |= seeds >> step & runs;
        runs &= runs >> step;
    }
    return seeds;
}

static void blend(uint8_t *pixels, uint64_t mask, uint8_t clear) {
    const Bytes bit = {1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
    const uint64_t every_byte = UINT64_MAX / 255;
    for (; mask; mask >>= sizeof(Bytes), pixels += sizeof(Bytes)) {
        const Halves bits = {(mask & 255) * every_byte, (mask >> 8 & 255) * every_byte};
        const Bytes chosen = ((Bytes)bits & bit) == bit;
        const Bytes blended = (load(pixels) & ~chosen) | (chosen & (int8_t)clear);
        memcpy(pixels, &blended, sizeof blended);
    }
}

/* Marks each run that is worth clearing, from the pixel that shows it to be so. */
static void find_runs(const uint8_t *pixels, const uint8_t *before, size_t count, Masks *masks) {
    uint64_t differs = 0, past[EDGES_TO_CLEAR] = {0}; /* past[n]: past n + 1 edges */
    for (size_t at = 0; at < count; at += WORD) {
        const uint64_t inside = count - at < WORD ? (UINT64_C(1) << (count - at)) - 1 : UINT64_MAX;
        const uint64_t unchanged = equal_bits(&pixels[at], &before[at]) & inside;
        const uint64_t carried = differs >> 63;
        differs = ~equal_bits(&pixels[at], &pixels[at + 1]);
        const uint64_t edges = differs << 1 | carried;
        uint64_t allowed = UINT64_MAX;
#pragma GCC unroll 3
        for (size_t n = 0; n < EDGES_TO_CLEAR; n++) {
            const uint64_t from_before = past[n] >> 63;
            past[n] = spread_up((edges & allowed) | from_before, unchanged);
            allowed = past[n] << 1 | from_before;
        }
        *masks++ = (Masks){unchanged, edges & inside, past[EDGES_TO_CLEAR - 1]};
    }
}

/* Without a call into the compiler's library, which is what the built-in is on plain x86-64. */
static long bits_in(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555;
    word = (word & 0x3333333333333333) + (word >> 2 & 0x3333333333333333);
    return (long)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
}

/* Extends the marks to the starts of their runs, and tells whether clearing them saves codes. */
static bool clearing_pays(Masks *masks, size_t words, size_t count) {
    long edges_saved = 0, pixels = 0;
    uint64_t cleared = 0;
    while (words--) {
        Masks *word = &masks[words];
        const uint64_t next = cleared << 63;
        cleared = word->cleared | next;
        if (!cleared) continue;
        word->cleared = cleared = spread_down(cleared, word->unchanged);
        edges_saved += bits_in(word->edges & (cleared | cleared << 1)) -
                       bits_in(cleared ^ (cleared >> 1 | next));
        pixels += bits_in(cleared);
    }
    /* Flat areas cost codes too, by the root of their size, and so more in two colours than one. */
    const double flat =
        sqrt((double)pixels) + sqrt((double)count - (double)pixels) - sqrt((double)count);
    return (double)edges_saved > 2 * flat;
}

/* A few changes in busy art compress best on a ground that is clear throughout. */
static bool changes_are_sparse(const Masks *masks, size_t words, size_t count) {
    long unchanged = 0, runs = 0, edges_within = 0;
    for (size_t k = 0; k < words; k++) unchanged += bits_in(masks[k].unchanged);
    if (100 * (size_t)unchanged <= SPARSE_PERCENT * count) return false;
    for (size_t k = 0; k < words; k++) {
        const uint64_t continued = masks[k].unchanged << 1 | (k ? masks[k - 1].unchanged >> 63 : 0);
        runs += bits_in(masks[k].unchanged & ~continued);
        edges_within += bits_in(masks[k].unchanged & continued & masks[k].edges);
    }
    return 2 * edges_within > runs;
}

bool clear_unchanged(uint8_t *pixels, const uint8_t *before, size_t count, uint8_t clear,
                     Buffer *scratch) {
    const size_t words = (count + WORD - 1) / WORD;
    Masks *masks = (Masks *)buffer_reserve(scratch, words * sizeof *masks);
    find_runs(pixels, before, count, masks);
    const bool all = changes_are_sparse(masks, words, count);
    if (!all && !clearing_pays(masks, words, count)) return false;
    for (size_t k = 0; k < words; k++)
        blend(&pixels[k * WORD], all ? masks[k].unchanged : masks[k].cleared, clear);
    return true;
}
