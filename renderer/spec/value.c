#include "renderer/spec/value.h"

#include "renderer/spec/elementary.h"
#include "support/vector.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

/* A fall, then three hops that each take half the time of the last. Time is in elevenths. */
static double bounced(double p) {
    const double time = 11 * p;
    const double half = time < 4 ? 4 : time < 8 ? 2 : time < 10 ? 1 : 0.5;
    const double top = time < 4 ? 0 : 12 - 3 * half;
    return 1 - (half * half - (time - top) * (time - top)) / 16;
}

static double eased(Ease ease, double p) {
    switch (ease) {
    case EASE_IN: return p * p;
    case EASE_IN_CUBIC: return p * p * p;
    case EASE_OUT: return 1 - (1 - p) * (1 - p);
    case EASE_IN_OUT: return (1 - cosine_of(M_PI * p)) / 2;
    case EASE_STEP: return 0;
    case EASE_BOUNCE: return bounced(p);
    case EASE_ELASTIC: return 1 - exponential(-10 * M_LN2 * p) * cosine_of(20 * M_PI / 3 * p);
    default: return p;
    }
}

double value_between_keys(const Value *value, double time) {
    size_t passed = 0;
    for (size_t ahead = value->count; passed < ahead;) {
        const size_t middle = (passed + ahead) / 2;
        if (value->keys[middle].frame <= time)
            passed = middle + 1;
        else
            ahead = middle;
    }
    if (passed == 0) return value->keys[0].value;
    const Keyframe *from = &value->keys[passed - 1], *to = from + 1;
    if (passed == value->count) return from->value;
    const double progress = (time - from->frame) / (to->frame - from->frame);
    return from->value + (to->value - from->value) * eased(to->ease, progress);
}

VECTORISED static bool all_within(const double *numbers, size_t count, double limit) {
    uint64_t outside = 0;
    for (size_t k = 0; k < count; k++) outside |= fabs(numbers[k]) <= limit ? 0 : UINT64_MAX;
    return !outside;
}

bool check_size(const double *numbers, const Scope *scope, double limit, const char *pointer,
                Job *job) {
    static const char *const ITEMS[] = {"line", "column", "copy"};
    if (all_within(numbers, scope->count, limit)) return true;
    size_t at = 0;
    while (fabs(numbers[at]) <= limit) at++;
    char place[32] = "";
    if (scope->kind != SPAN_OF_NOTHING)
        snprintf(place, sizeof place, ", %s %d", ITEMS[scope->kind], scope->first + (int)at);
    if (isfinite(numbers[at]))
        return job_refuse(job, pointer, "This comes to %g on frame %.0f%s. The limit is %.0f.",
                          numbers[at], scope->t, place, limit);
    return job_refuse(job, pointer,
                      "This is not a finite number on frame %.0f%s. Look for a division by zero, "
                      "the root or log of a negative number, or asin or acos beyond 1.",
                      scope->t, place);
}

void value_evaluate(const Value *value, const Scope *scope, double *results) {
    switch (value->kind) {
    case VALUE_NUMBER: fill_span(results, scope->count, value->number); break;
    case VALUE_ARRAY:
        memcpy(results, value->items + scope->before, scope->count * sizeof *results);
        break;
    case VALUE_EXPRESSION: expression_evaluate(value->expression, scope, results); break;
    default:
        if (value->expression)
            expression_evaluate(value->expression, scope, results);
        else
            fill_span(results, scope->count, scope->key_time);
        for (size_t k = 0; k < scope->count; k++)
            if (!isnan(results[k])) results[k] = value_between_keys(value, results[k]);
    }
}

bool value_over_span(const Value *value, const Scope *scope, double *results, Job *job) {
    if (value->kind == VALUE_NUMBER) {
        fill_span(results, scope->count, value->number);
        return true;
    }
    if (value->kind == VALUE_ARRAY) {
        value_evaluate(value, scope, results);
        return true;
    }
    /* Thousands of long expressions can make a single frame outlast the job. */
    if (value->expression && !job_continues(job)) return false;
    Scope differing = *scope;
    if (!(value->varies & VARIES_IN_SPAN)) differing.count = 1;
    value_evaluate(value, &differing, results);
    if (differing.count < scope->count) fill_span(results, scope->count, *results);
    return check_size(results, &differing, DBL_MAX, value->pointer, job);
}

bool value_at(const Value *value, const Scope *scope, double *result, Job *job) {
    Scope one = *scope;
    one.count = 1;
    return value_over_span(value, &one, result, job);
}

bool value_settle(Value *value, const Scope *scope, Arena *arena, Job *job) {
    if (!value->expression || value->varies & VARIES_IN_TIME) return true;
    double *items = arena_zeroed(arena, scope->count, sizeof *items);
    if (!value_over_span(value, scope, items, job)) return false;
    value->kind = value->varies ? VALUE_ARRAY : VALUE_NUMBER;
    value->number = items[0];
    value->items = items;
    value->count = scope->count;
    return true;
}
