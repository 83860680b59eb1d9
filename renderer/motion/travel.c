#include "renderer/motion/effect.h"

#include <sys/param.h>

enum { MOVING_SPAN_MAX = 2 * SPAN_MAX };

/* The sums of lines that move go with the lines, unless the speed depends on y. */
static bool stays_on_screen(const EffectSpec *effect) {
    return value_uses(&effect->speed) & USES_Y;
}

static bool on_moving_lines(const EffectSpec *effect) {
    return effect->lines.moves && !effect->columns.given;
}

size_t travel_count(const EffectSpec *effect) {
    if (!effect_remembers(effect)) return 0;
    if (!(effect->speed.varies & VARIES_IN_SPAN)) return 1;
    return on_moving_lines(effect) && !stays_on_screen(effect) ? MOVING_SPAN_MAX
                                                               : effect_size(effect);
}

bool travel_look_up(EffectFrame *frame, const double *sums, Job *job) {
    const EffectSpec *effect = frame->effect;
    const Scope *scope = &frame->scope;
    frame->travelled = sums;
    if (travel_count(effect) <= 1) return true;
    const bool by_line = on_moving_lines(effect) && stays_on_screen(effect);
    const size_t first = (size_t)(by_line ? scope->first : scope->before);
    if (first + scope->count > travel_count(effect))
        return job_refuse(job, effect->speed.pointer,
                          "On frame %.0f this comes to i = %zu. Where lines move, a speed that "
                          "changes with both i and time has room for %d. Use y, or \"rows\".",
                          scope->t, first + scope->count - 1, MOVING_SPAN_MAX);
    frame->travelled += first;
    return true;
}

bool travel_on(const EffectFrame *frame, double *sums, Job *job) {
    const EffectSpec *effect = frame->effect;
    const size_t count = travel_count(effect);
    const double size = effect->rows.given ? (double)count : scope_size(&frame->scope);
    const int32_t start = frame->scope.first - frame->scope.before;
    const bool by_line = on_moving_lines(effect) && stays_on_screen(effect);
    EffectFrame part = *frame;
    for (size_t done = 0; done < count; done += part.scope.count) {
        part.scope.count = MIN(count - done, SPAN_MAX);
        part.scope.before = (int32_t)done - (by_line ? start : 0);
        part.scope.first = start + part.scope.before;
        part.scope.after = (int32_t)(size - part.scope.before - (double)part.scope.count);
        double speeds[SPAN_MAX];
        if (done && effect->rows.given && !job_continues(job)) return false;
        /* Outside the span a speed may well be no number. That matters only if it comes to show. */
        if (on_moving_lines(effect))
            value_evaluate(&effect->speed, &part.scope, speeds);
        else if (!value_over_span(&effect->speed, &part.scope, speeds, job))
            return false;
        effect_cut_to_math(&part, speeds);
        for (size_t k = 0; k < part.scope.count; k++) sums[done + k] += speeds[k];
    }
    return true;
}
