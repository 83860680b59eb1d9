/* How the lanes look: each line of a lane is one of a few stripes, in that lane's colours. */
#pragma once

#include "renderer/source/bms/chart.h"
#include "renderer/source/lanes.h"

enum { LANES_NOTE_LINES = 5, LANES_JUDGE_LINES = 5 };

typedef enum {
    STRIPE_EMPTY,
    STRIPE_BAR_LINE,
    STRIPE_LONG_NOTE,
    STRIPE_NOTE,                                   /* from its bottom line up */
    STRIPE_JUDGE = STRIPE_NOTE + LANES_NOTE_LINES, /* from its top line down */
    STRIPE_JUDGE_HIT = STRIPE_JUDGE + LANES_JUDGE_LINES,
    STRIPE_KEY = STRIPE_JUDGE_HIT + LANES_JUDGE_LINES,
    STRIPE_COUNT,
} Stripe;

/* The Stripe on each line of a row of cells, in each lane. */
typedef struct {
    uint8_t at[8][BMS_LANES];
} LaneStripes;

void lanes_draw(const LaneStripes *stripes, const LaneEntries *entries, Tile tiles[LANES_COLUMNS]);
