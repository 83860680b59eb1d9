#include "renderer/export/live/fixed.h"

#include "renderer/export/live/pattern.h"
#include "renderer/export/live/tables.h"
#include "renderer/spec/noise.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

enum {
    LONGEST_INLINE = 56, /* longer code gets a name */
    LONGEST_CODE = 4000,
    ITEM_TABLE = 1 << 12, /* one that goes by the item alone */
    LARGEST_SINE = 2048,
    LEAST_HAIR = 512,   /* in 2^32 to a turn; more than a running sum can be off by */
    COMPARED_BITS = 14, /* after the point, where a value is compared or made whole */
};

#define TERMS (&routine->program->terms)
#define TEXT(...) program_text(routine->program, __VA_ARGS__)

static const char *refuse_imprecise(Routine *routine, const Term *term) {
    return program_refuse(
        routine->program, routine->pointer,
        term_grows(term) ? "It grows with t for ever, in a way that 32 bits cannot follow."
                         : "Its parts get too large for 32 bits to hold it to a pixel.",
        term_grows(term)
            ? "Make it repeat with %, or make it end with min(t, 600)."
            : "Keep its parts within narrower ranges, with clamp() or an input's min and max.");
}

static const char *named(Routine *routine, const char *code) {
    const char *at = code + (*code == '-' && isdigit((unsigned char)code[1]));
    while (isalnum((unsigned char)*at) || *at == '_') at++;
    const bool is_constant = strncmp(code, "$FIX(", 5) == 0 && !strchr(code, ' ');
    return *at && !is_constant ? routine_declare(routine, routine->topic, code) : code;
}

static const char *code_at_pace(Routine *routine, Pace pace, const Term *term, double scale,
                                double tolerance) {
    const Pace outer = routine->pace;
    routine->pace = pace;
    const char *code = named(routine, fixed_code(routine, term, scale, tolerance));
    routine->pace = outer;
    return code;
}

static bool is_whole_at(const Term *term, double scale) {
    if (term->kind == TERM_NUMBER) return fabs(remainder(term->number * scale, 1)) < 1e-9;
    return term->exact_bits < INEXACT && fabs(remainder(ldexp(scale, -term->exact_bits), 1)) < 1e-9;
}

/* ---- Tables */

static bool is_straight(const Tabulation *table, double *step) {
    *step = table->values[table->count - 1] - table->values[table->count - 2 + (table->count < 2)];
    for (size_t k = 1; k < table->count; k++)
        if (fabs(table->values[k] - table->values[0] - (double)k * *step) > 1e-7) return false;
    return true;
}

/* A pointer walks along the array where the index goes up evenly with the item. */
static const char *element(Routine *routine, const char *array, const char *type,
                           const Term *index) {
    Loop *loop = routine->loop;
    const Slope slope = routine->pace == PER_ITEM ? slope_of(TERMS, index, loop->item) : (Slope){0};
    if (!slope.rest || !term_is(slope.rest, 0) || slope.step->kind != TERM_NUMBER) {
        routine_spend(routine, routine->pace == PER_ITEM ? 16 : 34, 12);
        return TEXT("%s[(short)%s]", array,
                    code_operand(routine->program, whole_code(routine, index)));
    }
    const Term *first = term_add(TERMS, slope.base, term_product(TERMS, slope.step, loop->start));
    const char *name = program_name(routine->program, routine->topic);
    routine->pace = PER_RUN;
    const char *offset = whole_code(routine, first);
    buffer_printf(&loop->before,
                  term_is(first, 0) ? "const %s *%s = %s;\n" : "const %s *%s = %s + (short)%s;\n",
                  type, name, array, code_operand(routine->program, offset));
    routine_spend(routine, 24, 12);
    routine->pace = PER_ITEM;
    buffer_printf(&loop->steps, term_is(slope.step, 1) ? "%s++;\n" : "%s += %.0f;\n", name,
                  slope.step->number);
    routine_spend(routine, 8, 4);
    return TEXT("*%s", name);
}

static const char *table_comment(Routine *routine, const Term *term) {
    bool by_item = false, by_input = false;
    for (size_t k = 0; k < term->index_count; k++)
        *(term->indices[k]->pace == PER_ITEM ? &by_item : &by_input) = true;
    return TEXT("For %s, by %s%s%s%s%s.", routine->pointer ? routine->pointer : "the effect",
                term->timed ? "frame" : "", term->timed && by_input ? " and " : "",
                by_input ? "input" : "", by_item && (term->timed || by_input) ? " and " : "",
                by_item ? "position" : "");
}

static const char *looked_up(Routine *routine, const Term *term, double scale, double tolerance) {
    Tabulation all;
    if (!tabulate(routine, term, &all))
        return program_refuse(
            routine->program, routine->pointer, "For some of its inputs it is not a finite number.",
            "Keep them away from a division by zero or the root of a negative number.");
    double step = 0;
    if (is_straight(&all, &step) && (term->timed || step == 0 || term->kind != TERM_SUM))
        return fixed_code(routine, term_linear(TERMS, all.index, step, all.values[0]), scale,
                          tolerance);
    const Table table =
        table_write(routine, table_comment(routine, term), all.values, all.count, scale, tolerance);
    return code_shift(
        routine,
        element(routine, table.name, table.entry_bytes == 2 ? "short" : "$Fixed", all.index),
        table.shift, 0);
}

static bool is_plain(const Term *term) {
    return term->kind == TERM_NAME || term->kind == TERM_INDEX || term->kind == TERM_READ ||
           term->kind == TERM_TIME;
}

/* Whether it takes no more than a few additions and comparisons of whole numbers. */
static bool is_cheap(const Term *term, int depth) {
    const bool compares =
        term->kind == TERM_MIN || term->kind == TERM_MAX || term->kind == TERM_POSITIVE;
    bool cheap = term->kind == TERM_SUM || (compares && depth < 2 && term->pace == PER_FRAME &&
                                            !term->timed && term_part(term, 0)->exact_bits == 0);
    for (size_t k = 0; cheap && k < term->count; k++)
        cheap = is_cheap(term_part(term, k), depth + compares);
    return cheap || is_plain(term) || term->kind == TERM_NUMBER;
}

static bool wants_table(Routine *routine, const Term *term) {
    if (is_cheap(term, 0) || term->pace == PER_RUN) return false;
    for (size_t k = 0; k < MIN(term->index_count, MOST_INDICES); k++)
        if (term->indices[k]->pace == PER_RUN) return false;
    const bool by_item_alone = !term->timed && term->index_count == 1 && term->pace == PER_ITEM;
    const bool only_way = term->kind == TERM_KEYS || term->kind == TERM_LIST;
    /* A large table for one number a frame would save next to nothing. */
    const size_t room = term->pace == PER_ITEM ? routine->program->table_room
                                               : MIN(routine->program->table_room, 1024);
    return table_size(routine->program, term) <= (double)(only_way        ? LARGEST_TABLE
                                                          : by_item_alone ? ITEM_TABLE
                                                                          : room);
}

/* The entry that a 16.16 position falls on, and a straight line from there to the next. */
static const char *along_curve(Routine *routine, const Term *function, const Term *part,
                               double scale, double tolerance) {
    const bool turns = function->kind == TERM_SINE;
    const double low = turns ? 0 : part->low, high = turns ? 1 : part->high;
    double *values = NULL;
    const size_t pieces = high - low < 1e9 ? curve_values(routine->program, function, part, low,
                                                          high, tolerance / fabs(scale), &values)
                                           : 0;
    if (!pieces) return NULL;
    int32_t *entries = arena_zeroed(&routine->program->arena, pieces + 2, sizeof *entries);
    for (size_t k = 0; k < pieces + 2; k++) entries[k] = wrapped(values[k] * scale);
    const char *table =
        program_table(routine->program, routine->topic, TEXT("A curve for %s.", routine->pointer),
                      entries, pieces + 2, 4);
    const char *place = fixed_code(routine, term_linear(TERMS, part, 1, -low),
                                   ONE_PIXEL * (double)pieces / (high - low), 4);
    program_use(routine->program, "muls", 0);
    program_use(routine->program, "curve", 90);
    routine_spend(routine, 340, 20);
    return turns ? TEXT("$curve(%s, %s & 0x%zX)", table, code_operand(routine->program, place),
                        pieces * ONE_PIXEL - 1)
                 : TEXT("$curve(%s, %s)", table, place);
}

/* The denominator that every value of the phase has, apart from its constant, or 0. */
static uint32_t phase_grid(Routine *routine, const Term *phase) {
    const Term *sum = phase->kind == TERM_SUM ? phase : term_linear(TERMS, phase, 1, 1);
    for (uint32_t grid = 1; grid <= LARGEST_SINE; grid++) {
        bool fits = true;
        for (const Part *part = sum->parts; fits && part < sum->parts + sum->count; part++)
            fits = part->term->exact_bits < INEXACT &&
                   fabs(remainder(ldexp(part->weight, -part->term->exact_bits) * grid, 1)) < 1e-11;
        if (fits) return grid;
    }
    return 0;
}

static const char *sine(Routine *routine, const Term *term, double scale, double tolerance) {
    const Term *phase = term_part(term, 0);
    const double origin = phase->kind == TERM_SUM ? phase->number : 0;
    /* The nearest entry is off by a sine's height over the number of entries, on average. */
    size_t count = 16;
    while ((double)count < fabs(scale) / (8 * tolerance)) count *= 2;
    uint32_t grid = phase_grid(routine, phase);
    size_t exact_count = 1;
    while (exact_count < (grid & (grid - 1) ? grid + grid / 4 : grid)) exact_count *= 2;
    if (grid && exact_count <= MIN(MAX(2 * count, 512), LARGEST_SINE))
        count = exact_count;
    else
        grid = 0;
    if (count > (grid || routine->pace == PER_ITEM ? LARGEST_SINE : 256)) {
        const char *code = along_curve(routine, term, phase, scale, tolerance);
        return code ? code : refuse_imprecise(routine, term);
    }
    const Table table =
        table_write(routine, TEXT("One turn of a sine, for %s.", routine->pointer),
                    sine_values(routine->program, count, grid, origin), count, scale, tolerance);
    const double bytes = (double)(count * table.entry_bytes);
    const char *place =
        fixed_code(routine, term_linear(TERMS, phase, 1, 0.5 / (double)count - origin),
                   bytes * ONE_PIXEL, 2048);
    program_use(routine->program, "turn", 0);
    routine_spend(routine, 40, 14);
    return code_shift(
        routine,
        TEXT("$TURN(%s, %s, %s)", table.entry_bytes == 2 ? "short" : "$Fixed", table.name, place),
        table.shift, 0);
}

/* Any function, of a part that has few values or that it follows smoothly. */
static const char *call(Routine *routine, const Term *term, double scale, double tolerance) {
    const Term *operands[3] = {0}, *varying = NULL;
    size_t varying_count = 0;
    for (size_t k = 0; k < term->count; k++) {
        const Term *part = term_part(term, k);
        operands[k] = part;
        if (part->kind == TERM_NUMBER) continue;
        varying = part;
        varying_count++;
        if (part->exact_bits == INEXACT || term_grows(part)) continue;
        const double grain = ldexp(1, part->exact_bits);
        operands[k] = term_linear(
            TERMS, term_index(TERMS, term_linear(TERMS, part, grain, 0), -INFINITY, INFINITY),
            1 / grain, 0);
    }
    const Term *indexed = term_with_parts(TERMS, term, operands);
    if (table_size(routine->program, indexed) <= 1024)
        return looked_up(routine, indexed, scale, tolerance);
    const char *code =
        varying_count == 1 ? along_curve(routine, term, varying, scale, tolerance) : NULL;
    if (code) return code;
    if (table_size(routine->program, indexed) <= LARGEST_TABLE)
        return looked_up(routine, indexed, scale, tolerance);
    if (varying && term_grows(varying)) return refuse_imprecise(routine, varying);
    return program_refuse(
        routine->program, routine->pointer,
        "It divides by, or takes a function of, something with too many values for a table.",
        "Make that an input with few steps, or keep it to a narrow range away from 0 with "
        "clamp().");
}

/* As renderer/spec/noise.h has it. */
static const char *random_code(Routine *routine, const Term *term, double scale, double tolerance) {
    const Term *seed = term_part(term, 1);
    const char *start =
        seed->kind == TERM_NUMBER
            ? TEXT("%u", noise_hash((uint16_t)(wrapped(whole_pixels(seed->number)) + 0x9E37)))
            : TEXT("$hash(%s + 0x9E37)",
                   code_operand(routine->program,
                                whole_code(routine, term_unary(TERMS, TERM_FLOOR, seed))));
    const char *place = whole_code(routine, term_unary(TERMS, TERM_FLOOR, term_part(term, 0)));
    program_use(routine->program, "muls", 0);
    program_use(routine->program, "hash", 0);
    routine_spend(routine, seed->kind == TERM_NUMBER ? 230 : 460, 36);
    const char *word = TEXT("$hash(%s + %s)", code_operand(routine->program, place), start);
    return code_scale(routine, code_shift(routine, word, -1, 0), INT16_MAX, scale / 0x1p15,
                      tolerance);
}

/* ---- Sums over time */

/* A clock has 32 more bits than its value where the rate needs them, so it does not drift. */
static const char *clock_member(Routine *routine, bool fine, size_t count) {
    return program_member(routine->program, routine->topic, fine ? "$Clock" : "$Fixed",
                          fine ? 8 : 4, count);
}

static const char *steady_clock(Routine *routine, double rate) {
    const bool fine = fabs(rate - round(rate)) > 1e-9;
    const char *clock = clock_member(routine, fine, 0);
    const char *added =
        fine ? TEXT("$RATE(%s)",
                    program_number(routine->program, remainder(rate / ONE_PIXEL, ONE_PIXEL)))
             : code_constant(routine, rate);
    buffer_printf(&routine->closing, "    %s += %s;\n", clock, added);
    routine_spend(routine, fine ? 116 : 52, fine ? 36 : 14);
    return fine ? TEXT("$NOW(%s)", clock) : clock;
}

/* Code for what a clock gains in a frame. */
static const char *clock_gain(Routine *routine, const Term *rate, double scale, bool fine) {
    if (!fine) return fixed_code(routine, rate, scale, 0.25);
    const int more =
        MAX(MIN(30 - whole_bits(term_reach(routine->program, rate) * fabs(scale)), 16), 0);
    routine_spend(routine, 120, 30);
    return TEXT("$GAIN(%s, %d)", fixed_code(routine, rate, ldexp(scale, more), 64), more);
}

static const char *total(Routine *routine, const Term *term, double scale) {
    const Term *rate = term_part(term, 0), *index = item_index_of(rate);
    const bool fine = !is_whole_at(rate, scale);
    if (term->pace == PER_FRAME) {
        const char *gain = clock_gain(routine, rate, scale, fine),
                   *clock = clock_member(routine, fine, 0);
        buffer_printf(&routine->totals, "    %s += %s;\n", clock, gain);
        routine_spend(routine, 44, 14);
        return routine_declare(routine, routine->topic, fine ? TEXT("$NOW(%s)", clock) : clock);
    }
    if (!index)
        return program_refuse(
            routine->program, routine->pointer,
            "It adds up a speed that depends on too many things at once.",
            "Let the speed depend on i or on y, not on both, or give an offset instead.");
    const size_t count = (size_t)(index->high - index->low) + 1;
    const char *clocks = clock_member(routine, fine, count), *type = fine ? "$Clock" : "$Fixed";
    Loop *reader = routine->loop,
         winder = {index, term_number(TERMS, index->low), .runs = 1, .items = (double)count};
    loop_open(routine, &winder);
    const char *statement = TEXT("*clock++ += %s;", clock_gain(routine, rate, scale, fine));
    routine_spend(routine, 24, 10);
    buffer_printf(&routine->totals, "    {\n        %s *clock = %s;\n", type, clocks);
    append_indented(&routine->totals, 8, buffer_span(&winder.run));
    loop_write(routine, &routine->totals, 8, TEXT("%zu", count), statement);
    buffer_printf(&routine->totals, "    }\n");
    loop_close(routine);
    routine->loop = reader;
    routine->pace = PER_ITEM;
    return TEXT(fine ? "$NOW(%s)" : "%s",
                element(routine, clocks, type, term_linear(TERMS, index, 1, -index->low)));
}

/* ---- Arithmetic */

/* Starts from the value on the loop's first item, and adds the step on each. */
static const char *running_sum(Routine *routine, Slope slope, double scale, double tolerance) {
    Loop *loop = routine->loop;
    const bool fixed_start = loop->start->kind == TERM_NUMBER;
    const Term *base =
        fixed_start ? term_add(TERMS, slope.base, term_product(TERMS, slope.step, loop->start))
                    : slope.base;
    const char *step =
        code_at_pace(routine, slope.step->pace, slope.step, scale, tolerance / SCREEN_MAX_HEIGHT);
    const char *first = code_at_pace(routine, base->pace, base, scale, tolerance);
    routine->pace = PER_RUN;
    if (!fixed_start)
        first = code_add(routine, first, code_times(routine, step, loop->start->data), false);
    routine->pace = PER_ITEM;
    const char *name = program_name(routine->program, routine->topic);
    buffer_printf(&loop->before, "$Fixed %s = %s;\n", name, first);
    buffer_printf(&loop->steps, "%s += %s;\n", name, step);
    routine_spend(routine, slope.step->kind == TERM_NUMBER ? 20 : 12, 12);
    return name;
}

static bool share_indices(const Term *a, const Term *b) {
    return a->timed == b->timed && a->index_count == b->index_count && !a->remembers &&
           !b->remembers && memcmp(a->indices, b->indices, sizeof a->indices) == 0;
}

/* Where two parts have a gain in common, the sum with that gain taken out of them. */
static const Term *with_gain_outside(Routine *routine, const Term *term) {
    for (size_t k = 0; k < term->count && term->pace == PER_ITEM; k++) {
        const Term *gain =
            term_part(term, k)->kind == TERM_PRODUCT ? term_part(term_part(term, k), 0) : NULL;
        if (!gain || gain->pace == PER_ITEM) continue;
        const Term *inside = term_number(TERMS, 0), *outside = term_number(TERMS, term->number);
        size_t count = 0;
        for (const Part *part = term->parts; part < term->parts + term->count; part++) {
            const Term *rest = term_number(TERMS, part->weight);
            const bool has = part->term->kind == TERM_PRODUCT && term_part(part->term, 0) == gain;
            for (size_t factor = 1; has && factor < part->term->count; factor++)
                rest = term_product(TERMS, rest, term_part(part->term, factor));
            if (has && wants_table(routine, rest))
                inside = term_add(TERMS, inside, rest), count++;
            else
                outside = term_sum(TERMS, 0, (Part[]){{outside, 1}, *part}, 2);
        }
        if (count > 1) return term_add(TERMS, outside, term_product(TERMS, gain, inside));
    }
    return term;
}

/* Parts that go by the same indices share a table. */
static const char *sum(Routine *routine, const Term *term, double scale, double tolerance) {
    const Term *factored = with_gain_outside(routine, term);
    if (factored != term) return fixed_code(routine, factored, scale, tolerance);
    Part *left = arena_copy(&routine->program->arena, term->parts, term->count * sizeof(Part));
    Part *group = arena_zeroed(&routine->program->arena, term->count, sizeof(Part));
    const char *code = NULL;
    for (size_t k = 0; k < term->count && program_continues(routine->program); k++) {
        if (!left[k].term) continue;
        size_t count = 0;
        for (size_t other = k; other < term->count; other++)
            if (left[other].term && share_indices(left[k].term, left[other].term))
                group[count++] = left[other];
        const Term *joined = term_sum(TERMS, 0, group, count);
        if (count > 1 && count < term->count && wants_table(routine, joined)) {
            for (size_t other = term->count; other-- > k;)
                if (left[other].term && share_indices(left[k].term, left[other].term))
                    left[other].term = NULL;
            code = code_add(routine, code, fixed_code(routine, joined, scale, tolerance), false);
            continue;
        }
        const double factor = left[k].weight * scale;
        const bool subtract = factor < 0 && code;
        code = code_add(routine, code,
                        fixed_code(routine, left[k].term, subtract ? -factor : factor, tolerance),
                        subtract);
    }
    const double constant = term->number * scale;
    code = code_add(routine, code, code_constant(routine, code ? fabs(constant) : constant),
                    code && constant < 0);
    return code ? code : "0";
}

typedef struct {
    const Term *term;
    double reach, scale; /* the least scale at which it is precise enough */
    bool exact;
    double rounded_scale; /* the same where it is not held exactly */
} Factor;

static Factor factor_of(const Term *term, double reach, double other_reach, double error) {
    const double needed = ldexp(1, whole_bits(other_reach / error) - 1);
    const bool exact =
        term->exact_bits < INEXACT && (ldexp(1, term->exact_bits) <= needed || term_grows(term));
    return (Factor){term, reach, exact ? ldexp(1, term->exact_bits) : needed, exact, needed};
}

static const char *factor_code(Routine *routine, Factor factor, double scale) {
    /* One that is rounded anyway may be as far off as its share of the product's tolerance. */
    const bool exact = factor.exact && is_whole_at(factor.term, scale);
    return fixed_code(routine, factor.term, scale,
                      exact ? 0.25 : fmax(fabs(scale) / factor.rounded_scale / 2, 0.5));
}

/* Of two factors, the first no less exact than the second. */
static const char *narrow_product(Routine *routine, Factor a, Factor b, double scale,
                                  double tolerance) {
    if (a.reach * a.scale > INT16_MAX) return NULL;
    const double room = INT16_MAX / fmax(b.reach, 1e-9), plain = fabs(scale) / a.scale;
    int shift = 0;
    while (ldexp(plain, shift) < b.scale) shift++;
    while (ldexp(plain, shift) > room) shift--;
    const double b_scale = ldexp(plain, shift);
    const bool precise =
        (b.exact && is_whole_at(b.term, b_scale)) || b_scale >= b.rounded_scale / 4;
    if (!precise) return NULL;
    return code_shift(routine,
                      code_muls(routine, factor_code(routine, a, a.scale),
                                factor_code(routine, b, copysign(b_scale, scale))),
                      -shift, tolerance);
}

/* A whole factor lets the other wrap round. */
static const char *wrapping_product(Routine *routine, Factor a, Factor b, double scale) {
    const double b_scale = scale / a.scale;
    /* Beside what grows, a rounding error is the lesser evil. */
    const bool precise = (b.exact && is_whole_at(b.term, b_scale)) ||
                         fabs(b_scale) * (term_grows(b.term) ? 16 : 1) >= b.rounded_scale;
    if (a.reach * a.scale > INT16_MAX || (!a.exact && b.reach * fabs(b_scale) > INT32_MAX) ||
        !precise)
        return NULL;
    return code_times(routine, factor_code(routine, b, b_scale), factor_code(routine, a, a.scale));
}

static const char *wide_product(Routine *routine, const Term *term, Factor a, Factor b,
                                double scale, double tolerance) {
    const bool narrow = a.reach * a.scale <= INT16_MAX, grows = term_grows(a.term);
    const double a_scale =
        narrow || (a.exact && grows) ? a.scale : ldexp(1, 30 - whole_bits(a.reach));
    const int shift = 30 - whole_bits(b.reach * fabs(scale) / a_scale);
    const double b_scale = ldexp(scale / a_scale, shift);
    /* Time is taken to be no more than an afternoon's, where it makes a rounding error grow. */
    const bool precise = (b.exact && is_whole_at(b.term, b_scale)) ||
                         fabs(b_scale) * (grows ? 1 << 14 : 8) >= b.rounded_scale;
    if (a.reach * a_scale > INT32_MAX || a_scale < a.scale / (a.exact ? 1 : 8) || !precise)
        return refuse_imprecise(routine, term);
    const char *a_code = factor_code(routine, a, a_scale),
               *b_code = factor_code(routine, b, b_scale);
    if (narrow && ldexp(1, 16 - shift) <= tolerance)
        return code_shift(routine, code_times_high(routine, b_code, a_code), 16 - shift, tolerance);
    return code_wide_product(routine, a_code, b_code, shift, tolerance);
}

static const char *choice(Routine *routine, const Term *flag, const Term *yes, const Term *no,
                          double scale, double tolerance) {
    routine_spend(routine, 12, 8);
    const char *condition = condition_code(routine, flag), *codes[2];
    double cycles[2];
    for (size_t k = 0; k < 2; k++) {
        cycles[k] = -routine->cycles;
        codes[k] =
            code_operand(routine->program, fixed_code(routine, k ? no : yes, scale, tolerance));
        cycles[k] += routine->cycles;
    }
    /* An item pays for one side only. */
    if (routine->pace == PER_ITEM) routine->cycles -= fmin(cycles[0], cycles[1]);
    return TEXT("(%s ? ($Fixed)%s : ($Fixed)%s)", condition, codes[0], codes[1]);
}

static const char *product(Routine *routine, const Term *term, double scale, double tolerance) {
    /* Factors are in order of pace. The first few that change together make one side. */
    const Term *first = term_part(term, 0), *sides[] = {first, term_number(TERMS, 1)};
    const Term *last = term_part(term, term->count - 1);
    const bool all_alike = last->pace == first->pace && last->moves == first->moves;
    for (size_t k = 1; k < term->count; k++) {
        const Term *part = term_part(term, k);
        const bool joins = !all_alike && part->pace == first->pace && part->moves == first->moves;
        sides[!joins] = term_product(TERMS, sides[!joins], part);
    }
    /* A gain times a straight line is a running sum, which leaves one multiplication. */
    if (term->count > 2 && term->pace == PER_ITEM && !wants_table(routine, sides[1])) {
        const Term *others = first;
        for (size_t k = 1; k + 1 < term->count; k++)
            others = term_product(TERMS, others, term_part(term, k));
        if (term_is(slope_of(TERMS, others, routine->loop->item).rest, 0))
            sides[0] = others, sides[1] = last;
    }
    for (size_t k = 0; k < 2; k++)
        if (sides[k]->exact_bits == 0 && sides[k]->low == 0 && sides[k]->high == 1)
            return choice(routine, sides[k], sides[!k], term_number(TERMS, 0), scale, tolerance);
    const double error = tolerance / fabs(scale);
    const double reaches[] = {term_reach(routine->program, sides[0]),
                              term_reach(routine->program, sides[1])};
    Factor a = factor_of(sides[0], reaches[0], reaches[1], error),
           b = factor_of(sides[1], reaches[1], reaches[0], error);
    if (b.exact > a.exact ||
        (b.exact == a.exact &&
         (term_grows(b.term) || (!term_grows(a.term) && b.reach * b.scale < a.reach * a.scale)))) {
        const Factor other = a;
        a = b, b = other;
    }
    /* Rounding the first factor a little more coarsely saves a second multiplication. */
    if (!a.exact && a.reach * a.scale > INT16_MAX && a.reach * a.scale <= 4 * INT16_MAX)
        a.scale = ldexp(1, 15 - whole_bits(a.reach + 1));
    const char *code = narrow_product(routine, a, b, scale, tolerance);
    if (!code) code = wrapping_product(routine, a, b, scale);
    if (!code && b.exact) code = wrapping_product(routine, b, a, scale);
    return code ? code : wide_product(routine, term, a, b, scale, tolerance);
}

/* At a scale of 2^32, the whole part falls off the top. `hair` is how near it counts as whole. */
static const char *turn_code(Routine *routine, const Term *fraction, double hair) {
    return code_operand(routine->program,
                        fixed_code(routine,
                                   term_linear(TERMS, term_part(fraction, 0), 1, hair / 0x1p32),
                                   0x1p32, hair / 4));
}

static const char *fraction(Routine *routine, const Term *term, double scale, double tolerance) {
    const char *code = turn_code(
        routine, term, fmax(fmin(0x1p32 * tolerance / fabs(scale) / 4, 1 << 12), LEAST_HAIR));
    const int bits = whole_bits(fabs(scale));
    const int kept = ldexp(1, bits - 1) == fabs(scale)    ? MAX(MIN(bits - 1, 31), 1)
                     : fabs(scale) / tolerance <= 1 << 15 ? 15
                                                          : 31;
    routine_spend(routine, 20, 4);
    code = TEXT("(($Fixed)%s >> %d)", code, 32 - kept);
    /* A shift cuts, so to round it keeps a bit more. */
    if (kept < 31 && kept != 15 && tolerance < 1 && !is_whole_at(term, scale))
        return code_shift(routine, fraction(routine, term, 2 * scale, 2), -1, tolerance);
    return code_scale(routine, code, ldexp(1, kept) - 1, ldexp(scale, -kept), tolerance);
}

/* Where the term picks one of 2^n pictures, n. Those are a fraction's top bits. */
static int picture_bits(const Term *term) {
    if (term->kind != TERM_FLOOR) return 0;
    const Term *part = term_part(term, 0);
    if (part->kind != TERM_SUM || part->count != 1 || part->number != 0 ||
        term_part(part, 0)->kind != TERM_FRACTION)
        return 0;
    const int bits = whole_bits(part->parts[0].weight) - 1;
    return bits > 0 && bits < 16 && part->parts[0].weight == ldexp(1, bits) ? bits : 0;
}

static const char *picture_turn(Routine *routine, const Term *term) {
    return turn_code(routine, term_part(term_part(term, 0), 0), 2 * LEAST_HAIR);
}

/* A value that is about to be compared or made whole, and how near a whole number counts as on it.
 */
typedef struct {
    const char *code;
    int bits, hair;
} Compared;

static Compared compared(Routine *routine, const Term *term) {
    const int room = 31 - whole_bits(term_reach(routine->program, term));
    if (term->exact_bits <= room)
        return (Compared){fixed_code(routine, term, ldexp(1, term->exact_bits), 0.25),
                          term->exact_bits, 0};
    if (room < 10) return (Compared){refuse_imprecise(routine, term)};
    const int bits = MIN(room - 1, COMPARED_BITS + 2);
    return (Compared){fixed_code(routine, term, ldexp(1, bits), 4), bits, 12};
}

const char *condition_code(Routine *routine, const Term *flag) {
    routine_spend(routine, 14, 6);
    if (picture_bits(flag) == 1 && flag->pace == routine->pace && !wants_table(routine, flag))
        return TEXT("(long)%s < 0", picture_turn(routine, flag));
    if (flag->kind != TERM_POSITIVE || flag->pace < routine->pace || wants_table(routine, flag))
        return code_operand(routine->program, whole_code(routine, flag));
    const Compared value = compared(routine, term_part(flag, 0));
    return TEXT("(long)%s > %d", code_operand(routine->program, value.code), value.hair);
}

static const char *floor_code(Routine *routine, const Term *term, double scale, double tolerance) {
    if (picture_bits(term)) {
        routine_spend(routine, 24, 6);
        const char *picture =
            TEXT("(($Fixed)%s >> %d)", picture_turn(routine, term), 32 - picture_bits(term));
        return code_scale(routine, picture, term->high, scale, tolerance);
    }
    const Compared value = compared(routine, term_part(term, 0));
    const char *raised = code_add(routine, value.code, TEXT("%d", value.hair), false);
    return code_scale(routine, code_shift(routine, raised, -value.bits, 0), term_magnitude(term),
                      scale, tolerance);
}

static const char *extreme(Routine *routine, const Term *term, double scale, double tolerance) {
    const Term *a = term_part(term, 0), *b = term_part(term, 1);
    const double reach = fmax(term_reach(routine->program, a), term_reach(routine->program, b));
    const int exact = MAX(a->exact_bits, b->exact_bits), room = 31 - whole_bits(reach);
    const double own = exact <= room                         ? ldexp(1, exact)
                       : reach * fabs(scale) < INT32_MAX / 2 ? scale
                                                             : ldexp(1, room - 1);
    if (exact > room && fabs(scale / own) > 16 * fmax(tolerance, 1))
        return refuse_imprecise(routine, term);
    const double own_tolerance = exact <= room ? 0.25 : fmax(tolerance * fabs(own / scale), 0.5);
    program_use(routine->program, "extremes", 0);
    routine_spend(routine, 26, 12);
    const char *code = TEXT("$%s(%s, %s)", (term->kind == TERM_MIN) == (own > 0) ? "min" : "max",
                            fixed_code(routine, a, own, own_tolerance),
                            fixed_code(routine, b, own, own_tolerance));
    return code_scale(routine, code, term_magnitude(term) * fabs(own), scale / own, tolerance);
}

static const char *of_item(Routine *routine, const Term *term, double scale, double tolerance) {
    Loop *loop = routine->loop;
    const Slope slope = slope_of(TERMS, term, loop->item);
    if (slope.rest == term) return NULL;
    /* A whole number is counted as one, so that no rounding of its step can add up. */
    if (term == loop->item && term->kind == TERM_NAME && scale == 1) {
        loop->reads_item = true;
        return term->data;
    }
    if (!term_is(slope.rest, 0) && wants_table(routine, term)) return NULL;
    const bool rises = !term_is(slope.step, 0);
    /* A step's rounding error adds up, so where that would show the sum is kept finer. */
    const bool coarse = rises && tolerance < (loop->item->high - loop->item->low) / 2 &&
                        !is_whole_at(slope.step, scale);
    if (coarse && term->index_count == 1 && table_size(routine->program, term) <= ITEM_TABLE &&
        !term->timed)
        return looked_up(routine, term, scale, tolerance);
    const int finer =
        coarse ? MAX(MIN(30 - whole_bits(term_magnitude(term) * fabs(scale)), 16), 0) : 0;
    const char *straight =
        rises
            ? code_shift(routine,
                         running_sum(routine, slope, ldexp(scale, finer), ldexp(tolerance, finer)),
                         -finer, tolerance)
            : fixed_code(routine, slope.base, scale, tolerance);
    return code_add(routine, strcmp(straight, "0") ? straight : NULL,
                    fixed_code(routine, slope.rest, scale, tolerance), false);
}

static const char *make_code(Routine *routine, const Term *term, double scale, double tolerance) {
    const char *code = term->pace == PER_ITEM ? of_item(routine, term, scale, tolerance) : NULL;
    if (code) return code;
    if (wants_table(routine, term)) return looked_up(routine, term, scale, tolerance);
    const Term *zero = term_number(TERMS, 0);
    switch (term->kind) {
    case TERM_TIME: return steady_clock(routine, scale);
    case TERM_NAME:
        routine_spend(routine, 10, 4);
        return code_scale(routine, term->data, term_magnitude(term), scale, tolerance);
    case TERM_INDEX:
        return code_scale(routine, whole_code(routine, term_part(term, 0)), term_magnitude(term),
                          scale, tolerance);
    case TERM_SUM: return sum(routine, term, scale, tolerance);
    case TERM_PRODUCT: return product(routine, term, scale, tolerance);
    case TERM_TOTAL: return total(routine, term, scale);
    case TERM_SINE: return sine(routine, term, scale, tolerance);
    case TERM_FRACTION: return fraction(routine, term, scale, tolerance);
    case TERM_FLOOR: return floor_code(routine, term, scale, tolerance);
    case TERM_POSITIVE: return choice(routine, term, term_number(TERMS, 1), zero, scale, tolerance);
    case TERM_MIN:
    case TERM_MAX: return extreme(routine, term, scale, tolerance);
    case TERM_CHOOSE:
        return choice(routine, term_part(term, 0), term_part(term, 1), term_part(term, 2), scale,
                      tolerance);
    case TERM_READ:
        return code_scale(routine, element(routine, term->data, "short", term_part(term, 0)),
                          term_magnitude(term), scale, tolerance);
    case TERM_KEYS:
    case TERM_CALL:
        return term->operation == OP_RANDOM ? random_code(routine, term, scale, tolerance)
                                            : call(routine, term, scale, tolerance);
    default:
        return program_refuse(routine->program, routine->pointer,
                              "It would take a table of over 32,767 entries.",
                              "Make it shorter, or give a formula instead.");
    }
}

/* Where the parts are rounded one by one, a result that must be right to the unit is made finer
 * first. */
static const char *make_precise_code(Routine *routine, const Term *term, double scale,
                                     double tolerance) {
    const bool rounds = !is_whole_at(term, scale);
    const bool has_parts =
        term->kind == TERM_SUM && (term->count > 1 || term->pace == PER_ITEM || term->number != 0);
    const bool must_be_whole = tolerance == 0.25 && scale == round(scale);
    if (!rounds || !has_parts || !must_be_whole || wants_table(routine, term))
        return make_code(routine, term, scale, tolerance);
    return code_shift(routine, fixed_code(routine, term, scale * ONE_PIXEL, ONE_PIXEL / 16.0), -16,
                      1);
}

typedef struct {
    const char *code;
    double tolerance;
} Known;

const char *fixed_code(Routine *routine, const Term *term, double scale, double tolerance) {
    Program *program = routine->program;
    if (!program_continues(program)) return "0";
    if (term->kind == TERM_NUMBER) {
        if (fabs(term->number * scale) < 1e18) return code_constant(routine, term->number * scale);
        return refuse_imprecise(routine, term);
    }
    if (term->pace < routine->pace)
        return code_at_pace(routine, term->pace, term, scale, tolerance);
    const double key[] = {term->id, scale, term->pace == PER_FRAME ? 0 : routine->loop->number};
    const Known *known = *memo_slot(&routine->known, key, sizeof key);
    if (known && known->tolerance <= tolerance) return known->code;

    const char *pointer = routine->pointer,
               *label = *memo_slot(&program->labels, &term->id, sizeof term->id);
    if (term->pointer && term->kind != TERM_SUM && !is_plain(term))
        routine->pointer = term->pointer;
    program->terms.pointer = routine->pointer;
    const char *code = make_precise_code(routine, term, scale, tolerance);
    if (strlen(code) > LONGEST_CODE)
        code =
            program_refuse(program, routine->pointer, "It is too long to work out for each line.",
                           "Move its parts that are the same on every line into \"vars\".");
    if (routine->pace < PER_ITEM && (strlen(code) > LONGEST_INLINE || (label && !is_plain(term))))
        code = routine_declare(routine, label ? label : routine->topic, code);
    routine->pointer = pointer;
    *memo_slot(&routine->known, key, sizeof key) =
        arena_copy(&program->arena, &(Known){code, tolerance}, sizeof(Known));
    return code;
}

const char *position_code(Routine *routine, const Term *term) {
    const Term *raised =
        term->exact_bits <= 16 ? term : term_linear(TERMS, term, 1, (double)PIXEL_BIAS / ONE_PIXEL);
    return fixed_code(routine, raised, ONE_PIXEL, term->exact_bits <= 16 ? 0.2 : PIXEL_TOLERANCE);
}

const char *pixels_code(Routine *routine, const Term *term) {
    if (term->exact_bits == 0)
        return TEXT("(short)%s", code_operand(routine->program, whole_code(routine, term)));
    const Term *whole = term_grows(term) ? term : term_unary(TERMS, TERM_FLOOR, term);
    if (whole->kind == TERM_NUMBER || (whole != term && wants_table(routine, whole)))
        return pixels_code(routine, whole);
    routine_spend(routine, 4, 2);
    return TEXT("$whole(%s)", position_code(routine, term));
}
