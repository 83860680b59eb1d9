#include "renderer/lift/explanation.h"

#include "renderer/lift/regression.h"

#include <stdlib.h>
#include <sys/param.h>

enum {
    FASTEST_CAMERA = 32,
    CAMERA_BONUS = 100, /* motion that a player steers is better told as a camera's */
    CAMERA_MARGIN = 128,
    WORTH_ANOTHER_LOOK = 400,
};

static bool items_agree(const ScrollTable *table, uint32_t frames, uint32_t a, uint32_t b) {
    for (uint32_t frame = 0; frame < frames; frame++)
        if (table_at(table, frame, a) != table_at(table, frame, b)) return false;
    return true;
}

/* Not at one speed throughout. */
static bool moves_as_a_camera(const ScrollTable *table, uint32_t frames, uint32_t item) {
    int32_t travelled = 0, gone = 0;
    for (uint32_t frame = 1; frame < frames; frame++) {
        travelled += table_step(table, frame, item);
    }
    for (uint32_t frame = 1; frame < frames; frame++) {
        gone += table_step(table, frame, item);
        if (fabs(gone - (double)travelled * frame / (frames - 1)) > 1.5) return true;
    }
    return false;
}

/* An item of the widest band that moves as one, or UINT32_MAX. */
static uint32_t camera_item(const ScrollTable *table, uint32_t frames) {
    uint32_t best = UINT32_MAX, widest = table->items / 32;
    for (uint32_t first = 0, end = 1; end <= table->items; end++) {
        if (end < table->items && items_agree(table, frames, first, end)) continue;
        if (end - first > widest && moves_as_a_camera(table, frames, first))
            widest = end - first, best = first;
        first = end;
    }
    return best;
}

static int32_t distance_moved(const ScrollTable *table, uint32_t frames, uint32_t item) {
    int32_t sum = 0;
    for (uint32_t frame = 1; frame < frames; frame++) sum += abs(table_step(table, frame, item));
    return sum;
}

/* A camera is whole pixels, so one taken from a slow band is too coarse for much faster ones. Gives
 * the fastest item where there are such, else UINT32_MAX. */
static uint32_t faster_item(const ScrollTable *table, uint32_t frames, uint32_t slow) {
    uint32_t best = UINT32_MAX;
    int32_t furthest = 2 * distance_moved(table, frames, slow);
    for (uint32_t item = 0; item < table->items; item++) {
        const int32_t distance = distance_moved(table, frames, item);
        if (distance > furthest) furthest = distance, best = item;
    }
    return best != UINT32_MAX && moves_as_a_camera(table, frames, best) ? best : UINT32_MAX;
}

/* Fills in `terms` by frame, and returns what the camera adds to the cost. */
static double fit_camera(Fitter *fitter, const ScrollTable *table, uint32_t frames, uint32_t item,
                         Driver *camera, double *terms) {
    const int32_t sign = table->axis == AXIS_X ? -1 : 1, ahead = SCROLL_RANGE / 2 - CAMERA_MARGIN;
    double *time = memory_resized(NULL, frames, sizeof *time);
    int32_t place = shortest_way(sign * table_at(table, 0, item) - ahead, SCROLL_RANGE) + ahead;
    uint32_t leaps = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        const int32_t step = frame ? table_step(table, frame, item) : 0;
        leaps += abs(step) > FASTEST_CAMERA;
        place += sign * step;
        terms[frame] = place + WORD_MIDDLE;
        time[frame] = frame;
    }
    const Samples series = {frames, 1, terms, .time = time, .pixel = 1};
    const Band band = band_by_drivers(fitter, &series, SHAPE_NONE, 0, 0, INFINITY);
    *camera = band.shift;
    driver_values(camera, &series, terms);
    for (uint32_t frame = 0; frame < frames; frame++)
        terms[frame] = sign * whole_pixels(terms[frame]);
    memory_free(time);
    if (camera->only_starts) return INFINITY;
    return band.cost + (leaps ? CAMERA_BONUS : camera->kind == DRIVER_KEYS ? -CAMERA_BONUS : 0);
}

static bool is_steady(const Shots *shots) {
    for (const Shot *shot = shots->items; shot < shots->items + shots->count; shot++)
        for (const Band *band = shot->bands.items; band < shot->bands.items + shot->bands.count;
             band++)
            if (band->kind != BAND_FORMULA &&
                !(band->kind == BAND_DRIVEN && !band->shape && band->shift.kind == DRIVER_FORMULA &&
                  !formula_has_wave(&band->shift.formula, 0)))
                return false;
    return shots->count == 1 && driver_is_constant(&shots->items[0].lag);
}

/* A list of shares is written by the line, so it cannot move with the art. */
static bool can_be_written(const Shots *shots) {
    const Bands *bands = &shots->items[0].bands;
    for (uint32_t k = 0; shots->table->rise && k < bands->count; k++)
        if (bands->items[k].kind == BAND_LISTED &&
            (bands->items[k].own_drives || !driver_is_constant(&shots->items[0].lag)))
            return false;
    return true;
}

/* How far the plane has risen from its lowest on each frame. Returns the most, or 0 where its lines
 * do not all rise alike. */
static uint32_t measure_rise(const ScrollTable *vscroll, uint32_t frames, uint32_t *rises) {
    for (uint32_t item = 1; item < vscroll->items; item++)
        if (!items_agree(vscroll, frames, 0, item)) return 0;
    int32_t place = 0, lowest = 0, highest = 0;
    for (uint32_t frame = 0; frame < frames; frame++) {
        place += frame ? table_step(vscroll, frame, 0) : 0;
        lowest = MIN(lowest, place), highest = MAX(highest, place);
        rises[frame] = (uint32_t)place;
    }
    for (uint32_t frame = 0; frame < frames; frame++) rises[frame] -= (uint32_t)lowest;
    return (uint32_t)(highest - lowest);
}

/* A row that is off the screen is taken to move as the nearest line. */
static const ScrollTable *table_by_rows(Fitter *fitter, const ScrollTable *lines, uint32_t frames,
                                        const uint32_t *rises, uint32_t most) {
    ScrollTable *rows = arena_copy(fitter->arena, lines, sizeof *lines);
    const Driver rise = driver_of_counts(fitter, rises, frames);
    rows->rise = arena_copy(fitter->arena, &rise, sizeof rise);
    rows->first_rise = (int32_t)rises[0];
    rows->items += most;
    uint16_t *word = arena_zeroed(fitter->arena, frames, rows->items * sizeof *word);
    rows->words = word;
    for (uint32_t frame = 0; frame < frames; frame++)
        for (uint32_t row = 0; row < rows->items; row++)
            *word++ = (uint16_t)table_at(
                lines, frame, MIN(MAX(row, rises[frame]) - rises[frame], lines->items - 1));
    return rows;
}

/* Where the camera climbs, bands mostly belong to the art and move down the screen with it. */
static void find_bands_of_the_art(Fitter *fitter, Shots *shots, const ScrollTable *vscroll,
                                  uint32_t frames) {
    if (shots->cost < WORTH_ANOTHER_LOOK || vscroll->last_line < shots->table->last_line) return;
    uint32_t *rises = memory_resized(NULL, frames, sizeof *rises);
    const uint32_t most = measure_rise(vscroll, frames, rises);
    if (most && shots->table->items + most <= MOST_ITEMS) {
        Shots by_rows = shots_find(fitter, table_by_rows(fitter, shots->table, frames, rises, most),
                                   frames, NULL);
        by_rows.cost += by_rows.table->rise->cost + EFFECT_COST;
        if (by_rows.cost < shots->cost && can_be_written(&by_rows)) *shots = by_rows;
    }
    memory_free(rises);
}

static double axis_cost(const Explanation *explanation, const Shots *tables, Axis axis) {
    double cost = 0;
    for (uint32_t k = 0; k < explanation->footage->table_count; k++)
        cost += explanation->footage->tables[k].axis == axis ? tables[k].cost : 0;
    return cost;
}

/* Takes the item's motion as the camera if all then costs less than `least`, which it lowers. */
static void try_camera(Fitter *fitter, Explanation *explanation, const Shots *plain,
                       const ScrollTable *table, uint32_t item, double *least) {
    const Footage *footage = explanation->footage;
    double *terms = memory_resized(NULL, footage->frames, sizeof *terms);
    Driver camera;
    double cost = fit_camera(fitter, table, footage->frames, item, &camera, terms);
    Shots *tables = arena_copy(fitter->arena, plain, footage->table_count * sizeof *tables);
    for (uint32_t k = 0; k < footage->table_count && cost < *least; k++) {
        if (footage->tables[k].axis != table->axis) continue;
        if (!is_steady(&plain[k]))
            tables[k] = shots_find(fitter, plain[k].table, footage->frames, terms);
        cost += tables[k].cost;
    }
    memory_free(terms);
    for (uint32_t k = 0; k < footage->table_count; k++)
        if (!can_be_written(&tables[k])) return;
    if (cost >= *least) return;
    /* The first guesses are the likelier, so a later one has to do clearly better. */
    *least = cost * 0.8;
    explanation->tables = tables;
    explanation->has_camera[table->axis] = true;
    explanation->camera[table->axis] = camera;
}

/* Each table's widest band in turn is tried as the camera that all on that axis follow. */
static void find_camera(Fitter *fitter, Explanation *explanation, Axis axis) {
    const Footage *footage = explanation->footage;
    const Shots *plain = explanation->tables;
    double least = axis_cost(explanation, plain, axis);
    for (uint32_t k = 0; k < footage->table_count; k++) {
        const ScrollTable *table = plain[k].table;
        if (table->axis != axis || table->first_line > 0 || is_steady(&plain[k])) continue;
        uint32_t item = camera_item(table, footage->frames);
        if (item != UINT32_MAX) try_camera(fitter, explanation, plain, table, item, &least);
        if (item != UINT32_MAX && !explanation->has_camera[axis])
            item = faster_item(table, footage->frames, item);
        if (item != UINT32_MAX && !explanation->has_camera[axis])
            try_camera(fitter, explanation, plain, table, item, &least);
    }
}

/* The band over just those items, where it is a skew in a table that is one plain shot. */
static Band *skew_over(const Shots *shots, uint32_t first, uint32_t count) {
    const Shot *shot = &shots->items[0];
    if (shots->count > 1 || shots->grain > 1 || shots->table->rise ||
        !driver_is_constant(&shot->lag))
        return NULL;
    for (Band *band = shot->bands.items; band < shot->bands.items + shot->bands.count; band++)
        if (band->shape == SHAPE_SKEW && band->first == first && band->count == count) return band;
    return NULL;
}

static void find_tilt(Fitter *fitter, const Shots *lines, const Shots *columns) {
    const ScrollTable *strip = columns->table;
    const uint32_t first = (uint32_t)strip->first_line,
                   count = (uint32_t)strip->last_line + 1 - first;
    Band *of_lines = skew_over(lines, first, count),
         *of_columns = skew_over(columns, 0, strip->items);
    if (!of_lines || !of_columns) return;
    const Samples all = shot_samples(lines, lines->items),
                  across = samples_part(&all, first, count);
    const Samples down = shot_samples(columns, columns->items);
    bands_as_tilt(fitter, &across, of_lines, &down, of_columns);
    memory_free((void *)all.middle);
    memory_free((void *)down.middle);
}

bool explain(const Footage *footage, Explanation *explanation, Arena *arena, Job *job) {
    if (!job_affords(job, footage->frames, 2 * MOST_ITEMS * sizeof(double))) return false;
    Fitter fitter = {job, arena, regression_new()};
    *explanation =
        (Explanation){footage, .tables = arena_zeroed(arena, footage->table_count, sizeof(Shots))};
    for (uint32_t k = 0; k < footage->table_count; k++)
        explanation->tables[k] = shots_find(&fitter, &footage->tables[k], footage->frames, NULL);
    /* A plane's hscroll comes first in the footage, and then its vscroll. */
    for (uint32_t k = 0; k < footage->table_count; k++)
        if (footage->tables[k].axis == AXIS_X)
            find_bands_of_the_art(&fitter, &explanation->tables[k], &footage->tables[k + 1],
                                  footage->frames);
    for (Axis axis = AXIS_X; axis < AXES; axis++) find_camera(&fitter, explanation, axis);
    const Shots *lines = explanation->tables;
    for (const Shots *shots = lines; shots < explanation->tables + footage->table_count; shots++)
        if (shots->table->axis == AXIS_X)
            lines = shots;
        else if (shots->table->of_columns)
            find_tilt(&fitter, lines, shots);
    memory_free(fitter.regression);
    return job_continues(job);
}
