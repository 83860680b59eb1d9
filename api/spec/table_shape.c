#include "api/spec/parts.h"

#include "api/spec/scalars.h"

static const char *const MODES[] = {"plane", "tile", "line", "column", "span", NULL};

const Shape TABLE_SHAPE = {
    "a table effect", "Plays recorded scroll values.", &EFFECT_SHAPE,
    FIELDS(
        {KEY("file", FILE, EffectSpec, table.file, "It names an .hscroll.bin or a .vscroll.bin."),
         .required = true},
        {KEY("mode", CHOICE, EffectSpec, table.mode,
             "What each frame has a value for; by default each of the screen's lines, or columns."),
         .choices = MODES, .fallback = TABLE_LINE, .unset = true},
        {KEY("plane", CHOICE, EffectSpec, table.plane,
             "Whose word of each pair it plays; by default this plane's."),
         CHOICES("a", "b"), .unset = true},
        {KEY("packed", BOOLEAN, EffectSpec, table.packed,
             "The file has one plane's words alone, as from layout=a or b.")},
        {KEY("hold", INTEGER, EffectSpec, table.hold,
             "For how many frames each of its frames shows."),
         .min = 1, .max = 3600, .fallback = 1},
        {KEY("frame", VALUE, EffectSpec, table.frame, "Picks its frame, instead of hold."),
         .max = 240, .uses = USES_CAMERA, .unset = true}),
    RULES(RULE(RIVALS, "A packed file has only one plane.", "packed", "plane"),
          RULE(RIVALS, "Each picks the frame.", "frame", "hold"))};

static bool choose_mode(Reader *reader, json_t *json, EffectSpec *effect) {
    TableSpec *table = &effect->table;
    const char *pointer = pointer_to_key(reader, effect->pointer, "mode");
    if (!json_object_get(json, "mode") && effect->columns.given) table->mode = TABLE_COLUMN;
    if (table->mode == TABLE_COLUMN) {
        if (effect->rows.given || (json_object_get(json, "axis") && effect->axis == AXIS_X))
            return job_refuse(reader->job, pointer, "Columns can only move along y.");
        effect->columns.given = true;
        effect->axis = AXIS_Y;
    } else if (effect->columns.given && (table->mode == TABLE_TILE || table->mode == TABLE_LINE)) {
        return job_refuse(reader->job, pointer,
                          "An effect on columns has no value for each line. Use \"column\", "
                          "\"span\" or \"plane\".");
    }
    return table->mode != TABLE_SPAN || effect->columns.given || !effect->lines.moves ||
           job_refuse(reader->job, pointer,
                      "Lines that move have no fixed number. Use \"line\", or \"rows\".");
}

static uint32_t count_entries(const ScreenSpec *screen, const EffectSpec *effect) {
    switch (effect->table.mode) {
    case TABLE_PLANE: return 1;
    case TABLE_TILE: return (uint32_t)screen->height / 8;
    case TABLE_LINE: return (uint32_t)screen->height;
    case TABLE_COLUMN: return (uint32_t)screen->width / 16;
    default: return (uint32_t)effect_size(effect);
    }
}

bool finish_table(Reader *reader, json_t *json, EffectSpec *effect) {
    TableSpec *table = &effect->table;
    const Span bytes = table->file.bytes;
    if (!choose_mode(reader, json, effect)) return false;
    if (span_starts_with(bytes, "\x89PNG"))
        return job_refuse(reader->job, table->file.pointer,
                          "This is a PNG. A table is an .hscroll.bin or a .vscroll.bin.");
    if (!json_object_get(json, "plane"))
        table->plane =
            span_starts_with(span_of_text(effect->pointer), "/planes/b/") ? PLANE_B : PLANE_A;
    table->entries = count_entries(&reader->spec->screen, effect);
    const size_t frame_bytes = (size_t)table->entries * (table->packed ? 2 : 4);
    if (!bytes.size || bytes.size % frame_bytes)
        return job_refuse(
            reader->job, table->file.pointer,
            "This file has %zu bytes, which is not a whole number of frames: in mode "
            "\"%s\", each has %u %s, or %zu bytes. Give the \"mode\" that it was made "
            "in, and \"packed\": true if it has one plane alone.",
            bytes.size, MODES[table->mode], table->entries,
            table->packed ? "words" : "pairs of words", frame_bytes);
    table->frames = (uint32_t)(bytes.size / frame_bytes);
    effect->uniform = table->mode == TABLE_PLANE;
    Spec *spec = reader->spec;
    if (!table->frame.pointer)
        spec->last_keyframe = fmax(spec->last_keyframe, (double)table->frames * table->hold);
    return true;
}
