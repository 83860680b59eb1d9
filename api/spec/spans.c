#include "api/spec/spans.h"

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

bool finish_lines(Reader *reader, const char *owner, Range *lines) {
    return finish_range(reader, owner, "lines", reader->spec->screen.height, lines);
}

bool finish_columns(Reader *reader, const char *owner, Range *columns) {
    return finish_range(reader, owner, "columns", reader->spec->screen.width / 16, columns);
}
