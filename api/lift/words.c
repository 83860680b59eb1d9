#include "api/lift/words.h"

#include "api/lift/motion_json.h"
#include "api/lift/notation.h"

#include <sys/param.h>

/* What is said of one band. */
typedef struct {
    Arena *arena;
    const Shots *shots;
    const Band *band;
    const char *label; /* of the part that says most */
    const char *text;  /* clauses so far, or NULL */
} Account;

#define SAY(account, label_, ...)                                                                  \
    add_clause(account, label_, arena_printf((account)->arena, __VA_ARGS__))

static void add_clause(Account *account, const char *label, const char *clause) {
    if (label) account->label = label;
    account->text =
        account->text ? arena_printf(account->arena, "%s; %s", account->text, clause) : clause;
}

static const char *direction(Axis axis, double value) {
    return axis == AXIS_X ? value < 0 ? "left" : "right" : value < 0 ? "down" : "up";
}

static const char *pixels(Arena *arena, double count) {
    return arena_printf(arena, "%s pixel%s", number_words(fabs(count)).text,
                        fabs(count) == 1 ? "" : "s");
}

static const char *item_name(const Account *account) {
    const Shots *shots = account->shots;
    return shots->table->of_columns ? "column"
           : shots->grain > 1       ? arena_printf(account->arena, "row of %u lines", shots->grain)
                                    : "line";
}

static const char *first_item(const Account *account) {
    return account->shots->table->of_columns ? "at the left" : "at the top";
}

static const char *last_item(const Account *account) {
    return account->shots->table->of_columns ? "at the right" : "at the bottom";
}

/* Ends a clause about a number that changes. */
static const char *course_of(const Driver *driver, double scale, const char *unit, Arena *arena) {
    const double *wave = formula_wave(&driver->formula, 0), *of = driver->formula.of;
    if (driver_is_constant(driver))
        return arena_printf(arena, "%s %s", number_words(of[TERM_OFFSET] * scale).text, unit);
    if (driver->kind == DRIVER_FORMULA && wave[WAVE_AMPLITUDE] == 0)
        return arena_printf(arena, "%s %s more each frame",
                            number_words(of[TERM_SPEED] * scale).text, unit);
    if (driver->kind == DRIVER_FORMULA)
        return arena_printf(arena, "%s %s each way, every %s frames",
                            number_words(wave[WAVE_AMPLITUDE] * scale).text, unit,
                            number_words(1 / wave[WAVE_RATE]).text);
    double least = INFINITY, most = -INFINITY;
    for (uint32_t k = 0; k < driver->key_count; k++) {
        least = MIN(least, driver->keys[k].value * scale);
        most = MAX(most, driver->keys[k].value * scale);
    }
    return arena_printf(arena, "between %s and %s %s, %s %u %s", number_words(least).text,
                        number_words(most).text, unit, driver->period ? "repeating every" : "by",
                        driver->period ? driver->period : driver->key_count,
                        driver->period ? "frames" : "keyframes");
}

static void say_speed(Account *account, double speed, double growth) {
    const double leading = speed != 0 ? speed : growth;
    const char *way = direction(account->shots->table->axis, leading);
    if (growth != 0)
        SAY(account, "graded speed", "moves %s %s a frame %s, and %s %s on each %s", way,
            pixels(account->arena, speed), first_item(account), number_words(fabs(growth)).text,
            growth * leading > 0 ? "more" : "less", item_name(account));
    else if (speed != 0)
        SAY(account, "scroll", "moves %s %s a frame", way, pixels(account->arena, speed));
}

static void say_wave(Account *account, const double *wave) {
    Arena *arena = account->arena;
    const double last = wave[WAVE_AMPLITUDE] + wave[WAVE_SWELL] * (account->band->count - 1);
    const char *swing =
        wave[WAVE_SWELL] != 0
            ? arena_printf(arena, "%s each way %s and %s %s", pixels(arena, wave[WAVE_AMPLITUDE]),
                           first_item(account), number_words(fabs(last)).text, last_item(account))
            : arena_printf(arena, "%s each way", pixels(arena, last));
    const char *length = wave[WAVE_ACROSS] != 0 ? arena_printf(arena, ", with crests %s apart",
                                                               pixels(arena, 1 / wave[WAVE_ACROSS]))
                                                : "";
    const char *period =
        wave[WAVE_RATE] != 0
            ? arena_printf(arena, ", every %s frames", number_words(fabs(1 / wave[WAVE_RATE])).text)
            : "";
    SAY(account, *length ? "wave" : "sway", "%s %s%s%s",
        !*period  ? "is bent"
        : *length ? "waves"
                  : "sways",
        swing, period, length);
}

static void say_formula(Account *account, const Formula *formula) {
    const double *of = formula->of;
    const double last = of[TERM_FOLLOW] + of[TERM_SPREAD] * (account->band->count - 1);
    if (of[TERM_SPREAD] != 0)
        SAY(account, "floor",
            "is a floor that moves %s times as far as the camera %s, and %s times %s",
            number_words(of[TERM_FOLLOW]).text, first_item(account), number_words(last).text,
            last_item(account));
    else if (last == 1)
        SAY(account, "camera", "follows the camera");
    else if (last != 0)
        SAY(account, "parallax", "moves %s times as far as the camera", number_words(last).text);
    if (of[TERM_SLOPE] != 0 && of[TERM_SPREAD] == 0 && of[TERM_GROWTH] == 0)
        SAY(account, "skew", "lies %s further %s on each %s",
            pixels(account->arena, of[TERM_SLOPE]),
            direction(account->shots->table->axis, of[TERM_SLOPE]), item_name(account));
    say_speed(account, of[TERM_SPEED], of[TERM_GROWTH]);
    for (unsigned k = 0; k < MOST_WAVES; k++)
        if (formula_has_wave(formula, k)) say_wave(account, formula_wave(formula, k));
}

static void say_driven(Account *account) {
    const Band *band = account->band;
    const bool of_columns = account->shots->table->of_columns;
    const double grain = account->shots->grain;
    Arena *arena = account->arena;
    if (band->shift.kind == DRIVER_FORMULA)
        say_formula(account, &band->shift.formula);
    else
        SAY(account, band->shift.period ? "cycle" : "keyframes", "moves %s %s",
            account->shots->table->axis == AXIS_X ? "sideways" : "up and down",
            course_of(&band->shift, 1, "pixels", arena));
    if (band->shape == SHAPE_SKEW)
        SAY(account, "skew", "slants about %s %s by %s", of_columns ? "column" : "line",
            number_words((band->first + band->pivot) * grain).text,
            course_of(&band->size, 1 / grain, of_columns ? "pixels a column" : "pixels a line",
                      arena));
    if (band->shape == SHAPE_SPLIT)
        SAY(account, "split", "splits into slices %s thick, which go opposite ways by %s",
            pixels(arena, band->thickness * (of_columns ? 16 : grain)),
            course_of(&band->size, 1, "pixels", arena));
    if (band->shape == SHAPE_TILT)
        SAY(account, "tilt", "tilts by %s", course_of(&band->size, 1, "degrees", arena));
}

static Interval extremes(const Band *band, unsigned term) {
    Interval all = {INFINITY, -INFINITY};
    for (uint32_t k = 0; k < band->count; k++)
        all =
            (Interval){MIN(all.low, band->each[k].of[term]), MAX(all.high, band->each[k].of[term])};
    return all;
}

static void say_listed(Account *account) {
    const Band *band = account->band;
    const char *item = item_name(account);
    const Interval speeds = extremes(band, TERM_SPEED), shares = extremes(band, TERM_FOLLOW);
    const double rate = formula_wave(&band->each[0], 0)[WAVE_RATE];
    if (speeds.low == speeds.high)
        say_speed(account, speeds.low, 0);
    else
        SAY(account, "speeds", "each %s has its own speed, from %s to %s pixels a frame", item,
            number_words(speeds.low).text, number_words(speeds.high).text);
    if (band->own_drives)
        SAY(account, "shape", "each %s %s that goes %s%s", item,
            shares.low == shares.high ? "has its own place in a motion"
                                      : "takes its own share of a motion",
            course_of(&band->drives[0], 1, "pixels", account->arena),
            band->own_drives > 1 ? ", and of a second one" : "");
    else if (shares.low != 0 || shares.high != 0)
        SAY(account, "parallax", "each %s moves its own share of the camera's way, from %s to %s",
            item, number_words(shares.low).text, number_words(shares.high).text);
    if (rate != 0)
        SAY(account, "wave", "each %s sways in its own way, by up to %s, every %s frames", item,
            pixels(account->arena, extremes(band, wave_term(0, WAVE_AMPLITUDE)).high),
            number_words(1 / rate).text);
    if (!account->text) SAY(account, "shape", "each %s stands still in its own place", item);
}

static const char *run_of(Arena *arena, const char *name, Range range) {
    return range.first == range.last
               ? arena_printf(arena, ", %s %d", name, range.first)
               : arena_printf(arena, ", %ss %d to %d", name, range.first, range.last);
}

static json_t *entry(const Footage *footage, const ScrollTable *table, Range items, Range frames,
                     const Account *account) {
    Arena *arena = account->arena;
    if (table->rise)
        items = (Range){true, items.first - table->first_rise, items.last - table->first_rise};
    const Range lines =
        table->of_columns ? (Range){true, table->first_line, table->last_line} : items;
    const bool all_lines = lines.first == 0 && lines.last == footage->height - 1;
    const bool all_frames = frames.first == 0 && frames.last == (int32_t)footage->frames - 1;
    return json_pack("{ss ss s[i i] so* s[i i] ss so}", "plane", PLANE_KEYS[table->plane], "axis",
                     table->axis == AXIS_X ? "x" : "y", "lines", lines.first, lines.last, "columns",
                     table->of_columns ? json_pack("[i i]", items.first, items.last) : NULL,
                     "frames", frames.first, frames.last, "label", account->label, "text",
                     json_sprintf("Plane %c%s%s%s%s: %s.", 'A' + table->plane,
                                  all_lines ? "" : run_of(arena, "line", lines),
                                  table->of_columns ? run_of(arena, "column", items) : "",
                                  all_frames ? "" : run_of(arena, "frame", frames),
                                  table->axis == AXIS_Y && !table->of_columns ? ", vertically" : "",
                                  account->text));
}

static void add_shot(json_t *list, const Footage *footage, const Shots *shots, const Shot *shot,
                     Arena *arena) {
    for (const Band *band = shot->bands.items; band < shot->bands.items + shot->bands.count;
         band++) {
        Account account = {arena, shots, band};
        if (band->kind == BAND_FORMULA) say_formula(&account, &band->formula);
        if (band->kind == BAND_DRIVEN) say_driven(&account);
        if (band->kind == BAND_LISTED) say_listed(&account);
        const bool alone = shots->count == 1 && shot->bands.count == 1;
        if (!band->kind || (!account.text && alone)) continue;
        if (account.text && shot->modulo)
            SAY(&account, NULL, "starts again every %d pixels", shot->modulo);
        if (account.text && !driver_is_constant(&shot->lag))
            SAY(&account, NULL, "waits on the frames that the ROM repeats");
        if (!account.text) SAY(&account, "still", "stands still");
        if (shot->has_edge && band->first)
            SAY(&account, NULL, "its top moves %s", course_of(&shot->edge, 1, "lines", arena));
        if (shots->table->rise) SAY(&account, NULL, "goes up and down with the art");
        const Range items = {true, (int32_t)(band->first * shots->grain),
                             (int32_t)((band->first + band->count) * shots->grain) - 1};
        json_array_append_new(
            list, entry(footage, shots->table, items,
                        (Range){true, (int32_t)shot->from, (int32_t)shot->until - 1}, &account));
    }
}

json_t *bands_in_words(const Explanation *explanation, Arena *arena) {
    json_t *list = json_array();
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        if (explanation->has_camera[axis])
            json_array_append_new(
                list,
                json_pack("{ss ss so}", "axis", axis == AXIS_X ? "x" : "y", "label", "camera",
                          "text",
                          json_sprintf("The camera moves %s %s.",
                                       axis == AXIS_X ? "sideways" : "up and down",
                                       course_of(&explanation->camera[axis], 1, "pixels", arena))));
    const Footage *footage = explanation->footage;
    for (const Shots *shots = explanation->tables;
         shots < explanation->tables + footage->table_count; shots++)
        for (uint32_t k = 0; k < shots->count; k++)
            add_shot(list, footage, shots, &shots->items[k], arena);
    return list;
}

json_t *recordings_in_words(const Footage *footage, const Leftover *leftover, Arena *arena) {
    const Account account = {arena, .label = "recorded",
                             "follows no formula that was found, so it is recorded"};
    json_t *list = json_array();
    for (size_t k = 0; k < leftover->recordings.count; k++) {
        const Recording *at = &leftover->recordings.items[k];
        json_array_append_new(
            list, entry(footage, at->table,
                        (Range){true, (int32_t)at->first, (int32_t)(at->first + at->count) - 1},
                        (Range){true, (int32_t)at->from, (int32_t)at->until - 1}, &account));
    }
    return list;
}

void append_report_text(Buffer *out, json_t *report, const Footage *footage) {
    static const char *const PARTS[][2] = {
        {"explained", "Explained"}, {"recorded", "Recorded"}, {"left_out", "Left out"}};
    buffer_printf(out,
                  "Lifted by scrolld from frames %u to %u of a ROM. To play it:\n\n"
                  "    scrolld render spec.json -o effect.gif\n\n"
                  "The art still belongs to its owner. Replace it before you publish anything.\n",
                  footage->start, footage->start + footage->frames - 1);
    for (size_t part = 0; part < COUNT_OF(PARTS); part++) {
        size_t index = 0;
        json_t *item = NULL;
        json_array_foreach(json_object_get(report, PARTS[part][0]), index, item) {
            const char *text =
                json_string_value(json_is_object(item) ? json_object_get(item, "text") : item);
            if (!index) buffer_printf(out, "\n%s:\n", PARTS[part][1]);
            if (text) buffer_printf(out, "- %s\n", text);
        }
    }
}
