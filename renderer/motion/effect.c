#include "renderer/motion/effect.h"

#include "renderer/spec/elementary.h"
#include "support/vector.h"

enum { MOST_PARAMETERS = 4 };

/* An effect's parameters over its span, in the order that its formula names them. */
typedef struct {
    VECTOR_ALIGNED double of[MOST_PARAMETERS][SPAN_MAX];
} Parameters;

/* Signed, since that converts to double in one vector instruction. */
#define FOR_SPAN(i) for (int32_t i = 0, count = (int32_t)frame->scope.count; (i) < count; (i)++)

VECTORISED void effect_cut_to_math(const EffectFrame *frame, double *numbers) {
    if (frame->math != MATH_FIX16) return;
    FOR_SPAN(i) numbers[i] = trunc(numbers[i] * 64) / 64;
}

VECTORISED static void positions(const EffectFrame *frame, double *pixels) {
    const double first = scope_position(&frame->scope, 0);
    const double step = scope_position(&frame->scope, 1) - first;
    FOR_SPAN(i) pixels[i] = first + frame->row_shift + step * i;
}

VECTORISED static void scroll(const EffectFrame *frame, Parameters *p, double *restrict terms) {
    double *offset = p->of[0], *speed = p->of[1];
    const double t = frame->scope.t;
    effect_cut_to_math(frame, offset);
    if (!effect_remembers(frame->effect)) {
        effect_cut_to_math(frame, speed);
        FOR_SPAN(i) terms[i] = offset[i] + speed[i] * t;
    } else if (frame->effect->speed.varies & VARIES_IN_SPAN) {
        FOR_SPAN(i) terms[i] = offset[i] + frame->travelled[i];
    } else {
        FOR_SPAN(i) terms[i] = offset[i] + *frame->travelled;
    }
    const double *modulo = p->of[2];
    if (frame->effect->modulo.pointer)
        FOR_SPAN(i) terms[i] -= modulo[i] * floor((terms[i] + 1e-9) / modulo[i]);
}

VECTORISED static void wave(const EffectFrame *frame, Parameters *p, double *restrict terms) {
    const double *amplitude = p->of[0], *wavelength = p->of[1], *period = p->of[2],
                 *phase = p->of[3];
    const double t = frame->scope.t;
    positions(frame, terms);
    FOR_SPAN(i) terms[i] = 2 * M_PI * (terms[i] / wavelength[i] + t / period[i] + phase[i]);
    sines(terms, frame->scope.count);
    FOR_SPAN(i) terms[i] *= amplitude[i];
}

VECTORISED static void skew(const EffectFrame *frame, Parameters *p, double *restrict terms) {
    const double *slope = p->of[0], *pivot = p->of[1];
    positions(frame, terms);
    FOR_SPAN(i) terms[i] = slope[i] * (terms[i] - pivot[i]);
}

VECTORISED static void split(const EffectFrame *frame, Parameters *p, double *restrict terms) {
    const double *distance = p->of[0], *thickness = p->of[1];
    const double before = frame->scope.before;
    FOR_SPAN(i) {
        const double slice = floor((before + i) / thickness[i]), odd = slice - 2 * floor(slice / 2);
        terms[i] = distance[i] * (2 * odd - 1);
    }
}

VECTORISED static void parallax(const EffectFrame *frame, Parameters *p, double *restrict terms) {
    const double camera = camera_term(&frame->scope, frame->axis);
    const double *factor = p->of[0], *depth = p->of[1];
    if (frame->effect->depth.pointer)
        FOR_SPAN(i) terms[i] = camera * (1 / depth[i]);
    else
        FOR_SPAN(i) terms[i] = camera * factor[i];
}

VECTORISED static void ground(const EffectFrame *frame, Parameters *p, double *restrict terms) {
    const double camera = frame->scope.camera[AXIS_X];
    const double last = fmax(scope_size(&frame->scope) - 1, 1), before = frame->scope.before;
    double *far = p->of[0], *near = p->of[1], *anchor = p->of[2];
    if (!frame->effect->anchor.pointer) FOR_SPAN(i) anchor[i] = frame->first_camera_x;
    FOR_SPAN(i)
    terms[i] = -(far[i] * camera + (near[i] - far[i]) * (before + i) / last * (camera - anchor[i]));
}

static void tilt(const EffectFrame *frame, Parameters *p, double *restrict terms) {
    const double slope = tangent(p->of[0][0] * M_PI / 180);
    /* A column is moved as far as its middle should go. */
    const double center = frame->axis == AXIS_X ? p->of[2][0] : p->of[1][0] - 8;
    positions(frame, terms);
    FOR_SPAN(i) terms[i] = slope * (center - terms[i]);
}

/* The art lies on a drum. A line that is d from the pivot shows the row at the arc over d. */
static void roll(const EffectFrame *frame, Parameters *p, double *restrict terms) {
    const Scope *scope = &frame->scope;
    const double first = scope->first - scope->before, last = first + scope_size(scope) - 1;
    const double pivot = frame->effect->pivot.pointer ? p->of[1][0] : last;
    const double reach = fmax(fmax(pivot - first, last - pivot), 1);
    const double curvature = sine_of(fmin(fabs(p->of[0][0]), 90) * M_PI / 180) / reach;
    FOR_SPAN(i) {
        const double d = scope->first + i - pivot;
        terms[i] = curvature > 0 ? arc_sine(fmax(fmin(d * curvature, 1), -1)) / curvature - d : 0;
    }
}

/* On flat ground, the rows to a line grow with the square of the depth. */
VECTORISED static void perspective(const EffectFrame *frame, Parameters *p,
                                   double *restrict terms) {
    const double far = p->of[0][0], near = p->of[1][0], last = scope_size(&frame->scope) - 1;
    const double closing = (1 - sqrt(near / far)) / fmax(last, 1);
    const double top = last - frame->scope.before;
    FOR_SPAN(i) terms[i] = (top - i) - near * (top - i) / (1 - closing * (top - i));
}

static void recorded(const EffectFrame *frame, Parameters *p, double *restrict terms) {
    const TableSpec *table = &frame->effect->table;
    const Scope *scope = &frame->scope;
    const double place = whole_pixels(table->frame.pointer ? p->of[0][0] : scope->t / table->hold);
    const double rest = fmod(place, table->frames);
    const uint32_t shown = (uint32_t)(rest < 0 ? rest + table->frames : rest);
    const int32_t first = table->mode == TABLE_SPAN ? scope->before : scope->first;
    const int shift = table->mode == TABLE_PLANE ? 30 : table->mode == TABLE_TILE ? 3 : 0;
    FOR_SPAN(i) terms[i] = table_word(table, shown, (uint32_t)(first + i) >> shift);
}

#define AT(member) offsetof(EffectSpec, member)

static const struct {
    void (*formula)(const EffectFrame *frame, Parameters *parameters, double *terms);
    size_t parameters[MOST_PARAMETERS + 1]; /* ends with 0 */
} FORMULAS[] = {
    [EFFECT_SCROLL] = {scroll, {AT(offset), AT(speed), AT(modulo)}},
    [EFFECT_WAVE] = {wave, {AT(amplitude), AT(wavelength), AT(period), AT(phase)}},
    [EFFECT_SKEW] = {skew, {AT(slope), AT(pivot)}},
    [EFFECT_SPLIT] = {split, {AT(distance), AT(thickness)}},
    [EFFECT_PARALLAX] = {parallax, {AT(factor), AT(depth)}},
    [EFFECT_FLOOR] = {ground, {AT(far), AT(near), AT(anchor)}},
    [EFFECT_TILT] = {tilt, {AT(angle), AT(center[AXIS_X]), AT(center[AXIS_Y])}},
    [EFFECT_ROLL] = {roll, {AT(angle), AT(pivot)}},
    [EFFECT_PERSPECTIVE] = {perspective, {AT(far), AT(near)}},
    [EFFECT_TABLE] = {recorded, {AT(table.frame)}},
};

static bool check_length(const Value *value, const Scope *scope, Job *job) {
    return value->kind != VALUE_ARRAY || (double)value->count == scope_size(scope) ||
           job_refuse(job, value->pointer,
                      "This has %zu numbers, but on frame %.0f the effect covers %.0f lines. Move "
                      "both ends alike, or use an expression.",
                      value->count, scope->t, scope_size(scope));
}

bool effect_terms(const EffectFrame *frame, double *terms, Job *job) {
    const EffectSpec *effect = frame->effect;
    Parameters parameters;
    const size_t *offsets = FORMULAS[effect->type].parameters;
    for (size_t k = 0; offsets[k]; k++) {
        const Value *value = (const Value *)((const char *)effect + offsets[k]);
        if (value == &effect->speed && effect_remembers(effect)) continue;
        if (!check_length(value, &frame->scope, job) ||
            !value_over_span(value, &frame->scope, parameters.of[k], job))
            return false;
    }
    FORMULAS[effect->type].formula(frame, &parameters, terms);
    effect_cut_to_math(frame, terms);
    return check_size(terms, &frame->scope, POSITION_LIMIT, effect->pointer, job);
}
