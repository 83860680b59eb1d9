/* Each step of LZW waits for a table look-up and then takes a branch that cannot be predicted. So
 * the step here has no branch, and the steps of several images take turns to fill the waits. Long
 * runs of one colour are passed in strides.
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
    STRETCH = 64, /* pixels between two looks at a lane's state, at most */
    NEARLY_FULL = CODES - 32,
    TRIAL_CODES = 128, /* a full dictionary is judged after so many codes */
    TRIAL_ROOM = TRIAL_CODES + STRETCH + 1,
    LONG_RUN = 16,
    LADDERS = 8,
    LADDER_RUNGS = 1024,
};

/* The strings that are all of one pixel, by length: rung 0 is that pixel. */
typedef struct {
    size_t top;
    uint16_t rungs[LADDER_RUNGS];
} Ladder;

typedef struct {
    size_t string; /* the code of the string in hand */
    /* The code that a new string gets. Once the dictionary is full, counts up from -TRIAL_ROOM. */
    ptrdiff_t next;
    const LzwImage *image;      /* NULL while idle */
    const uint8_t *ahead, *end; /* its pixels that are left */
    uint64_t bits;              /* not yet a whole byte */
    unsigned bit_count;
    unsigned written; /* codes since the last clear code, counted as `next` is */
    const uint8_t *cleared_at_pixel, *trial_from_pixel;
    size_t cleared_at_byte;
    uint8_t pixels[STRETCH];
    uint16_t codes[TRIAL_ROOM + CODES]; /* put out but not yet written, by `next` */
    /* slots[string ^ places[pixel]] is the code of that string and pixel, XOR tags[pixel]. */
    uint16_t slots[SLOTS];
    Ladder ladders[LADDERS]; /* by a pixel's low bits */
    uint16_t rung_of[CODES]; /* true only where the ladder agrees */
} Lane;

struct Lzw {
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
static inline size_t choose(size_t longer, size_t pixel, size_t *latest) {
#ifdef __x86_64__ /* GCC would branch, or spend twice the instructions */
    size_t code = *latest;
    __asm__("cmp %[none], %[longer]; cmovb %[longer], %[pixel]; sbb $-1, %[code]"
            : [pixel] "+r"(pixel), [code] "+r"(code)
            : [longer] "r"(longer), [none] "i"(NO_CODE)
            : "cc");
    *latest = code;
    return pixel;
#else
    const size_t known = -(size_t)(longer < NO_CODE);
    *latest += 1 + known;
    return pixel ^ ((pixel ^ longer) & known);
#endif
}

/* `latest` is the lane's `next` less one. */
static inline size_t step(const Lzw *lzw, Lane *lane, size_t string, size_t pixel, size_t *latest) {
    lane->codes[TRIAL_ROOM + 1 + *latest] = (uint16_t)string;
    const uint32_t tag = lzw->tags[pixel], slot = (uint32_t)string ^ lzw->places[pixel];
    const size_t longer = lane->slots[slot] ^ tag;
    string = choose(longer, pixel, latest);
    /* A known string's code is not above `latest`, and none is where that is negative. */
    lane->slots[slot] = (uint16_t)(least(longer, *latest) ^ tag);
    return string;
}

__attribute__((always_inline)) static inline void advance(const Lzw *lzw, Lane *const *lanes,
                                                          size_t lane_count, size_t steps) {
    size_t string[LZW_LANES], latest[LZW_LANES];
#pragma GCC unroll 4
    for (size_t n = 0; n < lane_count; n++) {
        string[n] = lanes[n]->string;
        latest[n] = (size_t)lanes[n]->next - 1;
    }
    for (size_t k = 0; k < steps; k++) {
#pragma GCC unroll 4
        for (size_t n = 0; n < lane_count; n++)
            string[n] = step(lzw, lanes[n], string[n], lanes[n]->pixels[k], &latest[n]);
    }
#pragma GCC unroll 4
    for (size_t n = 0; n < lane_count; n++) {
        lanes[n]->string = string[n];
        lanes[n]->next = (ptrdiff_t)(latest[n] + 1);
    }
}

_Static_assert(LZW_LANES == 4, "each count of busy lanes has a loop of its own below");

/* Not inlined, since it needs every register: one has to serve for finding all the lanes. */
__attribute__((noinline)) static void advance_all(Lzw *lzw, size_t steps) {
    Lane *const all[] = {&lzw->lanes[0], &lzw->lanes[1], &lzw->lanes[2], &lzw->lanes[3]};
    advance(lzw, all, LZW_LANES, steps);
}

__attribute__((noinline)) static void advance_some(const Lzw *lzw, Lane *const *busy, size_t count,
                                                   size_t steps) {
    Lane *const some[] = {busy[0], busy[1], busy[2]};
    switch (count) {
    case 1: advance(lzw, some, 1, steps); break;
    case 2: advance(lzw, some, 2, steps); break;
    default: advance(lzw, some, 3, steps);
    }
}

/* Whether the dictionary has filled up, or has been tried for long enough since. */
static bool is_due(const Lane *lane) {
    return lane->next >= (lane->next < 0 ? TRIAL_CODES - TRIAL_ROOM : NEARLY_FULL);
}

static bool starts_run(const uint8_t *pixels, const uint8_t *end) {
    return end - pixels > LONG_RUN && memcmp(pixels, pixels + 1, LONG_RUN) == 0;
}

/* With the rungs that the dictionary has learnt since the last call. */
static const Ladder *ladder_of(const Lzw *lzw, Lane *lane, uint8_t pixel) {
    Ladder *ladder = &lane->ladders[pixel % LADDERS];
    if (ladder->rungs[0] != pixel) ladder->top = 0;
    ladder->rungs[0] = pixel;
    while (ladder->top + 1 < LADDER_RUNGS) {
        const uint32_t longer =
            lane->slots[ladder->rungs[ladder->top] ^ lzw->places[pixel]] ^ lzw->tags[pixel];
        if (longer >= NO_CODE) break;
        ladder->rungs[++ladder->top] = (uint16_t)longer;
        lane->rung_of[longer] = (uint16_t)ladder->top;
    }
    return ladder;
}

/* Where the string in hand is all of the run's pixel, the ladder tells where its steps lead. */
static void climb_run(const Lzw *lzw, Lane *lane) {
    const uint8_t pixel = *lane->ahead;
    const uint8_t *last = lane->ahead - 1 + LONG_RUN; /* that is known to be in the run */
    while (lane->ahead <= last && !is_due(lane)) {
        const Ladder *ladder = ladder_of(lzw, lane, pixel);
        const size_t rung = lane->string == pixel ? 0 : lane->rung_of[lane->string];
        if (rung > ladder->top || ladder->rungs[rung] != lane->string) return;
        while ((size_t)(last - lane->ahead) <= ladder->top - rung && starts_run(last, lane->end))
            last += LONG_RUN;
        const size_t stride = least(ladder->top - rung, (size_t)(last - lane->ahead));
        size_t latest = (size_t)lane->next - 1;
        lane->string = step(lzw, lane, ladder->rungs[rung + stride], pixel, &latest);
        lane->next = (ptrdiff_t)(latest + 1);
        lane->ahead += stride + 1;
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
static void clear(Lane *lane) {
    write_code(lane, clear_code(lane));
    lane->next = lane->written = clear_code(lane) + 2;
    lane->cleared_at_pixel = lane->ahead;
    lane->cleared_at_byte = lane->image->out->size;
    memset(lane->slots, 0xFF, sizeof lane->slots);
    for (size_t k = 0; k < LADDERS; k++) lane->ladders[k].top = 0;
}

static void begin(Lane *lane, const LzwImage *image) {
    lane->image = image;
    lane->ahead = image->pixels.data;
    lane->end = lane->ahead + image->pixels.size;
    lane->bits = lane->bit_count = 0;
    lane->written = clear_code(lane) + 2;
    lane->string = *lane->ahead++;
    clear(lane);
}

/* Writes the codes that wait. The dictionary learns no more. */
static void flush(Lane *lane) {
    const ptrdiff_t first = lane->next < 0 ? -TRIAL_ROOM : (ptrdiff_t)lane->written;
    write_codes(lane, &lane->codes[TRIAL_ROOM + first], (size_t)(lane->next - first));
    lane->next = -TRIAL_ROOM;
    lane->trial_from_pixel = lane->ahead;
}

static void finish(Lane *lane) {
    flush(lane);
    write_code(lane, (unsigned)lane->string);
    write_code(lane, clear_code(lane) + 1);
    if (lane->bit_count) *buffer_extend(lane->image->out, 1) = (uint8_t)lane->bits;
    lane->image = NULL;
}

/* A full dictionary is kept for as long as it packs better than it has on average, learning
 * included: that average is what a new one can be expected to do. */
static void judge(Lane *lane) {
    const bool was_tried = lane->next < 0;
    const size_t codes = (size_t)(lane->next + TRIAL_ROOM),
                 pixels = (size_t)(lane->ahead - lane->trial_from_pixel);
    flush(lane);
    const size_t all_bits = 8 * (lane->image->out->size - lane->cleared_at_byte);
    const size_t all_pixels = (size_t)(lane->ahead - lane->cleared_at_pixel);
    if (!was_tried || codes * MAX_WIDTH * all_pixels <= all_bits * pixels) return;
    write_code(lane, (unsigned)lane->string);
    lane->string = *lane->ahead++;
    clear(lane);
}

/* Returns how many pixels the lane can take before it needs another look; 0 once it is idle. */
static size_t tend(const Lzw *lzw, Lane *lane) {
    if (!lane->image) return 0;
    if (starts_run(lane->ahead - 1, lane->end)) climb_run(lzw, lane);
    if (is_due(lane) && lane->ahead < lane->end) judge(lane);
    if (lane->ahead == lane->end) finish(lane);
    return least((size_t)(lane->end - lane->ahead), (size_t)(NO_CODE - lane->next));
}

static void load_pixels(Lane *lane, size_t count) {
    /* A copy of known size takes no call. */
    if (count == STRETCH)
        memcpy(lane->pixels, lane->ahead, STRETCH);
    else
        memcpy(lane->pixels, lane->ahead, count);
    lane->ahead += count;
}

void lzw_compress(Lzw *lzw, const LzwImage *images, size_t count) {
    for (const LzwImage *waiting = images;;) {
        Lane *busy[LZW_LANES] = {0};
        size_t stretch = STRETCH, busy_count = 0;
        for (Lane *lane = lzw->lanes; lane < lzw->lanes + LZW_LANES; lane++) {
            size_t room;
            while (!(room = tend(lzw, lane)) && waiting < images + count) begin(lane, waiting++);
            if (!room) continue;
            stretch = least(stretch, room);
            busy[busy_count++] = lane;
        }
        if (!busy_count) return;
        for (size_t k = 0; k < busy_count; k++) load_pixels(busy[k], stretch);
        if (busy_count == LZW_LANES)
            advance_all(lzw, stretch);
        else
            advance_some(lzw, busy, busy_count, stretch);
    }
}
