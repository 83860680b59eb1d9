#include "api/lift/motion_json.h"

#include "api/lift/notation.h"
#include "api/spec/shape.h"

#include <string.h>

/* What does not fit is recorded, and that takes effects too. */
enum { MOST_EFFECTS = 512 - (1 + MOST_STRIPS) * MOST_RECORDINGS };

const char *const PLANE_KEYS[ALL_PLANES] = {"a", "b", "window"};

typedef struct {
    const Explanation *explanation;
    Arena *arena;
    json_t *variables, *effects;
    const Shots *shots;
    const Shot *shot;
    const Band *band;
    const char *clock; /* the shot's time, or NULL where that is the frame */
    const char *item;  /* an expression for the index in the band */
    const char *rise;  /* the rows above the screen, where the bands move with the art */
    const char *tide;  /* the line where the second of two bands begins, if it moves */
    bool follows_unless_told;
} Writer;

static const char *time_name(const char *clock) {
    return clock ? clock : "t";
}

/* In brackets where it needs them. Frees the sum. */
static const char *as_factor(Buffer *sum, Arena *arena) {
    const char *text = sum->size ? (const char *)sum->data : "0";
    const char *factor = arena_printf(arena, strchr(text, ' ') ? "(%s)" : "%s", text);
    buffer_free(sum);
    return factor;
}

static Buffer line_of(double start, double step, const char *item) {
    Buffer sum = {0};
    sum_add(&sum, start, NULL);
    sum_add(&sum, step, item);
    return sum;
}

static void add_product(Buffer *sum, double start, double step, const char *item, const char *name,
                        Arena *arena) {
    Buffer factor = line_of(start, step, item);
    if (step != 0)
        sum_add(sum, 1, arena_printf(arena, "%s * %s", as_factor(&factor, arena), name));
    else
        sum_add(sum, start, name);
    buffer_free(&factor);
}

static const char *sine_text(const double *wave, const char *pixel, const char *time,
                             Arena *arena) {
    Buffer turns = {0};
    sum_add(&turns, wave[WAVE_ACROSS], pixel);
    sum_add(&turns, wave[WAVE_RATE], time);
    sum_add(&turns, wave[WAVE_PHASE], NULL);
    return arena_printf(arena, "sin(2 * pi * %s)", as_factor(&turns, arena));
}

static json_t *keys_json(const Driver *driver, double scale, double shift, const char *by) {
    json_t *keys = json_array();
    for (const Keyframe *key = driver->keys; key < driver->keys + driver->key_count; key++)
        json_array_append_new(keys, json_pack("[o o s*]", plain_number(key->frame),
                                              plain_number(key->value * scale + shift),
                                              key->ease ? EASE_NAMES[key->ease] : NULL));
    return json_pack("{so ss*}", "keys", keys, "by", by);
}

static json_t *shifted_driver_json(const Driver *driver, double scale, double shift,
                                   const char *time, Arena *arena) {
    if (driver->kind == DRIVER_KEYS) return keys_json(driver, scale, shift, time);
    Buffer sum = {0};
    if (driver->kind == DRIVER_CYCLE) {
        sum_add(&sum, 1, time_name(time));
        sum_add(&sum, driver->lead, NULL);
        const char *place = arena_printf(arena, "%s %% %u", as_factor(&sum, arena), driver->period);
        return keys_json(driver, scale, shift, place);
    }
    const Formula *formula = &driver->formula;
    sum_add(&sum, formula->of[TERM_OFFSET] * scale + shift, NULL);
    sum_add(&sum, formula->of[TERM_SPEED] * scale, time_name(time));
    for (unsigned k = 0; k < MOST_WAVES; k++)
        sum_add(&sum, formula_wave(formula, k)[WAVE_AMPLITUDE] * scale,
                sine_text(formula_wave(formula, k), "", time_name(time), arena));
    return sum_value(&sum);
}

json_t *driver_json(const Driver *driver, double scale, const char *time, Arena *arena) {
    return shifted_driver_json(driver, scale, 0, time, arena);
}

/* Whole laps of the VDP's counter change nothing, so a value starts near 0. */
static double laps_in(double value) {
    return SCROLL_RANGE * floor(value / SCROLL_RANGE + 0.5);
}

static json_t *range_json(uint32_t first, uint32_t last) {
    return json_pack("[i i]", (int)first, (int)last);
}

/* Outside its shot the effect covers nothing. One with lists has to keep its size meanwhile. */
static json_t *gated_lines(const Writer *writer, uint32_t first, uint32_t last, bool keeps_size) {
    const Shot *shot = writer->shot;
    const bool ends = shot->until < writer->explanation->footage->frames;
    const char *when =
        !ends                           ? arena_printf(writer->arena, "t >= %u", shot->from)
        : shot->until == shot->from + 1 ? arena_printf(writer->arena, "t == %u", shot->from)
        : !shot->from                   ? arena_printf(writer->arena, "t < %u", shot->until)
                      : arena_printf(writer->arena, "t >= %u && t < %u", shot->from, shot->until);
    return json_pack("[o o]",
                     keeps_size ? json_sprintf("%s ? %u : -%u", when, first, last + 1 - first)
                                : json_integer(first),
                     json_sprintf("%s ? %u : -1", when, last));
}

/* `lines` is NULL for those of the table or the items. */
static json_t *placed_effect(const char *type, const ScrollTable *table, const Footage *footage,
                             Range items, json_t *lines) {
    json_t *effect = json_pack("{ss}", "type", type);
    const Range covered =
        table->of_columns ? (Range){true, table->first_line, table->last_line} : items;
    if (table->axis == AXIS_Y && !table->of_columns)
        json_object_set_new(effect, "axis", json_string("y"));
    if (!lines && (covered.first > 0 || covered.last < footage->height - 1))
        lines = range_json((uint32_t)covered.first, (uint32_t)covered.last);
    if (lines) json_object_set_new(effect, "lines", lines);
    if (table->of_columns)
        json_object_set_new(effect, "columns",
                            range_json((uint32_t)items.first, (uint32_t)items.last));
    return effect;
}

static uint32_t first_of(const Writer *writer) {
    return writer->band->first * writer->shots->grain;
}

static uint32_t size_of(const Writer *writer) {
    return writer->band->count * writer->shots->grain;
}

/* Pixels from one line or column to the next. */
static double stride_of(const Writer *writer) {
    return writer->shots->table->of_columns ? 16 : 1;
}

/* Takes over `parameters`. */
static void add_effect(const Writer *writer, const char *type, json_t *parameters) {
    const ScrollTable *table = writer->shots->table;
    const Range items = {true, (int32_t)first_of(writer),
                         (int32_t)(first_of(writer) + size_of(writer)) - 1};
    json_t *lines = NULL;
    if (writer->tide)
        lines = items.first ? json_pack("[s i]", writer->tide, items.last)
                            : json_pack("[i o]", 0, json_sprintf("%s - 1", writer->tide));
    else if (writer->rise)
        lines = json_pack("[o o]", json_sprintf("%d - %s", items.first, writer->rise),
                          json_sprintf("%d - %s", items.last, writer->rise));
    else if (writer->shots->count > 1 && table->of_columns)
        lines = gated_lines(writer, (uint32_t)table->first_line, (uint32_t)table->last_line, false);
    else if (writer->shots->count > 1)
        lines = gated_lines(writer, (uint32_t)items.first, (uint32_t)items.last,
                            writer->band->kind == BAND_LISTED);
    json_t *effect = placed_effect(type, table, writer->explanation->footage, items, lines);
    json_object_update_new(effect, parameters);
    if (json_array_size(writer->effects) < MOST_EFFECTS) json_array_append(writer->effects, effect);
    json_decref(effect);
}

/* NULL for 0, which is every such parameter's default. */
static json_t *unless_zero(json_t *value) {
    if (!json_is_number(value) || json_number_value(value) != 0) return value;
    json_decref(value);
    return NULL;
}

static void add_scroll(const Writer *writer, json_t *speed, json_t *offset) {
    speed = unless_zero(speed), offset = unless_zero(offset);
    const int32_t modulo = speed || offset ? writer->shot->modulo : 0;
    if (speed || offset)
        add_effect(writer, "scroll",
                   json_pack("{so* so* so*}", "speed", speed, "offset", offset, "modulo",
                             modulo ? json_integer(modulo) : NULL));
}

static void add_parallax(const Writer *writer, json_t *factor) {
    if (json_is_number(factor) && json_number_value(factor) == writer->follows_unless_told)
        json_decref(factor);
    else
        add_effect(writer, "parallax", json_pack("{so}", "factor", factor));
}

/* Adds `factor` times how far below its item's place a line lies. Lines of a group all take the
 * place of its first, and rows of the art keep theirs as they move. */
static void add_displacement(const Writer *writer, Buffer *sum, double factor) {
    if (writer->shots->grain > 1)
        sum_add(sum, factor, arena_printf(writer->arena, "(y %% %u)", writer->shots->grain));
    if (writer->rise) sum_add(sum, -factor, writer->rise);
}

static json_t *wave_phase(const Writer *writer, const double *wave) {
    Buffer phase = {0};
    sum_add(&phase, wave[WAVE_PHASE], NULL);
    add_displacement(writer, &phase, -wave[WAVE_ACROSS]);
    if (writer->clock)
        sum_add(&phase, wave[WAVE_RATE], arena_printf(writer->arena, "(%s - t)", writer->clock));
    return unless_zero(sum_value(&phase));
}

static bool travels(const double *wave) {
    return wave[WAVE_ACROSS] != 0 && wave[WAVE_RATE] != 0;
}

static void add_wave(const Writer *writer, const double *wave) {
    Buffer amplitude = line_of(wave[WAVE_AMPLITUDE], wave[WAVE_SWELL], writer->item);
    add_effect(writer, "wave",
               json_pack("{so so so so*}", "amplitude", sum_value(&amplitude), "wavelength",
                         number_value(1 / wave[WAVE_ACROSS]), "period",
                         number_value(1 / wave[WAVE_RATE]), "phase", wave_phase(writer, wave)));
}

/* Returns the slope that is left. */
static double add_following(const Writer *writer, const double *of) {
    const ScrollTable *table = writer->shots->table;
    if (!writer->explanation->has_camera[table->axis]) return of[TERM_SLOPE];
    if (of[TERM_SPREAD] == 0 || table->axis == AXIS_Y || writer->shots->grain > 1) {
        Buffer factor = line_of(of[TERM_FOLLOW], of[TERM_SPREAD], writer->item);
        add_parallax(writer, sum_value(&factor));
        return of[TERM_SLOPE];
    }
    add_effect(
        writer, "floor",
        json_pack("{so so so}", "far", number_value(of[TERM_FOLLOW]), "near",
                  number_value(of[TERM_FOLLOW] + of[TERM_SPREAD] * (writer->band->count - 1)),
                  "anchor", number_value(of[TERM_SLOPE] / of[TERM_SPREAD])));
    return 0;
}

/* A slope that stands still, about a whole pixel. */
static bool add_still_skew(const Writer *writer, double start, double step) {
    const double stride = stride_of(writer), pivot = (first_of(writer) - start / step) * stride;
    if (writer->shots->grain > 1 || writer->rise || writer->shot->modulo ||
        fabs(pivot - round(pivot)) > 1e-9 || fabs(pivot) > SCREEN_MAX_WIDTH)
        return false;
    add_effect(writer, "skew",
               json_pack("{so so*}", "slope", number_value(step / stride), "pivot",
                         unless_zero(plain_number(pivot))));
    return true;
}

static void add_formula(const Writer *writer) {
    const Formula *formula = &writer->band->formula;
    const double *of = formula->of, start = of[TERM_OFFSET] - laps_in(of[TERM_OFFSET]);
    const double slope = add_following(writer, of);
    const bool is_skew = slope != 0 && of[TERM_GROWTH] == 0 && add_still_skew(writer, start, slope);
    Buffer offset = is_skew ? (Buffer){0} : line_of(start, slope, writer->item), speed = {0};
    if (writer->clock)
        add_product(&offset, of[TERM_SPEED], of[TERM_GROWTH], writer->item, writer->clock,
                    writer->arena);
    else
        speed = line_of(of[TERM_SPEED], of[TERM_GROWTH], writer->item);
    Buffer place = line_of(0, 1, writer->shots->table->of_columns ? "x" : "y");
    add_displacement(writer, &place, -1);
    const char *pixel = as_factor(&place, writer->arena);
    for (unsigned k = 0; k < MOST_WAVES; k++) {
        const double *wave = formula_wave(formula, k);
        if (formula_has_wave(formula, k) && !travels(wave))
            add_product(&offset, wave[WAVE_AMPLITUDE], wave[WAVE_SWELL], writer->item,
                        sine_text(wave, pixel, time_name(writer->clock), writer->arena),
                        writer->arena);
    }
    add_scroll(writer, sum_value(&speed), sum_value(&offset));
    for (unsigned k = 0; k < MOST_WAVES; k++)
        if (formula_has_wave(formula, k) && travels(formula_wave(formula, k)))
            add_wave(writer, formula_wave(formula, k));
}

static void add_shift(const Writer *writer, Driver shift, double scale) {
    const double start = shift.keys ? shift.keys[0].value : shift.formula.of[TERM_OFFSET];
    const double speed = writer->clock ? 0 : shift.formula.of[TERM_SPEED];
    shift.formula.of[TERM_SPEED] -= speed;
    add_scroll(
        writer, number_value(speed * scale),
        shifted_driver_json(&shift, scale, -laps_in(start * scale), writer->clock, writer->arena));
}

/* The pixel column that the columns of this tilt turn about. */
static double tilt_center(const Writer *writer) {
    const Explanation *all = writer->explanation;
    const Shots *shots = writer->shots + 1;
    while (shots < all->tables + all->footage->table_count - 1 &&
           shots->table->first_line != (int32_t)first_of(writer))
        shots++;
    return 16 * shots->items[0].bands.items[0].pivot + 8;
}

static void add_driven(const Writer *writer) {
    const Band *band = writer->band;
    const Footage *footage = writer->explanation->footage;
    const double pitch = stride_of(writer) * writer->shots->grain;
    const double pivot = (band->first + band->pivot) * pitch;
    const bool skews = band->shape == SHAPE_SKEW;
    json_t *size = driver_json(&band->size, skews ? 1 / pitch : 1, writer->clock, writer->arena);
    if (skews) {
        Buffer place = line_of(pivot, 0, NULL);
        add_displacement(writer, &place, 1);
        add_effect(writer, "skew",
                   json_pack("{sO so*}", "slope", size, "pivot", unless_zero(sum_value(&place))));
    } else if (band->shape == SHAPE_SPLIT) {
        const uint32_t thickness = band->thickness * writer->shots->grain;
        add_effect(writer, "split",
                   json_pack("{sO so*}", "distance", size, "thickness",
                             thickness > 1 ? json_integer(thickness) : NULL));
    } else if (band->shape == SHAPE_TILT && writer->shots->table->axis == AXIS_X) {
        const double center = tilt_center(writer);
        add_effect(writer, "tilt",
                   json_pack("{sO so* so*}", "angle", size, "center_x",
                             2 * center == footage->width ? NULL : number_value(center), "center_y",
                             2 * pivot == footage->height ? NULL : number_value(pivot)));
    }
    json_decref(size);
    add_shift(writer, band->shift, 1);
}

static bool is_even(const Band *band, unsigned term) {
    for (uint32_t k = 1; k < band->count; k++)
        if (band->each[k].of[term] != band->each[0].of[term]) return false;
    return true;
}

static json_t *list_of(const Writer *writer, unsigned term) {
    const Band *band = writer->band;
    const bool even = is_even(band, term);
    json_t *list = even ? NULL : json_array();
    for (uint32_t k = 0; k < size_of(writer); k++) {
        const double number = band->each[k / writer->shots->grain].of[term];
        const double near = number - (term == TERM_OFFSET ? laps_in(band->each[0].of[term]) : 0);
        if (even) return number_value(near);
        json_array_append_new(list, plain_number(near));
    }
    return list;
}

/* An expression cannot read a list, but a skew multiplies by one: its distance from each pivot. */
static void add_list_times(const Writer *writer, unsigned term, const Driver *driver) {
    const Band *band = writer->band;
    if (is_even(band, term)) {
        add_shift(writer, *driver, band->each[0].of[term]);
        return;
    }
    json_t *pivots = json_array();
    for (uint32_t k = 0; k < size_of(writer); k++)
        json_array_append_new(pivots, plain_number((first_of(writer) + k) * stride_of(writer) -
                                                   band->each[k / writer->shots->grain].of[term]));
    add_effect(writer, "skew",
               json_pack("{so so}", "slope", driver_json(driver, 1, writer->clock, writer->arena),
                         "pivot", pivots));
}

static void add_listed(const Writer *writer) {
    static const Driver TIME = {.formula.of[TERM_SPEED] = 1};
    const Band *band = writer->band;
    add_scroll(writer, writer->clock ? NULL : list_of(writer, TERM_SPEED),
               list_of(writer, TERM_OFFSET));
    if (writer->clock) add_list_times(writer, TERM_SPEED, &TIME);
    for (unsigned k = 0; k < band->own_drives; k++)
        add_list_times(writer, TERM_FOLLOW + k, &band->drives[k]);
    const double rate = formula_wave(&band->each[0], 0)[WAVE_RATE];
    /* Whole turns from one line to the next leave the phases to the list. */
    if (rate != 0)
        add_effect(writer, "wave",
                   json_pack("{so si so so}", "amplitude",
                             list_of(writer, wave_term(0, WAVE_AMPLITUDE)), "wavelength", 1,
                             "period", number_value(1 / rate), "phase",
                             list_of(writer, wave_term(0, WAVE_PHASE))));
}

static bool follows_camera(const Band *band) {
    if (band->kind == BAND_LISTED)
        return !band->own_drives &&
               !(is_even(band, TERM_FOLLOW) && band->each[0].of[TERM_FOLLOW] == 0);
    return band->formula.of[TERM_FOLLOW] != 0 || band->formula.of[TERM_SPREAD] != 0;
}

static void add_band(const Writer *writer) {
    const Band *band = writer->band;
    if (writer->explanation->has_camera[writer->shots->table->axis] && band->kind != BAND_FORMULA)
        add_parallax(writer, follows_camera(band) ? list_of(writer, TERM_FOLLOW) : json_integer(0));
    if (band->kind == BAND_FORMULA) add_formula(writer);
    if (band->kind == BAND_DRIVEN) add_driven(writer);
    if (band->kind == BAND_LISTED) add_listed(writer);
}

/* The name of a variable with that value, which it takes over. NULL where there is no room. */
static const char *variable_for(const Writer *writer, const char *stem, json_t *value) {
    for (unsigned number = 1;
         json_object_size(writer->variables) < VARIABLES_MAX && number <= VARIABLES_MAX; number++) {
        const char *name = number > 1 ? arena_printf(writer->arena, "%s%u", stem, number) : stem;
        if (!json_object_get(writer->variables, name))
            json_object_set(writer->variables, name, value);
        if (!json_equal(json_object_get(writer->variables, name), value)) continue;
        json_decref(value);
        return name;
    }
    json_decref(value);
    return NULL;
}

/* An expression for the driver's whole part, or NULL where there is no room for its variable. */
static const char *whole_part(const Writer *writer, const char *stem, const Driver *driver) {
    const char *name = variable_for(writer, stem, driver_json(driver, 1, NULL, writer->arena));
    /* The hair is the one that scroll values get before they are made whole. */
    return name ? arena_printf(writer->arena, "floor(%s + 1e-6)", name) : NULL;
}

static const char *clock_of(const Writer *writer) {
    const Driver *lag = &writer->shot->lag;
    const char *lost = driver_is_constant(lag) ? NULL : whole_part(writer, "lag", lag);
    return lost ? variable_for(writer, "clock", json_sprintf("t - %s", lost)) : NULL;
}

static void add_table(Writer *writer) {
    const Shots *shots = writer->shots;
    const ScrollTable *table = shots->table;
    uint32_t aloof = 0;
    for (const Shot *shot = shots->items; shot < shots->items + shots->count; shot++)
        for (uint32_t k = 0; k < shot->bands.count; k++)
            aloof += !follows_camera(&shot->bands.items[k]);
    writer->follows_unless_told = aloof < 2;
    if (writer->explanation->has_camera[table->axis] && !writer->follows_unless_told) {
        json_t *effect = placed_effect("parallax", table, writer->explanation->footage,
                                       (Range){true, 0, (int32_t)table->items - 1}, NULL);
        json_object_set_new(effect, "factor", json_integer(0));
        json_array_append_new(writer->effects, effect);
    }
    const char *rise = table->rise ? whole_part(writer, "climb", table->rise) : NULL;
    writer->rise = rise ? variable_for(writer, "rise", json_string(rise)) : NULL;
    writer->item =
        shots->grain > 1 ? arena_printf(writer->arena, "floor(i / %u)", shots->grain) : "i";
    for (writer->shot = shots->items; writer->shot < shots->items + shots->count; writer->shot++) {
        const Bands *bands = &writer->shot->bands;
        writer->clock = clock_of(writer);
        writer->tide = writer->shot->has_edge
                           ? variable_for(writer, "tide",
                                          driver_json(&writer->shot->edge, 1, NULL, writer->arena))
                           : NULL;
        for (writer->band = bands->items; writer->band < bands->items + bands->count;
             writer->band++)
            add_band(writer);
    }
}

/* NULL where it has no members. */
static json_t *unless_empty(json_t *object) {
    if (json_object_size(object)) return object;
    json_decref(object);
    return NULL;
}

static json_t *screen_json(const Footage *footage) {
    /* Only a PAL console shows 240 lines. */
    const bool tall = footage->height == SCREEN_MAX_HEIGHT;
    return json_pack("{so* so* ss*}", "width",
                     footage->width < SCREEN_MAX_WIDTH ? json_integer(footage->width) : NULL,
                     "height", tall ? json_integer(footage->height) : NULL, "region",
                     footage->pal || tall ? "pal" : NULL);
}

static json_t *effects_of(json_t *spec, ScrollPlane plane) {
    return json_object_get(json_object_get(json_object_get(spec, "planes"), PLANE_KEYS[plane]),
                           "effects");
}

json_t *motion_json(const Explanation *explanation, Arena *arena) {
    const Footage *footage = explanation->footage;
    Writer writer = {explanation, arena, json_object()};
    json_t *camera = json_object();
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        if (explanation->has_camera[axis])
            json_object_set_new(camera, axis == AXIS_X ? "x" : "y",
                                driver_json(&explanation->camera[axis], 1, NULL, arena));
    json_t *spec =
        json_pack("{sI so* sO so* s{s{s[]} s{s[]}}}", "frames", (json_int_t)footage->frames,
                  "screen", unless_empty(screen_json(footage)), "vars", writer.variables, "camera",
                  unless_empty(camera), "planes", "a", "effects", "b", "effects");
    for (uint32_t k = 0; k < footage->table_count; k++) {
        writer.shots = &explanation->tables[k];
        writer.effects = effects_of(spec, writer.shots->table->plane);
        add_table(&writer);
    }
    if (!json_object_size(writer.variables)) json_object_del(spec, "vars");
    json_decref(writer.variables);
    return spec;
}

void add_recording(json_t *spec, const Footage *footage, const Recording *recording,
                   const char *file) {
    const uint32_t length = recording->until - recording->from;
    const Range items = {true, (int32_t)recording->first,
                         (int32_t)(recording->first + recording->count) - 1};
    json_t *effect = placed_effect("table", recording->table, footage, items, NULL);
    Buffer place = {0};
    sum_add(&place, 1, "t");
    sum_add(&place, 1.0 - recording->from, NULL);
    json_t *frame = length < footage->frames
                        ? json_sprintf("clamp(%s, 0, %u)", (const char *)place.data, length + 1)
                        : NULL;
    buffer_free(&place);
    json_object_update_new(effect, json_pack("{ss sb so* ss}", "mode", "span", "packed", true,
                                             "frame", frame, "file", file));
    json_array_append_new(effects_of(spec, recording->table->plane), effect);
}

static bool stays_at_zero(const Footage *footage, ScrollPlane plane) {
    for (const ScrollTable *table = footage->tables; table < footage->tables + footage->table_count;
         table++)
        for (size_t k = 0; table->plane == plane && k < (size_t)footage->frames * table->items; k++)
            if (table->words[k]) return false;
    return true;
}

void drop_still_plane(json_t *spec, const Footage *footage) {
    const ScrollPlane plane = stays_at_zero(footage, PLANE_B) ? PLANE_B : PLANE_A;
    if (stays_at_zero(footage, plane))
        json_object_del(json_object_get(spec, "planes"), PLANE_KEYS[plane]);
}
