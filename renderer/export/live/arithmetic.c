#include "renderer/export/live/arithmetic.h"

#include "renderer/export/live/tables.h"

#include <stdlib.h>
#include <string.h>

const char *code_operand(Program *program, const char *code) {
    int depth = 0;
    for (const char *at = code; *at; at++) {
        depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        if (depth == 0 && (*at == ' ' || (*at == '-' && at[1] != '>')))
            return program_text(program, "(%s)", code);
    }
    return code;
}

const char *code_constant(Routine *routine, double units) {
    Program *program = routine->program;
    const int32_t whole = wrapped(units);
    if (fabs(units) < ONE_PIXEL / 64.0) return program_text(program, "%d", whole);
    for (int digits = 1;; digits++) {
        const char *text = program_text(program, "%.*f", digits - 1, (double)whole / ONE_PIXEL);
        if (wrapped(strtod(text, NULL) * ONE_PIXEL) == whole)
            return program_text(program, "$FIX(%s)", text);
    }
}

const char *code_shift(Routine *routine, const char *code, int bits, double tolerance) {
    Program *program = routine->program;
    if (bits == 0) return code;
    if (abs(bits) >= 32) return "0";
    routine_spend(routine,
                  abs(bits) >= 16 ? 8 + (abs(bits) > 16) * (6 + 2 * (abs(bits) - 16))
                                  : 10 + 2 * abs(bits),
                  4);
    if (bits > 0)
        return program_text(program, "($Fixed)%s << %d", code_operand(program, code), bits);
    if (tolerance >= 2 || tolerance == 0)
        return program_text(program, "$SHRINK(%s, %d)", code, -bits);
    routine_spend(routine, 16, 6);
    return program_text(program, "$ROUND(%s, %d)", code, -bits);
}

const char *code_add(Routine *routine, const char *sum, const char *code, bool subtract) {
    Program *program = routine->program;
    if (strcmp(code, "0") == 0) return sum;
    if (!sum && !subtract) return code;
    routine_spend(routine, *code == '$' && code[1] == 'F' ? 16 : 10, 4);
    if (!sum) return program_text(program, "-%s", code_operand(program, code));
    const bool shifts = strstr(sum, " << ") && sum[strlen(sum) - 1] != ')';
    return program_text(program, "%s %c %s", shifts ? code_operand(program, sum) : sum,
                        subtract ? '-' : '+', code_operand(program, code));
}

const char *code_muls(Routine *routine, const char *a, const char *b) {
    routine_spend(routine, 58, 6);
    program_use(routine->program, "muls", 0);
    return program_text(routine->program, "$muls(%s, %s)", a, b);
}

const char *code_times(Routine *routine, const char *wide, const char *narrow) {
    routine_spend(routine, 156, 26);
    program_use(routine->program, "muls", 0);
    program_use(routine->program, "times", 0);
    return program_text(routine->program, "$times(%s, %s)", wide, narrow);
}

const char *code_times_high(Routine *routine, const char *wide, const char *narrow) {
    code_times(routine, "", "");
    return program_text(routine->program, "$times_high(%s, %s)", wide, narrow);
}

const char *code_wide_product(Routine *routine, const char *a, const char *b, int shift,
                              double tolerance) {
    if (shift > 62) return "0";
    if (shift < 0) return code_shift(routine, code_wide_product(routine, a, b, 0, 0), -shift, 0);
    /* The top half alone is quicker, and within 2 of the truth. */
    if (ldexp(2, 32 - shift) <= tolerance) {
        routine_spend(routine, 270, 46);
        program_use(routine->program, "muls", 0);
        program_use(routine->program, "top_product", 0);
        return code_shift(routine, program_text(routine->program, "$top_product(%s, %s)", a, b),
                          32 - shift, tolerance);
    }
    routine_spend(routine, 800, 24);
    program_use(routine->program, "product", 170);
    return program_text(routine->program, "$product(%s, %s, %d)", a, b, shift);
}

const char *code_scale(Routine *routine, const char *code, double reach, double factor,
                       double tolerance) {
    Program *program = routine->program;
    const int bits = whole_bits(fabs(factor));
    const double allowed = fmax(tolerance, 0.25) / reach;
    if (fabs(fabs(factor) - ldexp(1, bits - 1)) <= allowed / 4) {
        const char *shifted = code_shift(routine, code, bits - 1, tolerance);
        return strcmp(shifted, "0") == 0 ? shifted : code_add(routine, NULL, shifted, factor < 0);
    }
    if (reach > INT16_MAX)
        return code_wide_product(routine, code,
                                 program_text(program, "%d", wrapped(ldexp(factor, 30 - bits))),
                                 30 - bits, tolerance);
    /* One multiplication will do if the factor's top 15 bits are near enough. */
    const int shift = bits <= 15 && fabs(factor - round(factor)) <= allowed ? 0 : bits - 15;
    const double top = round(ldexp(factor, -shift));
    if (fabs(top) <= INT16_MAX && fabs(ldexp(top, shift) - factor) <= allowed) {
        const char *constant =
            shift == 0 ? code_constant(routine, top) : program_text(program, "%.0f", top);
        if (shift > 0 && ldexp(top, shift) == factor && fabs(factor) < INT32_MAX)
            constant =
                program_text(program, "$SHRINK(%s, %d)", code_constant(routine, factor), shift);
        return code_shift(routine, code_muls(routine, code, constant), shift, tolerance);
    }
    if (fabs(factor - round(factor)) <= allowed)
        return code_times(routine, code_constant(routine, factor), code);
    code_times(routine, "", "");
    routine_spend(routine, 80, 26);
    program_use(program, "scale", 0);
    return program_text(program, "$SCALE(%s, %s)", code,
                        program_number(program, remainder(factor / ONE_PIXEL, ONE_PIXEL)));
}
