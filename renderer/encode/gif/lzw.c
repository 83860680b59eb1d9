/* Each step of LZW waits for a table look-up and then takes a branch that cannot be predicted. So
 * the step here has no branch, and the steps of several images take turns to fill the waits.
 *
 * A table with a slot for every string and pixel would not stay in the cache, so pixels that agree
 * in their low four bits share slots, and a new string pushes out an old one. That is rare, and the
 * decoder does not mind: it has learnt a string that is not used again. */
#include "renderer/encode/gif/lzw.h"

#include "support/memory.h"

#include <endian.h>
#include <string.h>

enum {
    MAX_WIDTH = 12,
    CODES = 1 << MAX_WIDTH,
    NO_CODE = CODES - 1, /* never given to a string, so that an empty slot can be all ones */
    SLOTS = 16 * CODES,
    STAGGER = 544, /* keeps the lanes' tables out of each other's cache sets */
    STRETCH = 256, /* pixels between two looks at a lane's state, at most */
    NEARLY_FULL = CODES - 32,
    TRIAL_CODES = 128, /* a full dictionary is judged after so many codes */
    TRIAL_ROOM = TRIAL_CODES + STRETCH + 1,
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
    uint32_t string[LZW_LANES]; /* the code of the string in hand */
    /* The code that a new string gets. Once the dictionary is full, counts up from -TRIAL_ROOM. */
    ptrdiff_t next[LZW_LANES];
    uint8_t pixels[LZW_LANES][STRETCH];
    uint16_t codes[LZW_LANES][TRIAL_ROOM + CODES]; /* put out but not yet written, by `next` */
    /* slots[string ^ places[pixel]] is the code of that string and pixel, XOR tags[pixel]. */
    uint16_t slots[LZW_LANES][SLOTS + STAGGER];
    uint32_t places[256], tags[256];
    Lane lanes[LZW_LANES];
};

Lzw *lzw_new(void) {
    Lzw *lzw = memory_zeroed(1, sizeof *lzw);
    for (uint32_t pixel = 0; pixel < 256; pixel++) {
        lzw->places[pixel] = pixel % 16 * CODES + pixel * 157 * 32 % CODES;
        lzw->tags[pixel] = pixel / 16 * CODES;
    }
    return lzw;
}

void lzw_free(Lzw *lzw) {
    memory_free(lzw);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The `longer` string where it has a code; else the pixel alone, and one more code is used. */
static inline size_t choose(size_t longer, size_t pixel, size_t *next) {
#ifdef __x86_64__ /* GCC would branch, or spend twice the instructions */
    size_t code = *next;
    __asm__("cmp %[none], %[longer]; cmovb %[longer], %[pixel]; sbb $-1, %[code]"
            : [pixel] "+r"(pixel), [code] "+r"(code)
            : [longer] "r"(longer), [none] "i"(NO_CODE)
            : "cc");
    *next = code;
    return pixel;
#else
    const size_t known = -(size_t)(longer < NO_CODE);
    *next += 1 + known;
    return pixel ^ ((pixel ^ longer) & known);
#endif
}

/* Not inlined, since it needs every register. */
__attribute__((noinline)) static void advance(Lzw *lzw, size_t count) {
    size_t string[LZW_LANES], next[LZW_LANES];
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LZW_LANES; lane++) {
        string[lane] = lzw->string[lane];
        next[lane] = (size_t)lzw->next[lane];
    }
    for (size_t k = 0; k < count; k++) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < LZW_LANES; lane++) {
            const size_t pixel = lzw->pixels[lane][k];
            const uint32_t tag = lzw->tags[pixel];
            uint16_t *slot = &lzw->slots[lane][(uint32_t)string[lane] ^ lzw->places[pixel]];
            const size_t longer = *slot ^ tag;
            lzw->codes[lane][TRIAL_ROOM + next[lane]] = (uint16_t)string[lane];
            /* A known string's code is below `next`, and all are where `next` is negative. */
            *slot = (uint16_t)(least(longer, next[lane]) ^ tag);
            string[lane] = choose(longer, pixel, &next[lane]);
        }
    }
#pragma GCC unroll 4
    for (size_t lane = 0; lane < LZW_LANES; lane++) {
        lzw->string[lane] = (uint32_t)string[lane];
        lzw->next[lane] = (ptrdiff_t)next[lane];
    }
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
    lzw->next[number] = lane->written = clear_code(lane) + 2;
    lane->cleared_at_pixel = lane->done;
    lane->cleared_at_byte = lane->image->out->size;
    memset(lzw->slots[number], 0xFF, sizeof lzw->slots[number]);
}

static void begin(Lzw *lzw, size_t number, const LzwImage *image) {
    lzw->lanes[number] = (Lane){.image = image, .done = 1, .written = (1U << image->code_size) + 2};
    lzw->string[number] = image->pixels.data[0];
    clear(lzw, number);
}

/* Writes the codes that wait. The dictionary learns no more. */
static void flush(Lzw *lzw, size_t number) {
    Lane *lane = &lzw->lanes[number];
    const ptrdiff_t first = lzw->next[number] < 0 ? -TRIAL_ROOM : (ptrdiff_t)lane->written;
    write_codes(lane, &lzw->codes[number][TRIAL_ROOM + first], (size_t)(lzw->next[number] - first));
    lzw->next[number] = -TRIAL_ROOM;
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
    const size_t codes = (size_t)(lzw->next[number] + TRIAL_ROOM),
                 pixels = lane->done - lane->trial_from_pixel;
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
    if (lzw->next[number] >= NEARLY_FULL) flush(lzw, number);
    if (lzw->next[number] < 0 && lzw->next[number] >= TRIAL_CODES - TRIAL_ROOM && lane->done < size)
        judge(lzw, number);
    if (lane->done == size) {
        finish(lzw, number);
        return 0;
    }
    return least(size - lane->done, (size_t)(NO_CODE - lzw->next[number]));
}

void lzw_compress(Lzw *lzw, const LzwImage *images, size_t count) {
    for (const LzwImage *waiting = images;;) {
        size_t stretch = STRETCH, busy = 0;
        for (size_t number = 0; number < LZW_LANES; number++) {
            size_t room = tend(lzw, number);
            while (!room && waiting < images + count) {
                begin(lzw, number, waiting++);
                room = tend(lzw, number);
            }
            if (!room)
                lzw->next[number] = -TRIAL_ROOM; /* an idle lane runs along on stale pixels */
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
