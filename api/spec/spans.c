#include "api/spec/parts.h"

#include "api/spec/scalars.h"

static bool finish_range(Reader *reader, const char *owner, const char *key, int32_t count,
                         Range *range) {
    if (!range->given) range->last = count - 1;
    if (range->first >= 0 && range->first <= range->last && range->last < count) return true;
    return job_refuse(
        reader->job, pointer_to_key(reader, owner, key),
        "[%d, %d] is not a run of the screen's %s. They go from 0 to %d, and the first "
        "comes before the last.",
        range->first, range->last, key, count - 1);
}

bool read_lines(Reader *reader, json_t *json, const char *pointer, Lines *lines) {
    if (json_array_size(json) != 2) return refuse_kind(reader, json, pointer, "[first, last]");
    const Field end = {.kind = FIELD_VALUE, .uses = USES_CAMERA};
    lines->given = true;
    for (size_t k = 0; k < 2; k++)
        if (!read_value(reader, &end, json_array_get(json, k), pointer_to_item(reader, pointer, k),
                        &lines->ends[k]))
            return false;
    return true;
}

static int32_t fixed_end(const Value *end) {
    return (int32_t)whole_pixels(fmin(fmax(end->number, -POSITION_LIMIT), POSITION_LIMIT));
}

bool finish_lines(Reader *reader, const char *owner, Lines *lines) {
    const int32_t height = reader->spec->screen.height;
    const Value *first = &lines->ends[0], *last = &lines->ends[1];
    Range range = {lines->given, fixed_end(first), fixed_end(last)};
    /* Plain numbers that miss the screen are a slip. Values may do so at another setting. */
    const bool fits = range.first >= 0 && range.first <= range.last && range.last < height;
    lines->moves =
        first->varies || last->varies || (!fits && (first->expression || last->expression));
    if (lines->moves) range = (Range){0};
    if (!finish_range(reader, owner, "lines", height, &range)) return false;
    lines->first = range.first;
    lines->last = range.last;
    return true;
}

bool finish_rows(Reader *reader, const char *owner, const Range *rows) {
    return (rows->first >= 0 && rows->first <= rows->last && rows->last <= ROWS_LAST) ||
           job_refuse(reader->job, pointer_to_key(reader, owner, "rows"),
                      "[%d, %d] is not a run of the art's rows. They go from 0 to at most %d, and "
                      "the first comes before the last.",
                      rows->first, rows->last, ROWS_LAST);
}

bool finish_columns(Reader *reader, const char *owner, Range *columns) {
    return finish_range(reader, owner, "columns", reader->spec->screen.width / 16, columns);
}
