#include "renderer/spec/expression.h"

#include "renderer/spec/value.h"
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
    {"sign", OP_SIGN},   {"exp", OP_EXP},   {"log", OP_LOG},     {"asin", OP_ASIN},
    {"acos", OP_ACOS},   {"atan", OP_ATAN}, {"atan2", OP_ATAN2}, {"random", OP_RANDOM},
    {"noise", OP_NOISE},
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
    Vocabulary vocabulary;
    Buffer code; /* of instructions */
    unsigned uses, depth, stack;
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

static bool append(Compiler *compiler, Instruction instruction) {
    if (compiler->code.size == EXPRESSION_MAX_LENGTH * sizeof instruction)
        return job_refuse(compiler->job, compiler->pointer,
                          "With its variables written out, this expression has over %d terms.",
                          EXPRESSION_MAX_LENGTH);
    buffer_append(&compiler->code, &instruction, sizeof instruction);
    compiler->stack = compiler->stack + 1 - operand_count(instruction.operation);
    return compiler->stack <= EXPRESSION_MAX_STACK || too_deep(compiler);
}

static bool emit(Compiler *compiler, Operation operation, double number) {
    return append(compiler, (Instruction){operation, .number = number});
}

static bool compile_choice(Compiler *compiler);
static bool compile_operators(Compiler *compiler, int binding);

static bool is_among(const struct Name *name, unsigned set) {
    return name->operation <= OP_X && set & 1U << name->operation;
}

/* `through` is the spec's variable that uses it, or NULL. */
static bool check_allowed(Compiler *compiler, unsigned uses, const char *through) {
    const unsigned allowed = compiler->vocabulary.allowed;
    const struct Name *wrong = NAMES, *end = NAMES + COUNT_OF(NAMES);
    compiler->uses |= uses;
    while (wrong < end && !is_among(wrong, uses & ~allowed)) wrong++;
    if (wrong == end) return true;
    if (through)
        return job_refuse(compiler->job, compiler->pointer,
                          "\"%s\" depends on %s, which has no meaning here.", through,
                          uses & ~allowed & USES_CAMERA ? "the camera"
                                                        : "its place in a span (i, n, x or y)");
    Buffer known = {0};
    for (const struct Name *name = NAMES; name < end; name++)
        if (is_among(name, allowed))
            buffer_printf(&known, "%s%s", known.size ? ", " : "", name->text);
    job_refuse(compiler->job, compiler->pointer, "\"%s\" has no meaning here. Use only: %s.",
               wrong->text, (const char *)known.data);
    buffer_free(&known);
    return false;
}

static bool compile_variable(Compiler *compiler, uint32_t index) {
    const Variable *variable = &compiler->vocabulary.variables[index];
    const Value *value = &variable->value;
    if (!check_allowed(compiler, value_uses(value), variable->name)) return false;
    if (!variable->is_input && !value->varies) return emit(compiler, OP_NUMBER, value->number);
    if (value->varies & VARIES_IN_SPAN) {
        for (size_t k = 0; k < value->expression->length; k++)
            if (!append(compiler, value->expression->code[k])) return false;
        return true;
    }
    compiler->uses |= USES_VARIABLES;
    return append(compiler, (Instruction){OP_VARIABLE, .variable = index});
}

static bool compile_call(Compiler *compiler, const struct Name *name) {
    const unsigned count = operand_count(name->operation);
    const bool rest_optional = name->operation == OP_RANDOM || name->operation == OP_NOISE;
    char need[64];
    for (unsigned k = 0; k <= count; k++) {
        if (rest_optional && k > 0 && k < count && sees(compiler, ")")) {
            if (!emit(compiler, OP_NUMBER, 0)) return false;
            continue;
        }
        const char *symbol = k == 0 ? "(" : k < count ? "," : ")";
        snprintf(need, sizeof need, "\"%s\" (%s takes %s%u in brackets)", symbol, name->text,
                 rest_optional ? "1 to " : "", count);
        if (!takes(compiler, symbol)) return expected(compiler, need);
        if (rest_optional && k == 0 && sees(compiler, ")"))
            return expected(compiler, "something to vary with, as in random(t) or noise(t / 30),");
        if (k < count && !compile_choice(compiler)) return false;
    }
    return emit(compiler, name->operation, 0);
}

static const struct Name *built_in(const char *text) {
    for (const struct Name *name = NAMES; name < NAMES + COUNT_OF(NAMES); name++)
        if (strcmp(name->text, text) == 0) return name;
    return NULL;
}

bool expression_is_built_in(const char *name) {
    return built_in(name) != NULL;
}

Span expression_next_name(const char *text) {
    while (*text && !isalpha((unsigned char)*text)) {
        /* A number is passed whole, since 1e3 has a letter in it. */
        char *end = NULL;
        if (isdigit((unsigned char)*text)) (void)strtod(text, &end);
        text = end ? end : text + 1;
    }
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] == '_') length++;
    return (Span){(const uint8_t *)text, length};
}

static bool refuse_name(Compiler *compiler, const char *typed) {
    const Vocabulary *vocabulary = &compiler->vocabulary;
    Nearest nearest = {.typed = typed};
    Buffer known = {0};
    for (size_t k = 0; k < vocabulary->variable_count; k++)
        nearest_consider(&nearest, vocabulary->variables[k].name);
    for (size_t k = 0; k < COUNT_OF(NAMES); k++) {
        nearest_consider(&nearest, NAMES[k].text);
        buffer_printf(&known, " %s", NAMES[k].text);
    }
    job_refuse(compiler->job, compiler->pointer,
               "\"%s\" is not a name that expressions know.%s They know those in \"vars\", and:%s.",
               typed, suggest(nearest, "\"", "\"").text, (const char *)known.data);
    buffer_free(&known);
    return false;
}

static bool compile_name(Compiler *compiler) {
    const size_t length = expression_next_name(compiler->at).size;
    /* One longer than any name, so that a cut one matches none. */
    char typed[VARIABLE_MAX_NAME + 2];
    snprintf(typed, sizeof typed, "%.*s", (int)length, compiler->at);
    compiler->at += length;
    for (uint32_t k = 0; k < compiler->vocabulary.variable_count; k++)
        if (strcmp(compiler->vocabulary.variables[k].name, typed) == 0)
            return compile_variable(compiler, k);
    const struct Name *name = built_in(typed);
    if (!name) return refuse_name(compiler, typed);
    if (name->operation == OP_NUMBER) return emit(compiler, OP_NUMBER, M_PI);
    if (operand_count(name->operation)) return compile_call(compiler, name);
    return check_allowed(compiler, 1U << name->operation, NULL) &&
           emit(compiler, name->operation, 0);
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

const Expression *expression_compile(const char *text, Vocabulary vocabulary, const char *pointer,
                                     Arena *arena, Job *job) {
    const size_t length = strlen(text);
    if (length > EXPRESSION_MAX_LENGTH) {
        job_refuse(job, pointer, "This expression has %zu characters, and the limit is %d.", length,
                   EXPRESSION_MAX_LENGTH);
        return NULL;
    }
    Compiler compiler = {
        .text = text, .at = text, .pointer = pointer, .vocabulary = vocabulary, .job = job};
    const Expression *compiled = NULL;
    if (compile_choice(&compiler) &&
        (!*compiler.at || expected(&compiler, *compiler.at == ',' ? "an operator or a decimal point"
                                                                  : "an operator"))) {
        const Expression expression = {arena_copy(arena, compiler.code.data, compiler.code.size),
                                       compiler.code.size / sizeof(Instruction), compiler.uses,
                                       arena_printf(arena, "%s", text)};
        compiled = arena_copy(arena, &expression, sizeof expression);
    }
    buffer_free(&compiler.code);
    return compiled;
}
