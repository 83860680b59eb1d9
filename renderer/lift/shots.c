#include "renderer/lift/shots.h"

#include "renderer/lift/water_line.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    PLAIN_COST = 130, /* no other reading could do much better */
    GATE_COST = 24,   /* for each band, to say when it applies */
    LAG_WEIGHT = 5,   /* slow motion repeats frames too, and a clock for that explains nothing */
    HOLE_COST = 2000,
    MOST_HOLES = 8,
    SHORTEST_REST = 8,
    LEAST_JUMP = 2,
    FEWEST_TICKS = 12, /* of a clock that lags; a few frames fit anything */
};

typedef struct {
    uint32_t jump;  /* by how much its step stands out from those around it, over all items */
    bool repeats;   /* it equals the frame before */
    bool is_spoilt; /* it fits neither neighbour, as a torn frame does */
} FrameFacts;

typedef struct {
    Fitter *fitter;
    const Shots *shots;
    const double *camera;
    FrameFacts *frames;
    uint32_t frame_count;
} Cutter;

/* Which frames count, and whether time passes in the others. */
typedef struct {
    bool skips_repeats, skips_spoilt;
    int32_t modulo;
} Reading;

static uint32_t find_grain(const ScrollTable *table, uint32_t frames) {
    uint32_t grain = 8;
    bool differs = false;
    for (size_t k = 1; k < (size_t)frames * table->items && grain > 1; k++) {
        if (table->words[k] == table->words[k - 1] || k % table->items == 0) continue;
        differs = true;
        while (k % grain) grain /= 2;
    }
    return table->of_columns || table->rise || !differs ? 1 : grain;
}

static uint32_t jump_into(const ScrollTable *table, uint32_t frame, uint32_t frames) {
    const uint32_t earlier = frame > 2 ? frame - 2 : frame + 2;
    const uint32_t later = frame + 2 < frames ? frame + 2 : earlier;
    uint32_t sum = 0;
    for (uint32_t item = 0; earlier < frames && item < table->items; item++) {
        const int32_t step = table_step(table, frame, item);
        const int32_t a = table_step(table, earlier, item), b = table_step(table, later, item);
        sum += (uint32_t)MAX(0, MAX(step - MAX(a, b), MIN(a, b) - step) - LEAST_JUMP);
    }
    return sum;
}

static void study_frames(Cutter *cutter) {
    const ScrollTable *table = cutter->shots->table;
    FrameFacts *facts = cutter->frames;
    for (uint32_t frame = 1; frame < cutter->frame_count; frame++) {
        const uint16_t *words = table->words + (size_t)frame * table->items;
        facts[frame].jump = jump_into(table, frame, cutter->frame_count);
        facts[frame].repeats =
            memcmp(words, words - table->items, table->items * sizeof *words) == 0 &&
            (!cutter->camera || cutter->camera[frame] == cutter->camera[frame - 1]);
    }
    for (uint32_t frame = 1; frame + 2 < cutter->frame_count; frame++)
        facts[frame].is_spoilt = !facts[frame - 1].jump && facts[frame].jump &&
                                 facts[frame + 1].jump && !facts[frame + 2].jump &&
                                 !facts[frame].repeats && !facts[frame + 1].repeats;
}

/* Of the listed frames, or with NULL of `rows` frames from `from` on. The times follow the values,
 * and there is room for a drive after those. */
static Samples unwrap(const Shots *shots, const uint32_t *frames, uint32_t from, uint32_t rows,
                      int32_t range) {
    const ScrollTable *table = shots->table;
    const uint32_t items = table->items / shots->grain;
    double *middle = memory_resized(NULL, rows, (items + 2) * sizeof *middle), *next = middle;
    int32_t above = 0;
    for (uint32_t item = 0; item < items; item++) {
        int32_t value = above;
        for (uint32_t row = 0; row < rows; row++) {
            const int32_t word =
                table_at(table, frames ? frames[row] : from + row, item * shots->grain);
            value += shortest_way(word - value, range);
            if (row == 0) above = value;
            *next++ = value + WORD_MIDDLE;
        }
    }
    for (uint32_t row = 0; row < rows; row++) next[row] = from + row;
    return (Samples){
        rows,      items, middle, .time = next, .pitch = table->of_columns ? 16 : shots->grain,
        .pixel = 1};
}

Samples shot_samples(const Shots *shots, const Shot *shot) {
    return unwrap(shots, NULL, shot->from, shot->until - shot->from, SCROLL_RANGE);
}

/* A few lag frames may well be evenly spaced, but that is no sign of more to come. */
static Driver fit_lag(Fitter *fitter, double *lags, const double *times, uint32_t frames) {
    double *reach =
        lags[frames - 1] < FEWEST_TICKS ? memory_resized(NULL, frames, sizeof *reach) : NULL;
    for (uint32_t k = 0; reach && k < frames; k++) lags[k] = floor(lags[k]), reach[k] = 1e-7;
    const Driver lag = driver_fit(fitter, &(Samples){frames, 1, lags, reach, times, .pixel = 1});
    memory_free(reach);
    return lag;
}

static void try_water_line(const Cutter *cutter, const Samples *samples, Shot *shot) {
    if (shot->bands.cost < 4 * PLAIN_COST || samples->pitch != 1 || cutter->shots->table->rise)
        return;
    const Bands pair = bands_at_water_line(cutter->fitter, samples, &shot->edge);
    shot->has_edge = pair.cost < shot->bands.cost;
    if (shot->has_edge) shot->bands = pair;
}

static Shot read_shot(const Cutter *cutter, uint32_t from, uint32_t until, Reading reading) {
    Shot shot = {from, until, .modulo = reading.modulo};
    const uint32_t length = until - from;
    uint32_t *frames = memory_resized(NULL, length, sizeof *frames), rows = 0, lag = 0, holes = 0;
    double *lags = memory_resized(NULL, length, 2 * sizeof *lags), *times = lags + length;
    for (uint32_t frame = from; frame < until; frame++) {
        const FrameFacts *facts = &cutter->frames[frame];
        const bool hole = frame > from && reading.skips_spoilt && facts->is_spoilt;
        const bool skipped = hole || (frame > from && reading.skips_repeats && facts->repeats);
        if (!skipped) frames[rows++] = frame;
        holes += hole;
        lag += skipped && reading.skips_repeats;
        lags[frame - from] = lag + WORD_MIDDLE;
        times[frame - from] = frame;
    }
    Samples samples =
        unwrap(cutter->shots, frames, from, rows, reading.modulo ? reading.modulo : SCROLL_RANGE);
    double *time = (double *)samples.time, *drive = time + rows;
    for (uint32_t row = 0; row < rows; row++) {
        time[row] = frames[row] - floor(lags[frames[row] - from]);
        drive[row] = cutter->camera ? cutter->camera[frames[row]] : 0;
    }
    if (cutter->camera && !reading.modulo) samples.drives[0] = drive;
    shot.bands = bands_find(cutter->fitter, &samples, reading.modulo);
    if (rows == cutter->frame_count && !reading.modulo) try_water_line(cutter, &samples, &shot);
    if (lag) {
        shot.lag = fit_lag(cutter->fitter, lags, times, length);
        shot.bands.cost +=
            shot.lag.cost * (lag < FEWEST_TICKS || shot.lag.kind != DRIVER_KEYS ? 1 : LAG_WEIGHT) +
            GATE_COST * (shot.bands.count + 1) / 2.0;
    }
    shot.bands.cost += holes ? HOLE_COST : 0;
    memory_free((void *)samples.middle);
    memory_free(frames);
    memory_free(lags);
    return shot;
}

/* The plane's width, where the values stay below that and jump from one end to the other. */
static int32_t find_modulo(const ScrollTable *table, uint32_t from, uint32_t until) {
    int32_t highest = 0, longest_step = 0;
    for (uint32_t frame = from; frame < until; frame++)
        for (uint32_t item = 0; item < table->items; item++) {
            highest = MAX(highest, table_at(table, frame, item));
            if (frame > from) longest_step = MAX(longest_step, abs(table_step(table, frame, item)));
        }
    const int32_t modulo = highest < 256 ? 256 : 512;
    return highest < modulo && longest_step > modulo * 7 / 8 ? modulo : 0;
}

static bool explains_all(const Bands *bands) {
    for (uint32_t k = 0; k < bands->count; k++)
        if (bands->items[k].kind == BAND_UNEXPLAINED) return false;
    return true;
}

static Shot best_reading(const Cutter *cutter, uint32_t from, uint32_t until) {
    const int32_t modulo = find_modulo(cutter->shots->table, from, until);
    if (modulo) {
        const Shot wrapping = read_shot(cutter, from, until, (Reading){.modulo = modulo});
        if (explains_all(&wrapping.bands)) return wrapping;
    }
    Shot best = read_shot(cutter, from, until, (Reading){0});
    uint32_t repeats = 0, spoilt = 0;
    for (uint32_t frame = from + 1; frame < until; frame++) {
        repeats += cutter->frames[frame].repeats;
        spoilt += cutter->frames[frame].is_spoilt;
    }
    const bool has_holes = spoilt && spoilt <= MOST_HOLES;
    const struct {
        bool applies;
        Reading reading;
    } others[] = {{repeats && until - from - repeats >= MAX(FEWEST_TICKS, repeats / 8),
                   {.skips_repeats = true}},
                  {has_holes, {.skips_spoilt = true}},
                  {has_holes, {true, true}}};
    for (size_t k = 0; k < COUNT_OF(others); k++) {
        const Reading reading = others[k].reading;
        const double least = reading.skips_spoilt ? HOLE_COST : PLAIN_COST;
        if (!others[k].applies || best.bands.cost <= least) continue;
        const Shot other = read_shot(cutter, from, until, reading);
        if (other.bands.cost < 0.8 * best.bands.cost) best = other;
    }
    return best;
}

/* A jump, or the start or end of a rest. */
static uint32_t cut_strength(const Cutter *cutter, uint32_t frame) {
    const FrameFacts *facts = cutter->frames;
    bool rested = frame > SHORTEST_REST && !facts[frame].repeats;
    bool will_rest = frame + SHORTEST_REST < cutter->frame_count && !facts[frame].repeats;
    for (uint32_t k = 1; k <= SHORTEST_REST; k++) {
        rested = rested && facts[frame - k].repeats;
        will_rest = will_rest && facts[frame + k].repeats;
    }
    return facts[frame].jump + (rested || will_rest);
}

/* Marks the strongest. Those far weaker than another are left out, as they only slow the search. */
static bool choose_cuts(const Cutter *cutter, bool *cuts) {
    uint32_t count = 0, candidates = 0;
    for (uint32_t frame = 1; frame < cutter->frame_count; frame++)
        candidates += cut_strength(cutter, frame) > 0;
    for (uint32_t top = 0; count < MIN(candidates, MOST_CUTS); count++) {
        uint32_t best = 0, strongest = 0;
        for (uint32_t frame = 1; frame < cutter->frame_count; frame++) {
            const uint32_t strength = cuts[frame] ? 0 : cut_strength(cutter, frame);
            if (strength > strongest) strongest = strength, best = frame;
        }
        top = MAX(top, strongest);
        if (candidates > MOST_CUTS && strongest < top / 8) break;
        cuts[best] = true;
    }
    return count > 0 && (count < MOST_CUTS || candidates == count);
}

static double gated_cost(const Shot *shot) {
    return shot->bands.cost + GATE_COST * shot->bands.count;
}

/* Each part joins the one before it where that is no longer. */
static Shots cut_up(const Cutter *cutter, const bool *cuts) {
    Shots shots = {cutter->shots->table, cutter->shots->grain};
    for (uint32_t from = 0, until = 1; until <= cutter->frame_count; until++) {
        if (until < cutter->frame_count && !cuts[until]) continue;
        Shot shot = best_reading(cutter, from, until);
        while (shots.count > (until == cutter->frame_count)) {
            const Shot *last = &shots.items[shots.count - 1];
            /* Two that stayed apart before are only worth another try for a frame or two. */
            if (shot.from < from && last->until - last->from > SHORTEST_REST) break;
            const Shot joined = best_reading(cutter, last->from, until);
            if (gated_cost(&joined) > gated_cost(last) + gated_cost(&shot)) break;
            shots.cost -= gated_cost(last);
            shots.count--;
            shot = joined;
        }
        shots.items[shots.count++] = shot;
        shots.cost += gated_cost(&shot);
        if (shots.cost > 2 * cutter->shots->cost) break;
        from = until;
    }
    return shots;
}

Shots shots_find(Fitter *fitter, const ScrollTable *table, uint32_t frames, const double *camera) {
    Shots whole = {table, find_grain(table, frames), .count = 1};
    Cutter cutter = {fitter, &whole, camera, memory_zeroed(frames, sizeof(FrameFacts)), frames};
    bool *cuts = memory_zeroed(frames, sizeof *cuts);
    study_frames(&cutter);
    whole.items[0] = best_reading(&cutter, 0, frames);
    whole.cost = whole.items[0].bands.cost;
    if (whole.cost > 2 * PLAIN_COST && !whole.items[0].modulo && !table->rise &&
        choose_cuts(&cutter, cuts)) {
        const Shots parts = cut_up(&cutter, cuts);
        if (parts.cost < whole.cost) whole = parts;
    }
    memory_free(cutter.frames);
    memory_free(cuts);
    return whole;
}
