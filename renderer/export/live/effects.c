#include "renderer/export/live/effects.h"

#include "renderer/export/live/pattern.h"
#include "renderer/motion/effect.h"

#include <stddef.h>

typedef struct {
    Formulas *formulas;
    Terms *terms;
    const EffectSpec *effect;
    Axis axis;
    const Place *place;
} Applied;

#define VALUE(member) value_term(it->formulas, &it->effect->member, it->place)
#define NUMBER(number) term_number(it->terms, number)

/* Toward 0, to a 64th of a pixel. */
static const Term *cut_to_math(const Applied *it, const Term *term) {
    Terms *terms = it->terms;
    if (it->formulas->spec->math != MATH_FIX16 || term->exact_bits <= 6) return term;
    const Term *down = term_unary(terms, TERM_FLOOR, term_linear(terms, term, 64, 0));
    const Term *up =
        term_linear(terms, term_unary(terms, TERM_FLOOR, term_linear(terms, term, -64, 0)), -1, 0);
    return term_linear(
        terms,
        term_choose(terms, term_unary(terms, TERM_POSITIVE, term_linear(terms, term, -1, 0)), up,
                    down),
        1.0 / 64, 0);
}

static const Term *travelled(const Applied *it, const Term *speed) {
    Terms *terms = it->terms;
    const Term *index = item_index_of(speed);
    if (!effect_remembers(it->effect) && speed->index_count > (index != NULL))
        return term_product(terms, speed, term_time(terms));
    /* A speed that grows evenly along moving lines needs only two totals, not one for each. */
    const Slope slope = index && index->moves ? slope_of(terms, speed, index) : (Slope){0};
    if (!slope.rest || !term_is(slope.rest, 0)) return term_total(terms, speed);
    return term_add(terms, term_total(terms, slope.base),
                    term_product(terms, term_total(terms, slope.step), index));
}

static const Term *scroll(const Applied *it) {
    const Term *moved = term_add(it->terms, cut_to_math(it, VALUE(offset)),
                                 travelled(it, cut_to_math(it, VALUE(speed))));
    return it->effect->modulo.pointer ? term_modulo(it->terms, moved, VALUE(modulo)) : moved;
}

static const Term *wave(const Applied *it) {
    Terms *terms = it->terms;
    const Part turns[] = {{term_divide(terms, it->place->position, VALUE(wavelength)), 1},
                          {term_divide(terms, term_time(terms), VALUE(period)), 1},
                          {VALUE(phase), 1}};
    return term_product(terms, VALUE(amplitude),
                        term_unary(terms, TERM_SINE, term_sum(terms, 0, turns, COUNT_OF(turns))));
}

static const Term *skew(const Applied *it) {
    return term_product(it->terms, VALUE(slope),
                        term_subtract(it->terms, it->place->position, VALUE(pivot)));
}

static const Term *split(const Applied *it) {
    const Term *odd = term_picture(it->terms,
                                   term_divide(it->terms, it->place->index, VALUE(thickness)), 2),
               *distance = VALUE(distance);
    return term_choose(it->terms, odd, distance, term_linear(it->terms, distance, -1, 0));
}

static const Term *parallax(const Applied *it) {
    const Term *camera =
        term_linear(it->terms, it->formulas->camera[it->axis], it->axis == AXIS_X ? -1 : 1, 0);
    return it->effect->depth.pointer ? term_divide(it->terms, camera, VALUE(depth))
                                     : term_product(it->terms, camera, VALUE(factor));
}

/* The number of steps from the first item to the last, and at least 1. */
static const Term *span_steps(const Applied *it) {
    return term_extreme(it->terms, TERM_MAX, term_linear(it->terms, it->place->size, 1, -1),
                        NUMBER(1));
}

static const Term *first_camera_x(Formulas *formulas) {
    Routine *routine = formulas->routine;
    if (formulas->first_camera_x) return formulas->first_camera_x;
    const char *first = program_member(routine->program, "first_cam_x", "short", 2, 0);
    const char *started = program_member(routine->program, "started", "short", 2, 0);
    buffer_printf(&routine->body, "    if (!%s) %s = 1, %s = cam_x;\n", started, started, first);
    routine->cycles += 22;
    return formulas->first_camera_x =
               term_name(formulas->terms, first, PER_FRAME, true, -INT16_MAX, INT16_MAX);
}

static const Term *ground(const Applied *it) {
    Terms *terms = it->terms;
    const Term *camera = it->formulas->camera[AXIS_X], *far = VALUE(far);
    const Term *anchor = it->effect->anchor.pointer ? VALUE(anchor) : first_camera_x(it->formulas);
    const Term *share = term_product(terms, term_subtract(terms, VALUE(near), far),
                                     term_divide(terms, it->place->index, span_steps(it)));
    return term_sum(terms, 0,
                    (Part[]){{term_product(terms, far, camera), -1},
                             {term_product(terms, share, camera), -1},
                             {term_product(terms, share, anchor), 1}},
                    3);
}

static const Term *tilt(const Applied *it) {
    Terms *terms = it->terms;
    const Term *slope =
        term_call(terms, OP_TAN, (const Term *[]){term_linear(terms, VALUE(angle), M_PI / 180, 0)});
    const Term *center = it->axis == AXIS_X ? VALUE(center[AXIS_Y])
                                            : term_linear(terms, VALUE(center[AXIS_X]), 1, -8);
    return term_product(terms, slope, term_subtract(terms, center, it->place->position));
}

static const Term *roll(const Applied *it) {
    Terms *terms = it->terms;
    const Term *first = term_subtract(terms, it->place->position, it->place->index),
               *angle = VALUE(angle);
    const Term *last = term_linear(terms, it->place->size, 1, -1);
    const Term *pivot =
        it->effect->pivot.pointer ? term_subtract(terms, VALUE(pivot), first) : last;
    const Term *reach = term_extreme(
        terms, TERM_MAX, term_extreme(terms, TERM_MAX, pivot, term_subtract(terms, last, pivot)),
        NUMBER(1));
    /* The least angle stands in for 0, where the drum is flat. */
    const Term *degrees = term_clamp(
        terms, term_extreme(terms, TERM_MAX, angle, term_linear(terms, angle, -1, 0)), 1e-3, 90);
    const Term *curvature = term_divide(
        terms, term_unary(terms, TERM_SINE, term_linear(terms, degrees, 1.0 / 360, 0)), reach);
    const Term *distance = term_subtract(terms, it->place->index, pivot);
    const Term *arc = term_call(
        terms, OP_ASIN,
        (const Term *[]){term_clamp(terms, term_product(terms, distance, curvature), -1, 1)});
    return term_subtract(terms, term_divide(terms, arc, curvature), distance);
}

static const Term *perspective(const Applied *it) {
    Terms *terms = it->terms;
    const Term *near = VALUE(near),
               *root = term_call(terms, OP_SQRT,
                                 (const Term *[]){term_divide(terms, near, VALUE(far))});
    const Term *closing = term_divide(terms, term_linear(terms, root, -1, 1), span_steps(it));
    const Term *up = term_sum(terms, -1, (Part[]){{it->place->size, 1}, {it->place->index, -1}}, 2);
    return term_subtract(terms, up,
                         term_divide(terms, term_product(terms, near, up),
                                     term_linear(terms, term_product(terms, closing, up), -1, 1)));
}

static const Term *recorded(const Applied *it) {
    Terms *terms = it->terms;
    Program *program = it->formulas->routine->program;
    const TableSpec *table = &it->effect->table;
    const size_t count = (size_t)table->frames * table->entries;
    if (count > LARGEST_TABLE) {
        program_refuse(program, it->effect->pointer, "It plays a recording of over 32,767 values.",
                       "Play fewer frames or lines, or give a formula instead.");
        return NUMBER(0);
    }
    void **words = memo_slot(&program->labels, &table, sizeof(const TableSpec *));
    if (!*words) {
        double *all = *words = arena_zeroed(&program->arena, count, sizeof *all);
        for (uint32_t k = 0; k < count; k++)
            all[k] = table_word(table, k / table->entries, k % table->entries);
    }
    const double *items = *words;
    static const double ENTRIES_PER_PIXEL[] = {
        [TABLE_TILE] = 1.0 / 8, [TABLE_LINE] = 1, [TABLE_COLUMN] = 1.0 / 16};
    const Term *entry = table->mode == TABLE_SPAN
                            ? it->place->index
                            : term_unary(terms, TERM_FLOOR,
                                         term_linear(terms, it->place->position,
                                                     ENTRIES_PER_PIXEL[table->mode], 0));
    const Term *time = table->frame.pointer
                           ? VALUE(table.frame)
                           : term_linear(terms, term_time(terms), 1.0 / table->hold, 0);
    return term_list(
        terms, items, count,
        term_sum(terms, 0,
                 (Part[]){{term_picture(terms, time, table->frames), table->entries}, {entry, 1}},
                 2));
}

#define SHOWN(member)                                                                              \
    { #member, offsetof(EffectSpec, member) }

static const struct {
    const char *type;
    const Term *(*formula)(const Applied *it);
    struct {
        const char *key;
        size_t offset;
    } values[4];
} EFFECTS[] = {
    [EFFECT_SCROLL] = {"scroll", scroll, {SHOWN(speed), SHOWN(offset), SHOWN(modulo)}},
    [EFFECT_WAVE] = {"wave",
                     wave,
                     {SHOWN(amplitude), SHOWN(wavelength), SHOWN(period), SHOWN(phase)}},
    [EFFECT_SKEW] = {"skew", skew, {SHOWN(slope), SHOWN(pivot)}},
    [EFFECT_SPLIT] = {"split", split, {SHOWN(distance), SHOWN(thickness)}},
    [EFFECT_PARALLAX] = {"parallax", parallax, {SHOWN(factor), SHOWN(depth)}},
    [EFFECT_FLOOR] = {"floor", ground, {SHOWN(far), SHOWN(near), SHOWN(anchor)}},
    [EFFECT_TILT] = {"tilt", tilt, {SHOWN(angle)}},
    [EFFECT_ROLL] = {"roll", roll, {SHOWN(angle), SHOWN(pivot)}},
    [EFFECT_PERSPECTIVE] = {"perspective", perspective, {SHOWN(far), SHOWN(near)}},
    [EFFECT_TABLE] = {"table", recorded},
};

const Term *effect_term(Formulas *formulas, const EffectSpec *effect, Axis axis,
                        const Place *place) {
    const Applied it = {formulas, formulas->terms, effect, axis, place};
    formulas->terms->pointer = effect->pointer;
    const Term *term = EFFECTS[effect->type].formula(&it);
    /* Cutting what moves would cost far more than its 64th of a pixel is worth. */
    return term->moves ? term : cut_to_math(&it, term);
}

const char *effect_word(Program *program, const EffectSpec *effect) {
    return effect->name ? program_word(program, effect->name) : EFFECTS[effect->type].type;
}

const char *effect_words(Program *program, const EffectSpec *effect) {
    const char *words = EFFECTS[effect->type].type;
    if (effect->name)
        words = program_text(program, "%s: %s", program_comment(program, effect->name), words);
    for (size_t k = 0; k < COUNT_OF(EFFECTS->values) && EFFECTS[effect->type].values[k].key; k++) {
        const Value *value =
            (const Value *)((const char *)effect + EFFECTS[effect->type].values[k].offset);
        if (value->pointer)
            words = program_text(program, "%s, %s %s", words, EFFECTS[effect->type].values[k].key,
                                 value_words(program, value));
    }
    return words;
}
