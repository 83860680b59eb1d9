/* Bands that have a simple shape on every frame, whatever they do in time. */
#include "renderer/lift/band.h"

#include "renderer/lift/rounding.h"
#include "renderer/spec/elementary.h"

#include <sys/param.h>

enum { FEWEST_SHAPED = 6, THICKEST_SLICE = 32 };

/* How far a fit may stray to each side, and what that is worth in characters. */
static const struct {
    double give, penalty;
} TOLERANCES[] = {{0, 0}, {0.3, 60}, {MISS_MOST / 2, 250}};

typedef struct {
    Fitter *fitter;
    Samples samples;
    double shape[MOST_ITEMS];
    double *middle, *reach, *sizes; /* by row */
} Work;

static Work work_begin(Fitter *fitter, const Samples *samples) {
    double *rows = memory_zeroed(samples->rows, 3 * sizeof *rows);
    return (Work){fitter, *samples, .middle = rows, rows + samples->rows,
                  rows + 2 * (size_t)samples->rows};
}

static void set_shape(Work *work, const Band *band) {
    for (uint32_t item = 0; item < work->samples.items; item++)
        work->shape[item] = band->shape == SHAPE_NONE    ? 0
                            : band->shape == SHAPE_SPLIT ? item / band->thickness % 2 ? 1 : -1
                                                         : item - band->pivot;
}

/* The lowest and highest value that a row has left, less that much of the shape. `trend` is how
 * their distance changes with the size. */
static Interval left_of(const Work *work, uint32_t row, double size, double *trend) {
    Interval left = {INFINITY, -INFINITY};
    uint32_t lowest = 0, highest = 0;
    for (uint32_t item = 0; item < work->samples.items; item++) {
        const double value = samples_of(&work->samples, item)[row] - size * work->shape[item];
        if (value < left.low) left.low = value, lowest = item;
        if (value > left.high) left.high = value, highest = item;
    }
    *trend = work->shape[lowest] - work->shape[highest];
    return left;
}

/* The first size that flattens the row enough, coming from `side`. The spread is convex in the
 * size, so Newton's steps never pass it. NAN where there is none. */
static double size_limit(const Work *work, uint32_t row, double side, double give) {
    const double spread = 2 * (WORD_REACH + give) - 1e-7;
    double size = side * 1e5, trend;
    for (uint32_t step = 0; step <= 2 * work->samples.items; step++) {
        const Interval left = left_of(work, row, size, &trend);
        const double excess = left.high - left.low - spread;
        if (excess < 1e-7) return size;
        if (trend * side <= 0) return NAN;
        size -= excess / trend;
    }
    return NAN;
}

static bool set_corridor(Work *work, uint32_t row, Interval corridor) {
    work->middle[row] = (corridor.low + corridor.high) / 2;
    work->reach[row] = (corridor.high - corridor.low) / 2;
    return work->reach[row] >= 0;
}

static Driver fit_corridors(const Work *work, double pixel) {
    return driver_fit(work->fitter, &(Samples){work->samples.rows, 1, work->middle, work->reach,
                                               work->samples.time, .pixel = pixel});
}

static double size_of_a_pixel(const Work *work, const Band *band) {
    return band->shape == SHAPE_SPLIT ? 1 : 2.0 / work->samples.items;
}

/* The sizes with which some shift would do. */
static bool bound_sizes(Work *work, double give) {
    for (uint32_t row = 0; row < work->samples.rows; row++)
        if (!set_corridor(
                work, row,
                (Interval){size_limit(work, row, -1, give), size_limit(work, row, 1, give)}))
            return false;
    return true;
}

/* The sizes with which that shift would do. */
static bool bound_sizes_at(Work *work, double shift, double give) {
    const double reach = WORD_REACH + give;
    for (uint32_t row = 0; row < work->samples.rows; row++) {
        Interval sizes = {-INFINITY, INFINITY};
        for (uint32_t item = 0; item < work->samples.items; item++) {
            const double left = samples_of(&work->samples, item)[row] - shift;
            const double shape = work->shape[item];
            if (shape == 0 && fabs(left) > reach) return false;
            if (shape == 0) continue;
            sizes.low = MAX(sizes.low, left / shape - reach / fabs(shape));
            sizes.high = MIN(sizes.high, left / shape + reach / fabs(shape));
        }
        if (!set_corridor(work, row, sizes)) return false;
    }
    return true;
}

/* The shifts that would do with `work->sizes`. */
static bool bound_shifts(Work *work, double give) {
    const double reach = WORD_REACH + give;
    for (uint32_t row = 0; row < work->samples.rows; row++) {
        double trend;
        const Interval left = left_of(work, row, work->sizes[row], &trend);
        if (!set_corridor(work, row, (Interval){left.high - reach, left.low + reach})) return false;
    }
    return true;
}

static double driven_cost(const Band *band) {
    return EFFECT_COST + band->shift.cost + band->size.cost +
           (band->shape && !driver_is_constant(&band->shift) ? EFFECT_COST : 0);
}

/* Given the sizes. It keeps in `best` the cheapest so far. */
static void try_shifts(Work *work, Band band, size_t tolerance, Band *best) {
    for (; tolerance < COUNT_OF(TOLERANCES); tolerance++) {
        const double penalty = TOLERANCES[tolerance].penalty;
        if (EFFECT_COST + band.size.cost + penalty >= best->cost) return;
        if (!bound_shifts(work, TOLERANCES[tolerance].give)) continue;
        band.shift = fit_corridors(work, 1);
        /* A formula is worth a pixel. A few keyframes fewer are not. */
        band.cost = driven_cost(&band) + penalty * (band.shift.keys || band.size.keys ? 4 : 1);
        if (band.cost < best->cost) *best = band;
    }
}

/* The item that moves least as the size changes, and where it then stays. The work must hold the
 * sizes' corridors, about pivot 0. */
static double find_pivot(Work *work, const Band *band, double *shift) {
    const uint32_t rows = work->samples.rows;
    double size_sum = 0, shift_sum = 0, squares = 0, products = 0, trend;
    for (uint32_t row = 0; row < rows; row++) {
        const double size = work->middle[row];
        const Interval left = left_of(work, row, size, &trend);
        size_sum += size, shift_sum += (left.low + left.high) / 2;
        squares += size * size, products += size * (left.low + left.high) / 2;
    }
    const double variation = squares - size_sum * size_sum / rows;
    const double swing = sqrt(MAX(variation, 0) / rows);
    double pivot = 0;
    if (band->shape == SHAPE_SKEW && swing > 0.25 * size_of_a_pixel(work, band)) {
        const double best = (size_sum * shift_sum / rows - products) / variation;
        const double reach = MIN(0.5, 0.15 / swing);
        pivot = roundest_in((Interval){best - reach, best + reach});
    }
    *shift = (shift_sum + pivot * size_sum) / rows;
    return pivot;
}

static void try_sizes(Work *work, Band band, Band *best) {
    double rest;
    if (best->cost < EFFECT_COST || !bound_sizes(work, MISS_MOST / 2)) return;
    band.pivot = find_pivot(work, &band, &rest);
    set_shape(work, &band);
    for (size_t k = 0; k < COUNT_OF(TOLERANCES) && TOLERANCES[k].penalty < best->cost; k++) {
        const double give = TOLERANCES[k].give;
        const bool stays = bound_sizes_at(work, round(rest - 0.2), give) ||
                           bound_sizes_at(work, round(2 * rest) / 2, give);
        /* Some of the give is kept back for a shift that moves. */
        if (!stays && !bound_sizes(work, 0.7 * give)) continue;
        band.size = fit_corridors(work, size_of_a_pixel(work, &band));
        driver_values(&band.size, &work->samples, work->sizes);
        try_shifts(work, band, k, best);
    }
}

static bool has_shape(Work *work, const Band *band, uint32_t count, double give) {
    work->samples.items = count;
    if (!band->shape) return bound_shifts(work, give);
    for (uint32_t row = 0; row < work->samples.rows; row++)
        if (isnan(size_limit(work, row, 1, give))) return false;
    return true;
}

Band band_by_drivers(Fitter *fitter, const Samples *samples, BandShape shape, double most_miss,
                     uint32_t least, double item_cost) {
    Band band = {BAND_DRIVEN, .shape = shape, .thickness = 1}, best = {.cost = INFINITY};
    while (band.thickness < samples->items && samples_agree(samples, 0, band.thickness))
        band.thickness++;
    if (shape == SHAPE_SPLIT && band.thickness > THICKEST_SLICE) return best;
    uint32_t good = MAX(least + 1, shape == SHAPE_SPLIT  ? MAX(4 * band.thickness, FEWEST_SHAPED)
                                   : shape == SHAPE_SKEW ? FEWEST_SHAPED
                                                         : band.thickness);
    if (good > samples->items) return best;
    Work work = work_begin(fitter, samples);
    set_shape(&work, &band);
    if (has_shape(&work, &band, good, most_miss / 2)) {
        for (uint32_t bad = samples->items + 1; bad - good > 1;) {
            const uint32_t count = MIN(2 * good, (good + bad) / 2);
            *(has_shape(&work, &band, count, most_miss / 2) ? &good : &bad) = count;
        }
        band.count = work.samples.items = good;
        best.cost = item_cost * good;
        if (shape)
            try_sizes(&work, band, &best);
        else
            try_shifts(&work, band, 0, &best);
    }
    memory_free(work.middle);
    return best;
}

/* The angle whose tilt gives that slope to an item. */
static double angle_of(double slope, const Samples *samples) {
    return -arc_tangent(slope, samples->pitch) * 180 / M_PI;
}

/* Narrows `angles` to those that the band allows. */
static bool bound_angles(Work *work, const Band *band, double give, Interval *angles) {
    set_shape(work, band);
    const bool stays = driver_is_constant(&band->shift) &&
                       bound_sizes_at(work, band->shift.formula.of[TERM_OFFSET], give);
    if (!stays && !bound_sizes(work, 0.7 * give)) return false;
    for (uint32_t row = 0; row < work->samples.rows; row++) {
        Interval *at = &angles[row];
        at->low = MAX(at->low, angle_of(work->middle[row] + work->reach[row], &work->samples));
        at->high = MIN(at->high, angle_of(work->middle[row] - work->reach[row], &work->samples));
        if (!set_corridor(work, row, *at)) return false;
    }
    return true;
}

static Band tilted(Work *work, Band band, const Driver *angle, size_t tolerance) {
    Band best = {.cost = INFINITY};
    band.shape = SHAPE_TILT;
    band.size = *angle;
    driver_values(angle, &work->samples, work->sizes);
    for (uint32_t row = 0; row < work->samples.rows; row++)
        work->sizes[row] = -tangent(work->sizes[row] * M_PI / 180) * work->samples.pitch;
    try_shifts(work, band, tolerance, &best);
    return best;
}

void bands_as_tilt(Fitter *fitter, const Samples *lines, Band *of_lines, const Samples *columns,
                   Band *of_columns) {
    Work across = work_begin(fitter, lines), down = work_begin(fitter, columns);
    Interval *angles = memory_resized(NULL, lines->rows, sizeof *angles);
    Band best_x = {.cost = INFINITY}, best_y = {0};
    for (size_t k = 0; k < COUNT_OF(TOLERANCES); k++) {
        for (uint32_t row = 0; row < lines->rows; row++) angles[row] = (Interval){-60, 60};
        if (!bound_angles(&across, of_lines, TOLERANCES[k].give, angles) ||
            !bound_angles(&down, of_columns, TOLERANCES[k].give, angles))
            continue;
        const Driver angle = fit_corridors(&down, 180 / M_PI / (8.0 * columns->items));
        const Band x = tilted(&across, *of_lines, &angle, k);
        /* Columns that also bob do not show where the centre is. It is mostly the middle. */
        Band y = tilted(&down, *of_columns, &angle, k), centered = *of_columns;
        centered.pivot = (columns->items - 1) / 2.0;
        set_shape(&down, &centered);
        centered = tilted(&down, centered, &angle, k);
        if (centered.cost <= 1.5 * y.cost) y = centered;
        if (x.cost + y.cost < best_x.cost + best_y.cost) best_x = x, best_y = y;
    }
    if (best_x.cost + best_y.cost - best_x.size.cost <= 1.5 * (of_lines->cost + of_columns->cost))
        *of_lines = best_x, *of_columns = best_y;
    memory_free(angles);
    memory_free(across.middle);
    memory_free(down.middle);
}
