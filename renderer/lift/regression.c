#include "renderer/lift/regression.h"

#include "renderer/lift/spectrum.h"
#include "renderer/spec/elementary.h"
#include "support/vector.h"

#include <math.h>
#include <string.h>
#include <sys/param.h>

enum { MOST_POINTS = 768, LANES = 8, MOST_STEPS = 16, MOST_REWEIGHTINGS = 60 };

typedef struct Regression {
    uint32_t count;
    double middle[MOST_POINTS], reach[MOST_POINTS], weight[MOST_POINTS], error[MOST_POINTS];
    double pixel[MOST_POINTS];
    double slopes[TERMS][MOST_POINTS]; /* how each point's value changes with each term */
    double matrix[TERMS][TERMS], right[TERMS];
} Regression;

#define FOR_POINTS(k) for (size_t k = 0, count_ = r->count; (k) < count_; (k)++)
#define FOR_TERMS(term, mask)                                                                      \
    for (uint32_t term = 0; (term) < TERMS; (term)++)                                              \
        if ((mask) >> (term)&1)

Regression *regression_new(void) {
    return memory_zeroed(1, sizeof(Regression));
}

static void pick_points(Regression *r, const Samples *samples) {
    const uint64_t all = (uint64_t)samples->rows * samples->items;
    r->count = (uint32_t)MIN(all, MOST_POINTS);
    uint32_t item = 0, lap = 0;
    FOR_POINTS(k) {
        /* Steps of the golden ratio spread evenly, and fall in with no period. */
        const uint32_t scattered =
            (uint32_t)((uint64_t)((uint32_t)k * 2654435769U) * samples->rows >> 32);
        const uint32_t row = all > MOST_POINTS ? scattered : lap;
        const double time = samples->time[row];
        const double drive = samples->drives[0] ? samples->drives[0][row] : 0;
        r->middle[k] = samples_of(samples, item)[row];
        r->reach[k] = samples_reach(samples, row);
        r->weight[k] = 1;
        r->pixel[k] = samples->origin + samples->pitch * item;
        r->slopes[TERM_OFFSET][k] = 1;
        r->slopes[TERM_FOLLOW][k] = drive;
        r->slopes[TERM_SECOND][k] = samples->drives[1] ? samples->drives[1][row] : 0;
        r->slopes[TERM_SPEED][k] = time;
        r->slopes[TERM_SLOPE][k] = item;
        r->slopes[TERM_SPREAD][k] = item * drive;
        r->slopes[TERM_GROWTH][k] = item * time;
        if (++item == samples->items) item = 0, lap++;
    }
}

VECTORISED static void measure_wave(Regression *r, const double *terms, unsigned index) {
    double wave[WAVE_TERMS];
    memcpy(wave, terms, sizeof wave);
    const unsigned first = wave_term(index, 0);
    const double *restrict time = r->slopes[TERM_SPEED], *restrict item = r->slopes[TERM_SLOPE];
    double *restrict sine = r->slopes[first + WAVE_AMPLITUDE], *restrict turn =
                                                                   r->slopes[first + WAVE_PHASE];
    FOR_POINTS(k)
    sine[k] =
        2 * M_PI * (wave[WAVE_ACROSS] * r->pixel[k] + wave[WAVE_RATE] * time[k] + wave[WAVE_PHASE]);
    memcpy(turn, sine, r->count * sizeof *turn);
    sines(sine, r->count);
    cosines(turn, r->count);
    FOR_POINTS(k) r->error[k] -= (wave[WAVE_AMPLITUDE] + wave[WAVE_SWELL] * item[k]) * sine[k];
    FOR_POINTS(k) turn[k] *= 2 * M_PI * (wave[WAVE_AMPLITUDE] + wave[WAVE_SWELL] * item[k]);
    FOR_POINTS(k) r->slopes[first + WAVE_RATE][k] = turn[k] * time[k];
    FOR_POINTS(k) r->slopes[first + WAVE_ACROSS][k] = turn[k] * r->pixel[k];
    FOR_POINTS(k) r->slopes[first + WAVE_SWELL][k] = sine[k] * item[k];
}

/* In a fixed order of additions, so that every processor gives the same sum. */
VECTORISED static double weighted_product(const Regression *r, const double *a, const double *b) {
    double sums[LANES] = {0};
    size_t k = 0;
    for (; k + LANES <= r->count; k += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            sums[lane] += a[k + lane] * b[k + lane] * r->weight[k + lane];
    for (; k < r->count; k++) sums[0] += a[k] * b[k] * r->weight[k];
    for (size_t lane = 1; lane < LANES; lane++) sums[0] += sums[lane];
    return sums[0];
}

/* Sets the errors and slopes, and returns the mean squared error. */
static double measure(Regression *r, const Formula *formula) {
    memcpy(r->error, r->middle, r->count * sizeof *r->error);
    for (unsigned term = 0; term < TERM_WAVES; term++)
        if (formula->of[term] != 0)
            add_scaled(r->error, r->slopes[term], -formula->of[term], r->count);
    for (unsigned wave = 0; wave < MOST_WAVES; wave++)
        if (formula_has_wave(formula, wave) || formula->free >> wave_term(wave, 0) & 1)
            measure_wave(r, formula_wave(formula, wave), wave);
    return weighted_product(r, r->error, r->error) / r->count;
}

static void set_up_equations(Regression *r, unsigned free) {
    FOR_TERMS(a, free) {
        r->right[a] = weighted_product(r, r->slopes[a], r->error);
        FOR_TERMS(b, free & ((2U << a) - 1))
        r->matrix[a][b] = r->matrix[b][a] = weighted_product(r, r->slopes[a], r->slopes[b]);
    }
}

/* Turns `steps` from the right side into the answer. A term that adds nothing to those before it
 * stays where it is. */
static void solve(const Regression *r, unsigned free, double steps[TERMS]) {
    unsigned terms[TERMS], count = 0;
    FOR_TERMS(term, free) terms[count++] = term;
    double rows[TERMS][TERMS + 1];
    for (unsigned a = 0; a < count; a++) {
        for (unsigned b = 0; b < count; b++) rows[a][b] = r->matrix[terms[a]][terms[b]];
        rows[a][count] = steps[terms[a]];
    }
    for (unsigned a = 0; a < count; a++) {
        if (!(rows[a][a] > 1e-11 * r->matrix[terms[a]][terms[a]])) rows[a][a] = INFINITY;
        for (unsigned b = a + 1; b < count; b++) {
            const double share = rows[b][a] / rows[a][a];
            for (unsigned c = a + 1; c <= count; c++) rows[b][c] -= share * rows[a][c];
        }
    }
    for (unsigned a = count; a-- > 0;) {
        for (unsigned b = a + 1; b < count; b++) rows[a][count] -= rows[a][b] * steps[terms[b]];
        steps[terms[a]] = rows[a][count] / rows[a][a];
    }
}

/* One step of Gauss and Newton from where `measure` was last called, halved until it helps. */
static double step_down(Regression *r, Formula *formula, double error) {
    double steps[TERMS];
    set_up_equations(r, formula->free);
    memcpy(steps, r->right, sizeof steps);
    solve(r, formula->free, steps);
    for (unsigned part = 1; part <= 16; part *= 4) {
        Formula tried = *formula;
        FOR_TERMS(term, formula->free) tried.of[term] += steps[term] / part;
        const double after = measure(r, &tried);
        if (after <= error * (1 + 1e-9) + 1e-18) {
            *formula = tried;
            return after;
        }
    }
    return measure(r, formula);
}

double regress(Fitter *fitter, const Samples *samples, Formula *formula) {
    Regression *r = fitter->regression;
    pick_points(r, samples);
    double error = measure(r, formula);
    for (unsigned step = 0; step < MOST_STEPS; step++) {
        const double before = error;
        error = step_down(r, formula, error);
        /* One that is still far off and crawls will not arrive. */
        const double enough = error > samples->pixel * samples->pixel ? 0.9 : 0.995;
        if (formula->free >> TERM_WAVES == 0 || error >= before * enough) break;
    }
    return error;
}

void regress_again(const Fitter *fitter, const Formula *best, Formula *formula) {
    const Regression *r = fitter->regression;
    double steps[TERMS] = {0};
    FOR_TERMS(term, formula->free)
    FOR_TERMS(fixed, best->free & ~formula->free)
    steps[term] -= r->matrix[term][fixed] * (formula->of[fixed] - best->of[fixed]);
    solve(r, formula->free, steps);
    FOR_TERMS(term, formula->free) formula->of[term] = best->of[term] + steps[term];
}

/* Lawson's method: points weigh more for as long as they stay near or past their corridor's edge.
 */
void regress_to_corridors(Fitter *fitter, const Samples *samples, Formula *formula) {
    Regression *r = fitter->regression;
    pick_points(r, samples);
    double least = formula_miss(formula, samples, INFINITY);
    Formula tried = *formula;
    measure(r, &tried);
    for (unsigned round = 0; round < MOST_REWEIGHTINGS && least > -0.002 * samples->pixel;
         round++) {
        double total = 1e-300;
        FOR_POINTS(k) {
            const double share = r->error[k] / MAX(r->reach[k], 0.01 * samples->pixel);
            total += r->weight[k] *= share * share + 1e-3;
        }
        FOR_POINTS(k) r->weight[k] = r->weight[k] / total + 1e-12;
        step_down(r, &tried, weighted_product(r, r->error, r->error) / r->count);
        const double miss = formula_miss(&tried, samples, least);
        if (miss < least) least = miss, *formula = tried;
    }
}

/* What the formula leaves of an item. Returns its variance, and its mean in `mean`. */
static double leftover(const Formula *formula, const Samples *samples, uint32_t item, double *left,
                       double *mean) {
    const double *middle = samples_of(samples, item);
    formula_values(formula, samples, item, 0, samples->rows, left);
    double sum = 0, squares = 0;
    for (uint32_t row = 0; row < samples->rows; row++) {
        sum += left[row] = middle[row] - left[row];
        squares += left[row] * left[row];
    }
    *mean = sum / samples->rows;
    return squares / samples->rows - *mean * *mean;
}

/* From the liveliest of the first, middle and last item; 0 where they only show rounding. */
static double guess_rate(const Formula *formula, const Samples *samples, double *left,
                         Phasor *series) {
    double most = 0.12 * samples->pixel * samples->pixel, mean;
    bool lively = false;
    for (uint32_t k = 0; k < MIN(samples->items, 3); k++) {
        const double variance =
            leftover(formula, samples, (samples->items - 1) * (2 - k) / 2, left, &mean);
        if (variance <= most) continue;
        most = variance;
        lively = true;
        for (uint32_t row = 0; row < samples->rows; row++)
            series[row] = (Phasor){left[row] - mean, 0};
    }
    return lively ? fabs(spectrum_peak(series, samples->time, samples->rows).frequency) : 0;
}

static void guess_wave(const Formula *formula, const Samples *samples, bool knows_rate,
                       double *wave) {
    const uint32_t rows = samples->rows;
    double *left = memory_resized(NULL, rows, 3 * sizeof *left), mean;
    double *sine = left + rows, *cosine = sine + rows;
    Phasor *series = memory_resized(NULL, MAX(rows, samples->items), sizeof *series);
    if (!knows_rate) wave[WAVE_RATE] = guess_rate(formula, samples, left, series);
    for (uint32_t row = 0; row < rows; row++)
        sine[row] = cosine[row] = -2 * M_PI * wave[WAVE_RATE] * samples->time[row];
    sines(sine, rows);
    cosines(cosine, rows);
    for (uint32_t item = 0; item < samples->items; item++) {
        leftover(formula, samples, item, left, &mean);
        Phasor sum = {0};
        for (uint32_t row = 0; row < rows; row++) {
            sum.real += left[row] * cosine[row];
            sum.imaginary += left[row] * sine[row];
        }
        series[item] = (Phasor){sum.real / rows, sum.imaginary / rows};
    }
    const Peak peak = spectrum_peak(series, NULL, samples->items);
    wave[WAVE_ACROSS] = samples->items > 1 ? peak.frequency / samples->pitch : 0;
    wave[WAVE_AMPLITUDE] =
        2 * sqrt(peak.mean.real * peak.mean.real + peak.mean.imaginary * peak.mean.imaginary);
    /* Cut short, since the last bits of atan2 depend on the processor. */
    wave[WAVE_PHASE] = round(atan2(peak.mean.imaginary, peak.mean.real) / M_PI * 512) / 1024 +
                       0.25 - wave[WAVE_ACROSS] * samples->origin;
    memory_free(left);
    memory_free(series);
}

/* Any gentle curve is near some piece of a sine, but would not go on like it. And what
 * flips on every frame is no wave, but a ROM at half rate. */
static bool shows_enough(const double *wave, const Samples *samples) {
    const double duration = samples->time[samples->rows - 1] - samples->time[0];
    const double turns = fabs(wave[WAVE_RATE]) * duration +
                         fabs(wave[WAVE_ACROSS]) * samples->pitch * (samples->items - 1);
    return turns > 0.45 && fabs(wave[WAVE_RATE]) < 0.4;
}

bool regress_with_wave(Fitter *fitter, const Samples *samples, Formula *formula, unsigned wave,
                       unsigned parts) {
    const double before = regress(fitter, samples, formula);
    const bool knows_rate = !(parts >> WAVE_RATE & 1);
    double guess[WAVE_TERMS] = {[WAVE_RATE] = formula_wave(formula, wave)[WAVE_RATE]};
    guess_wave(formula, samples, knows_rate, guess);
    if (guess[WAVE_RATE] == 0) parts &= ~(1U << WAVE_RATE);
    memcpy(&formula->of[wave_term(wave, 0)], guess, sizeof guess);
    formula->free |= parts << wave_term(wave, 0);
    const double after = regress(fitter, samples, formula);
    return after < 0.7 * before && shows_enough(formula_wave(formula, wave), samples);
}
