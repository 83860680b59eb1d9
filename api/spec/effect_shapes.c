#include "api/spec/parts.h"
#include "api/spec/scalars.h"

#define PARAMETER(member, low, high, description_)                                                 \
    KEY(#member, VALUE, EffectSpec, member, description_),                                         \
        .min = (low), .max = (high), .per_line = true, .uses = USES_CAMERA | USES_SPAN

static const Shape SCROLL = {
    "a scroll effect", "Moves at a speed, from an offset.", &EFFECT_SHAPE,
    FIELDS({PARAMETER(speed, -8, 8, "Pixels a frame.")},
           {PARAMETER(offset, -256, 256, "Pixels added on top.")},
           {PARAMETER(modulo, 8, 1024,
                      "Starts again from 0 on reaching this, as a game's counter does."),
            .unset = true, .fallback = 512})};

static const Shape WAVE = {
    "a wave effect", "A travelling sine wave: water, heat, flags.", &EFFECT_SHAPE,
    FIELDS({PARAMETER(amplitude, 0, 32, "How many pixels it swings each way."), .required = true,
            .fallback = 8},
           {PARAMETER(wavelength, 4, 256, "Pixels from one crest to the next."), .fallback = 64},
           {PARAMETER(period, 8, 240, "Frames for one swing."), .fallback = 60},
           {PARAMETER(phase, 0, 1, "Where it starts, in turns.")})};

static const Shape SKEW = {
    "a skew effect", "Slants the picture.", &EFFECT_SHAPE,
    FIELDS({PARAMETER(slope, -2, 2, "Pixels of shift for each pixel from the pivot."),
            .required = true, .fallback = 0.5},
           {PARAMETER(pivot, 0, 223, "The line or pixel column that stays put.")})};

static const Shape SPLIT = {
    "a split effect", "Pulls odd and even lines apart.", &EFFECT_SHAPE,
    FIELDS({PARAMETER(distance, -160, 160, "How far each half moves."), .required = true,
            .fallback = 16},
           {PARAMETER(thickness, 1, 32, "Lines in each slice."), .fallback = 1})};

static const Shape PARALLAX = {
    "a parallax effect", "Follows the camera more slowly or quickly. Give factor or depth.",
    &EFFECT_SHAPE,
    FIELDS({PARAMETER(factor, 0, 2, "The share of the camera's movement."), .unset = true,
            .fallback = 0.5},
           {PARAMETER(depth, 0.5, 16, "The distance; the same as a factor of 1 / depth."),
            .unset = true, .fallback = 2}),
    RULES(RULE(ONE_OF, "A factor is 1 / depth.", "factor", "depth"))};

static const Shape FLOOR = {
    "a floor effect", "A floor in perspective, as in a fighting game.", &EFFECT_SHAPE,
    FIELDS({PARAMETER(far, 0, 2, "The first line's share of the camera's movement."),
            .required = true, .fallback = 1},
           {PARAMETER(near, 0, 4, "The last line's share of the camera's movement."),
            .required = true, .fallback = 2},
           {PARAMETER(anchor, -256, 256,
                      "The camera x where the floor looks as drawn; by default, frame 0's."),
            .unset = true})};

static const Shape TILT = {
    "a tilt effect", "Rotates by line and column scroll together.", &EFFECT_SHAPE,
    FIELDS({KEY("angle", VALUE, EffectSpec, angle, "Degrees clockwise."), .min = -20, .max = 20,
            .uses = USES_CAMERA, .required = true, .fallback = 5},
           {KEY("center_x", VALUE, EffectSpec, center[AXIS_X],
                "The pixel column that it turns about; by default the middle."),
            .max = 320, .uses = USES_CAMERA, .unset = true, .fallback = 160},
           {KEY("center_y", VALUE, EffectSpec, center[AXIS_Y],
                "The line that it turns about; by default the middle."),
            .max = 224, .uses = USES_CAMERA, .unset = true, .fallback = 112}),
    RULES(RULE(NEVER, "A tilt moves along both axes.", "axis", "rows"))};

#define FOR_ALL_LINES(member, low, high, description_)                                             \
    KEY(#member, VALUE, EffectSpec, member, description_), .min = (low), .max = (high),            \
                                                           .uses = USES_CAMERA
#define SQUEEZES_LINES                                                                             \
    RULES(RULE(NEVER, "This effect moves screen lines along y.", "axis", "rows", "columns"))

static const Shape ROLL = {
    "a roll effect", "Wraps the art round a drum, so that it rolls over a horizon.", &EFFECT_SHAPE,
    FIELDS({FOR_ALL_LINES(angle, 0, 90, "Degrees that the drum turns away by the farthest line."),
            .fallback = 90},
           {FOR_ALL_LINES(pivot, 0, 223, "The line that faces the viewer; by default the last."),
            .unset = true, .fallback = 112}),
    SQUEEZES_LINES};

static const Shape PERSPECTIVE = {
    "a perspective effect", "Squeezes the art toward a horizon, as flat ground.", &EFFECT_SHAPE,
    FIELDS(
        {FOR_ALL_LINES(far, 1, 32, "Rows of art to a line, on the first line."), .fallback = 8},
        {FOR_ALL_LINES(near, 0.25, 2, "Rows of art to a line, on the last line."), .fallback = 1}),
    SQUEEZES_LINES};

static void center_on_screen(const ScreenSpec *screen, Value center[AXES]) {
    if (!center[AXIS_X].pointer) center[AXIS_X].number = screen->width / 2.0;
    if (!center[AXIS_Y].pointer) center[AXIS_Y].number = screen->height / 2.0;
}

static bool finish_parameter(Reader *reader, const EffectSpec *effect, Value *value) {
    Scope span = effect_span(effect, effect->axis);
    span.count = effect_size(effect);
    const unsigned uses = value_uses(value);
    const bool of_columns = span.kind == SPAN_OF_COLUMNS;
    const char *items = of_columns ? "columns" : effect->rows.given ? "rows" : "lines";
    if (uses & (of_columns ? USES_Y : USES_X))
        return job_refuse(reader->job, value->pointer, "An effect on %s has no \"%s\". Use %s.",
                          items, of_columns ? "y" : "x",
                          of_columns ? "x, i or cam_y" : "y, i or cam_x");
    if (effect->rows.given && value == &effect->speed && uses & USES_Y)
        return job_refuse(reader->job, value->pointer,
                          "A row's speed cannot depend on the line that shows it. Use i, not y.");
    if (effect->lines.moves && !of_columns) return true;
    if (value->kind == VALUE_ARRAY && value->count != span.count)
        return job_refuse(reader->job, value->pointer,
                          "This has %zu numbers, but the effect covers %zu %s. Give one for each.",
                          value->count, span.count, items);
    if (effect->rows.given && (uses & USES_Y || span.count > SPAN_MAX)) return true;
    return value_settle(value, &span, reader->arena, reader->job);
}

static bool finish_effect(Reader *reader, const Shape *shape, json_t *json, void *object) {
    EffectSpec *effect = object;
    if (!finish_lines(reader, effect->pointer, &effect->lines) ||
        !finish_rows(reader, effect->pointer, &effect->rows) ||
        !finish_columns(reader, effect->pointer, &effect->columns))
        return false;
    if (effect->type == EFFECT_TILT)
        center_on_screen(&reader->spec->screen, effect->center);
    else if (effect->columns.given || shape == &ROLL || shape == &PERSPECTIVE)
        effect->axis = AXIS_Y;
    if (effect->type == EFFECT_TABLE) return finish_table(reader, json, effect);
    effect->uniform = effect->type == EFFECT_SCROLL || effect->type == EFFECT_PARALLAX;
    for (const Field *field = shape->fields; field->name; field++) {
        Value *value = (Value *)((char *)object + field->offset);
        if (!finish_parameter(reader, effect, value)) return false;
        if (value->varies & VARIES_IN_SPAN) effect->uniform = false;
    }
    return true;
}

const Shape EFFECT_SHAPE = {
    "an effect",
    "Moves some lines or columns of the plane.",
    FIELDS({KEY("type", CHOICE, EffectSpec, type,
                "It is one of scroll, wave, skew, split, parallax, floor, tilt, roll, perspective "
                "and table."),
            .required = true,
            CHOICES("scroll", "wave", "skew", "split", "parallax", "floor", "tilt", "roll",
                    "perspective", "table")},
           {LINES_KEY(EffectSpec)},
           {KEY("rows", RANGE, EffectSpec, rows,
                "The first and last pixel row of the art, wherever on the screen they show."),
            .max = ROWS_LAST},
           {KEY("columns", RANGE, EffectSpec, columns,
                "The first and last 16-pixel column, to move columns along y."),
            .max = SCREEN_MAX_COLUMNS - 1},
           {KEY("axis", CHOICE, EffectSpec, axis,
                "Positive x moves the picture right, positive y up."),
            CHOICES("x", "y")},
           {KEY("name", TEXT, EffectSpec, name, "What the editor and live code call it.")},
           {COMMENT_KEY}),
    RULES(RULE(FIXES, "Columns can only move along y.", "columns", "axis", "y"),
          RULE(FIXES, "Rows can only move along x.", "rows", "axis", "x"),
          RULE(RIVALS, "Rows are the art's, and lines the screen's.", "lines", "rows"),
          RULE(RIVALS, "Rows move along x, and columns along y.", "columns", "rows")),
    .keeps_pointer = true,
    .kinds = (const Shape *const[]){&SCROLL, &WAVE, &SKEW, &SPLIT, &PARALLAX, &FLOOR, &TILT, &ROLL,
                                    &PERSPECTIVE, &TABLE_SHAPE},
    .finish = finish_effect,
};
