#include "renderer/export/live/tables.h"

#include "renderer/spec/elementary.h"

#include <sys/param.h>

enum { FEW_ENTRIES = 128, QUICKLY_TRIED = 4096, MOST_PIECES = 1024 };

int32_t wrapped(double number) {
    return (int32_t)(uint32_t)(int64_t)remainder(round(number), 0x1p32);
}

static void add_axis(TableAxes *axes, const Term *term, double size) {
    axes->terms[axes->count] = term;
    axes->sizes[axes->count++] = size;
    axes->entries *= size;
}

TableAxes table_axes(Program *program, const Term *term) {
    TableAxes axes = {.entries = 1};
    if (term->remembers || term->index_count > MOST_INDICES)
        return (TableAxes){.entries = INFINITY};
    if (term->timed) {
        const Term *time = term_time(&program->terms);
        axes.time = cycle_of(&program->terms, term, time);
        add_axis(&axes, time,
                 cycle_repeats(axes.time) ? (double)axes.time.settle + axes.time.period : INFINITY);
    }
    for (Pace pace = PER_FRAME; pace < PACES; pace++)
        for (size_t k = 0; k < term->index_count; k++)
            if (term->indices[k]->pace == pace)
                add_axis(&axes, term->indices[k],
                         term->indices[k]->high - term->indices[k]->low + 1);
    return axes;
}

double table_size(Program *program, const Term *term) {
    return table_axes(program, term).entries;
}

double table_entry(Program *program, const Term *term, const TableAxes *axes, size_t entry) {
    double at[MOST_INDICES + 1];
    for (size_t k = axes->count; k-- > 0; entry /= (size_t)axes->sizes[k])
        at[k] = axes->terms[k]->low + (double)(entry % (size_t)axes->sizes[k]);
    return term_evaluate(&program->terms, term, axes->terms, at, axes->count);
}

double term_reach(Program *program, const Term *term) {
    const TableAxes axes = table_axes(program, term);
    if (axes.entries > QUICKLY_TRIED) return term_magnitude(term);
    double reach = 0;
    for (size_t entry = 0; entry < (size_t)axes.entries; entry++)
        reach = fmax(reach, fabs(table_entry(program, term, &axes, entry)));
    return reach;
}

/* It counts frames up to the cycle's end, then goes round the period. */
static const Term *frame_counter(Routine *routine, Cycle cycle) {
    Program *program = routine->program;
    const uint32_t key[] = {cycle.settle, cycle.period}, end = cycle.settle + cycle.period;
    void **known = memo_slot(&routine->known, key, sizeof key);
    if (*known) return *known;
    const char *name = program_member(program, "frame", "short", 2, 0);
    if (cycle.period == 1)
        buffer_printf(&routine->closing, "    if (%s < %u) %s++;\n", name, cycle.settle, name);
    else
        buffer_printf(&routine->closing, "    if (++%s == %u) %s = %u;\n", name, end, name,
                      cycle.settle);
    routine->cycles += 44;
    program->rom_bytes += 18;
    return *known = (void *)term_name(&program->terms, name, PER_FRAME, true, 0, end - 1);
}

const Term *table_index(Routine *routine, const TableAxes *axes) {
    Terms *terms = &routine->program->terms;
    const Term *index = term_number(terms, 0);
    for (size_t k = 0; k < axes->count; k++) {
        const Term *axis =
            axes->terms[k]->kind == TERM_TIME ? frame_counter(routine, axes->time) : axes->terms[k];
        index = term_sum(terms, -axis->low, (Part[]){{index, axes->sizes[k]}, {axis, 1}}, 2);
    }
    return index;
}

bool tabulate(Routine *routine, const Term *term, Tabulation *table) {
    Program *program = routine->program;
    const TableAxes axes = table_axes(program, term);
    *table = (Tabulation){.count = (size_t)axes.entries};
    table->values = arena_zeroed(&program->arena, table->count, sizeof(double));
    for (size_t entry = 0; entry < table->count; entry++) {
        table->values[entry] = table_entry(program, term, &axes, entry);
        if (!(fabs(table->values[entry]) < 1e12) ||
            (entry % 256 == 0 && !job_continues(program->job)))
            return false;
    }
    table->index = table_index(routine, &axes);
    return true;
}

/* The least shift that brings the entries into 16 bits, or -1 where that loses too much. */
static int narrow_shift(const double *values, size_t count, double scale, double tolerance) {
    double largest = 0;
    for (size_t k = 0; k < count; k++) largest = fmax(largest, fabs(values[k] * scale));
    int shift = 0;
    while (ldexp(largest, -shift) > INT16_MAX) shift++;
    /* Moving a whole word is quicker than most shifts. */
    bool whole = shift > 0 && shift <= 16;
    for (size_t k = 0; k < count; k++) {
        const double value = values[k] * scale;
        if (fabs(remainder(value, ldexp(1, shift))) > fmax(tolerance, 0.5) || shift > 16) return -1;
        whole &= fabs(remainder(value, 0x1p16)) < 0.5;
    }
    return whole ? 16 : shift;
}

Table table_write(Routine *routine, const char *comment, const double *values, size_t count,
                  double scale, double tolerance) {
    Program *program = routine->program;
    const int shift = narrow_shift(values, count, scale, tolerance);
    /* In a loop, the shift would cost more than a small table saves. */
    const bool narrow =
        shift == 0 || (shift > 0 && (routine->pace < PER_ITEM ? count > FEW_ENTRIES / 4
                                                              : count > 2 * FEW_ENTRIES));
    Table table = {.entry_bytes = narrow ? 2 : 4, .shift = narrow ? shift : 0};
    int32_t *entries = arena_zeroed(&program->arena, count, sizeof *entries);
    for (size_t k = 0; k < count; k++) entries[k] = wrapped(ldexp(values[k] * scale, -table.shift));
    table.name = program_table(program, routine->topic, comment, entries, count, table.entry_bytes);
    return table;
}

double *sine_values(Program *program, size_t count, uint32_t grid, double origin) {
    double *values = arena_zeroed(&program->arena, count, sizeof *values);
    for (size_t k = 0; k < count; k++) {
        const double turns = (double)k / (double)count;
        values[k] = 2 * M_PI * (grid ? origin + round(turns * grid) / grid : origin + turns);
    }
    sines(values, count);
    return values;
}

size_t curve_values(Program *program, const Term *function, const Term *part, double low,
                    double high, double tolerance, double **values) {
    double *points = *values = arena_zeroed(&program->arena, MOST_PIECES + 2, sizeof **values);
    for (size_t pieces = 16; pieces <= MOST_PIECES; pieces *= 2) {
        const double width = (high - low) / (double)pieces;
        double worst = 0, total = 0;
        points[0] = term_evaluate(&program->terms, function, &part, &low, 1);
        for (size_t k = 1; k <= pieces; k++) {
            const double end = low + width * (double)k, middle = end - width / 2;
            points[k] = term_evaluate(&program->terms, function, &part, &end, 1);
            const double error = fabs(term_evaluate(&program->terms, function, &part, &middle, 1) -
                                      (points[k - 1] + points[k]) / 2);
            worst = fmax(worst, error);
            total += error;
        }
        points[pieces + 1] = points[pieces];
        /* A root is steep at one end only, so a few pieces may be further off than the rest. */
        const double slack = pieces == MOST_PIECES ? 16 : 2;
        if (pieces == MOST_PIECES)
            tolerance = fmax(tolerance, fmin(1e-6 * term_magnitude(function), 1e-4));
        if (total / (double)pieces <= slack * tolerance && worst <= 128 * slack * tolerance)
            return pieces;
    }
    return 0;
}
