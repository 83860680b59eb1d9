#include "renderer/export/live/formulas.h"

#include <string.h>

const Term *term_divide(Terms *terms, const Term *a, const Term *b) {
    return term_product(terms, a,
                        term_call(terms, OP_DIVIDE, (const Term *[]){term_number(terms, 1), b}));
}

const Term *term_modulo(Terms *terms, const Term *a, const Term *b) {
    return term_product(terms, b, term_unary(terms, TERM_FRACTION, term_divide(terms, a, b)));
}

const Term *term_clamp(Terms *terms, const Term *a, double low, double high) {
    return term_extreme(terms, TERM_MIN, term_extreme(terms, TERM_MAX, a, term_number(terms, low)),
                        term_number(terms, high));
}

static const Term *above(Terms *terms, const Term *a, const Term *b) {
    return term_unary(terms, TERM_POSITIVE, term_subtract(terms, a, b));
}

const Term *term_between(Terms *terms, const Term *a, const Term *first, const Term *last) {
    return term_choose(terms, above(terms, term_linear(terms, a, 1, 1), first),
                       above(terms, term_linear(terms, last, 1, 1), a), term_number(terms, 0));
}

const Term *term_picture(Terms *terms, const Term *a, size_t count) {
    const Term *wrapped = term_modulo(terms, a, term_number(terms, (double)count));
    return term_unary(terms, TERM_FLOOR, wrapped);
}

const Term *term_picture_by_time(Terms *terms, const uint32_t *durations, size_t count) {
    size_t lap = 0;
    bool even = true;
    for (size_t k = 0; k < count; k++) lap += durations[k], even &= durations[k] == durations[0];
    if (even)
        return term_picture(terms, term_linear(terms, term_time(terms), 1.0 / durations[0], 0),
                            count);
    /* An animation that ends has a last picture which outlasts any game. */
    const Term *frame =
        lap > 1 << 24 ? term_time(terms) : term_picture(terms, term_time(terms), lap);
    const Term *picture = term_number(terms, 0);
    for (size_t k = 0, passed = 0; k + 1 < count; k++) {
        passed += durations[k];
        picture =
            term_add(terms, picture, above(terms, frame, term_number(terms, (double)passed - 1)));
    }
    return picture;
}

static const Term *negated(Terms *terms, const Term *a) {
    return term_linear(terms, a, -1, 0);
}

static const Term *opposite(Terms *terms, const Term *flag) {
    return term_linear(terms, flag, -1, 1);
}

static const Term *magnitude(Terms *terms, const Term *a) {
    return term_extreme(terms, TERM_MAX, a, negated(terms, a));
}

static const Term *is_true(Terms *terms, const Term *a) {
    return term_unary(terms, TERM_POSITIVE, magnitude(terms, a));
}

static const Term *floor_of(Terms *terms, const Term *a, double added) {
    return term_unary(terms, TERM_FLOOR, term_linear(terms, a, 1, added));
}

static const Term *power(Terms *terms, const Term *const *of) {
    const Term *exponent = of[1], *product = of[0];
    if (!term_is(exponent, 2) && !term_is(exponent, 3)) return term_call(terms, OP_POWER, of);
    for (int k = 1; k < exponent->number; k++) product = term_product(terms, product, of[0]);
    return product;
}

static const Term *mixed(Terms *terms, const Term *from, const Term *to, const Term *share) {
    return term_add(terms, from, term_product(terms, term_subtract(terms, to, from), share));
}

/* As renderer/spec/noise.h has it. */
static const Term *noise(Terms *terms, const Term *const *of) {
    if (!of[0]->moves || of[2]->kind != TERM_NUMBER) return term_call(terms, OP_NOISE, of);
    const Term *share = term_unary(terms, TERM_FRACTION, of[0]), *ends[2];
    for (int k = 0; k < 2; k++) {
        const Term *place = term_linear(terms, of[0], 1, k);
        if (of[2]->number >= 1)
            place = term_modulo(terms, place, term_number(terms, whole_pixels(of[2]->number)));
        ends[k] = term_call(terms, OP_RANDOM, (const Term *[]){place, of[1]});
    }
    const Term *eased =
        term_product(terms, term_product(terms, share, share), term_linear(terms, share, -2, 3));
    return term_linear(terms, mixed(terms, ends[0], ends[1], eased), 2, -1);
}

static const Term *operation_term(Terms *terms, Operation operation, const Term *const *of) {
    const Term *a = of[0], *b = of[1], *zero = term_number(terms, 0);
    switch (operation) {
    case OP_NEGATE: return negated(terms, a);
    case OP_SIN:
    case OP_COS:
        return term_unary(terms, TERM_SINE,
                          term_linear(terms, a, 1 / (2 * M_PI), operation == OP_COS ? 0.25 : 0));
    case OP_ABS: return magnitude(terms, a);
    case OP_FLOOR: return floor_of(terms, a, 0);
    case OP_CEIL: return negated(terms, floor_of(terms, negated(terms, a), 0));
    case OP_ROUND:
        return term_choose(terms, above(terms, zero, a),
                           negated(terms, floor_of(terms, negated(terms, a), 0.5)),
                           floor_of(terms, a, 0.5));
    case OP_SIGN: return term_subtract(terms, above(terms, a, zero), above(terms, zero, a));
    case OP_ADD: return term_add(terms, a, b);
    case OP_SUBTRACT: return term_subtract(terms, a, b);
    case OP_MULTIPLY: return term_product(terms, a, b);
    case OP_DIVIDE: return term_divide(terms, a, b);
    case OP_MODULO: return term_modulo(terms, a, b);
    case OP_POWER: return power(terms, of);
    case OP_LESS: return above(terms, b, a);
    case OP_LESS_OR_EQUAL: return opposite(terms, above(terms, a, b));
    case OP_GREATER: return above(terms, a, b);
    case OP_GREATER_OR_EQUAL: return opposite(terms, above(terms, b, a));
    case OP_EQUAL: return opposite(terms, term_add(terms, above(terms, a, b), above(terms, b, a)));
    case OP_UNEQUAL: return is_true(terms, term_subtract(terms, a, b));
    case OP_AND: return term_choose(terms, is_true(terms, a), is_true(terms, b), zero);
    case OP_OR:
        return term_choose(terms, is_true(terms, a), term_number(terms, 1), is_true(terms, b));
    case OP_MIN: return term_extreme(terms, TERM_MIN, a, b);
    case OP_MAX: return term_extreme(terms, TERM_MAX, a, b);
    case OP_CHOOSE: return term_choose(terms, is_true(terms, a), b, of[2]);
    case OP_CLAMP: return term_extreme(terms, TERM_MIN, term_extreme(terms, TERM_MAX, a, b), of[2]);
    case OP_LERP: return mixed(terms, a, b, of[2]);
    case OP_NOISE: return noise(terms, of);
    default: return term_call(terms, operation, of);
    }
}

static const Term *operand_term(Formulas *formulas, const Instruction *instruction,
                                const Place *place) {
    switch (instruction->operation) {
    case OP_T: return term_time(formulas->terms);
    case OP_CAM_X: return formulas->camera[AXIS_X];
    case OP_CAM_Y: return formulas->camera[AXIS_Y];
    case OP_N: return place->size;
    case OP_I: return place->index;
    case OP_Y:
    case OP_X: return place->position;
    case OP_VARIABLE: return formulas->variables[instruction->variable];
    default: return term_number(formulas->terms, instruction->number);
    }
}

static const Term *expression_term(Formulas *formulas, const Expression *expression,
                                   const Place *place) {
    const Term *stack[EXPRESSION_MAX_STACK + 2], *zero = term_number(formulas->terms, 0);
    for (size_t k = 0; k < COUNT_OF(stack); k++) stack[k] = zero;
    size_t depth = 0;
    for (const Instruction *at = expression->code; at < expression->code + expression->length;
         at++) {
        const unsigned operands = operand_count(at->operation);
        depth -= operands;
        stack[depth] = operands ? operation_term(formulas->terms, at->operation, stack + depth)
                                : operand_term(formulas, at, place);
        depth++;
    }
    return stack[0];
}

const Term *value_term(Formulas *formulas, const Value *value, const Place *place) {
    Terms *terms = formulas->terms;
    const Term *zero = term_number(terms, 0);
    const Place nowhere = {zero, zero, term_number(terms, 1)};
    if (!place) place = &nowhere;
    if (value->kind == VALUE_NUMBER || !program_continues(formulas->routine->program))
        return term_number(terms, value->number);
    const char *pointer = terms->pointer;
    terms->pointer = value->pointer ? value->pointer : pointer;
    const bool listed = value->kind == VALUE_ARRAY && (value->keys || !value->expression);
    const Term *term =
        value->expression && !listed ? expression_term(formulas, value->expression, place) : NULL;
    if (value->kind == VALUE_KEYFRAMES)
        term = term_keys(terms, value,
                         term ? term_clamp(terms, term, value->keys[0].frame,
                                           value->keys[value->count - 1].frame)
                              : term_time(terms),
                         term ? 0 : formulas->lap);
    if (!term) term = term_list(terms, value->items, value->count, place->index);
    terms->pointer = pointer;
    return term;
}

const Term *whole_term(Formulas *formulas, const Value *value, const Place *place) {
    return term_unary(formulas->terms, TERM_FLOOR, value_term(formulas, value, place));
}

const char *value_words(Program *program, const Value *value) {
    if (value->keys) return "by keyframes";
    if (value->expression) return program_comment(program, value->expression->text);
    return value->kind == VALUE_ARRAY ? "by a list" : program_number(program, value->number);
}

const char *input_member(Program *program, const Variable *input) {
    static const char TAKEN[] = " asm auto bool break case char const continue default do double "
                                "else enum extern false float for goto if inline "
                                "int linux long mc68000 register restrict return short signed "
                                "sizeof static struct switch true typedef typeof "
                                "union unix unsigned void volatile while FALSE NULL TRUE ";
    const bool taken = strstr(TAKEN, program_text(program, " %s ", input->name));
    return program_text(program, "%s%s", input->name, taken ? "_" : "");
}

static const Term *read_input(Formulas *formulas, const Variable *input) {
    Routine *routine = formulas->routine;
    Program *program = routine->program;
    const double low = input_steps(input, input->min), high = input_steps(input, input->max);
    if (fmax(-low, high) > INT32_MAX)
        program_refuse(program, input->pointer, "It has more steps than 32 bits can count.",
                       "Give it a larger \"step\".");
    const char *name = program_name(program, program_word(program, input->name));
    program_use(program, "extremes", 0);
    routine_offer(routine, name,
                  program_text(program, "const %s %s = $min($max(in->%s, %.0f), %.0f);",
                               fmax(-low, high) > INT16_MAX ? "long" : "short", name,
                               input_member(program, input), low, high),
                  64);
    return term_linear(formulas->terms,
                       term_name(formulas->terms, name, PER_FRAME, true, low, high), input->step,
                       0);
}

void formulas_start(Formulas *formulas, Routine *routine, const Spec *spec, uint32_t lap) {
    Program *program = routine->program;
    *formulas = (Formulas){routine, &program->terms, spec, lap};
    routine_offer(routine, "cam_x", "const short cam_x = (short)in->cam_x;", 12);
    routine_offer(routine, "cam_y", "const short cam_y = (short)in->cam_y;", 12);
    for (Axis axis = AXIS_X; axis < AXES; axis++)
        formulas->camera[axis] = term_name(formulas->terms, axis == AXIS_X ? "cam_x" : "cam_y",
                                           PER_FRAME, true, -INT16_MAX, INT16_MAX);
    for (size_t k = 0; k < spec->variables.count; k++) {
        const Variable *variable = &spec->variables.items[k];
        if (!variable->is_input && value_uses(&variable->value) & USES_SPAN) continue;
        const Term *term = variable->is_input ? read_input(formulas, variable)
                                              : value_term(formulas, &variable->value, NULL);
        formulas->variables[k] = term;
        if (!variable->is_input)
            *memo_slot(&program->labels, &term->id, sizeof term->id) =
                (void *)program_word(program, variable->name);
    }
}
