#include "renderer/export/live/effects.h"
#include "renderer/export/live/tables.h"

#include <sys/param.h>

enum {
    MOST_STRETCH = 8, /* screen lines from one line of level ground */
    MOST_HILLS = 1024,
};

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

/* What decides which part of the road each line shows. */
typedef struct {
    Loop loop;         /* from near to far */
    const Term *count; /* of its steps */
    const Term *below; /* the horizon, on level ground */
    const Term *line;  /* on which that ground shows, before it is made whole */
    int32_t stretch;
    size_t fractions;
    int32_t between[MOST_STRETCH][MOST_STRETCH]; /* which fraction the jth of m + 1 lines shows */
} Projection;

/* A hill stretches a line of level ground over several, which show places in between. */
static void list_places(Program *program, RoadTerms *road, int32_t reach, Projection *projection) {
    double fractions[MOST_STRETCH * MOST_STRETCH] = {0};
    size_t count = 1;
    for (int32_t lines = 2; lines <= projection->stretch; lines++)
        for (int32_t line = 1; line < lines; line++) {
            size_t k = 0;
            while (k < count && fractions[k] != (double)line / lines) k++;
            fractions[k] = (double)line / lines;
            count = MAX(count, k + 1);
            projection->between[lines - 1][line] = (int32_t)k;
        }
    road->place_count = (size_t)reach * count;
    road->places = arena_zeroed(&program->arena, road->place_count, sizeof(double));
    for (size_t k = 0; k < road->place_count; k++)
        road->places[k] = (double)MAX(k / count, 1) + fractions[k % count];
    projection->fractions = count;
}

/* From near to far, as road_lines does. */
static void project_live(Formulas *formulas, RoadTerms *road, Projection *projection,
                         double highest) {
    Routine *routine = formulas->routine;
    Program *program = routine->program;
    Terms *terms = formulas->terms;
    const int32_t height = formulas->spec->screen.height;
    const char *table = program_table(
        program, "stretch", "Where a hill stretches a line of ground, the places in between.",
        projection->between[0], (size_t)projection->stretch * MOST_STRETCH, 2);
    road->ground = program_member(program, "ground", "short", 2, (size_t)height + 1);
    const char *top = program_name(program, "top"), *steps = whole_code(routine, projection->count);
    loop_open(routine, &projection->loop);
    /* Rounding errors are kept small, since a line that falls otherwise shows quite another row. */
    const char *line =
        fixed_code(routine, term_linear(terms, projection->line, 1, 1.0 / 8192), ONE_PIXEL, 4);
    const char *place = whole_code(
        routine, term_linear(terms, projection->below, (double)projection->fractions, 0));
    const char *statement =
        program_text(program, "%s = $project(%s, %s, $whole(%s), (short)(%s), %s, %d);", top,
                     road->ground, top, line, place, table, projection->stretch);
    routine_spend(routine, 110, 0);
    program_use(program, "project", 110);
    buffer_printf(&routine->body, "    short %s = %d;\n    {\n", top, height);
    append_indented(&routine->body, 8, buffer_span(&projection->loop.run));
    loop_write(routine, &routine->body, 8, steps, statement);
    buffer_printf(&routine->body, "    }\n");
    loop_close(routine);
    road->top = term_name(terms, top, PER_FRAME, true, highest, height);
}

/* The same ahead of time, for one state of the hill. Returns the top. */
static int32_t project_state(Program *program, const Projection *projection, const TableAxes *axes,
                             size_t state, int32_t height, int32_t *ground) {
    const size_t steps = (size_t)projection->count->number;
    int32_t top = height;
    for (size_t step = 0; step < steps; step++) {
        const int32_t line = (int32_t)fmax(
            fmin(floor(table_entry(program, projection->line, axes, state * steps + step)), height),
            -height);
        const int32_t lines = MIN(top - line, projection->stretch);
        for (; top > line && top > 0; top--)
            ground[top - 1] = (int32_t)((steps - step) * projection->fractions) +
                              projection->between[lines - 1][MIN(top - line, lines) - 1];
    }
    return top;
}

/* Where the hill has few states, a table has each one's lines. False where that would be too large.
 */
static bool project_ahead(Formulas *formulas, RoadTerms *road, const Projection *projection) {
    Routine *routine = formulas->routine;
    Program *program = routine->program;
    const int32_t height = formulas->spec->screen.height;
    const TableAxes axes = table_axes(program, projection->line);
    if (road->horizon->moves || projection->count->number < 2 ||
        axes.entries / projection->count->number > MOST_HILLS ||
        axes.terms[axes.count - 1] != projection->loop.item)
        return false;
    const size_t states = (size_t)(axes.entries / projection->count->number);
    double *tops = arena_zeroed(&program->arena, 2 * states, sizeof *tops), *starts = tops + states;
    Catalog rows = {0};
    /* The table starts with a screen's height of nothing, so that a row's line 0 lies inside it. */
    int32_t ground[SCREEN_MAX_HEIGHT + 1] = {0};
    catalog_add(&rows, ground, (size_t)height * sizeof *ground);
    for (size_t state = 0; state < states; state++) {
        const int32_t top =
            MIN(project_state(program, projection, &axes, state, height, ground), height - 1);
        const uint32_t row =
            catalog_add(&rows, ground + top, (size_t)(height - top) * sizeof *ground);
        tops[state] = top;
        starts[state] = (double)rows.starts[row] / sizeof *ground - top;
    }
    const size_t entries = rows.items.size / sizeof *ground;
    const bool fits =
        entries <= (program->table_room > MOST_HILLS ? LARGEST_TABLE : 2 * SCREEN_MAX_HEIGHT);
    if (fits) {
        TableAxes of_hill = axes;
        of_hill.count--;
        const Term *state = table_index(routine, &of_hill);
        const char *table = program_table(
            program, "ground", "For each hill, the part of the road that each line shows.",
            (const int32_t *)rows.items.data, entries, 2);
        const char *start = whole_code(routine, term_list(formulas->terms, starts, states, state));
        road->ground = program_name(program, "ground");
        buffer_printf(&routine->body, "    const short *const %s = %s + (short)%s;\n", road->ground,
                      table, code_operand(program, start));
        road->top = term_list(formulas->terms, tops, states, state);
    }
    catalog_free(&rows);
    return fits;
}

static void project(Formulas *formulas, RoadTerms *road) {
    Program *program = formulas->routine->program;
    Terms *terms = formulas->terms;
    const RoadSpec *spec = road->shape->spec;
    const int32_t height = formulas->spec->screen.height,
                  reach = height - (int32_t)road->horizon->low;
    Projection projection = {{term_name(terms, "step", PER_ITEM, false, 0, MAX(reach - 2, 1)),
                              term_number(terms, 0), 1, reach - 1},
                             term_linear(terms, road->horizon, -1, height - 1)};
    projection.below = term_subtract(terms, projection.count, projection.loop.item);
    if (projection.below->moves)
        projection.below = term_index(terms, projection.below, 1, reach - 1);
    const Place place = place_at(formulas, road, projection.below);
    const Term *hill = value_term(formulas, &spec->hill, &place),
               *rise = term_product(terms, hill, farness(terms, &place, projection.below));
    projection.line = term_sum(terms, 0.5, (Part[]){{place.position, 1}, {rise, -1}}, 2);
    const double steepest = 2 + 3 * fmax(hill->high, 0) / place.size->low;
    if (!(steepest < MOST_STRETCH + 1))
        program_refuse(program, spec->hill.pointer, "Its hills can get too steep.",
                       "Keep \"hill\" under twice the lines below the horizon.");
    projection.stretch = (int32_t)fmin(steepest + (hill->pace == PER_ITEM ? 2 : 0), MOST_STRETCH);
    list_places(program, road, reach, &projection);
    buffer_printf(&formulas->routine->body,
                  "\n    /* Which part of the road each line shows: hill %s. */\n",
                  value_words(program, &spec->hill));
    if (!project_ahead(formulas, road, &projection))
        project_live(formulas, road, &projection,
                     fmax(floor(road->horizon->low + 1 - fmax(hill->high, 0)), 0));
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
