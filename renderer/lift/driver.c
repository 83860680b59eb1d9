#include "renderer/lift/driver.h"

#include "renderer/lift/regression.h"
#include "renderer/lift/rounding.h"

#include <string.h>
#include <sys/param.h>

enum {
    KEY_COST = 11,
    EASE_COST = 7,
    UNSTEADY_COST = 60, /* keyframes stop where the footage does */
    LONGEST_EASE = 240,
    LONGEST_PAUSE = 16,
    LONGEST_CYCLE = 1200,
    ROWS_FOR_A_WAVE = 16,
    MOVING = TERM_BIT(OFFSET) | TERM_BIT(SPEED),
};

static Interval corridor(const Samples *series, uint32_t row) {
    const double reach = samples_reach(series, row);
    return (Interval){series->middle[row] - reach, series->middle[row] + reach};
}

static bool narrow(Interval *interval, double low, double high) {
    *interval = (Interval){MAX(interval->low, low), MIN(interval->high, high)};
    return interval->low <= interval->high;
}

/* From one key to the next. */
typedef struct {
    uint32_t end; /* a row */
    double value;
    Ease ease;
} Piece;

/* Whether a number that is easy to type lies within. */
static bool has_room(Interval values, const Samples *series) {
    return ceil(4 * values.low) <= 4 * values.high ||
           values.high - values.low > 0.06 * series->pixel;
}

/* In a wide corridor it keeps to the middle, which leaves the next piece room. */
static double key_value(Interval allowed, const Samples *series, uint32_t row) {
    Interval near = allowed;
    const double middle = series->middle[row], reach = 0.6 * series->pixel;
    return roundest_in(
        narrow(&near, middle - reach, middle + reach) && has_room(near, series) ? near : allowed);
}

static Piece straight_piece(const Samples *series, uint32_t start, double from) {
    Interval slopes = {-INFINITY, INFINITY}, last = {0}, last_whole = {0};
    uint32_t end = start, end_whole = start, end_level = start;
    for (uint32_t row = start + 1; row < series->rows; row++) {
        const double run = series->time[row] - series->time[start];
        const Interval at = corridor(series, row);
        if (!narrow(&slopes, (at.low - from) / run, (at.high - from) / run)) break;
        const Interval ends = {from + slopes.low * run, from + slopes.high * run};
        if (!has_room(ends, series)) continue;
        end = row, last = ends;
        if (ceil(last.low) <= last.high) end_whole = row, last_whole = last;
        if (last.low <= from && last.high >= from) end_level = row;
    }
    /* A rest is told as one, even where creeping would last a little longer. */
    if (end_level > start + 2 && 4 * (end_level - start) >= 3 * (end - start))
        return (Piece){end_level, from};
    /* A whole number is worth stopping a little short for. */
    if (end < series->rows - 1 && 4 * (end_whole - start) >= 3 * (end - start))
        end = end_whole, last = last_whole;
    if (end == start) last = corridor(series, ++end);
    return (Piece){end,
                   from >= last.low && from <= last.high ? from : key_value(last, series, end)};
}

static bool ease_reaches(const Samples *series, uint32_t start, double from, Piece *piece) {
    const Keyframe keys[] = {{series->time[start], 0}, {series->time[piece->end], 1, piece->ease}};
    const Value course = {.keys = keys, .count = COUNT_OF(keys)};
    Interval ends = corridor(series, piece->end);
    /* From the middle, where eases differ most. */
    for (uint32_t k = 0, inner = piece->end - start - 1; k < inner; k++) {
        const uint32_t row = start + 1 + (k + inner / 2) % inner;
        const double share = value_between_keys(&course, series->time[row]);
        const Interval at = corridor(series, row);
        if (!narrow(&ends, from + (at.low - from) / share, from + (at.high - from) / share))
            return false;
    }
    piece->value = key_value(ends, series, piece->end);
    return has_room(ends, series);
}

/* An ease goes one way only, and does not stop for long. */
static uint32_t turning_point(const Samples *series, uint32_t start) {
    double lowest = series->middle[start], highest = lowest;
    bool rose = false, fell = false;
    uint32_t row = start + 1, moved = start;
    for (; row < MIN(series->rows, start + LONGEST_EASE); row++) {
        const Interval at = corridor(series, row);
        rose |= at.low > lowest + 0.1 * series->pixel;
        fell |= at.high < highest - 0.1 * series->pixel;
        if (series->middle[row] != series->middle[row - 1]) moved = row;
        if ((rose && fell) || row > moved + LONGEST_PAUSE) break;
        lowest = MIN(lowest, series->middle[row]);
        highest = MAX(highest, series->middle[row]);
    }
    return row - 1;
}

static Piece longest_piece(const Samples *series, uint32_t start, double from, bool eases) {
    const Piece straight = straight_piece(series, start, from);
    const uint32_t worthwhile = straight.end + (straight.end - start) / 2 + 2;
    for (uint32_t end = eases ? turning_point(series, start) : 0; end > worthwhile; end--)
        for (Ease ease = EASE_IN; ease < EASE_STEP; ease++) {
            Piece piece = {end, .ease = ease};
            if (ease_reaches(series, start, from, &piece)) return piece;
        }
    return straight;
}

/* `keys` has room for one a row. */
static uint32_t place_keys(const Samples *series, Keyframe *keys) {
    uint32_t count = 1;
    keys[0] = (Keyframe){series->time[0], key_value(corridor(series, 0), series, 0)};
    for (uint32_t row = 0; row < series->rows - 1;) {
        const Keyframe *last = &keys[count - 1];
        /* Eases are slow to try, and no help where keys come thick and fast. */
        const Piece piece = longest_piece(series, row, last->value, count < 8 + row / 5);
        const bool steps = piece.end == row + 1 && count > 1 && last[-1].value == last->value;
        count -= steps;
        keys[count++] =
            (Keyframe){series->time[piece.end], piece.value, steps ? EASE_STEP : piece.ease};
        row = piece.end;
    }
    return count;
}

static Driver driver_of_keys(Fitter *fitter, const Keyframe *keys, uint32_t count) {
    Driver driver = {DRIVER_KEYS, .keys = arena_copy(fitter->arena, keys, count * sizeof *keys),
                     .key_count = count};
    for (uint32_t k = 0; k < count; k++) driver.cost += KEY_COST + (keys[k].ease ? EASE_COST : 0);
    return driver;
}

static Driver fit_keys(Fitter *fitter, const Samples *series, Keyframe *keys) {
    uint32_t count = place_keys(series, keys);
    /* The value is held before the first key and after the last anyway. */
    if (count > 2 && keys[count - 1].value == keys[count - 2].value) count--;
    const bool waits = count > 2 && keys[0].value == keys[1].value;
    Driver driver = driver_of_keys(fitter, keys + waits, count - waits);
    driver.only_starts = waits && count == 3 && keys[2].ease == EASE_LINEAR &&
                         keys[2].frame == series->time[series->rows - 1];
    driver.cost += driver.only_starts ? 4 * UNSTEADY_COST : UNSTEADY_COST;
    return driver;
}

/* Whether one lap can serve for all. If so, `lap` has its corridors. */
static bool fold(const Samples *series, uint32_t period, Interval *lap) {
    for (uint32_t place = 0; place < period; place++) {
        lap[place] = corridor(series, place);
        for (uint32_t row = place + period; row < series->rows; row += period)
            if (!narrow(&lap[place], corridor(series, row).low, corridor(series, row).high))
                return false;
    }
    return true;
}

/* The place in the lap after its greatest jump, if one stands out, or else of its highest value. */
static uint32_t lap_start(const Interval *lap, uint32_t period, double pixel) {
    uint32_t after_jump = 0, highest = 0;
    double greatest = 0, total = 0;
    for (uint32_t place = 0; place < period; place++) {
        const double jump = fabs(lap[place].low - lap[(place + period - 1) % period].low);
        total += jump;
        if (jump > greatest) greatest = jump, after_jump = place;
        if (lap[place].low > lap[highest].low) highest = place;
    }
    return greatest > 2 * total / period + pixel ? after_jump : highest;
}

static Driver fit_lap(Fitter *fitter, const Samples *series, const Interval *lap, uint32_t period,
                      Keyframe *keys) {
    double middle[LONGEST_CYCLE], reach[LONGEST_CYCLE], time[LONGEST_CYCLE];
    const uint32_t start = lap_start(lap, period, series->pixel);
    for (uint32_t k = 0; k < period; k++) {
        const Interval at = lap[(start + k) % period];
        middle[k] = (at.low + at.high) / 2, reach[k] = (at.high - at.low) / 2, time[k] = k;
    }
    const Samples one = {period, 1, middle, reach, time, .pixel = series->pixel};
    Driver driver = driver_of_keys(fitter, keys, place_keys(&one, keys));
    driver.kind = DRIVER_CYCLE;
    driver.period = period;
    driver.lead = (uint32_t)fmod(period - fmod(series->time[0] + start, period), period);
    return driver;
}

/* It takes two laps, or nearly, to believe in one. */
static bool fit_cycle(Fitter *fitter, const Samples *series, Keyframe *keys, Driver *driver) {
    if (series->time[series->rows - 1] - series->time[0] != series->rows - 1) return false;
    Interval lap[LONGEST_CYCLE];
    for (uint32_t period = 2; period <= MIN(series->rows * 5 / 9, LONGEST_CYCLE); period++) {
        if (!fold(series, period, lap)) continue;
        /* A rest before and after a single move is no repeat. */
        Samples repeated = *series;
        repeated.rows -= period;
        if (fold(&repeated, 1, &(Interval){0})) return false;
        *driver = fit_lap(fitter, series, lap, period, keys);
        return true;
    }
    return false;
}

/* With those terms and no wave, or with `waves`, as few of them as will do. */
static bool fit_formula(Fitter *fitter, const Samples *series, unsigned terms, unsigned waves,
                        Driver *driver) {
    enum { PARTS = 1 << WAVE_AMPLITUDE | 1 << WAVE_PHASE | 1 << WAVE_RATE };
    Formula formula = {.free = terms};
    for (unsigned count = waves > 0; count <= waves; count++) {
        if (count && (series->rows < count * ROWS_FOR_A_WAVE ||
                      !regress_with_wave(fitter, series, &formula, count - 1, PARTS)))
            return false;
        Formula round = formula;
        if (fit_round(fitter, series, &round, 0) > 0) continue;
        *driver = (Driver){.formula = round, .cost = formula_cost(&round)};
        return true;
    }
    return false;
}

Driver driver_fit(Fitter *fitter, const Samples *series) {
    Interval common;
    if (fold(series, 1, &common))
        return (Driver){.formula.of[TERM_OFFSET] = key_value(common, series, 0), .cost = KEY_COST};
    Driver driver, other;
    if (fit_formula(fitter, series, MOVING, 0, &driver)) return driver;
    Keyframe *keys = memory_resized(NULL, series->rows, sizeof *keys);
    driver = fit_keys(fitter, series, keys);
    if (driver.key_count > 3 && fit_cycle(fitter, series, keys, &other)) driver = other;
    memory_free(keys);
    /* Over less than a swing, a speed takes the place of part of the sine. */
    const bool waves =
        driver.key_count > 3 && (fit_formula(fitter, series, TERM_BIT(OFFSET), 1, &other) ||
                                 fit_formula(fitter, series, MOVING, MOST_WAVES, &other));
    return waves && other.cost < driver.cost + UNSTEADY_COST ? other : driver;
}

Driver driver_of_counts(Fitter *fitter, const uint32_t *numbers, uint32_t frames) {
    double *middle = memory_resized(NULL, frames, 2 * sizeof *middle), *time = middle + frames;
    for (uint32_t frame = 0; frame < frames; frame++)
        middle[frame] = numbers[frame] + WORD_MIDDLE, time[frame] = frame;
    const Driver driver =
        driver_fit(fitter, &(Samples){frames, 1, middle, .time = time, .pixel = 1});
    memory_free(middle);
    return driver;
}

void driver_values(const Driver *driver, const Samples *samples, double *values) {
    if (driver->kind == DRIVER_FORMULA) {
        formula_values(&driver->formula, samples, 0, 0, samples->rows, values);
        return;
    }
    const Value keys = {.keys = driver->keys, .count = driver->key_count};
    for (uint32_t row = 0; row < samples->rows; row++) {
        const double time = samples->time[row];
        values[row] = value_between_keys(
            &keys, driver->period ? fmod(time + driver->lead, driver->period) : time);
    }
}

bool driver_is_constant(const Driver *driver) {
    const Formula *formula = &driver->formula;
    return driver->kind == DRIVER_FORMULA && formula->of[TERM_SPEED] == 0 &&
           !formula_has_wave(formula, 0) && !formula_has_wave(formula, 1);
}
