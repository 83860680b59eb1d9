#include "renderer/lift/water_line.h"

#include <stdlib.h>
#include <sys/param.h>

enum { FEWEST_WET = 8 };

static int by_size(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

/* The first item that leaves the largest block of samples that are all under water. */
static uint32_t deepest_block(const uint32_t *edges, const Samples *samples) {
    uint32_t *sorted = memcpy(memory_resized(NULL, samples->rows, sizeof *sorted), edges,
                              samples->rows * sizeof *sorted);
    qsort(sorted, samples->rows, sizeof *sorted, by_size);
    uint32_t best = 0;
    for (uint32_t k = 1; k < samples->rows; k++)
        if ((k + 1) * (samples->items - sorted[k]) > (best + 1) * (samples->items - sorted[best]))
            best = k;
    const uint32_t first = sorted[best];
    memory_free(sorted);
    return first;
}

/* The block's first band, if that is all of it. */
static Band band_under_water(Fitter *fitter, const Samples *samples, const uint32_t *edges) {
    const uint32_t first = deepest_block(edges, samples), items = samples->items - first;
    if (items < FEWEST_WET) return (Band){0};
    uint32_t rows = 0;
    for (uint32_t row = 0; row < samples->rows; row++) rows += edges[row] <= first;
    double *middle = memory_resized(NULL, rows, (items + 2) * sizeof *middle);
    double *time = middle + (size_t)rows * items, *drive = time + rows;
    for (uint32_t row = 0, kept = 0; row < samples->rows; row++) {
        if (edges[row] > first) continue;
        for (uint32_t item = 0; item < items; item++)
            middle[(size_t)item * rows + kept] = samples_of(samples, first + item)[row];
        time[kept] = samples->time[row];
        drive[kept++] = samples->drives[0] ? samples->drives[0][row] : 0;
    }
    const Samples block = {rows,  items, middle, .time = time, {samples->drives[0] ? drive : NULL},
                           first, 1,     1};
    const Bands bands = bands_find(fitter, &block, false);
    memory_free(middle);
    return bands.count == 1 ? bands.items[0] : (Band){0};
}

/* An index in the band would move with the edge. */
static bool needs_no_index(const Formula *formula) {
    const double *of = formula->of;
    return of[TERM_SLOPE] == 0 && of[TERM_GROWTH] == 0 && of[TERM_SPREAD] == 0 &&
           formula_wave(formula, 0)[WAVE_SWELL] == 0 && formula_wave(formula, 1)[WAVE_SWELL] == 0;
}

/* Sets the corridor of the edge on that row: where the ripple is level it cannot be seen. False
 * where the formula fails below it. */
static bool bound_edge(const Samples *samples, const Formula *ripple, uint32_t row, uint32_t edge,
                       double *middle, double *reach) {
    uint32_t highest = samples->items;
    for (; highest > 0; highest--) {
        double value;
        formula_values(ripple, samples, highest - 1, row, 1, &value);
        const double gap = fabs(samples_of(samples, highest - 1)[row] - value);
        if (gap > WORD_REACH + (highest > edge ? MISS_MOST / 2 : 0)) break;
    }
    *middle = (highest + edge) / 2.0 + WORD_MIDDLE;
    *reach = ((double)edge - highest) / 2 + WORD_REACH;
    return highest <= edge;
}

static bool fit_edge(Fitter *fitter, const Samples *samples, const Formula *ripple,
                     const uint32_t *edges, Driver *edge) {
    double *middle = memory_resized(NULL, samples->rows, 2 * sizeof *middle),
           *reach = middle + samples->rows;
    bool holds = true;
    for (uint32_t row = 0; row < samples->rows && holds; row++)
        holds = bound_edge(samples, ripple, row, edges[row], &middle[row], &reach[row]);
    if (holds)
        *edge = driver_fit(fitter,
                           &(Samples){samples->rows, 1, middle, reach, samples->time, .pixel = 4});
    memory_free(middle);
    return holds;
}

Bands bands_at_water_line(Fitter *fitter, const Samples *samples, Driver *edge) {
    uint32_t *edges = memory_zeroed(samples->rows, sizeof *edges), highest = samples->items;
    for (uint32_t row = 0; row < samples->rows; row++) {
        while (edges[row] < samples->items &&
               samples_of(samples, edges[row])[row] == samples->middle[row])
            edges[row]++;
        highest = MIN(highest, edges[row]);
    }
    Band pair[2] = {{0},
                    highest >= FEWEST_WET ? band_under_water(fitter, samples, edges) : (Band){0}};
    if (pair[1].kind == BAND_FORMULA && needs_no_index(&pair[1].formula) &&
        fit_edge(fitter, samples, &pair[1].formula, edges, edge)) {
        const Samples top = samples_part(samples, 0, 1);
        pair[0] = bands_find(fitter, &top, false).items[0];
    }
    pair[0].count = pair[1].first = MIN(edges[0], samples->items - 1);
    pair[1].count = samples->items - pair[1].first;
    memory_free(edges);
    if (pair[0].kind != BAND_FORMULA && pair[0].kind != BAND_DRIVEN)
        return (Bands){.cost = INFINITY};
    return (Bands){arena_copy(fitter->arena, pair, sizeof pair), 2,
                   pair[0].cost + pair[1].cost + edge->cost + EFFECT_COST};
}
