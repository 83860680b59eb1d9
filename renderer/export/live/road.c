#include "renderer/export/live/effects.h"

#include <sys/param.h>

enum { MOST_STRETCH = 8 }; /* screen lines from one line of level ground */

/* The road's values go by whole lines below the horizon. */
static Place place_at(Formulas *formulas, const RoadTerms *road, const Term *below) {
    Terms *terms = formulas->terms;
    const Term *whole = term_unary(terms, TERM_FLOOR, below);
    return (Place){term_add(terms, road->horizon, whole), whole,
                   term_linear(terms, road->horizon, -1, formulas->spec->screen.height)};
}

static const Term *farness(Terms *terms, const Place *place, const Term *below) {
    const Term *far = term_linear(terms, term_divide(terms, below, place->size), -1, 1);
    return term_product(terms, far, term_product(terms, far, far));
}

/* A hill stretches a line of level ground over several, which show places in between. This lists
 * those fractions, and returns a table of which is the jth of m. */
static const char *list_places(Program *program, RoadTerms *road, int32_t reach, int32_t stretch,
                               size_t *fraction_count) {
    double fractions[MOST_STRETCH * MOST_STRETCH] = {0};
    int32_t numbers[MOST_STRETCH * MOST_STRETCH] = {0};
    size_t count = 1;
    for (int32_t lines = 2; lines <= stretch; lines++)
        for (int32_t line = 1; line < lines; line++) {
            size_t k = 0;
            while (k < count && fractions[k] != (double)line / lines) k++;
            fractions[k] = (double)line / lines;
            count = MAX(count, k + 1);
            numbers[(lines - 1) * MOST_STRETCH + line] = (int32_t)k;
        }
    road->place_count = (size_t)reach * count;
    road->places = arena_zeroed(&program->arena, road->place_count, sizeof(double));
    for (size_t k = 0; k < road->place_count; k++)
        road->places[k] = fmax((double)(size_t)(k / count), 1) + fractions[k % count];
    *fraction_count = count;
    return program_table(program, "stretch",
                         "Where a hill stretches a line of ground, the places in between.", numbers,
                         (size_t)stretch * MOST_STRETCH, 2);
}

/* From near to far, as road_lines does. */
static void project(Formulas *formulas, RoadTerms *road) {
    Routine *routine = formulas->routine;
    Program *program = routine->program;
    Terms *terms = formulas->terms;
    const RoadSpec *spec = road->shape->spec;
    const int32_t height = formulas->spec->screen.height,
                  reach = height - (int32_t)road->horizon->low;
    Loop loop = {term_name(terms, "step", PER_ITEM, false, 0, MAX(reach - 2, 1)),
                 term_number(terms, 0), 1, reach - 1};
    const Term *count = term_linear(terms, road->horizon, -1, height - 1),
               *below = term_subtract(terms, count, loop.item);
    if (below->moves) below = term_index(terms, below, 1, reach - 1);
    const Place place = place_at(formulas, road, below);
    const Term *hill = value_term(formulas, &spec->hill, &place),
               *rise = term_product(terms, hill, farness(terms, &place, below));
    const double steepest = 2 + 3 * fmax(hill->high, 0) / place.size->low;
    if (!(steepest < MOST_STRETCH + 1))
        program_refuse(program, spec->hill.pointer, "Its hills can get too steep.",
                       "Keep \"hill\" under twice the lines below the horizon.");
    const int32_t stretch =
        hill->pace == PER_ITEM ? MOST_STRETCH / 2 : (int32_t)fmin(steepest, MOST_STRETCH);
    size_t fractions = 0;
    const char *table = list_places(program, road, reach, stretch, &fractions);
    road->ground = program_member(program, "ground", "short", 2, (size_t)height + 1);

    const char *top = program_name(program, "top"), *steps = whole_code(routine, count);
    buffer_printf(&routine->body, "\n    /* Which part of the road each line shows: hill %s. */\n",
                  value_words(program, &spec->hill));
    loop_open(routine, &loop);
    /* Rounding errors are kept small, since a line that falls otherwise shows quite another row. */
    const char *line = fixed_code(
        routine, term_sum(terms, 0.5 + 1.0 / 8192, (Part[]){{place.position, 1}, {rise, -1}}, 2),
        ONE_PIXEL, 4);
    const char *statement = program_text(
        program, "%s = $project(%s, %s, $whole(%s), (short)(%s), %s, %d);", top, road->ground, top,
        line, whole_code(routine, term_linear(terms, below, (double)fractions, 0)), table, stretch);
    routine_spend(routine, 84, 0);
    program_use(program, "project", 110);
    buffer_printf(&routine->body, "    short %s = %d;\n    {\n", top, height);
    append_indented(&routine->body, 8, buffer_span(&loop.run));
    loop_write(routine, &routine->body, 8, steps, statement);
    buffer_printf(&routine->body, "    }\n");
    loop_close(routine);
    const double highest = floor(road->horizon->low + 1 - fmax(hill->high, 0));
    road->top = term_name(terms, top, PER_FRAME, true, fmax(highest, 0), height);
}

RoadTerms road_start(Formulas *formulas, const RoadShape *shape) {
    Terms *terms = formulas->terms;
    const RoadSpec *spec = shape->spec;
    terms->pointer = formulas->routine->pointer = spec->pointer;
    formulas->routine->topic = "road";
    RoadTerms road = {shape, term_clamp(terms, whole_term(formulas, &spec->horizon, NULL), 0,
                                        shape->screen->height - 2)};
    if (road.horizon->moves)
        road.horizon = term_index(terms, road.horizon, 0, shape->screen->height - 2);
    road.top = term_linear(terms, road.horizon, 1, 1);
    if (road.horizon->moves || spec->hill.kind != VALUE_NUMBER || spec->hill.number != 0)
        project(formulas, &road);
    const Place farthest = place_at(formulas, &road, term_number(terms, 1));
    const Term *speed = value_term(formulas, &spec->speed, NULL);
    const Term *drift = term_product(terms, value_term(formulas, &spec->curve, &farthest),
                                     value_term(formulas, &spec->drift, NULL));
    road.drifted = term_total(terms, term_linear(terms, term_product(terms, drift, speed), -1, 0));
    road.driven = term_total(terms, speed);
    return road;
}

static const Term *shown_on(Formulas *formulas, const RoadTerms *road, const Term *line) {
    Terms *terms = formulas->terms;
    terms->pointer = road->shape->spec->pointer;
    if (!road->ground) return term_subtract(terms, line, road->horizon);
    return term_list(terms, road->places, road->place_count,
                     term_read(terms, road->ground, line, 0, (double)road->place_count - 1));
}

static const Term *shift(Formulas *formulas, const RoadTerms *road, const Term *below) {
    Terms *terms = formulas->terms;
    const RoadShape *shape = road->shape;
    const Place place = place_at(formulas, road, below);
    const Term *aside = term_divide(terms, value_term(formulas, &shape->spec->x, &place),
                                    value_term(formulas, &shape->spec->height, NULL));
    const Part parts[] = {{term_product(terms, aside, below), 1},
                          {term_product(terms, value_term(formulas, &shape->spec->curve, &place),
                                        farness(terms, &place, below)),
                           1}};
    return term_sum(terms, (shape->screen->width - (double)shape->width) / 2, parts,
                    COUNT_OF(parts));
}

const Term *road_term(Formulas *formulas, const RoadTerms *road, Axis axis, const Term *line) {
    Terms *terms = formulas->terms;
    const RoadShape *shape = road->shape;
    const RoadSpec *spec = shape->spec;
    const Term *below = shown_on(formulas, road, line);
    if (axis == AXIS_X) return shift(formulas, road, below);
    const Place place = place_at(formulas, road, below);
    const Term *height = value_term(formulas, &spec->height, NULL);
    const Term *half_view =
        term_call(terms, OP_TAN,
                  (const Term *[]){
                      term_linear(terms, value_term(formulas, &spec->fov, NULL), M_PI / 360, 0)});
    const Term *depth = term_divide(
        terms,
        term_divide(terms, term_linear(terms, height, shape->screen->width / 2.0, 0), half_view),
        below);
    const Term *stripes = term_divide(terms, term_add(terms, depth, road->driven),
                                      value_term(formulas, &spec->stripe, &place));
    const Term *scale = spec->image.pointer
                            ? term_divide(terms, term_number(terms, shape->depth), place.size)
                            : term_divide(terms, term_number(terms, shape->height), height);
    const Term *row = term_extreme(terms, TERM_MIN,
                                   term_unary(terms, TERM_FLOOR, term_product(terms, below, scale)),
                                   term_number(terms, shape->depth - 1));
    const Term *dark = term_choose(terms, term_picture(terms, stripes, 2),
                                   term_number(terms, shape->depth), term_number(terms, 0));
    return term_sum(terms, 0, (Part[]){{row, 1}, {dark, 1}, {line, -1}}, 3);
}

const Term *sky_term(Formulas *formulas, const RoadTerms *road, Axis axis) {
    if (axis == AXIS_Y) return term_linear(formulas->terms, road->top, -1, 0);
    return shift(formulas, road, shown_on(formulas, road, road->top));
}
