#include "renderer/export/live/runs.h"

#include "renderer/export/live/pattern.h"

#include <stdlib.h>
#include <sys/param.h>

const char *fill_code(Routine *routine, const char *out, const char *count, double lines,
                      const char *value) {
    program_use(routine->program, "fill", 290);
    routine_spend(routine, 190, 22);
    routine->cycles += 6 * lines;
    return program_text(routine->program, "$fill(%s, %s, %s);", out, count, value);
}

const char *slant_code(Routine *routine, const char *out, const char *count, double lines,
                       const char *first, const char *step) {
    program_use(routine->program, "fill", 290);
    program_use(routine->program, "slant", 110);
    routine_spend(routine, 320, 24);
    routine->cycles += 17.3 * lines;
    return program_text(routine->program, "$slant(%s, %s, %s, %s);", out, count, first, step);
}

int32_t items_to_make(Terms *terms, const Term *term, const Term *item, int32_t count) {
    enum { SHORTEST_REPEAT = 32 };
    const Cycle cycle = cycle_of(terms, term, item);
    const int32_t block =
        cycle_repeats(cycle) ? roundup(SHORTEST_REPEAT, (int32_t)cycle.period) : count;
    return 3 * block <= 2 * count ? block : count;
}

const char *repeat_code(Routine *routine, const char *count, double lines, int32_t period) {
    program_use(routine->program, "repeat", 70);
    routine_spend(routine, 200, 20);
    routine->cycles += 11.3 * lines;
    return program_text(routine->program, "$repeat(out, %s, %d);", count, period);
}

const char *store_code(Routine *routine, const Term *term) {
    routine_spend(routine, 12, 4);
    return program_text(routine->program, "*out++ = %s;", pixels_code(routine, term));
}

/* Costs are for the frame in which effects cover the most of these lines. */
static double most_covered(const LiveTrack *track, double lines) {
    double most = 0;
    for (const Cover *cover = track->covers; cover < track->covers + track->cover_count; cover++)
        if (cover->flag)
            most += term_subtract(track->formulas->terms, cover->last, cover->first)->high + 1;
    return fmin(most, lines);
}

/* Appends what works out the items from `y` up to `end`. */
static void write_run(const LiveTrack *track, const Term *item, const char *array, Buffer *out) {
    Routine *routine = track->formulas->routine;
    Program *program = routine->program;
    Terms *terms = track->formulas->terms;
    Loop *loop = routine->loop;
    const Term *term = track_term(track, item);
    const Slope slope = slope_of(terms, term, item);
    const Term *uneven = runs_with_rest(terms, slope.rest);
    const char *place =
        program_text(program, item->low != 0 ? "%s + (y - %.0f)" : "%s + y", array, item->low);
    const char *even = NULL;
    routine->pace = PER_RUN;
    const double lines = loop->items;
    if (!term_is(uneven, 1)) loop->items = term_is(uneven, 0) ? 0 : most_covered(track, lines);
    const double even_lines = lines - loop->items;
    if (term_is(slope.step, 0) && !term_is(uneven, 1)) {
        even = fill_code(routine, place, "end - y", even_lines, pixels_code(routine, slope.base));
    } else if (!term_is(uneven, 1)) {
        const char *step =
            fixed_code(routine, slope.step, ONE_PIXEL, (double)PIXEL_TOLERANCE / SCREEN_MAX_HEIGHT);
        const char *base = position_code(
            routine, term_linear(terms, slope.base, 1, slope.step->exact_bits <= 16 ? 0 : 0x1p-30));
        even = slant_code(routine, place, "end - y", even_lines,
                          code_add(routine, base, code_times(routine, step, "y"), false), step);
    }
    const char *condition = uneven->kind == TERM_NUMBER ? NULL : condition_code(routine, uneven);
    routine->pace = PER_ITEM;
    const int32_t all = (int32_t)loop->items, made = items_to_make(terms, term, item, all);
    if (made < all) loop->items = made;
    const char *statement = term_is(uneven, 0) ? NULL : store_code(routine, term);
    append_indented(out, 0, buffer_span(&loop->run));
    if (!statement) {
        buffer_printf(out, "%s\n", even);
        return;
    }
    if (condition) buffer_printf(out, "if (!(%s)) {\n    %s\n    continue;\n}\n", condition, even);
    buffer_printf(out, "short *out = %s;\n", place);
    if (made < all)
        buffer_printf(out, "const short made = end - y < %d ? end - y : %d;\n", made, made);
    loop_write(routine, out, 0, made < all ? "made" : "end - y", statement);
    routine->pace = PER_RUN;
    if (made < all)
        buffer_printf(out, "%s\n", repeat_code(routine, "end - y - made", all - made, made));
}

static const char *item_code(const LiveTrack *track, const Term *line) {
    Terms *terms = track->formulas->terms;
    const Term *near = term_clamp(terms, line, -1, track->count * track->unit);
    const Term *item = term_unary(
        terms, TERM_FLOOR, term_linear(terms, near, 1.0 / track->unit, 1 - 1.0 / track->unit));
    Routine *routine = track->formulas->routine;
    return program_text(routine->program, "(short)%s",
                        code_operand(routine->program, whole_code(routine, item)));
}

/* Gives each cover that may begin or end among the items a flag, and returns how many those are. */
static size_t flag_covers(LiveTrack *track, const Term *item, Buffer *out) {
    Routine *routine = track->formulas->routine;
    Terms *terms = track->formulas->terms;
    size_t count = 0;
    for (Cover *cover = track->covers; cover < track->covers + track->cover_count; cover++) {
        if (!cover->first || cover_has(track, cover, item)->kind == TERM_NUMBER) continue;
        for (const Cover *other = track->covers; other < cover && !cover->flag; other++)
            if (other->first == cover->first && other->last == cover->last)
                cover->flag = other->flag;
        if (cover->flag) continue;
        const char *name = program_name(
            routine->program,
            program_text(routine->program, "in_%s",
                         cover->effect ? effect_word(routine->program, cover->effect) : "road"));
        cover->flag = term_name(terms, name, PER_RUN, true, 0, 1);
        program_use(routine->program, "covers", 0);
        buffer_printf(out, "$UNUSED const short %s = $covers(y, &end, %s, %s);\n", name,
                      item_code(track, cover->first),
                      item_code(track, term_linear(terms, cover->last, 1, 1)));
        count++;
    }
    return count;
}

static void write_run_of(const LiveTrack *track, const Term *item, const char *array, Loop loop,
                         unsigned indent, Buffer *out) {
    Buffer code = {0};
    loop_open(track->formulas->routine, &loop);
    write_run(track, item, array, &code);
    loop_close(track->formulas->routine);
    append_indented(out, indent, buffer_span(&code));
    buffer_free(&code);
}

/* With one flag, each side of it gets code of its own. */
static void write_either(LiveTrack track, const Term *item, const char *array, Loop loop,
                         Buffer *out) {
    const Cover *flagged = track.covers;
    track.covers = arena_copy(&track.formulas->routine->program->arena, flagged,
                              track.cover_count * sizeof(Cover));
    loop.runs = ceil(loop.runs) / 2;
    const double lines = loop.items, most = most_covered(&track, lines);
    Routine *routine = track.formulas->routine;
    double cheaper = INFINITY;
    for (int covered = 1; covered >= 0; covered--) {
        loop.items = covered ? most : lines;
        const double before = routine->cycles;
        const char *name = NULL;
        for (size_t k = 0; k < track.cover_count; k++)
            if (flagged[k].flag)
                name = flagged[k].flag->data,
                track.covers[k].flag = term_number(track.formulas->terms, covered);
        buffer_printf(out, covered ? "if (%s) {\n" : "} else {\n", name);
        write_run_of(&track, item, array, loop, 4, out);
        cheaper = fmin(cheaper, (routine->cycles - before) / fmax(loop.items, 1));
    }
    /* The lines that may be on either side count once, as the dearer. */
    routine->cycles -= most * cheaper;
    buffer_printf(out, "}\n");
}

/* Appends a loop over the runs from item `from` up to `stop`, which are `lines` in a frame. */
static void write_runs(LiveTrack track, const Term *item, const char *array, const char *from,
                       const char *stop, double lines, Buffer *out) {
    Routine *routine = track.formulas->routine;
    track.covers =
        arena_copy(&routine->program->arena, track.covers, track.cover_count * sizeof(Cover));
    Buffer body = {0};
    const size_t flags = flag_covers(&track, item, &body);
    const double runs =
        fmin(lines / 16, 1) * (1 + (double)flags * fmin(lines / track.count * 2, 1));
    const Loop loop = {item,
                       term_name(track.formulas->terms, "y", PER_RUN, true, item->low, item->high),
                       runs, lines};
    routine_spend(routine, runs * (40 + 56 * (double)flags), 16 + 30 * flags);
    if (flags == 1)
        write_either(track, item, array, loop, &body);
    else
        write_run_of(&track, item, array, loop, 0, &body);
    buffer_printf(out, "for (short y = %s, end; y < %s; y = end) {\n    end = %s;\n", from, stop,
                  stop);
    append_indented(out, 4, buffer_span(&body));
    buffer_printf(out, "}\n");
    buffer_free(&body);
}

/* The first row after `row` on which an effect begins or ends. */
static int32_t next_row_edge(const LiveTrack *track, int32_t row) {
    int32_t edge = track->plan->art_rows[track->plane];
    for (const Cover *cover = track->covers; cover < track->covers + track->cover_count; cover++) {
        if (cover->first) continue;
        const Range rows = cover->effect->rows;
        if (rows.last >= row) edge = MIN(edge, rows.first > row ? rows.first : rows.last + 1);
    }
    return edge;
}

/* A staircase, such as floor(i / 16), ends its stretch of rows at each of a few steps. */
static int32_t next_stair(LiveTrack track, const Term *item, int32_t first, int32_t end) {
    enum { SHORTEST_STAIR = 8 };
    const Term *level = NULL;
    int32_t row = first;
    for (; row < end && row < first + SCREEN_MAX_HEIGHT; row++) {
        track.rows = (Range){true, row, row};
        const Term *term = track_term(&track, item);
        if (level && term != level) break;
        level = term;
    }
    return row - first >= SHORTEST_STAIR && row < first + SCREEN_MAX_HEIGHT ? row : end;
}

typedef struct {
    double lines, line_cycles;
} Stretch;

static int dearest_first(const void *left, const void *right) {
    const double a = ((const Stretch *)left)->line_cycles,
                 b = ((const Stretch *)right)->line_cycles;
    return (a < b) - (a > b);
}

/* The worst frame shows the dearest stretches. Returns what the others would have cost. */
static double cycles_off_screen(const Buffer *stretches, double lines) {
    const size_t count = stretches->size / sizeof(Stretch);
    if (count) qsort(stretches->data, count, sizeof(Stretch), dearest_first);
    double cycles = 0;
    for (size_t k = 0; k < count; k++) {
        const Stretch *stretch = (const Stretch *)stretches->data + k;
        const double shown = fmin(stretch->lines, lines);
        lines -= shown;
        cycles += (stretch->lines - shown) * stretch->line_cycles;
    }
    return cycles;
}

/* Each stretch of the art's rows is found on the screen, as often as it shows. */
static void write_rows(LiveTrack track, const Term *item, const char *array, const Term *top_row,
                       Buffer *out) {
    Routine *routine = track.formulas->routine;
    Program *program = routine->program;
    const int32_t rows = track.plan->art_rows[track.plane];
    const char *scrolled = routine_declare(routine, "top_row", whole_code(routine, top_row));
    program_use(program, "extremes", 0);
    Buffer costs = {0};
    for (int32_t first = 0, end = 0; first < rows && program_continues(program); first = end) {
        track.rows_top = term_number(track.formulas->terms, 0);
        end = next_stair(track, item, first, next_row_edge(&track, first));
        track.rows = (Range){true, first, end - 1};
        track.rows_top =
            term_name(track.formulas->terms, "top", PER_RUN, true, first - end, track.count);
        for (const Cover *cover = track.covers; cover < track.covers + track.cover_count; cover++)
            if (!cover->first && term_is(cover_has(&track, cover, item), 1))
                routine->topic = effect_word(program, cover->effect);
        Buffer runs = {0};
        const double lines = MIN((end - first) * howmany(track.count, rows), track.count),
                     before = routine->cycles;
        write_runs(track, item, array, "(short)$max(top, 0)", "stop", lines, &runs);
        buffer_append(&costs, &(Stretch){lines, (routine->cycles - before) / lines},
                      sizeof(Stretch));
        buffer_printf(
            out,
            "/* Rows %d to %d. */\nfor (long top = %d - (long)%s; top < %d; top += %d) {\n"
            "    const short stop = (short)$max($min(top + %d, %d), 0);\n",
            first, end - 1, first, scrolled, track.count, rows, end - first, track.count);
        append_indented(out, 4, buffer_span(&runs));
        buffer_printf(out, "}\n");
        buffer_free(&runs);
        routine_spend(routine, 260, 50);
    }
    routine->cycles -= cycles_off_screen(&costs, track.count);
    buffer_free(&costs);
}

void runs_write(const LiveTrack *track, const Term *item, const char *array) {
    Routine *routine = track->formulas->routine;
    Program *program = routine->program;
    bool on_rows = false;
    for (size_t k = 0; k < track->cover_count; k++) on_rows |= !track->covers[k].first;
    Buffer code = {0};
    if (on_rows && track->unit == 1 && track->down->count == 1)
        write_rows(*track, item, array, track_row(track, term_number(track->formulas->terms, 0)),
                   &code);
    else
        write_runs(*track, item, array, program_text(program, "%.0f", item->low),
                   program_text(program, "%.0f", item->high + 1), item->high + 1 - item->low,
                   &code);
    append_indented(&routine->body, 4, buffer_span(&code));
    buffer_free(&code);
}
