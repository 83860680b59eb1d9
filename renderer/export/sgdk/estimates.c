#include "renderer/export/sgdk/estimates.h"

#include "renderer/motion/drivers.h"
#include "renderer/motion/effect.h"

/* One position for each line, or for each column in column mode. */
static bool positions_at(const Spec *spec, const ScrollTrack *track, uint32_t t,
                         double positions[SPAN_MAX], Job *job) {
    Scope origin = {.count = 1, .kind = SPAN_OF_NOTHING}, time = origin;
    time.t = time.key_time = t;
    double variables[VARIABLES_MAX];
    if (!drivers_at(spec, &origin, variables, job) || !drivers_at(spec, &time, variables, job))
        return false;
    const bool by_columns = track->axis == AXIS_Y && track->mode == VSCROLL_COLUMN;
    double camera[SPAN_MAX], terms[SPAN_MAX];
    for (size_t k = 0; k < SPAN_MAX; k++) {
        camera[k] = camera_term(&time, track->axis);
        positions[k] = 0;
    }
    const PlaneSpec *plane = &spec->planes[track->plane];
    for (size_t e = 0; e < plane->effects.count; e++) {
        /* An input that stays put makes for a steady speed. */
        EffectSpec steady = plane->effects.items[e];
        const EffectSpec *effect = &steady;
        if (!(value_uses(&steady.speed) & (USES_T | USES_CAMERA)))
            steady.speed.varies &= VARIES_IN_SPAN;
        if (!effect_moves_along(effect, track->axis) || effect_remembers(effect) ||
            effect_wanders(effect))
            continue;
        const Scope span = effect_span(effect, track->axis);
        EffectFrame frame = {effect, track->axis, time, spec->math, origin.camera[AXIS_X], NULL};
        frame.scope.kind = span.kind;
        frame.scope.first = span.first;
        frame.scope.count = span.count;
        if (!effect_terms(&frame, terms, job)) return false;
        /* Beside columns, an effect by lines moves the whole plane. */
        const bool whole = by_columns && span.kind != SPAN_OF_COLUMNS;
        for (size_t k = 0; k < span.count; k++) {
            const size_t at = whole ? k : (size_t)span.first + k;
            if (effect_replaces_camera(effect))
                camera[at] = terms[k];
            else
                positions[at] += terms[k];
        }
    }
    for (size_t k = 0; k < SPAN_MAX; k++) positions[k] += camera[k];
    return true;
}

bool estimate_steady_rows(const SceneFacts *facts, const ScrollTrack *track, Steady *estimates,
                          Job *job) {
    double first[SPAN_MAX], second[SPAN_MAX];
    if (!positions_at(facts->spec, track, facts->first, first, job) ||
        !positions_at(facts->spec, track, facts->first + (facts->count > 1), second, job))
        return false;
    for (unsigned row = 0; row < track->rows; row++) {
        const unsigned at = row * track_row_lines(track);
        estimates[row] = (Steady){first[at], second[at] - first[at]};
    }
    return true;
}
