/* Where lines share a motion but follow no simple shape, each gets numbers of its own. */
#include "renderer/lift/band.h"

#include "renderer/lift/regression.h"
#include "renderer/lift/rounding.h"

#include <string.h>
#include <sys/param.h>

enum {
    WORTH_MERGING = 300,
    COSTLY_ITEM = 4,
    NUMBER_COST = 6,
    RECORDING_COST = 3000, /* nobody can edit a recording, so it is the last resort */
    MOST_LISTS = 8,
};

/* A kind of list, and which items it can explain. */
typedef struct {
    Band band;       /* with its drives */
    Formula pattern; /* the free terms, and the waves' rates */
    Samples samples;
    double fixed_cost, item_cost;
    bool explains[MOST_ITEMS];
} List;

typedef struct {
    Fitter *fitter;
    const Samples *samples;
    bool steady_only;
    bool costly[MOST_ITEMS]; /* as it is explained so far */
    List lists[MOST_LISTS];
    uint32_t list_count;
    double *drives; /* DRIVES of them, by row */
    double recording[MOST_ITEMS];
} Merger;

static Formula fit_item(const Merger *merger, const List *list, const Samples *one) {
    Formula formula = list->pattern;
    if (formula_wave(&formula, 0)[WAVE_RATE] != 0)
        regress_with_wave(merger->fitter, one, &formula, 0, 1 << WAVE_AMPLITUDE | 1 << WAVE_PHASE);
    else
        regress(merger->fitter, one, &formula);
    return formula;
}

static Samples item_alone(const List *list, uint32_t item) {
    Samples one = samples_part(&list->samples, item, 1);
    one.origin = 0;
    return one;
}

/* Returns the costly item that it misses most, or UINT32_MAX where it explains them all. */
static uint32_t add_list(Merger *merger, List list) {
    uint32_t worst = UINT32_MAX;
    double most = MISS_MOST, miss = 0;
    for (uint32_t item = 0; item < list.samples.items && !job_expired(merger->fitter->job);
         item++) {
        if (!item || !samples_agree(&list.samples, item, item - 1)) {
            const Samples one = item_alone(&list, item);
            const Formula formula = fit_item(merger, &list, &one);
            miss = formula_miss(&formula, &one, INFINITY);
        }
        list.explains[item] = miss <= (merger->steady_only ? 0.6 : MISS_MOST);
        if (merger->costly[item] && miss > most) most = miss, worst = item;
    }
    const unsigned terms = (unsigned)__builtin_popcount(list.pattern.free) +
                           (formula_wave(&list.pattern, 0)[WAVE_RATE] != 0 ? 2 : 0);
    list.item_cost =
        (terms * NUMBER_COST - 2) * (list.samples.pitch == 16 ? 1 : list.samples.pitch);
    list.fixed_cost = terms * EFFECT_COST + list.band.drives[0].cost + list.band.drives[1].cost;
    merger->lists[merger->list_count++] = list;
    return worst;
}

/* An item's own motion, which others may follow. */
static void add_drive(Merger *merger, uint32_t item, List *list) {
    const unsigned drive = list->band.own_drives++;
    const Samples one = samples_part(merger->samples, item, 1);
    double *values = merger->drives + (size_t)drive * one.rows;
    list->band.drives[drive] =
        band_by_drivers(merger->fitter, &one, SHAPE_NONE, 0, 0, INFINITY).shift;
    driver_values(&list->band.drives[drive], &one, values);
    list->samples.drives[drive] = values;
    list->pattern.free |= TERM_BIT(FOLLOW) << drive;
}

static void add_wave_list(Merger *merger, uint32_t item, List list) {
    const Samples one = item_alone(&list, item);
    Formula formula = list.pattern;
    if (!regress_with_wave(merger->fitter, &one, &formula, 0,
                           1 << WAVE_AMPLITUDE | 1 << WAVE_PHASE | 1 << WAVE_RATE) ||
        fit_round(merger->fitter, &one, &formula, MISS_MOST) > MISS_MOST)
        return;
    if (formula.of[TERM_SPEED] == 0) list.pattern.free &= ~TERM_BIT(SPEED);
    list.pattern.of[wave_term(0, WAVE_RATE)] = formula_wave(&formula, 0)[WAVE_RATE];
    add_list(merger, list);
}

static void add_lists(Merger *merger) {
    const List still = {.pattern.free = TERM_BIT(OFFSET), .samples = *merger->samples};
    List steady = still, following = still, driven = still;
    steady.pattern.free |= TERM_BIT(SPEED);
    following.pattern.free |= TERM_BIT(FOLLOW);
    const uint32_t liveliest = add_list(merger, still), unsteady = add_list(merger, steady);
    if (merger->steady_only || liveliest == UINT32_MAX) return;
    if (merger->samples->drives[0]) add_list(merger, following);
    if (unsteady != UINT32_MAX) add_wave_list(merger, unsteady, steady);
    add_drive(merger, liveliest, &driven);
    List shifted = driven;
    shifted.pattern = (Formula){.of[TERM_FOLLOW] = 1, .free = TERM_BIT(OFFSET)};
    add_list(merger, shifted);
    const uint32_t other = add_list(merger, driven);
    if (other == UINT32_MAX || unsteady == UINT32_MAX) return;
    add_drive(merger, other, &driven);
    add_list(merger, driven);
}

/* The cheapest way to the start of a band: from which band, and by which list. */
typedef struct {
    double cost;
    uint32_t from;
    enum { AS_IT_IS = MOST_LISTS, RECORDED } by;
} Route;

static void consider(Route *route, Route other) {
    if (other.cost < route->cost) *route = other;
}

static void go_on_from(const Merger *merger, const Bands *bands, uint32_t from, Route *routes) {
    const Band *first = &bands->items[from];
    const double so_far = routes[from].cost;
    if (first->kind) consider(&routes[from + 1], (Route){so_far + first->cost, from, AS_IT_IS});
    for (uint32_t by = 0; by <= merger->list_count; by++) {
        const List *list = by < merger->list_count ? &merger->lists[by] : NULL;
        double cost = so_far + (list ? list->fixed_cost : RECORDING_COST);
        for (uint32_t to = from, item = first->first; to < bands->count && isfinite(cost); to++) {
            for (; item < bands->items[to].first + bands->items[to].count; item++)
                cost += !list                  ? merger->recording[item]
                        : list->explains[item] ? list->item_cost
                                               : INFINITY;
            consider(&routes[to + 1], (Route){cost, from, list ? by : RECORDED});
        }
    }
}

/* An item's numbers are those of the one above where that does as well, so that a list which is all
 * one number shows it. */
static Band listed(const Merger *merger, const List *list, uint32_t first, uint32_t count) {
    Band band = list->band;
    Formula *each = arena_zeroed(merger->fitter->arena, count, sizeof *each);
    for (uint32_t k = 0; k < count && !job_expired(merger->fitter->job); k++) {
        const Samples one = item_alone(list, first + k);
        const Interval leeway = k ? formula_leeway(&each[k - 1], &one, 0) : (Interval){1, 0};
        if (leeway.low <= 0 && leeway.high >= 0) {
            each[k] = each[k - 1];
            continue;
        }
        each[k] = fit_item(merger, list, &one);
        fit_round(merger->fitter, &one, &each[k], MISS_MOST);
    }
    band.kind = BAND_LISTED;
    band.each = each;
    return band;
}

static void weigh_items(Merger *merger, const Bands *bands) {
    const Samples *samples = merger->samples;
    for (const Band *band = bands->items; band < bands->items + bands->count; band++)
        for (uint32_t item = band->first; item < band->first + band->count; item++) {
            merger->costly[item] = !band->kind || band->cost > COSTLY_ITEM * band->count;
            merger->recording[item] = samples->rows / 8.0 + 2 * NUMBER_COST;
        }
}

void bands_merge(Fitter *fitter, const Samples *samples, bool steady_only, Bands *bands) {
    if (bands->cost < WORTH_MERGING) return;
    Merger *merger = memory_zeroed(1, sizeof *merger);
    merger->fitter = fitter, merger->samples = samples, merger->steady_only = steady_only;
    merger->drives = memory_resized(NULL, samples->rows, DRIVES * sizeof(double));
    weigh_items(merger, bands);
    if (bands->count > 1) add_lists(merger);
    Route routes[MOST_ITEMS + 1] = {0};
    for (uint32_t k = 1; k <= bands->count; k++) routes[k].cost = INFINITY;
    for (uint32_t k = 0; k < bands->count; k++) go_on_from(merger, bands, k, routes);

    /* From the last band back, into the places of those already passed. */
    Band *const end = bands->items + bands->count, *merged = end;
    for (uint32_t to = bands->count, end_item = samples->items; to > 0; to = routes[to].from) {
        const Route *route = &routes[to];
        const uint32_t first = bands->items[route->from].first;
        Band band = route->by == AS_IT_IS ? bands->items[route->from]
                    : route->by == RECORDED
                        ? (Band){BAND_UNEXPLAINED}
                        : listed(merger, &merger->lists[route->by], first, end_item - first);
        band.first = first, band.count = end_item - first;
        band.cost = route->cost - routes[route->from].cost;
        *--merged = band;
        end_item = first;
    }
    bands->cost = routes[bands->count].cost;
    bands->count = (uint32_t)(end - merged);
    memmove(bands->items, merged, bands->count * sizeof *merged);
    memory_free(merger->drives);
    memory_free(merger);
}
