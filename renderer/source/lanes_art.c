#include "renderer/source/lanes_art.h"

enum {
    BLACK,
    NIGHT,
    SLATE,
    STEEL,
    SILVER,
    WHITE,
    NAVY,
    BLUE,
    SKY,
    MAROON,
    RED,
    SALMON,
    AMBER,
    YELLOW,
    ENTRY_COUNT,
};

static const Color COLORS[ENTRY_COUNT] = {
    [BLACK] = 0x000, [NIGHT] = 0x200,  [SLATE] = 0x422, [STEEL] = 0x866,  [SILVER] = 0xCAA,
    [WHITE] = 0xEEE, [NAVY] = 0x820,   [BLUE] = 0xE62,  [SKY] = 0xEC8,    [MAROON] = 0x006,
    [RED] = 0x22E,   [SALMON] = 0x8AE, [AMBER] = 0x08E, [YELLOW] = 0x6EE,
};

/* A stripe's entries from the lane's edge inward; the last fills the middle. Lanes are symmetric,
 * so that one tile and its mirror image serve both sides. */
typedef struct {
    uint8_t edge, outer, inner, fill;
} StripeInks;

#define FLAT(entry)                                                                                \
    { entry, entry, entry, entry }
#define LANE_STRIPES(ground, dark, body, light)                                                    \
    {                                                                                              \
        [STRIPE_EMPTY] = {SLATE, ground, ground, ground},                                          \
        [STRIPE_BAR_LINE] = {SLATE, STEEL, STEEL, STEEL},                                          \
        [STRIPE_LONG_NOTE] = {SLATE, ground, body, dark},                                          \
        [STRIPE_NOTE] = {SLATE, dark, dark, dark}, {SLATE, dark, body, body},                      \
        {SLATE, body, body, body}, {SLATE, body, light, light},                                    \
        {SLATE, light, WHITE, WHITE}, [STRIPE_JUDGE] = FLAT(RED), FLAT(SALMON), FLAT(RED),         \
        FLAT(MAROON), FLAT(BLACK), [STRIPE_JUDGE_HIT] = {AMBER, YELLOW, YELLOW, WHITE},            \
        {YELLOW, WHITE, WHITE, WHITE}, {AMBER, YELLOW, YELLOW, WHITE},                             \
        {RED, AMBER, AMBER, YELLOW},                                                               \
        {BLACK, MAROON, RED, AMBER}, [STRIPE_KEY] = {BLACK, dark, light, body},                    \
    }

static const StripeInks SCRATCH[STRIPE_COUNT] = LANE_STRIPES(BLACK, MAROON, RED, SALMON);
static const StripeInks WHITE_KEY[STRIPE_COUNT] = LANE_STRIPES(NIGHT, STEEL, SILVER, WHITE);
static const StripeInks BLUE_KEY[STRIPE_COUNT] = LANE_STRIPES(BLACK, NAVY, BLUE, SKY);

static const uint8_t FRAME[8] = {BLACK, STEEL, WHITE, SILVER, STEEL, SLATE, BLUE, NAVY};

/* Columns: the frame, four of scratch, two for each key, the frame. */
enum { SCRATCH_COLUMN = 1, SCRATCH_COLUMNS = 4, KEY_COLUMN = SCRATCH_COLUMN + SCRATCH_COLUMNS };
_Static_assert(KEY_COLUMN + 2 * (BMS_LANES - 1) + 1 == LANES_COLUMNS, "the lanes fill their width");

Picture lanes_swatch(void) {
    Picture swatch = {8, 8, memory_zeroed(64, sizeof(uint16_t))};
    for (size_t k = 0; k < 64; k++)
        swatch.pixels[k] = PICTURE_OPAQUE | COLORS[k % 16 % ENTRY_COUNT];
    return swatch;
}

static uint32_t mirrored(uint32_t pixels) {
    return __builtin_bswap32((pixels & 0x0F0F0F0FU) << 4 | (pixels >> 4 & 0x0F0F0F0FU));
}

static uint32_t left_side(StripeInks stripe, const LaneEntries *entries) {
    return (uint32_t)entries->of[stripe.edge] << 28 | (uint32_t)entries->of[stripe.outer] << 24 |
           (uint32_t)entries->of[stripe.inner] << 20 | entries->of[stripe.fill] * 0x11111U;
}

void lanes_draw(const LaneStripes *stripes, const LaneEntries *entries, Tile tiles[LANES_COLUMNS]) {
    uint32_t frame = 0;
    for (size_t x = 0; x < 8; x++) frame = frame << 4 | entries->of[FRAME[x]];
    for (size_t y = 0; y < 8; y++) {
        tiles[0].rows[y] = frame;
        tiles[LANES_COLUMNS - 1].rows[y] = mirrored(frame);

        const uint32_t scratch = left_side(SCRATCH[stripes->at[y][0]], entries);
        tiles[SCRATCH_COLUMN].rows[y] = scratch;
        for (size_t column = SCRATCH_COLUMN + 1; column < KEY_COLUMN - 1; column++)
            tiles[column].rows[y] = (scratch & 0xF) * 0x11111111U;
        tiles[KEY_COLUMN - 1].rows[y] = mirrored(scratch);

        for (size_t lane = 1, column = KEY_COLUMN; lane < BMS_LANES; lane++, column += 2) {
            const StripeInks *key = lane % 2 ? WHITE_KEY : BLUE_KEY;
            const uint32_t side = left_side(key[stripes->at[y][lane]], entries);
            tiles[column].rows[y] = side;
            tiles[column + 1].rows[y] = mirrored(side);
        }
    }
}
