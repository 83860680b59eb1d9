/* Each step of LZW waits for a table look-up and then takes a branch that cannot be predicted. So
 * the step here has no branch, and the steps of several images take turns to fill the waits.
 *
 * The dictionary is a hash table small enough for the cache, in which a new string pushes out an
 * old one. The decoder does not mind: it learns strings that are then never used. */
#include "renderer/encode/lzw.h"

#include "renderer/support/memory.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_WIDTH = 12,
    CODES = 1 << MAX_WIDTH,
    SLOT_BITS = 14,
    SLOTS = 1 << SLOT_BITS,
    NOWHERE = 2 * SLOTS - 1, /* ORed into a slot's number, gives one outside the table */
    STRETCH = 256,           /* pixels between two looks at a lane's state */
    NEARLY_FULL = CODES - 32,
    TRIAL_CODES = 128, /* a full dictionary is judged after so many codes */
};

typedef struct {
    const LzwImage *image; /* NULL while idle */
    size_t done;           /* pixels */
    uint64_t bits;         /* not yet a whole byte */
    unsigned bit_count;
    unsigned written; /* codes since the last clear code, counted as `next` is */
    size_t cleared_at_pixel, cleared_at_byte, trial_from_pixel;
} Lane;

struct Lzw {
    /* By lane. A string is known by its code; `next` is the code that a new one would get. */
    uint32_t string[LZW_LANES], next[LZW_LANES], store_mask[LZW_LANES];
    uint8_t pixels[LZW_LANES][STRETCH];
    /* codes[n] is what was put out as string n was learnt. */
    uint16_t codes[LZW_LANES][CODES + TRIAL_CODES + STRETCH + 8];
    /* A string's last pixel and its code. The slot and that pixel give the rest of the string. */
    uint32_t slots[LZW_LANES + 1][SLOTS + 16];
    Lane lanes[LZW_LANES];
};

Lzw *lzw_new(void) {
    return memory_zeroed(1, sizeof(Lzw));
}

void lzw_free(Lzw *lzw) {
    free(lzw);
}

static void advance(Lzw *lzw, size_t count) {
    uint32_t string[LZW_LANES], next[LZW_LANES];
    memcpy(string, lzw->string, sizeof string);
    memcpy(next, lzw->next, sizeof next);
    for (size_t k = 0; k < count; k++) {
#pragma GCC unroll 8
        for (size_t lane = 0; lane < LZW_LANES; lane++) {
            const uint32_t pixel = lzw->pixels[lane][k], tag = pixel << 16;
            const uint32_t slot = string[lane] ^ (pixel * (157 << 6) & (SLOTS - 1));
            const uint32_t longer = lzw->slots[lane][slot] ^ tag;
            const bool known = longer < CODES;
            lzw->codes[lane][next[lane]] = (uint16_t)string[lane];
            ((uint32_t *)lzw->slots)[lane * (SLOTS + 16) + (lzw->store_mask[lane] ? SLOTS : slot)] =
                (known ? longer : next[lane]) ^ tag;
            string[lane] = known ? longer : pixel;
            next[lane] += !known;
        }
    }
    memcpy(lzw->string, string, sizeof string);
    memcpy(lzw->next, next, sizeof next);
}

static unsigned clear_code(const Lane *lane) {
    return 1U << lane->image->code_size;
}

/* Each code is as wide as the highest that the decoder could know by then. */
static void write_codes(Lane *lane, const uint16_t *codes, size_t count) {
    Buffer *out = lane->image->out;
    uint8_t *to = buffer_reserve(out, 2 * count + sizeof(uint64_t));
    uint64_t bits = lane->bits;
    unsigned bit_count = lane->bit_count;
    while (count) {
        unsigned width = 32 - (unsigned)__builtin_clz(lane->written - 1);
        size_t run = (1U << width) + 1 - lane->written;
        if (width >= MAX_WIDTH) width = MAX_WIDTH;
        if (width == MAX_WIDTH || run > count) run = count;
        for (const uint16_t *end = codes + run; codes < end;) {
            if (end - codes >= 4) {
                bits |= (codes[0] | (uint64_t)codes[1] << width | (uint64_t)codes[2] << 2 * width |
                         (uint64_t)codes[3] << 3 * width)
                        << bit_count;
                bit_count += 4 * width;
                codes += 4;
            } else {
                bits |= (uint64_t)*codes++ << bit_count;
                bit_count += width;
            }
            memcpy(to, &(uint64_t){htole64(bits)}, sizeof bits);
            to += bit_count / 8;
            bits >>= bit_count & ~7U;
            bit_count %= 8;
        }
        count -= run;
        lane->written += (unsigned)run;
    }
    lane->bits = bits;
    lane->bit_count = bit_count;
    out->size = (size_t)(to - out->data);
}

static void write_code(Lane *lane, unsigned code) {
    write_codes(lane, &(uint16_t){(uint16_t)code}, 1);
}

/* The string in hand must be a single pixel. */
static void clear(Lzw *lzw, size_t number) {
    Lane *lane = &lzw->lanes[number];
    write_code(lane, clear_code(lane));
    lane->written = lzw->next[number] = clear_code(lane) + 2;
    lane->cleared_at_pixel = lane->done;
    lane->cleared_at_byte = lane->image->out->size;
    lzw->store_mask[number] = 0;
    memset(lzw->slots[number], 0xFF, sizeof lzw->slots[number]);
}

static void begin(Lzw *lzw, size_t number, const LzwImage *image) {
    lzw->lanes[number] = (Lane){.image = image, .done = 1, .written = (1U << image->code_size) + 2};
    lzw->string[number] = image->pixels.data[0];
    clear(lzw, number);
}

/* Writes the codes that wait. While the dictionary is full, they gather from `codes[CODES]` on. */
static void flush(Lzw *lzw, size_t number) {
    Lane *lane = &lzw->lanes[number];
    const unsigned first = lzw->store_mask[number] ? CODES : lane->written;
    write_codes(lane, &lzw->codes[number][first], lzw->next[number] - first);
    lzw->next[number] = CODES;
    lzw->store_mask[number] = NOWHERE;
    lane->trial_from_pixel = lane->done;
}

static void finish(Lzw *lzw, size_t number) {
    Lane *lane = &lzw->lanes[number];
    flush(lzw, number);
    write_code(lane, lzw->string[number]);
    write_code(lane, clear_code(lane) + 1);
    if (lane->bit_count) *buffer_extend(lane->image->out, 1) = (uint8_t)lane->bits;
    lane->image = NULL;
}

/* A full dictionary is kept for as long as it packs better than it has on average, learning
 * included: that average is what a new one can be expected to do. */
static void judge(Lzw *lzw, size_t number) {
    Lane *lane = &lzw->lanes[number];
    const size_t codes = lzw->next[number] - CODES, pixels = lane->done - lane->trial_from_pixel;
    flush(lzw, number);
    const size_t all_bits = 8 * (lane->image->out->size - lane->cleared_at_byte);
    const size_t all_pixels = lane->done - lane->cleared_at_pixel;
    if (codes * MAX_WIDTH * all_pixels <= all_bits * pixels) return;
    write_code(lane, lzw->string[number]);
    lzw->string[number] = lane->image->pixels.data[lane->done++];
    clear(lzw, number);
}

/* Returns how many pixels the lane can take before it needs another look; 0 once it is idle. */
static size_t tend(Lzw *lzw, size_t number) {
    Lane *lane = &lzw->lanes[number];
    if (!lane->image) return 0;
    const size_t size = lane->image->pixels.size;
    if (!lzw->store_mask[number] && lzw->next[number] >= NEARLY_FULL) flush(lzw, number);
    if (lzw->next[number] >= CODES + TRIAL_CODES && lane->done < size) judge(lzw, number);
    if (lane->done == size) {
        finish(lzw, number);
        return 0;
    }
    const size_t room = lzw->store_mask[number] ? STRETCH : CODES - lzw->next[number];
    return size - lane->done < room ? size - lane->done : room;
}

void lzw_pack(Lzw *lzw, const LzwImage *images, size_t count) {
    for (const LzwImage *waiting = images;;) {
        size_t stretch = STRETCH, busy = 0;
        for (size_t number = 0; number < LZW_LANES; number++) {
            size_t room = tend(lzw, number);
            while (!room && waiting < images + count) {
                begin(lzw, number, waiting++);
                room = tend(lzw, number);
            }
            if (!room) lzw->next[number] = 0; /* an idle lane runs along on stale pixels */
            if (room && room < stretch) stretch = room;
            busy += room > 0;
        }
        if (!busy) return;
        for (size_t number = 0; number < LZW_LANES; number++) {
            Lane *lane = &lzw->lanes[number];
            if (!lane->image) continue;
            memcpy(lzw->pixels[number], &lane->image->pixels.data[lane->done], stretch);
            lane->done += stretch;
        }
        advance(lzw, stretch);
    }
}
