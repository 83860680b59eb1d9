#include "renderer/lift/color_effects.h"

#include "renderer/scene/palette.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { FEW_STATES = 3, MOST_STATES = 12, MOST_STOPS_TRIED = 32, WHITE = 0xEEE };

typedef struct {
    Fitter *fitter;
    const SeenArt *seen;
    int32_t lines;
    LiftedColors *found;
    uint32_t *numbers; /* room for one a frame */
} Finder;

#define FOR_ENTRIES(entry, set)                                                                    \
    for (uint32_t entry = 0; (entry) < CRAM_ENTRIES; (entry)++)                                    \
        if ((set) >> (entry)&1)
#define FOR_FRAMES(frame) for (uint32_t frame = 0; (frame) < finder->seen->frames; (frame)++)

static uint64_t bit(unsigned entry) {
    return (uint64_t)1 << entry;
}

static const Color *colors_at(const Finder *finder, uint32_t frame, int32_t line) {
    return catalog_item(&finder->seen->palettes, finder->seen->palette_of[frame][line]);
}

static uint64_t differing(const Color *a, const Color *b, uint64_t among) {
    uint64_t entries = 0;
    if (a != b) FOR_ENTRIES(entry, among) entries |= a[entry] != b[entry] ? bit(entry) : 0;
    return entries;
}

/* NULL where a spec has room for no more. */
static LiftedColorEffect *add_effect(const Finder *finder, PaletteEffectType type,
                                     uint64_t entries) {
    LiftedColors *found = finder->found;
    if (found->count == MOST_COLOR_EFFECTS) {
        found->left_out |= entries;
        return NULL;
    }
    LiftedColorEffect *effect = &found->items[found->count++];
    *effect = (LiftedColorEffect){type, .amount.formula.of[TERM_OFFSET] = 1};
    FOR_ENTRIES(entry, entries) effect->entries[effect->entry_count++] = (uint8_t)entry;
    return effect;
}

static LiftedColorEffect *add_swap(const Finder *finder, uint64_t entries, const Color *colors) {
    LiftedColorEffect *swap = add_effect(finder, PALETTE_SWAP, entries);
    if (swap) FOR_ENTRIES(entry, entries) swap->colors[swap->color_count++] = colors[entry];
    return swap;
}

/* The longest beat that all the entry's changes fall on. Its `hold` is 0 where they are too few. */
static LiftedColorEffect beat_of(const Finder *finder, unsigned entry) {
    uint32_t first = 0, hold = 0;
    FOR_FRAMES(frame) {
        if (!frame || colors_at(finder, frame, 0)[entry] == colors_at(finder, frame - 1, 0)[entry])
            continue;
        if (!first) first = frame;
        for (uint32_t rest = frame - first; rest;) {
            const uint32_t next = hold % rest;
            hold = rest, rest = next;
        }
    }
    return (LiftedColorEffect){PALETTE_CYCLE, .hold = hold,
                               .lead = hold ? (hold - first % hold) % hold : 0};
}

static bool hands_on(const Finder *finder, const LiftedColorEffect *cycle, unsigned from,
                     unsigned to) {
    FOR_FRAMES(frame) {
        const unsigned source = (frame + cycle->lead) % cycle->hold ? to : from;
        if (frame && colors_at(finder, frame, 0)[to] != colors_at(finder, frame - 1, 0)[source])
            return false;
    }
    return true;
}

/* Returns the entries of the ring through `start`, or none. Some may be entries that no art shows.
 */
static uint64_t find_cycle(const Finder *finder, unsigned start, uint64_t free) {
    LiftedColorEffect cycle = beat_of(finder, start);
    uint64_t ring = 0;
    for (unsigned entry = start; cycle.hold && entry < CRAM_ENTRIES;) {
        cycle.entries[cycle.entry_count++] = (uint8_t)entry;
        ring |= bit(entry);
        if (entry != start && hands_on(finder, &cycle, entry, start)) {
            LiftedColorEffect *added = add_effect(finder, PALETTE_CYCLE, ring);
            if (added) *added = cycle;
            FOR_ENTRIES(member, ring)
            finder->found->palette[member] = colors_at(finder, 0, 0)[member];
            return ring;
        }
        const unsigned from = entry;
        for (entry = 1; entry < CRAM_ENTRIES; entry++)
            if (free & ~ring & bit(entry) && hands_on(finder, &cycle, from, entry)) break;
    }
    return 0;
}

static unsigned color_distance_of(Color a, Color b) {
    unsigned most = 0;
    for (unsigned channel = 0; channel < 3; channel++)
        most =
            MAX(most, (unsigned)abs((int)color_level(a, channel) - (int)color_level(b, channel)));
    return most;
}

/* The steps of a fade that come nearest to these colours. Empty where any is over a level off. */
static Interval fade_steps(const Color *from, const Color *colors, uint64_t entries,
                           const Color *to) {
    Interval steps = {1, 0};
    unsigned least = UINT32_MAX;
    for (unsigned step = 0; step <= FULL_FADE; step++) {
        unsigned total = 0, worst = 0;
        FOR_ENTRIES(entry, entries) {
            const unsigned distance = color_distance_of(
                color_blend(from[entry], to[entry], step, FULL_FADE), colors[entry]);
            total += distance, worst = MAX(worst, distance);
        }
        if (worst > 1 || total > least || (total == least && steps.high != step - 1)) continue;
        steps = (Interval){total < least ? step : steps.low, step};
        least = total;
    }
    return steps;
}

/* Toward the colours `to`, which makes it a swap unless they are all one. */
static bool find_fade(const Finder *finder, uint64_t entries, const Color *to) {
    const uint32_t frames = finder->seen->frames;
    double *middle = memory_resized(NULL, frames, 3 * sizeof *middle), *reach = middle + frames,
           *time = reach + frames;
    Interval steps = {0};
    for (uint32_t frame = 0; frame < frames && steps.low <= steps.high; frame++) {
        const Color *colors = colors_at(finder, frame, 0);
        if (!frame || differing(colors, colors_at(finder, frame - 1, 0), entries))
            steps = job_expired(finder->fitter->job)
                        ? (Interval){1, 0}
                        : fade_steps(finder->found->palette, colors, entries, to);
        middle[frame] = (steps.low + steps.high) / 2 / FULL_FADE;
        reach[frame] = (steps.high - steps.low + 0.9) / 2 / FULL_FADE;
        time[frame] = frame;
    }
    LiftedColorEffect *fade = steps.low <= steps.high ? add_swap(finder, entries, to) : NULL;
    if (fade) {
        if (memcmp(fade->colors, fade->colors + 1, (fade->color_count - 1) * sizeof(Color)) == 0)
            fade->type = PALETTE_FADE;
        fade->amount =
            driver_fit(finder->fitter, &(Samples){frames, 1, middle, reach, time, .pixel = 0.125});
    }
    memory_free(middle);
    return fade;
}

/* Each other state of the entries is a swap that is switched on and off. */
static bool find_states(const Finder *finder, uint64_t entries, uint32_t most) {
    const Color *states[MOST_STATES + 1] = {finder->found->palette};
    uint32_t count = 1;
    FOR_FRAMES(frame) {
        uint32_t state = 0;
        while (state < count && differing(states[state], colors_at(finder, frame, 0), entries))
            state++;
        if (state > most) return false;
        if (state == count) states[count++] = colors_at(finder, frame, 0);
    }
    const uint32_t frames = finder->seen->frames;
    double *middle = memory_zeroed(frames, 3 * sizeof *middle), *reach = middle + frames,
           *time = reach + frames;
    for (uint32_t state = 1; state < count; state++) {
        LiftedColorEffect *swap =
            add_swap(finder, differing(states[0], states[state], entries), states[state]);
        FOR_FRAMES(frame) {
            middle[frame] = !differing(states[state], colors_at(finder, frame, 0), entries);
            reach[frame] = 1e-4, time[frame] = frame;
        }
        if (swap)
            swap->amount =
                driver_fit(finder->fitter, &(Samples){frames, 1, middle, reach, time, .pixel = 1});
    }
    memory_free(middle);
    return true;
}

/* The colours of the frame that is least like the art's. */
static const Color *furthest_colors(const Finder *finder, uint64_t entries) {
    const Color *furthest = finder->found->palette;
    unsigned most = 0;
    FOR_FRAMES(frame) {
        const Color *colors = colors_at(finder, frame, 0);
        unsigned distance = 0;
        FOR_ENTRIES(entry, entries)
        distance += color_distance_of(colors[entry], finder->found->palette[entry]);
        if (distance > most) most = distance, furthest = colors;
    }
    return furthest;
}

static bool find_any_fade(const Finder *finder, uint64_t entries) {
    static const Color BLACK[CRAM_ENTRIES];
    return find_fade(finder, entries, BLACK) ||
           find_fade(finder, entries, furthest_colors(finder, entries));
}

static void find_changes_in_time(const Finder *finder, uint64_t used) {
    uint64_t changing = 0, free = UINT64_MAX;
    FOR_FRAMES(frame)
    changing |= differing(finder->found->palette, colors_at(finder, frame, 0), used);
    FOR_ENTRIES(entry, changing & free & ~bit(0)) free &= ~find_cycle(finder, entry, free);
    changing &= free;
    if (changing && !find_states(finder, changing, FEW_STATES) &&
        !find_any_fade(finder, changing) && !find_states(finder, changing, MOST_STATES))
        finder->found->left_out |= changing;
}

static uint64_t differing_by_line(const Finder *finder, uint32_t frame, uint64_t among) {
    uint64_t entries = 0;
    for (int32_t line = 1; line < finder->lines; line++)
        entries |=
            differing(colors_at(finder, frame, line), colors_at(finder, frame, line - 1), among);
    return entries;
}

/* Whether each entry has just two colours, the frame's top one and then that of `below`. */
static bool find_water_line(const Finder *finder, uint64_t entries, const Color *below) {
    FOR_FRAMES(frame) {
        uint64_t turned = 0;
        finder->numbers[frame] = (uint32_t)finder->lines;
        for (int32_t line = 1; line < finder->lines; line++) {
            const Color *colors = colors_at(finder, frame, line);
            const uint64_t turning = differing(colors, colors_at(finder, frame, line - 1), entries);
            if (turning & turned || differing(colors, below, turning)) return false;
            if (turning && !turned) finder->numbers[frame] = (uint32_t)line;
            turned |= turning;
            /* A console takes some lines over it, but not so many. */
            if (turning && (uint32_t)line > finder->numbers[frame] + CRAM_ENTRIES / 2) return false;
        }
    }
    LiftedColorEffect *swap = add_swap(finder, entries, below);
    if (swap)
        swap->first_line = driver_of_counts(finder->fitter, finder->numbers, finder->seen->frames);
    return true;
}

/* Whether that many stops, evenly spaced, give each line its colour. */
static bool stops_suffice(const Color *colors, uint32_t lines, uint32_t stops, Color *chosen) {
    const uint32_t last = lines - 1;
    for (uint32_t stop = 0; stop < stops; stop++)
        chosen[stop] = colors[(stop * last + (stops - 1) / 2) / (stops - 1)];
    for (uint32_t line = 0; line < lines; line++) {
        const uint32_t along = line * (stops - 1), stop = along / last;
        if (color_blend(chosen[stop], chosen[MIN(stop + 1, stops - 1)], along % last, last) !=
            colors[line])
            return false;
    }
    return true;
}

static void add_gradient(const Finder *finder, uint32_t frame, unsigned entry) {
    LiftedColorEffect *gradient = add_effect(finder, PALETTE_GRADIENT, bit(entry));
    if (!gradient) return;
    Color colors[SCREEN_MAX_HEIGHT] = {0};
    const uint32_t lines = (uint32_t)finder->lines;
    for (int32_t line = 0; line < finder->lines; line++)
        colors[line] = colors_at(finder, frame, line)[entry];
    uint32_t stops = 2;
    while (!stops_suffice(colors, lines, stops, gradient->colors))
        stops = stops < MOST_STOPS_TRIED ? stops + 1 : lines;
    gradient->color_count = stops;
}

static uint64_t differing_from_frame(const Finder *finder, uint32_t typical, uint64_t among) {
    uint64_t entries = 0;
    FOR_FRAMES(frame)
    for (int32_t line = 0; line < finder->lines && entries != among; line++)
        entries |= differing(colors_at(finder, frame, line), colors_at(finder, typical, line),
                             among & ~entries);
    return entries;
}

static unsigned fullness_of(const Color *colors, uint64_t used) {
    unsigned sum = 0;
    FOR_ENTRIES(entry, used)
    sum += color_distance_of(colors[entry], 0) * color_distance_of(colors[entry], WHITE) + 1;
    return sum;
}

/* One of the frames whose top line has the fullest colours, which a fade's do not; of those, the
 * one nearest to the middle. */
static uint32_t typical_frame(const Finder *finder, uint64_t used) {
    const uint32_t middle = finder->seen->frames / 2;
    uint32_t best = middle;
    unsigned fullest = fullness_of(colors_at(finder, middle, 0), used) * 21 / 20;
    FOR_FRAMES(frame) {
        const unsigned fullness = fullness_of(colors_at(finder, frame, 0), used);
        if (fullness > fullest) fullest = fullness, best = frame;
    }
    return best;
}

LiftedColors *find_color_effects(Fitter *fitter, const SeenArt *seen, uint64_t used,
                                 int32_t lines) {
    LiftedColors *found = arena_zeroed(fitter->arena, 1, sizeof *found);
    const Finder whole = {fitter, seen, lines, found,
                          memory_resized(NULL, seen->frames, sizeof(uint32_t))};
    const Finder *finder = &whole;
    const uint32_t typical = typical_frame(finder, used);
    memcpy(found->palette, colors_at(finder, typical, 0), sizeof found->palette);
    const uint64_t by_line = differing_by_line(finder, typical, used);
    const bool has_water =
        by_line && find_water_line(finder, by_line, colors_at(finder, typical, lines - 1));
    if (!has_water) {
        FOR_ENTRIES(entry, by_line) add_gradient(finder, typical, entry);
        found->left_out |= differing_from_frame(finder, typical, by_line);
    }
    FOR_FRAMES(frame) found->left_out |= differing_by_line(finder, frame, used & ~by_line);
    find_changes_in_time(finder, has_water ? used : used & ~by_line);
    memory_free(whole.numbers);
    return found;
}
