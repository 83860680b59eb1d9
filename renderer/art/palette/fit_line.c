#include "renderer/art/palette/solvers.h"

enum { MOST_SWAPS = 8 };

/* A colour to be shown, and the two entries nearest to it. */
typedef struct {
    Rgb9 color;
    Appearance appearance;
    uint64_t weight;
    uint32_t nearest, second;
    uint8_t entry;
} Wanted;

typedef struct {
    Palette *palette;
    uint64_t fixed, open;
    Wanted wanted[RGB9_COUNT];
    unsigned count;
} LineFit;

static void find_nearest(LineFit *fit) {
    for (Wanted *wanted = fit->wanted; wanted < fit->wanted + fit->count; wanted++)
        wanted->nearest = wanted->second = FARTHEST;
    FOR_EACH_BIT(entry, (fit->fixed | fit->open) & fit->palette->taken) {
        const Appearance shown = appearance_of(fit->palette->colors[entry]);
        for (Wanted *wanted = fit->wanted; wanted < fit->wanted + fit->count; wanted++) {
            const uint32_t distance = appearance_distance(wanted->appearance, shown);
            if (distance < wanted->nearest) {
                wanted->second = wanted->nearest;
                wanted->nearest = distance;
                wanted->entry = (uint8_t)entry;
            } else if (distance < wanted->second) {
                wanted->second = distance;
            }
        }
    }
}

typedef struct {
    int64_t gain;
    uint64_t entry;
    Rgb9 color;
} Move;

/* Putting a colour in an entry wins where it is nearer, and loses where the entry's old colour was
 * the nearest. */
static void consider(const LineFit *fit, const Wanted *candidate, Move *best) {
    int64_t gain = 0, losses[LINE_ENTRIES] = {0};
    for (const Wanted *wanted = fit->wanted; wanted < fit->wanted + fit->count; wanted++) {
        const uint32_t distance = appearance_distance(wanted->appearance, candidate->appearance);
        const uint32_t with = distance < wanted->nearest ? distance : wanted->nearest,
                       without = distance < wanted->second ? distance : wanted->second;
        gain += (int64_t)(wanted->weight * (wanted->nearest - with));
        losses[wanted->entry % LINE_ENTRIES] += (int64_t)(wanted->weight * (without - with));
    }
    FOR_EACH_BIT(entry, fit->open) {
        const int64_t net = gain - losses[entry % LINE_ENTRIES];
        if (net > best->gain) *best = (Move){net, entry, candidate->color};
    }
}

/* Only the colours that suffer most are candidates, which keeps a move's cost linear. */
static Move best_move(const LineFit *fit) {
    enum { CANDIDATES = 24 };
    const Wanted *worst[CANDIDATES + 1];
    unsigned count = 0;
    for (const Wanted *wanted = fit->wanted; wanted < fit->wanted + fit->count; wanted++) {
        const uint64_t error = wanted->weight * wanted->nearest;
        if (!error) continue;
        unsigned at = count;
        for (; at && worst[at - 1]->weight * worst[at - 1]->nearest < error; at--)
            worst[at] = worst[at - 1];
        worst[at] = wanted;
        count += count < CANDIDATES;
    }
    Move best = {0};
    for (unsigned k = 0; k < count; k++) consider(fit, worst[k], &best);
    return best;
}

void fit_line(Palette *palette, uint64_t fixed, uint64_t open, const uint64_t *weights) {
    LineFit fit;
    fit.palette = palette;
    fit.fixed = fixed;
    fit.open = open;
    fit.count = 0;
    for (unsigned color = 0; color < RGB9_COUNT; color++)
        if (weights[color])
            fit.wanted[fit.count++] = (Wanted){.color = (Rgb9)color,
                                               .appearance = appearance_of((Rgb9)color),
                                               .weight = weights[color]};
    find_nearest(&fit);
    for (unsigned moves = bit_count(open & ~palette->taken) + MOST_SWAPS; moves; moves--) {
        const Move move = best_move(&fit);
        if (!move.gain) break;
        palette_put(palette, move.entry, move.color);
        find_nearest(&fit);
    }
    uint64_t idle = open;
    for (unsigned k = 0; k < fit.count; k++) idle &= ~((uint64_t)1 << fit.wanted[k].entry);
    palette->taken &= ~idle;
}
