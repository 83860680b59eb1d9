#include "renderer/spec/expression.h"

#include "support/bytes.h"
#include "support/nearest.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct Name {
    const char *text;
    Operation operation;
} NAMES[] = {
    {"pi", OP_NUMBER},   {"t", OP_T},       {"cam_x", OP_CAM_X}, {"cam_y", OP_CAM_Y},
    {"i", OP_I},         {"n", OP_N},       {"y", OP_Y},         {"x", OP_X},
    {"sin", OP_SIN},     {"cos", OP_COS},   {"tan", OP_TAN},     {"abs", OP_ABS},
    {"floor", OP_FLOOR}, {"ceil", OP_CEIL}, {"round", OP_ROUND}, {"sqrt", OP_SQRT},
    {"min", OP_MIN},     {"max", OP_MAX},   {"clamp", OP_CLAMP}, {"lerp", OP_LERP},
};

/* How tightly each operator binds. A sign binds looser than ^, so -2^2 is -4. */
enum { BIND_OR, BIND_AND, BIND_EQUALITY, BIND_ORDER, BIND_SUM, BIND_PRODUCT, BIND_POWER };

/* Longer symbols stand before their prefixes. */
static const struct Operator {
    const char *text;
    Operation operation;
    int binding;
} OPERATORS[] = {
    {"||", OP_OR, BIND_OR},
    {"&&", OP_AND, BIND_AND},
    {"==", OP_EQUAL, BIND_EQUALITY},
    {"!=", OP_UNEQUAL, BIND_EQUALITY},
    {"<=", OP_LESS_OR_EQUAL, BIND_ORDER},
    {">=", OP_GREATER_OR_EQUAL, BIND_ORDER},
    {"<", OP_LESS, BIND_ORDER},
    {">", OP_GREATER, BIND_ORDER},
    {"+", OP_ADD, BIND_SUM},
    {"-", OP_SUBTRACT, BIND_SUM},
    {"*", OP_MULTIPLY, BIND_PRODUCT},
    {"/", OP_DIVIDE, BIND_PRODUCT},
    {"%", OP_MODULO, BIND_PRODUCT},
    {"^", OP_POWER, BIND_POWER},
};

typedef struct {
    const char *text, *at, *pointer;
    Instruction *code;
    size_t length;
    unsigned allowed, uses, depth, stack;
    Job *job;
} Compiler;

static bool too_deep(Compiler *compiler) {
    return job_refuse(compiler->job, compiler->pointer,
                      "This expression is nested too deeply: the limit is %d levels.",
                      EXPRESSION_MAX_DEPTH);
}

static bool expected(Compiler *compiler, const char *what) {
    if (!*compiler->at)
        return job_refuse(compiler->job, compiler->pointer,
                          "This expression ends where it needs %s.", what);
    return job_refuse(compiler->job, compiler->pointer,
                      "This expression needs %s at character %td, where it has \"%.12s\".", what,
                      compiler->at - compiler->text + 1, compiler->at);
}

static bool sees(Compiler *compiler, const char *symbol) {
    while (isspace((unsigned char)*compiler->at)) compiler->at++;
    return strncmp(compiler->at, symbol, strlen(symbol)) == 0;
}

static bool takes(Compiler *compiler, const char *symbol) {
    if (!sees(compiler, symbol)) return false;
    compiler->at += strlen(symbol);
    return true;
}

static bool emit(Compiler *compiler, Operation operation, double number) {
    compiler->code[compiler->length++] = (Instruction){operation, number};
    compiler->stack = compiler->stack + 1 - operand_count(operation);
    return compiler->stack <= EXPRESSION_MAX_STACK || too_deep(compiler);
}

static bool compile_choice(Compiler *compiler);
static bool compile_operators(Compiler *compiler, int binding);

static bool refuse_variable(Compiler *compiler, const char *name) {
    Buffer known = {0};
    for (size_t k = 0; k < COUNT_OF(NAMES); k++)
        if (NAMES[k].operation <= OP_X && compiler->allowed & 1U << NAMES[k].operation)
            buffer_printf(&known, "%s%s", known.size ? ", " : "", NAMES[k].text);
    job_refuse(compiler->job, compiler->pointer, "\"%s\" has no meaning here. Use only: %s.", name,
               (const char *)known.data);
    buffer_free(&known);
    return false;
}

static bool compile_call(Compiler *compiler, const struct Name *name) {
    const unsigned count = operand_count(name->operation);
    char need[64];
    for (unsigned k = 0; k <= count; k++) {
        const char *symbol = k == 0 ? "(" : k < count ? "," : ")";
        snprintf(need, sizeof need, "\"%s\" (%s takes %u in brackets)", symbol, name->text, count);
        if (!takes(compiler, symbol)) return expected(compiler, need);
        if (k < count && !compile_choice(compiler)) return false;
    }
    return emit(compiler, name->operation, 0);
}

static bool compile_name(Compiler *compiler) {
    char typed[32] = "";
    for (size_t k = 0; isalnum((unsigned char)*compiler->at) || *compiler->at == '_';
         compiler->at++)
        if (k < sizeof typed - 1) typed[k++] = *compiler->at;
    Nearest nearest = {.typed = typed};
    for (const struct Name *name = NAMES; name < NAMES + COUNT_OF(NAMES); name++) {
        if (strcmp(name->text, typed) != 0) continue;
        if (name->operation == OP_NUMBER) return emit(compiler, OP_NUMBER, M_PI);
        if (operand_count(name->operation)) return compile_call(compiler, name);
        if (!(compiler->allowed & 1U << name->operation)) return refuse_variable(compiler, typed);
        compiler->uses |= 1U << name->operation;
        return emit(compiler, name->operation, 0);
    }
    Buffer known = {0};
    for (size_t k = 0; k < COUNT_OF(NAMES); k++) {
        nearest_consider(&nearest, NAMES[k].text);
        buffer_printf(&known, " %s", NAMES[k].text);
    }
    job_refuse(compiler->job, compiler->pointer,
               "\"%s\" is not a name that expressions know.%s They know:%s.", typed,
               suggest(nearest, "\"", "\"").text, (const char *)known.data);
    buffer_free(&known);
    return false;
}

static bool compile_operand(Compiler *compiler) {
    if (takes(compiler, "-"))
        return compile_operators(compiler, BIND_POWER) && emit(compiler, OP_NEGATE, 0);
    if (takes(compiler, "+")) return compile_operators(compiler, BIND_POWER);
    if (takes(compiler, "("))
        return compile_choice(compiler) && (takes(compiler, ")") || expected(compiler, "\")\""));
    if (isalpha((unsigned char)*compiler->at)) return compile_name(compiler);
    char *end = NULL;
    const double number = strtod(compiler->at, &end);
    if (end == compiler->at) return expected(compiler, "a number, a name or \"(\"");
    compiler->at = end;
    return emit(compiler, OP_NUMBER, number);
}

static const struct Operator *next_operator(Compiler *compiler) {
    for (size_t k = 0; k < COUNT_OF(OPERATORS); k++)
        if (sees(compiler, OPERATORS[k].text)) return &OPERATORS[k];
    return NULL;
}

/* An operand, and the operators after it that bind at least this tightly. */
static bool compile_operators(Compiler *compiler, int binding) {
    if (compiler->depth++ > EXPRESSION_MAX_DEPTH) return too_deep(compiler);
    if (!compile_operand(compiler)) return false;
    for (const struct Operator *next;
         (next = next_operator(compiler)) && next->binding >= binding;) {
        compiler->at += strlen(next->text);
        const int right = next->binding == BIND_POWER ? BIND_POWER : next->binding + 1;
        if (!compile_operators(compiler, right) || !emit(compiler, next->operation, 0))
            return false;
    }
    compiler->depth--;
    return true;
}

static bool compile_choice(Compiler *compiler) {
    if (!compile_operators(compiler, BIND_OR)) return false;
    if (!takes(compiler, "?")) return true;
    return compile_choice(compiler) && (takes(compiler, ":") || expected(compiler, "\":\"")) &&
           compile_choice(compiler) && emit(compiler, OP_CHOOSE, 0);
}

const Expression *expression_compile(const char *text, unsigned allowed, const char *pointer,
                                     Arena *arena, Job *job) {
    const size_t length = strlen(text);
    if (length > EXPRESSION_MAX_LENGTH) {
        job_refuse(job, pointer, "This expression has %zu characters, and the limit is %d.", length,
                   EXPRESSION_MAX_LENGTH);
        return NULL;
    }
    /* Each instruction comes from at least one character. */
    Compiler compiler = {
        .text = text, .at = text, .pointer = pointer, .allowed = allowed, .job = job};
    compiler.code = arena_zeroed(arena, length, sizeof *compiler.code);
    if (!compile_choice(&compiler)) return NULL;
    if (*compiler.at) {
        expected(&compiler, *compiler.at == ',' ? "an operator or a decimal point" : "an operator");
        return NULL;
    }
    const Expression expression = {compiler.code, compiler.length, compiler.uses};
    return arena_copy(arena, &expression, sizeof expression);
}
